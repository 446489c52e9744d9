import { isDeepStrictEqual } from 'node:util';
import { labelOf, nameOf } from '../../kubernetes/object';
import type { PersistentVolume } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import type { Rule } from '../../model/rules/rule';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { distinctWorkloads } from '../workloads/distinct';
import { attachesOnce } from './backing';
import { isBindable, volumeOf, volumesOf } from './matching';
import { HANDLE } from './static-volume-rule';

export const duplicateHandle: Rule = {
  id: 'volume/duplicate-handle',
  severity: 'error',
  symptom: 'A pod hangs in ContainerCreating, or sees the data of another volume.',
  cause:
    'Kubernetes tells CSI volumes apart by driver and volumeHandle alone. Two with one handle are an error when one pod mounts both. They are a warning when their attributes differ, or when one attaches to a single node.',
  fix: 'Give each volume a volumeHandle of its own.',
  source:
    'kubernetes/kubernetes pkg/volume/csi/csi_plugin.go and pkg/controller/volume/attachdetach/reconciler/reconciler.go',
  check(cluster, report) {
    const groups = cluster.memo(volumesSharingHandles);
    if (groups.length === 0) return;
    const blamed = new Set<PersistentVolume>();
    const blame = (
      object: PersistentVolume,
      other: PersistentVolume,
      severity: 'error' | 'warning',
      rest: string,
    ): void => {
      if (blamed.has(object)) return;
      blamed.add(object).add(other);
      report.problem({
        object,
        field: HANDLE,
        severity,
        message: `The volume ${quoted(nameOf(other))} has the same volumeHandle, ${rest}`,
        fix: 'give each volume a volumeHandle of its own.',
      });
    };
    for (const { object, mounts } of distinctWorkloads(cluster)) {
      const volumes = new Set(mounts.flatMap(({ claim }) => (claim && volumeOf(cluster, claim)) ?? []));
      for (const [first, second] of byHandle([...volumes]))
        if (first && second)
          blame(
            second,
            first,
            'error',
            `and ${labelOf(object)} mounts both. The kubelet takes them for one, so the pod never starts, or gets one volume at both paths.`,
          );
    }
    for (const [first, ...others] of groups) {
      for (const other of others) {
        if (first && !isDeepStrictEqual(attributesOf(first), attributesOf(other)))
          blame(other, first, 'warning', 'but other attributes. A node that mounts both takes them for one volume.');
      }
    }
    for (const group of groups) {
      const bindable = group.filter(isBindable);
      const single = bindable.find((each) => attachesOnce(cluster, each));
      if (!single) continue;
      for (const other of bindable.filter((each) => each !== single))
        blame(
          other,
          single,
          'warning',
          'and attaches to one node at a time. Their claims get the same data, and a pod on a second node may fail with "Multi-Attach error".',
        );
    }
  },
};

export const deletesSharedData: Rule = {
  id: 'volume/deletes-shared-data',
  severity: 'warning',
  symptom: "Deleting one claim erases another claim's data.",
  cause: 'Several volumes point at the same storage, and one of them has the reclaim policy Delete.',
  fix: 'Set persistentVolumeReclaimPolicy to Retain on all of them.',
  source: 'Kubernetes, Persistent Volumes, Reclaiming',
  check(cluster, report) {
    for (const group of cluster.memo(volumesSharingHandles)) {
      const driver = cluster.driverNamed(group[0]?.spec.csi?.driver ?? '');
      for (const object of group) {
        if (object.spec.persistentVolumeReclaimPolicy !== 'Delete' || driver?.keepsStorage?.(object)) continue;
        const [other = ''] = group
          .slice(0, 2)
          .filter((each) => each !== object)
          .map(nameOf);
        report.problem({
          object,
          field: ['spec', 'persistentVolumeReclaimPolicy'],
          message: `The volume ${quoted(other)} points at the same storage. Deleting this volume's claim may erase the data of both.`,
          fix: 'set persistentVolumeReclaimPolicy to Retain.',
        });
      }
    }
  },
};

function volumesSharingHandles(cluster: Cluster): PersistentVolume[][] {
  return byHandle(volumesOf(cluster));
}

function byHandle(volumes: readonly PersistentVolume[]): PersistentVolume[][] {
  const groups = groupBy(
    volumes.filter(({ spec }) => spec.csi),
    ({ spec }) => `${spec.csi?.driver} ${spec.csi?.volumeHandle}`,
  );
  return [...groups.values()].filter((group) => group.length > 1);
}

// A static copy of a provisioned volume lacks what the sidecar added.
function attributesOf({ spec }: PersistentVolume): object {
  return Object.fromEntries(
    Object.entries(spec.csi?.volumeAttributes ?? {}).filter(
      ([key]) => !/^(?:csi\.storage\.k8s|storage\.kubernetes)\.io\//.test(key),
    ),
  );
}
