import type { Cluster } from '../../model/cluster/cluster';
import { imageOf } from '../../kubernetes/containers';
import { agreed, containersRunning, type DriverContainer } from '../../model/cluster/installation';
import { groupBy } from '../../text/order';
import { VERSION } from '../../text/version';
import { IMAGE, TIER_TYPE } from './names';

/** The names that the input gives the provisioner: in its Deployments, and in tiers of its type. */
export function installedNames(cluster: Cluster): Set<string | undefined> {
  const tiers = cluster.platform?.tiers.filter(({ type }) => type === TIER_TYPE) ?? [];
  return new Set([...cluster.memo(containersByName).keys(), ...tiers.map(({ driverName }) => driverName)]);
}

export function releaseOf(provisioner: string, cluster: Cluster): string | undefined {
  const tag = agreed(containersOf(provisioner, cluster).map((each) => imageOf(each).tag));
  return tag && VERSION.test(tag) ? tag : undefined;
}

/** The export that the provisioner was installed for, as `server:/path`. */
export function exportOf(provisioner: string, cluster: Cluster): string | undefined {
  return agreed(
    containersOf(provisioner, cluster).map((each) => {
      const [server, path] = [variable(each, 'NFS_SERVER'), variable(each, 'NFS_PATH')];
      return server && path && `${server}:${path}`;
    }),
  );
}

function containersOf(provisioner: string, cluster: Cluster): DriverContainer[] {
  return cluster.memo(containersByName).get(provisioner) ?? [];
}

function containersByName(cluster: Cluster): Map<string | undefined, DriverContainer[]> {
  return groupBy(containersRunning(cluster, IMAGE, 'Deployment'), (each) => variable(each, 'PROVISIONER_NAME'));
}

function variable({ env = [] }: DriverContainer, name: string): string | undefined {
  const value = env.find((each) => each.name === name)?.value;
  return typeof value === 'string' ? value : undefined;
}
