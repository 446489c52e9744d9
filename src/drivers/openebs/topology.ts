import type { Cluster } from '../../cluster/cluster';
import { CSINode, StorageClass } from '../../kubernetes/storage-kinds';
import type { Rule } from '../../rules/rule';
import { groupBy, sortedUnique } from '../../text/order';
import { quoted } from '../../text/phrases';
import { LVM, MAYASTOR, NODE_NAME } from './names';

/** How to make each node plugin report a further label. ZFS is installed to report them all. */
const HOW_TO_REPORT = new Map([
  [LVM, "add it to the node plugin's ALLOWED_TOPOLOGIES"],
  [MAYASTOR, "add it to the node plugin's selector labels"],
]);

/**
 * Which labels a node plugin reports is a setting of its installation, which only CSINode objects reveal.
 * A tier, which sees no cluster, derives its topology from the one key that is always there.
 */
export function topologyKeysOf(driver: string, cluster: Cluster | undefined): readonly string[] | undefined {
  return cluster ? cluster.memo(reportedKeys).get(driver) : [NODE_NAME];
}

function reportedKeys(cluster: Cluster): Map<string, string[]> {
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

export const unreportedTopologyKey: Rule = {
  id: 'openebs/unreported-topology-key',
  severity: 'warning',
  symptom: 'Claims stay Pending, although nodes with the label exist.',
  cause: `The LVM and Mayastor node plugins report only ${NODE_NAME}, and the labels that they were installed to report.`,
  fix: `Use ${NODE_NAME}, or have the node plugin report the label and restart it.`,
  source: 'openebs/lvm-localpv pkg/driver/agent.go; openebs/mayastor-control-plane control-plane/csi-driver',
  check(cluster, report) {
    for (const storageClass of cluster.all(StorageClass)) {
      const how = HOW_TO_REPORT.get(storageClass.provisioner);
      if (!how || topologyKeysOf(storageClass.provisioner, cluster)) continue;
      storageClass.allowedTopologies?.forEach(({ matchLabelExpressions = [] }, term) =>
        matchLabelExpressions.forEach(({ key }, index) => {
          if (key === NODE_NAME) return;
          report.problem({
            object: storageClass,
            field: ['allowedTopologies', term, 'matchLabelExpressions', index, 'key'],
            message: `Unless the node plugin was installed to report ${quoted(key)}, no node matches and claims stay Pending.`,
            fix: `use ${NODE_NAME}, or ${how} and waive this finding.`,
          });
        }),
      );
    }
  },
};
