import { CSINode } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { groupBy, sortedUnique } from '../../text/order';
import { NODE_NAME } from './names';

/**
 * Which labels a node plugin reports is a setting of its installation, and CSINode objects show the outcome.
 * A tier, which sees no cluster, derives its topology from the one key that is always there.
 */
export function topologyKeysOf(driver: string, cluster: Cluster | undefined): readonly string[] | undefined {
  return cluster ? cluster.memo(reportedKeys).get(driver) : [NODE_NAME];
}

export function reportedKeys(cluster: Cluster): Map<string, string[]> {
  const plugins = cluster
    .all(CSINode)
    .flatMap(({ spec }) => spec?.drivers ?? [])
    .filter(({ topologyKeys }) => topologyKeys?.length);
  return new Map(
    [...groupBy(plugins, ({ name }) => name)].map(([name, group]) => [
      name,
      sortedUnique(group.flatMap(({ topologyKeys = [] }) => topologyKeys)),
    ]),
  );
}
