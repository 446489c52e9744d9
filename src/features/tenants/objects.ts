import type { Cluster } from '../../model/cluster/cluster';
import type { KubeObject, StringMap } from '../../kubernetes/object';
import { OF_CLASS, SNAPSHOT_COUNT } from '../../kubernetes/quota-kinds';
import { allowancesOf } from './allowances';
import { knownClassesOf } from './known-classes';
import { tenantsSection, type TenantProps } from './props';

/** The name of each tenant's ResourceQuota and LimitRange. */
export const ALLOWANCE = 'tenant-allowance';

export function tenantObjects(cluster: Cluster): KubeObject[] {
  return Object.entries(tenantsSection.in(cluster) ?? {}).flatMap(([namespace, tenant]) => {
    const metadata = { name: ALLOWANCE, namespace };
    const hard = quotaOf({ ...tenant, tiers: allowancesOf(tenant, cluster) }, knownClassesOf(cluster));
    const limits = limitsOf(tenant);
    return [
      ...(hard ? [{ apiVersion: 'v1', kind: 'ResourceQuota', metadata, spec: { hard } }] : []),
      ...(limits.length > 0 ? [{ apiVersion: 'v1', kind: 'LimitRange', metadata, spec: { limits } }] : []),
    ];
  });
}

function quotaOf(tenant: TenantProps, known: readonly string[]): StringMap | undefined {
  const { tiers = {}, denyOthers, requests, limits, extendedResources = {} } = tenant;
  const denied = denyOthers ? known.filter((name) => !Object.hasOwn(tiers, name)) : [];
  const allowances = [...Object.entries(tiers), ...denied.map((name) => [name, { storage: '0', claims: 0 }] as const)];
  return quantities({
    ...Object.fromEntries(
      allowances.flatMap(([name, { storage, claims }]) => [
        [`${name}${OF_CLASS}requests.storage`, storage],
        [`${name}${OF_CLASS}persistentvolumeclaims`, claims],
      ]),
    ),
    'requests.storage': tenant.storage,
    persistentvolumeclaims: tenant.claims,
    [SNAPSHOT_COUNT]: tenant.snapshots,
    ...prefixed('requests', { ...resourcesOf(requests), ...extendedResources }),
    ...prefixed('limits', resourcesOf(limits)),
    pods: tenant.pods,
  });
}

function limitsOf({ claimSize, containerDefaults }: TenantProps): object[] {
  const [min, max] = [quantities({ storage: claimSize?.min }), quantities({ storage: claimSize?.max })];
  const limits = quantities(resourcesOf(containerDefaults?.limits));
  // The API server fills a missing request from the limit. Writing that out keeps a GitOps tool from seeing drift.
  const requests = quantities({ ...limits, ...quantities(resourcesOf(containerDefaults?.requests)) });
  return [
    ...(requests ? [{ type: 'Container', default: limits, defaultRequest: requests }] : []),
    ...(min || max ? [{ type: 'PersistentVolumeClaim', min, max }] : []),
  ];
}

type Amounts = Record<string, string | number | undefined>;

function resourcesOf({ cpu, memory, ephemeralStorage }: TenantProps['requests'] = {}): Amounts {
  return { cpu, memory, 'ephemeral-storage': ephemeralStorage };
}

function prefixed(side: 'requests' | 'limits', amounts: Amounts): Amounts {
  return Object.fromEntries(Object.entries(amounts).map(([resource, amount]) => [`${side}.${resource}`, amount]));
}

/** The amounts that are given, as text; undefined if none is. */
function quantities(amounts: Amounts): StringMap | undefined {
  const given = Object.entries(amounts).filter(([, amount]) => amount !== undefined);
  return given.length > 0 ? Object.fromEntries(given.map(([key, amount]) => [key, String(amount)])) : undefined;
}
