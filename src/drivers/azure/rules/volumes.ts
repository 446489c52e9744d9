import { splitMountOptions } from '../../../kubernetes/mount-options';
import type { FieldPath, KubeObject } from '../../../kubernetes/object';
import { PersistentVolume, StorageClass } from '../../../kubernetes/storage-kinds';
import { anyCase } from '../../../model/parameters/parameters';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Rule } from '../../../model/rules/rule';
import {
  ATTRIBUTES,
  HANDLE,
  isDeletedByDriver,
  refusedAttributes,
  staticVolumeRule,
  type CsiSource,
  type VolumeFault,
} from '../../../rules/volumes/static-volume-rule';
import { quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { cachingMode } from '../disk/parameters';
import { folderName, isNfs, protocol } from '../file/parameters';
import { DISK_DRIVER, DISK_SOURCE, FILE_DRIVER, FILE_SOURCE } from '../names';

const NO_MOUNT = 'No pod can mount the volume.';

function* diskFaults(
  { volumeHandle, volumeAttributes }: CsiSource,
  { spec }: PersistentVolume,
): Generator<VolumeFault> {
  yield* refusedAttributes(volumeAttributes, { cachingMode: cachingMode.check });
  if (volumeHandle.split('/').length !== 9 && !isPlaceholder(volumeHandle)) {
    yield {
      field: HANDLE,
      message: `The handle ${quoted(volumeHandle)} is not the resource ID of a disk. ${NO_MOUNT}`,
      fix: 'use /subscriptions/ID/resourceGroups/GROUP/providers/Microsoft.Compute/disks/NAME.',
    };
  }
  // The attacher asks for one mode, and ReadWriteMany wins over the others.
  const isShared = spec.volumeMode === 'Block' && Number(anyCase(volumeAttributes, 'maxShares') ?? 1) !== 1;
  if (spec.accessModes?.includes('ReadWriteMany') && !isShared) {
    yield {
      field: ['spec', 'accessModes'],
      message: `The driver attaches a ReadWriteMany disk only in Block mode, with the attribute maxShares at 2 or more. ${NO_MOUNT}`,
      fix: 'use ReadWriteOnce, or Azure Files for a shared filesystem.',
    };
  }
}

function* shareFaults({ volumeHandle, volumeAttributes }: CsiSource): Generator<VolumeFault> {
  yield* refusedAttributes(volumeAttributes, { protocol: protocol.check, folderName });
  if (anyCase(volumeAttributes, 'shareName') ?? (volumeHandle.split('#')[2] || isPlaceholder(volumeHandle))) return;
  yield {
    field: ATTRIBUTES,
    message: `Neither the attributes nor the handle name a share. ${NO_MOUNT}`,
    fix: 'add "shareName" to spec.csi.volumeAttributes.',
  };
}

const cannotMount = staticVolumeRule(
  {
    id: 'azure/volume-cannot-mount',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating.',
    cause: 'A static volume names no disk or share, or has an attribute or an access mode that the driver refuses.',
    fix: 'Correct the volume. A change under spec.csi takes a new PersistentVolume.',
    source: `${DISK_SOURCE}; ${FILE_SOURCE}`,
  },
  [DISK_DRIVER, FILE_DRIVER],
  (csi, volume) => (csi.driver === DISK_DRIVER ? diskFaults(csi, volume) : shareFaults(csi)),
);

const deletesOtherShare = staticVolumeRule(
  {
    id: 'azure/handle-names-other-share',
    severity: 'error',
    symptom: "A static volume's claim is deleted, and a share other than its own vanishes.",
    cause:
      'Pods mount what the attributes say, but deletion removes what the handle says: group#account#share. It stops a synth, and is a warning elsewhere.',
    fix: 'Set persistentVolumeReclaimPolicy to Retain.',
    source: FILE_SOURCE,
  },
  [FILE_DRIVER],
  function* ({ volumeHandle, volumeAttributes: attributes }, volume, cluster) {
    const [, account, share] = volumeHandle.split('#');
    const deleted = `${account}/${share}`;
    const mounted = `${anyCase(attributes, 'storageAccount') || account}/${anyCase(attributes, 'shareName') ?? share}`;
    if (!isDeletedByDriver(volume) || !share || isPlaceholder(mounted) || mounted === deleted) return;
    yield {
      field: HANDLE,
      severity: dataHazard(cluster),
      message: `Pods mount ${quoted(mounted)}, but the handle names ${quoted(deleted)}. That is what the driver tries to delete with the claim.`,
      fix: 'set persistentVolumeReclaimPolicy to Retain.',
    };
  },
);

const nfsVersion: Rule = {
  id: 'azure/nfs-version-in-mount-options',
  severity: 'warning',
  since: 2,
  symptom: 'Pods on an NFS share stay in ContainerCreating with a FailedMount event.',
  cause:
    'The driver adds vers=4,minorversion=1,sec=sys to every NFS mount, and does not support a version beside them.',
  fix: 'Remove the version from mountOptions.',
  source: 'kubernetes-sigs/azurefile-csi-driver docs/driver-parameters.md',
  check(cluster, report) {
    const judge = (object: KubeObject, field: FieldPath, options: readonly string[] = []): void => {
      const version = splitMountOptions(options).find((option) => /^(?:nfs)?vers=/.test(option));
      const message = `The driver adds its own "vers=4" to "${version}", and mount can refuse two versions.`;
      if (version) report.problem({ object, field, message, fix: `remove "${version}".` });
    };
    for (const each of cluster.all(StorageClass))
      if (each.provisioner === FILE_DRIVER && isNfs(each.parameters)) judge(each, ['mountOptions'], each.mountOptions);
    for (const each of cluster.all(PersistentVolume)) {
      const { csi, mountOptions } = each.spec;
      if (csi?.driver === FILE_DRIVER && isNfs(csi.volumeAttributes))
        judge(each, ['spec', 'mountOptions'], mountOptions);
    }
  },
};

export const volumeRules = [cannotMount, deletesOtherShare, nfsVersion];
