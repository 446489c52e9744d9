import type { Cluster } from '../cluster/cluster';
import { isCsi } from '../cluster/csi-status';
import { nameOf } from '../kubernetes/object';
import { meets, type NodeSelector } from '../kubernetes/selectors';
import { Node, PersistentVolume, StorageClass, VolumeSnapshot, VolumeSnapshotClass } from '../kubernetes/storage-kinds';
import { groupBy } from '../text/order';
import { listed } from '../text/phrases';
import type { DoctorRule } from './examination';

export const releasedVolume: DoctorRule = {
  id: 'doctor/released-volume',
  severity: 'warning',
  symptom: 'Storage fills up, or is billed, although its claims are gone.',
  cause: 'A Released volume keeps its space: its policy is Retain, or its deletion is failing.',
  fix: 'Bind it to a new claim, or delete it together with its storage.',
  source: 'Kubernetes documentation, Persistent Volumes: Reclaiming',
  check({ cluster }, report) {
    for (const object of cluster.all(PersistentVolume)) {
      const { spec, status } = object;
      if (status?.phase !== 'Released' && status?.phase !== 'Failed') continue;
      const claim = spec.claimRef?.name
        ? ` ${[spec.claimRef.namespace, spec.claimRef.name].filter(Boolean).join('/')}`
        : '';
      report.problem({
        object,
        message: `The volume is ${status.phase}: its claim${claim} is gone, and it still holds ${spec.capacity?.storage ?? 'its space'}.`,
        fix:
          spec.persistentVolumeReclaimPolicy === 'Delete'
            ? "if this lasts, read the provisioner's log, since it should have deleted the volume."
            : 'to use the data again, remove spec.claimRef. To free the space, set its reclaim policy to Delete, or for a static volume delete it and clear its storage.',
      });
    }
  },
};

export const volumeNodeGone: DoctorRule = {
  id: 'doctor/volume-node-gone',
  severity: 'error',
  symptom: 'A pod stays Pending with a volume node affinity conflict after a node was removed or renamed.',
  cause:
    'A local volume is tied to a node that no longer exists. It is a warning while no claim is bound to the volume.',
  fix: 'Bring the node back with the same labels, or give up the data and delete the claim and the volume.',
  source: 'Kubernetes documentation, Volumes: local',
  check(examination, report) {
    const { cluster } = examination;
    const reachable = reachability(cluster);
    for (const object of cluster.all(PersistentVolume)) {
      const terms = object.spec.nodeAffinity?.required?.nodeSelectorTerms ?? [];
      if (terms.length === 0) continue;
      if (examination.listing(Node) !== 'read')
        report.unchecked(object, 'Whether its node exists is not known, since no nodes were read.');
      else if (!terms.some(reachable)) {
        const wanted = terms.flatMap(({ matchExpressions = [], matchFields = [] }) =>
          [...matchExpressions, ...matchFields].flatMap(({ values = [] }) => values),
        );
        const { claimRef } = object.spec;
        const bound = claimRef !== undefined && object.status?.phase !== 'Released';
        report.problem({
          object,
          severity: bound ? 'error' : 'warning',
          message: `The volume lives on ${listed(wanted, 'or', 3)}, and no such node exists any more. ${bound ? `No pod that uses the claim ${claimRef.namespace}/${claimRef.name} can be scheduled.` : 'Nothing can use it.'}`,
          fix: `bring the node back with the same labels. If its data is lost, delete ${bound ? 'the claim and the volume, so that the workload gets a new one' : 'the volume'}.`,
        });
      }
    }
  },
};

type Term = NonNullable<NodeSelector['nodeSelectorTerms']>[number];

// Nodes are indexed by label, so that a volume is compared only with those that it names.
function reachability(cluster: Cluster): (term: Term) => boolean {
  const nodes = cluster.all(Node);
  const byLabel = groupBy(
    nodes.flatMap((node) =>
      Object.entries(node.metadata.labels ?? {}).map(([key, value]) => ({ label: `${key}=${value}`, node })),
    ),
    ({ label }) => label,
  );
  return ({ matchExpressions = [], matchFields = [] }) => {
    const pin = matchExpressions.find(({ operator }) => operator === 'In');
    const candidates = pin
      ? (pin.values ?? []).flatMap((value) => byLabel.get(`${pin.key}=${value}`)?.map(({ node }) => node) ?? [])
      : nodes;
    return candidates.some(
      (node) =>
        matchExpressions.every((each) => meets(node.metadata.labels?.[each.key], each)) &&
        matchFields.every((each) => meets(nameOf(node), each)),
    );
  };
}

export const snapshotCrdsMissing: DoctorRule = {
  id: 'doctor/snapshot-crds-missing',
  severity: 'warning',
  symptom: 'Applying a VolumeSnapshot or its class fails with "no matches for kind".',
  cause: 'Kubernetes does not ship the snapshot CRDs or their controller, and most drivers do not install them.',
  fix: 'Install the CRDs and the snapshot controller from kubernetes-csi/external-snapshotter.',
  source: 'kubernetes-csi/external-snapshotter README.md',
  check(examination, report) {
    const { cluster } = examination;
    if (![VolumeSnapshot, VolumeSnapshotClass].some((kind) => examination.listing(kind) === 'not installed')) return;
    const able = cluster
      .all(StorageClass)
      .filter((each) => cluster.capabilitiesOf(each).snapshots ?? isCsi(cluster, cluster.driverNameOf(each)));
    if (!able[0]) return;
    report.problem({
      object: able[0],
      message: `The snapshot CRDs are not installed, so no volume of ${listed(able.map(nameOf), 'or', 5)} can be snapshotted.`,
      fix: 'install the CRDs and the snapshot controller from kubernetes-csi/external-snapshotter.',
    });
  },
};
