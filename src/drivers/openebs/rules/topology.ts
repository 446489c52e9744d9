import type { Cluster } from '../../../model/cluster/cluster';
import { labelOf } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Container } from '../../../kubernetes/workload-kinds';
import type { Rule } from '../../../model/rules/rule';
import { quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { didYouMean } from '../../../text/spelling';
import { flagValues } from '../../../kubernetes/containers';
import { containersRunning } from '../../../model/cluster/installation';
import { reportedKeys } from '../topology-keys';
import { LVM, MAYASTOR, NODE_NAME, ZFS } from '../names';

interface NodePlugin {
  readonly image: string;
  /** What makes it report further labels. */
  readonly setting: string;
  /** The labels that it reports as this container is set up: "*" for all, and undefined where that does not show. */
  reports(container: Container): readonly string[] | undefined;
  /** Set if it reports every label as it is shipped. */
  readonly shippedOpen?: boolean;
}

const ALLOWED = 'ALLOWED_TOPOLOGIES';

const NODE_PLUGINS = new Map<string, NodePlugin>([
  [LVM, { image: 'lvm-driver', setting: ALLOWED, reports: (container) => allowedIn(container)?.split(',') }],
  [
    ZFS,
    {
      image: 'zfs-driver',
      setting: ALLOWED,
      shippedOpen: true,
      reports(container) {
        const allowed = allowedIn(container)?.trim();
        return allowed?.toLowerCase() === 'all' ? ['*'] : allowed?.split(',').concat('openebs.io/nodeid');
      },
    },
  ],
  [
    MAYASTOR,
    {
      image: 'mayastor-csi-node',
      setting: '--node-selector',
      reports(container) {
        const labels = flagValues(container, '--node-selector');
        return labels.length > 0 ? labels.map((label) => label.replace(/=.*/s, '')) : ['openebs.io/csi-node'];
      },
    },
  ],
]);

function allowedIn({ env }: Container): string | undefined {
  const value = env?.findLast(({ name }) => name === ALLOWED)?.value;
  return typeof value === 'string' ? value : undefined;
}

/** For each driver whose DaemonSets are in the input and show it, the labels that they report. */
function installedKeys(cluster: Cluster): Map<string, { keys: string[]; daemonSet: string }> {
  return new Map(
    [...NODE_PLUGINS].flatMap(([driver, { image, reports }]) => {
      const containers = containersRunning(cluster, image, 'DaemonSet');
      const keys = containers.flatMap<string | undefined>((each) => reports(each) ?? [undefined]);
      if (!containers[0] || !keys.every((key) => key !== undefined) || keys.some(isPlaceholder)) return [];
      return [[driver, { keys, daemonSet: labelOf(containers[0].object) }]];
    }),
  );
}

export const unreportedTopologyKey: Rule = {
  id: 'openebs/unreported-topology-key',
  severity: 'error',
  symptom: 'Claims stay Pending, although nodes with the label exist.',
  cause: `A node plugin reports only ${NODE_NAME}, and the labels that it was installed to report: as shipped, all of them for ZFS alone. It is a warning unless the plugin's DaemonSet is in the input.`,
  fix: `Use ${NODE_NAME}, or have the node plugin report the label and restart it.`,
  source:
    'openebs/lvm-localpv and openebs/zfs-localpv pkg/driver/agent.go; openebs/mayastor-control-plane control-plane/csi-driver',
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const { provisioner, allowedTopologies: terms = [] } = object;
      const plugin = NODE_PLUGINS.get(provisioner);
      // Where CSINodes show the keys, class/topology-key judges the class.
      if (!plugin || terms.length === 0 || cluster.capabilitiesOf(object).topologyKeys) continue;
      const installed = cluster.memo(installedKeys).get(provisioner);
      if (installed ? installed.keys.includes('*') : plugin.shippedOpen) continue;
      const reported = [NODE_NAME, ...(installed?.keys ?? []), ...(cluster.memo(reportedKeys).get(provisioner) ?? [])];
      const keysByTerm = terms.map(({ matchLabelExpressions = [] }) => matchLabelExpressions.map(({ key }) => key));
      const noTermWorks = keysByTerm.every((keys) => keys.some((key) => !reported.includes(key)));
      const consequence = noTermWorks ? 'no node matches and claims stay Pending' : 'no node matches this term';
      keysByTerm.forEach((keys, term) =>
        keys.forEach((key, index) => {
          if (reported.includes(key)) return;
          report.problem({
            object,
            field: ['allowedTopologies', term, 'matchLabelExpressions', index, 'key'],
            severity: installed && noTermWorks ? 'error' : 'warning',
            message: installed
              ? `${quoted(key)} is not in the ${plugin.setting} of ${installed.daemonSet}, so ${consequence}.`
              : `Unless the node plugin was installed to report ${quoted(key)}, ${consequence}.`,
            fix: `use ${NODE_NAME}, or add it to the node plugin's ${plugin.setting}${installed ? `.${didYouMean(key, reported)}` : ' and waive this finding.'}`,
          });
        }),
      );
    }
  },
};
