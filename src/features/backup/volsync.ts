import { StorageClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import type { Rule } from '../../model/rules/rule';
import { claimExists, claimOrTemplate } from '../../rules/claims/lookup';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { ReplicationSource } from './kinds';
import {
  csiDriverOf,
  knownBackingOf,
  reportFault,
  snapshotClassFault,
  storageFault,
  wholeObjects,
  type Fault,
} from './snapshot-faults';

/** `kopia` is the mover of the fork perfectra1n/volsync, which copies in the same way. */
const MOVERS = ['kopia', 'restic', 'rclone', 'rsync', 'rsyncTLS'] as const;

export const volSyncCopyFails: Rule = {
  id: 'volsync/copy-fails',
  severity: 'error',
  since: 2,
  symptom: 'A ReplicationSource never finishes a sync, or copies an empty volume, so there is no backup.',
  cause:
    "Its claim is missing, or its copyMethod needs a snapshot or a clone that the storage cannot make. The snapshot class must be the volume's driver's, and without a name it is Kubernetes' default. The copy's own class must be of that driver too.",
  fix: "Use copyMethod: Direct, or name classes of the volume's driver.",
  source: 'backube/volsync internal/controller/volumehandler/volumehandler.go',
  check(cluster, report) {
    for (const object of wholeObjects(cluster, ReplicationSource)) {
      const { sourcePVC: name, paused } = object.spec ?? {};
      if (!name || paused || isPlaceholder(name)) continue;
      const say = (field: string[], fault: Fault | undefined): void =>
        fault &&
        reportFault(
          cluster,
          report,
          { object, field: ['spec', ...field] },
          `The claim ${quoted(name)} is never backed up`,
          fault,
        );
      const ref = { name, namespace: object.metadata.namespace };
      const claim = claimOrTemplate(cluster, ref, object);
      if (!claim && !claimExists(cluster, ref)) {
        const fix = "correct sourcePVC, or move this to the claim's namespace.";
        say(['sourcePVC'], {
          because: `no claim ${quoted(name)} of its namespace is in the input`,
          fix,
          doubt: 'absent',
        });
        continue;
      }
      const backing = claim && knownBackingOf(cluster, claim);
      const driver = csiDriverOf(cluster, backing);
      for (const key of MOVERS) {
        const { copyMethod, volumeSnapshotClassName, storageClassName } = object.spec?.[key] ?? {};
        if (copyMethod !== 'Snapshot' && copyMethod !== 'Clone') continue;
        if (!backing) report.unchecked(object, `The storage behind the claim ${quoted(name)} is not known.`);
        const needs = copyMethod === 'Clone' ? (['clone'] as const) : (['snapshots', 'restore'] as const);
        const unable =
          backing &&
          storageFault(cluster, backing, needs, 'set copyMethod to Direct, or move the data to a class that can.');
        say([key, 'copyMethod'], unable);
        if (unable) continue;
        say([key, 'storageClassName'], copyClassFault(cluster, driver, storageClassName));
        if (copyMethod === 'Snapshot')
          say(
            [key, 'volumeSnapshotClassName'],
            snapshotClassFault(cluster, driver, volumeSnapshotClassName, 'volumeSnapshotClassName'),
          );
      }
    }
  },
};

function copyClassFault(cluster: Cluster, driver: string | undefined, name = ''): Fault | undefined {
  const storageClass = cluster.get(StorageClass, name);
  const other = storageClass && cluster.driverNameOf(storageClass);
  if (!driver || !other || other === driver || isPlaceholder(other) || other.startsWith('kubernetes.io/'))
    return undefined;
  return {
    because: `its copy is made on the class ${quoted(name)}, whose ${quoted(other)} cannot read a volume of ${quoted(driver)}`,
    fix: "remove storageClassName, or name a class of the volume's driver.",
  };
}
