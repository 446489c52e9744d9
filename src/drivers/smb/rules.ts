import { posix } from 'node:path';
import { StorageClass } from '../../kubernetes/storage-kinds';
import { isPatch } from '../../model/cluster/provenance';
import { defaultOnDelete } from '../../model/parameters/on-delete';
import { anyCase } from '../../model/parameters/parameters';
import { containedPath } from '../../model/parameters/path-values';
import { dataHazard } from '../../model/rules/data-hazard';
import type { Rule } from '../../model/rules/rule';
import { requiredSecretsRule } from '../../rules/classes/required-secrets';
import { subDirRules } from '../../rules/classes/sub-dir-rules';
import { HANDLE, isDeletedByDriver, refusedAttributes, staticVolumeRule } from '../../rules/volumes/static-volume-rule';
import { quoted } from '../../text/phrases';
import { deletePolicyOf, IMAGE, isGuest, makesDirectories } from './directories';
import { SMB_DRIVER, SOURCE } from './names';
import { sharePath } from './parameters';

const wholeShare: Rule = {
  id: 'smb/claims-get-whole-share',
  severity: 'error',
  symptom: "Each claim sees, and can overwrite, every other claim's files.",
  cause:
    'Without a provisioner Secret, a subDir or the mount option guest, the driver makes no directory, and each volume is the source itself. It stops a synth, and is a warning elsewhere.',
  fix: 'Name a provisioner Secret. If claims are meant to share, set onDelete to retain.',
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      if (object.provisioner !== SMB_DRIVER || makesDirectories(object) || isPatch(cluster, object)) continue;
      if (anyCase(object.parameters, 'onDelete')?.toLowerCase() === 'retain') continue;
      report.problem({
        object,
        field: ['parameters'],
        severity: dataHazard(cluster),
        message:
          'There is no provisioner Secret, so the driver makes no directories. Every claim of this class, in any namespace, gets the whole share.',
        fix: 'name one in csi.storage.k8s.io/provisioner-secret-name and -namespace (credentials on a tier). If claims are meant to share, set onDelete to retain.',
      });
    }
  },
};

const logsIn = (storageClass: StorageClass): boolean =>
  !isGuest(storageClass) && !storageClass.mountOptions?.some((option) => /\b(?:guest\b|sec=|cred\w*=)/.test(option));

const noCredentials = requiredSecretsRule(
  {
    id: 'smb/missing-secret',
    severity: 'warning',
    since: 2,
    symptom: 'Claims stay Pending, or their pods in ContainerCreating, with "permission denied" in their events.',
    cause: 'The class names no Secret for a step that mounts the share, so the driver logs in with an empty name.',
    fix: 'Name the Secret, or add the mount option guest.',
    source: SOURCE,
  },
  {
    serves: (name) => name === SMB_DRIVER,
    roles: {
      provisioner: (object) =>
        logsIn(object) &&
        makesDirectories(object) && {
          severity: 'warning',
          message:
            'There is no provisioner Secret. The driver logs in with an empty name to make subDir, and never deletes it.',
        },
      'node-stage': (object) =>
        logsIn(object) && {
          severity: 'warning',
          message: 'There is no node-stage Secret. Nodes log in with an empty name, which most servers refuse.',
        },
    },
  },
);

const cannotMount = staticVolumeRule(
  {
    id: 'smb/volume-cannot-mount',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedMount event.',
    cause: "The volume's attributes lack source, or have a path that cannot be mounted.",
    fix: 'Correct spec.csi.volumeAttributes. That takes a new PersistentVolume, since the field is immutable.',
    source: SOURCE,
  },
  [SMB_DRIVER],
  ({ volumeAttributes }) => refusedAttributes(volumeAttributes, { source: sharePath, subDir: containedPath }),
);

function uncPath(...parts: (string | undefined)[]): string {
  return `/${posix.resolve('/', parts.join('/').replaceAll('\\', '/'))}`;
}

const deletesOtherDirectory = staticVolumeRule(
  {
    id: 'smb/handle-names-other-directory',
    severity: 'error',
    symptom: "A static volume's claim is deleted, and a directory other than its own vanishes.",
    cause:
      'Pods mount what the attributes say, but deletion removes what the handle says: server/share#subDir. It stops a synth, and is a warning elsewhere.',
    fix: 'Set persistentVolumeReclaimPolicy to Retain.',
    source: SOURCE,
  },
  [SMB_DRIVER],
  function* ({ volumeHandle, volumeAttributes: attributes }, volume, cluster) {
    const [source, subDir, , onDelete] = volumeHandle.split('#');
    if (subDir === undefined || !isDeletedByDriver(volume)) return;
    if ((onDelete || defaultOnDelete(IMAGE, cluster))?.toLowerCase() === 'retain') return;
    const [deleted, mounted] = [
      uncPath(source, subDir),
      uncPath(anyCase(attributes, 'source'), anyCase(attributes, 'subDir')),
    ];
    // A class without a provisioner Secret gives its volumes a handle with a directory that was never made.
    if (deleted === mounted || (subDir === volume.metadata.name && uncPath(source) === mounted)) return;
    yield {
      field: HANDLE,
      severity: dataHazard(cluster),
      message: `Pods mount ${quoted(mounted)}, but the handle names ${quoted(deleted)}. Given a provisioner Secret, the driver removes that when the claim is deleted.`,
      fix: 'set persistentVolumeReclaimPolicy to Retain.',
    };
  },
);

export const smbRules: readonly Rule[] = [
  ...subDirRules({
    system: 'smb',
    provisioner: SMB_DRIVER,
    source: SOURCE,
    since: 2,
    pathKeys: ['source', 'subDir'],
    deletePolicyOf,
  }),
  wholeShare,
  noCredentials,
  cannotMount,
  deletesOtherDirectory,
];
