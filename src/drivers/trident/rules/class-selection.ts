import type { Cluster } from '../../../cluster/cluster';
import { nameOf } from '../../../kubernetes/object';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import { listed, quoted } from '../../../text/phrases';
import { parseGoBool } from '../../parameters';
import { assumedBackend } from '../backend';
import { selectsOnlyKnownPools } from '../capabilities';
import { requestOf, type ClassRequest } from '../class-request';
import { candidatesOf, matchesOf, matchPool, type PoolMatch } from '../matching';
import { TIER_LABEL, tierLabelValue } from '../names';
import { traitsOf } from '../ontap-drivers';
import { poolLabel, type Pool } from '../pools';
import { holds } from '../selector';
import { classRule, poolsFor } from './class-rule';

const SOURCE = 'NetApp/trident: storage_class/storage_class.go';
const MOST_POOLS = 8;

function reasons(matches: readonly PoolMatch[]): string {
  const lines = matches.slice(0, MOST_POOLS).map(({ pool, reason }) => `${poolLabel(pool)}: ${reason}.`);
  const more = matches.length - MOST_POOLS;
  return [...lines, ...(more > 0 ? [`"explain" shows the other ${more}.`] : [])].join(' ');
}

export const noMatchingPool = classRule(
  {
    id: 'trident/no-matching-pool',
    severity: 'error',
    symptom: 'Claims stay Pending with "no available backends for storage class".',
    cause: 'No pool offers all that the class asks. A backend with virtual pools no longer offers its aggregates.',
    fix: 'Change the class, or the pool that it was meant for. The finding says what each pool lacks.',
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const request = requestOf(storageClass);
    if (!request.registered) return;
    const candidates = candidatesOf(storageClass, cluster);
    if (candidates.length > 0) {
      if (candidates.every(({ answer }) => answer === 'unknown'))
        yield { unchecked: `Whether any Trident pool matches is not known. ${reasons(candidates)}` };
      return;
    }
    const matches = matchesOf(storageClass, cluster);
    const hopeless = whyNoPoolEver(request);
    if (!hopeless && !selectsOnlyKnownPools(storageClass, cluster)) {
      yield {
        unchecked: `No Trident pool in the input matches; its backend may be elsewhere. ${reasons(matches)}`.trim(),
      };
      return;
    }
    const hidden = request.storagePools && matches.some(({ pool }) => pool.index !== undefined);
    yield {
      field: ['parameters'],
      message: `No pool matches this class, so its claims stay Pending. ${hopeless ?? (reasons(matches) || 'There is no Trident backend.')}`,
      fix: `change what the class asks, or give a backend a pool that offers it.${hidden ? ' A backend with virtual pools offers only those, and not its aggregates.' : ''}`,
    };
  },
);

/** What the class asks that no backend of its `backendType` offers, however it is set up. */
function whyNoPoolEver(request: ClassRequest): string | undefined {
  const driver = request.attributes.get('backendType');
  if (!traitsOf(driver) || request.additionalStoragePools) return undefined;
  const fixed = [...request.attributes].filter(([key]) => ['snapshots', 'clones', 'replication', 'IOPS'].includes(key));
  const asked = { ...request, attributes: new Map(fixed), selectors: new Map(), storagePools: undefined };
  const refusal = assumedBackend('', { storageDriverName: driver })
    .pools.map((pool) => matchPool({ ...asked, excludeStoragePools: undefined }, pool))
    .find(({ answer }) => answer === 'no');
  return refusal && `Whatever the backend, ${refusal.reason}.`;
}

export const tierPools = classRule(
  {
    id: 'trident/tier-pools',
    severity: 'error',
    symptom: "Volumes get another tier's settings, or never land on one of their tier's backends.",
    cause:
      "A class selects the virtual pool of a tier that is not its own, or a tier's class misses one of its own pools.",
    fix: `Let each tier's class keep its selector, and add "!${TIER_LABEL}" to the selector of any other class.`,
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const request = requestOf(storageClass);
    const tier = tierLabelValue(nameOf(storageClass));
    const matches = request.registered ? matchesOf(storageClass, cluster) : [];
    const own = matches.filter(({ pool }) => pool.labels[TIER_LABEL] === tier);
    const others = matches.filter(({ pool, answer }) => answer !== 'no' && pool.labels[TIER_LABEL] !== tier);
    const field = ['parameters'];

    if (own.length === 0) {
      const taken = others.filter(({ pool }) => pool.labels[TIER_LABEL] !== undefined);
      if (taken.length === 0 || namesTierLabel(request)) return;
      const tiers = listed(new Set(taken.map(({ pool }) => quoted(pool.labels[TIER_LABEL] ?? ''))), 'and', 4);
      const message = `The class also selects what belongs to the tier ${tiers}, so its volumes may get that tier's settings.`;
      yield { field, severity: 'warning', message, fix: `add "!${TIER_LABEL}" to its selector.` };
      return;
    }
    // These two lists exist to bend a selection, so their effect is taken to be meant.
    const missed = own.filter(
      ({ pool }) => matchPool({ ...request, excludeStoragePools: undefined }, pool).answer === 'no',
    );
    const foreign = others.filter(
      ({ pool }) =>
        matchPool({ ...request, additionalStoragePools: undefined }, pool).answer !== 'no' ||
        pool.labels[TIER_LABEL] !== undefined,
    );
    if (missed.length > 0) {
      const message = `The class misses its own tier's pools, so their settings do not apply. ${reasons(missed)}`;
      yield { field, message, fix: 'remove the parameter that rules them out.' };
    }
    if (foreign.length > 0) {
      const names = listed(
        foreign.map(({ pool }) => poolLabel(pool)),
        'and',
        MOST_POOLS,
      );
      const message = `The class selects ${names}, outside its tier, so some volumes will lack the tier's settings.`;
      yield { field, message, fix: `keep the selector "${TIER_LABEL}=${tier}", and add no other tier's pool.` };
    }
  },
);

function namesTierLabel({ selectors }: ClassRequest): boolean {
  return [...selectors.values()].flat().some(({ label }) => label === TIER_LABEL);
}

const TRAITS: Readonly<Record<string, (pool: Pool) => string | undefined>> = {
  driver: ({ backend }) => backend.driver,
  protocol: ({ backend }) => backend.protocol,
  encryption: ({ defaults }) => String(parseGoBool(defaults.encryption) ?? false),
  LUKSEncryption: ({ defaults }) => String(parseGoBool(defaults.LUKSEncryption) ?? false),
  snapshotPolicy: ({ defaults }) => defaults.snapshotPolicy ?? 'none',
  spaceReserve: ({ defaults }) => defaults.spaceReserve ?? 'none',
  unixPermissions: ({ defaults }) => defaults.unixPermissions?.replace(/^0|^---rwxrwxrwx$/, '') || '777',
  'QoS policy': ({ defaults }) => defaults.qosPolicy ?? defaults.adaptiveQosPolicy,
  tieringPolicy: ({ defaults }) => defaults.tieringPolicy,
};

/** What sets pools apart only for a class that chooses by neither label nor name. */
const PLACEMENT: typeof TRAITS = {
  aggregate: ({ backend }) => backend.config.aggregate,
  labels: ({ labels }) => JSON.stringify(Object.entries(labels).sort()),
};

export const unlikePools = classRule(
  {
    id: 'trident/unlike-pools',
    severity: 'warning',
    symptom: 'Volumes of one class differ in protocol, speed, encryption or snapshots, with no pattern.',
    cause: 'The class matches pools that are not alike, and Trident picks among them at random.',
    fix: 'Narrow the class with a selector or storagePools.',
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const request = requestOf(storageClass);
    if (!request.registered || namesTierLabel(request)) return;
    const pools = candidatesOf(storageClass, cluster).flatMap(({ pool, answer }) => (answer === 'yes' ? pool : []));
    const chooses = request.selectors.size > 0 || request.storagePools || request.additionalStoragePools;
    const zonal = pools.some(({ supportedTopologies }) => supportedTopologies.length > 0);
    const overridden = [
      request.attributes.has('encryption') && 'encryption',
      request.attributes.has('provisioningType') && 'spaceReserve',
    ];
    const differences = Object.entries({ ...TRAITS, ...(!chooses && !zonal && PLACEMENT) })
      .filter(([name, of]) => !overridden.includes(name) && new Set(pools.map(of)).size > 1)
      .map(([name]) => name);
    if (differences.length === 0) return;
    yield {
      field: ['parameters'],
      message: `The class selects ${listed(pools.map(poolLabel), 'and', MOST_POOLS)}, which differ in ${listed(differences)}. Trident picks one at random for each volume.`,
      fix: 'narrow the class with "selector" or "storagePools".',
    };
  },
);

export const virtualOnlyAttribute = classRule(
  {
    id: 'trident/virtual-only-attribute',
    severity: 'warning',
    symptom: 'Claims fail with "backend has no physical pools that can satisfy request".',
    cause:
      "After a virtual pool matches, Trident matches zone, region and labels again, against the backend's own values.",
    fix: 'Give the pool a label, and ask for it with "selector", which is not matched again.',
    source: 'NetApp/trident: storage_drivers/ontap/ontap_common.go (getPoolsForCreate)',
  },
  function* (storageClass, cluster) {
    const { attributes, selectors } = requestOf(storageClass);
    for (const pool of poolsFor(storageClass, cluster)) {
      const { config, driver, traits } = pool.backend;
      const balanced = config.storage?.[pool.index ?? -1]?.useBalancedPlacement ?? config.useBalancedPlacement;
      if (!traits || pool.index === undefined || driver === 'ontap-nas-flexgroup' || parseGoBool(balanced)) continue;
      const key =
        (['zone', 'region'] as const).find((each) => attributes.has(each) && attributes.get(each) !== config[each]) ??
        (selectors.get('labels')?.some((term) => !holds(term, config.labels ?? {})) ? 'labels' : undefined);
      if (!key) continue;
      yield {
        field: ['parameters', key],
        message: `${poolLabel(pool)} has the ${key} that the class asks for, but its backend's aggregates do not. Volumes fail there, except on ASA r2 and AFX systems.`,
        fix: 'label the pool, and ask for that label with "selector".',
      };
    }
  },
);

export const unreachableTopology = classRule(
  {
    id: 'trident/unreachable-topology',
    severity: 'error',
    symptom: 'Claims stay Pending, because no pool supports the requested topology.',
    cause: "The class's allowedTopologies and its pools' supportedTopologies have no place in common.",
    fix: 'Make the two agree.',
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const pools = poolsFor(storageClass, cluster);
    if (pools.length === 0 || !storageClass.allowedTopologies?.length) return;
    if (pools.some((pool) => reaches(pool, storageClass))) return;
    yield {
      field: ['allowedTopologies'],
      severity: severityIn(storageClass, cluster),
      message: `No place in allowedTopologies is in the supportedTopologies of ${listed(pools.map(poolLabel), 'or', MOST_POOLS)}, so claims stay Pending.`,
      fix: "allow a place that a pool supports, or add the class's to the backend.",
    };
  },
);

// Only the keys that both sides have are compared.
function reaches({ supportedTopologies }: Pool, { allowedTopologies = [] }: StorageClass): boolean {
  return (
    supportedTopologies.length === 0 ||
    supportedTopologies.some((place) =>
      allowedTopologies.some(({ matchLabelExpressions = [] }) =>
        matchLabelExpressions.every(
          ({ key, values }) => !Object.hasOwn(place, key) || values.includes(place[key] ?? ''),
        ),
      ),
    )
  );
}

function severityIn(storageClass: StorageClass, cluster: Cluster): 'error' | 'warning' {
  return selectsOnlyKnownPools(storageClass, cluster) ? 'error' : 'warning';
}
