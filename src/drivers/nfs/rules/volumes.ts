import { posix } from 'node:path';
import type { FieldPath, KubeObject, StringMap } from '../../../kubernetes/object';
import { PersistentVolume, VolumeSnapshotClass } from '../../../kubernetes/storage-kinds';
import { dataHazard } from '../../../model/rules/data-hazard';
import { nfsOptionsRule, type NfsOptionsField } from '../../../rules/classes/nfs-options-rule';
import {
  ATTRIBUTES,
  HANDLE,
  isDeletedByDriver,
  refusedAttributes,
  staticVolumeRule,
} from '../../../rules/volumes/static-volume-rule';
import { quoted } from '../../../text/phrases';
import { didYouMean } from '../../../text/spelling';
import { anyCase, keyAsWritten, lowerCase } from '../../../model/parameters/parameters';
import { defaultOnDelete } from '../../../model/parameters/on-delete';
import { CONTROLLER_SOURCE, IMAGE, NFS_DRIVER } from '../names';
import { containedPath, octalMode } from '../../../model/parameters/path-values';

const NODE_SOURCE = 'kubernetes-csi/csi-driver-nfs pkg/nfs/nodeserver.go';
const READ = ['server', 'share', 'subDir', 'mountOptions', 'mountPermissions'];

const badAttributes = staticVolumeRule(
  {
    id: 'nfs/volume-cannot-mount',
    severity: 'error',
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedMount event.',
    cause: "The volume's attributes lack server or share, or have a value that the driver refuses.",
    fix: 'Correct spec.csi.volumeAttributes. That takes a new PersistentVolume, since the field is immutable.',
    source: NODE_SOURCE,
  },
  [NFS_DRIVER],
  function* ({ volumeAttributes: attributes }) {
    for (const key of ['server', 'share'].filter((each) => !anyCase(attributes, each))) {
      const message = `The attribute "${key}" is missing, and the driver does not take it from the handle or the class. No pod can mount the volume.`;
      yield { field: ATTRIBUTES, message, fix: `add "${key}" to spec.csi.volumeAttributes.` };
    }
    yield* refusedAttributes(attributes, { share: containedPath, subDir: containedPath, mountPermissions: octalMode });
  },
);

const unreadAttribute = staticVolumeRule(
  {
    id: 'nfs/ignored-volume-attribute',
    severity: 'warning',
    symptom: 'A static volume mounts the wrong directory, or without a setting.',
    cause: 'The driver passes over attributes that it does not know.',
    fix: 'Correct the spelling, or remove the attribute.',
    source: NODE_SOURCE,
  },
  [NFS_DRIVER],
  function* ({ volumeAttributes = {} }) {
    for (const key of Object.keys(volumeAttributes)) {
      // Provisioned volumes also carry the class's onDelete, and the sidecar's keys, which have a prefix.
      if (key.includes('/') || [...READ, 'onDelete'].some((each) => lowerCase(each) === lowerCase(key))) continue;
      yield {
        field: [...ATTRIBUTES, key],
        message: `The driver does not read the attribute ${quoted(key)}, so it has no effect.`,
        fix: `correct it or remove it.${didYouMean(key, READ)}`,
      };
    }
  },
);

const deletesOtherDirectory = staticVolumeRule(
  {
    id: 'nfs/handle-names-other-directory',
    severity: 'error',
    symptom: "A static volume's claim is deleted, and a directory other than its own vanishes.",
    cause:
      'Pods mount what the attributes say, but deletion removes what the handle says: server#share#subDir. It stops a synth, and is a warning elsewhere.',
    fix: 'Set persistentVolumeReclaimPolicy to Retain.',
    source: CONTROLLER_SOURCE,
  },
  [NFS_DRIVER],
  function* ({ volumeHandle, volumeAttributes: attributes }, volume, cluster) {
    const [, share, subDir, , onDelete] = volumeHandle.split('#');
    if (subDir === undefined || !isDeletedByDriver(volume)) return;
    if ((onDelete || defaultOnDelete(IMAGE, cluster))?.toLowerCase() === 'retain') return;
    const path = (...parts: (string | undefined)[]): string => posix.resolve('/', parts.join('/'));
    const [deleted, mounted] = [path(share, subDir), path(anyCase(attributes, 'share'), anyCase(attributes, 'subDir'))];
    if (deleted === mounted) return;
    yield {
      field: HANDLE,
      severity: dataHazard(cluster),
      message: `Pods mount ${quoted(mounted)}, but the handle names ${quoted(deleted)}. That is what the driver tries to remove when the claim is deleted.`,
      fix: 'set persistentVolumeReclaimPolicy to Retain.',
    };
  },
);

const mountOptionsParameter = nfsOptionsRule(
  {
    id: 'nfs/invalid-mount-options',
    severity: 'error',
    symptom: 'A static volume does not mount, or snapshots never become ready.',
    cause:
      "The mountOptions among a volume's attributes or a snapshot class's parameters are wrong. A volume's are added to its spec.mountOptions, so the two can also conflict.",
    fix: 'Correct the options, and keep those of a volume in spec.mountOptions alone.',
    source: NODE_SOURCE,
  },
  (cluster) => [
    ...cluster
      .all(PersistentVolume)
      .filter(({ spec }) => spec.csi?.driver === NFS_DRIVER)
      .map((object) => ({
        ...optionsIn(object, ATTRIBUTES, object.spec.csi?.volumeAttributes),
        preceding: object.spec.mountOptions,
      })),
    ...cluster
      .all(VolumeSnapshotClass)
      .filter(({ driver }) => driver === NFS_DRIVER)
      .map((object) => optionsIn(object, ['parameters'], object.parameters)),
  ],
);

function optionsIn(object: KubeObject, at: FieldPath, map: StringMap = {}): NfsOptionsField {
  const key = keyAsWritten(map, 'mountOptions');
  return { object, field: [...at, key], options: [map[key] ?? ''] };
}

export const volumeRules = [badAttributes, unreadAttribute, deletesOtherDirectory, mountOptionsParameter];
