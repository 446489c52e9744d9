import { labelOf } from '../../kubernetes/object';
import { PersistentVolumeClaim, VolumeSnapshot, type AccessMode } from '../../kubernetes/storage-kinds';
import { claimsOf } from '../../model/cluster/claims';
import { claimsOn } from '../../rules/claims/demand';
import type { Rule } from '../../model/rules/rule';
import { staticVolumeRule, HANDLE } from '../../rules/volumes/static-volume-rule';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { SOURCE, VSPHERE_DRIVER } from './names';
import { isSupervised } from './parameters';

function isShare(accessModes: readonly AccessMode[] = []): boolean {
  return accessModes.some((mode) => mode.endsWith('Many'));
}

const wrongHandle = staticVolumeRule(
  {
    id: 'vsphere/handle-of-other-kind',
    severity: 'warning',
    since: 2,
    symptom: "A static volume's claim binds, and its pod stays in ContainerCreating.",
    cause:
      'The access modes say whether a volume is a disk or a vSAN file share, and the handle of a share starts with "file:". A guest cluster of a Supervisor has other handles.',
    fix: 'Give a share its "file:" prefix and ReadWriteMany, and a disk ReadWriteOnce.',
    source: SOURCE,
  },
  [VSPHERE_DRIVER],
  function* ({ volumeHandle }, { spec: { accessModes } }) {
    const share = isShare(accessModes);
    const otherKind = share ? /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i : /^file:/;
    if (!accessModes || isPlaceholder(volumeHandle) || !otherKind.test(volumeHandle)) return;
    yield {
      field: HANDLE,
      message: `The access modes make this a ${share ? 'file share' : 'disk'}, but ${quoted(volumeHandle)} is the handle of a ${share ? 'disk' : 'file share'}. Pods will not mount it.`,
      fix: share ? 'use ReadWriteOnce for a disk, or put "file:" before the ID of a share.' : 'use ReadWriteMany.',
    };
  },
);

const snapshotOfShare: Rule = {
  id: 'vsphere/snapshot-of-file-share',
  severity: 'error',
  since: 2,
  symptom: 'A VolumeSnapshot never becomes ready.',
  cause: 'A ReadWriteMany or ReadOnlyMany claim is a vSAN file share, and the driver takes snapshots only of disks.',
  fix: "Back up the share's files instead.",
  source: SOURCE,
  check(cluster, report) {
    const shares = new Set(
      claimsOn(cluster, ({ provisioner }) => provisioner === VSPHERE_DRIVER, claimsOf(cluster))
        .filter(
          ({ storageClass, accessModes }) =>
            isShare(accessModes) &&
            !isSupervised(storageClass.parameters) &&
            // The general rules report a class that has no snapshots at all.
            cluster.capabilitiesOf(storageClass).snapshots,
        )
        .map(({ object }) => object),
    );
    for (const object of cluster.all(VolumeSnapshot)) {
      const name = object.spec?.source?.persistentVolumeClaimName ?? '';
      const claim = cluster.get(PersistentVolumeClaim, name, object.metadata.namespace);
      if (!claim || !shares.has(claim)) continue;
      report.problem({
        object,
        field: ['spec', 'source', 'persistentVolumeClaimName'],
        message: `${labelOf(claim)} is a vSAN file share, of which the driver takes no snapshots. This one never becomes ready.`,
        fix: "remove it, and back up the share's files instead.",
      });
    }
  },
};

export const vsphereRules: readonly Rule[] = [wrongHandle, snapshotOfShare];
