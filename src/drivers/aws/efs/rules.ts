import { isIP } from 'node:net';
import { nameOf } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { isPatch } from '../../../model/cluster/provenance';
import { anyCase, goBool, parseGoBool, type ValueCheck } from '../../../model/parameters/parameters';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Rule } from '../../../model/rules/rule';
import { awaitsVolume, claimsOn, subjectOf } from '../../../rules/claims/demand';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { classOfVolume, volumesOf } from '../../../rules/volumes/matching';
import { ATTRIBUTES, HANDLE, staticVolumeRule } from '../../../rules/volumes/static-volume-rule';
import { quoted } from '../../../text/phrases';
import { hasVariable } from '../../../text/placeholder';
import { pathFault, sharingOf, VOLUME } from './directories';
import { EFS_DRIVER, SOURCE } from './names';
import { classTable, isStaticOnly } from './parameters';

const CROSS_ACCOUNT = {
  message: 'The driver refuses the mount option "crossaccount", so no pod can mount such a volume.',
  fix: 'remove it. Set "crossaccount" in the provisioner\'s Secret, or in a static volume\'s attributes.',
};

const conflicting = conflictRule(
  {
    id: 'efs/conflicting-parameters',
    severity: 'error',
    since: 2,
    symptom: 'The class applies cleanly, and its claims stay Pending.',
    cause:
      'The class names its file system twice, has half a GID range, a path that is too long, or an option that the driver refuses.',
    fix: 'Change the setting as the finding says.',
    source: SOURCE,
    check(cluster, report) {
      for (const object of cluster.all(StorageClass)) {
        if (object.provisioner === EFS_DRIVER && object.mountOptions?.includes('crossaccount'))
          report.problem({ object, field: ['mountOptions'], ...CROSS_ACCOUNT });
      }
    },
  },
  classTable,
);

const provisionsNothing: Rule = {
  id: 'efs/no-file-system',
  severity: 'warning',
  since: 2,
  symptom: 'Claims stay Pending with "Failed to resolve filesystem Id".',
  cause: 'The class has no parameters, which suits static volumes only, and no volume in the input carries it.',
  fix: 'Add provisioningMode and fileSystemId, or the static volumes.',
  source: SOURCE,
  check(cluster, report) {
    const carried = new Set(volumesOf(cluster).map(classOfVolume));
    for (const object of cluster.all(StorageClass)) {
      if (object.provisioner !== EFS_DRIVER || !isStaticOnly(object.parameters)) continue;
      if (carried.has(nameOf(object)) || isPatch(cluster, object)) continue;
      report.problem({
        object,
        field: ['parameters'],
        message:
          'The class has no "fileSystemId", so it provisions nothing, and no static volume in the input carries it. A claim without such a volume stays Pending.',
        fix: 'add "provisioningMode: efs-ap" and "fileSystemId", or the PersistentVolumes.',
      });
    }
  },
};

const sharedDirectory: Rule = {
  id: 'efs/shared-directory',
  severity: 'error',
  symptom: "A new claim already holds another's files, or deleting one claim erases the files of others.",
  cause:
    'reuseAccessPoint finds an access point by the name of the claim alone, and without ensureUniqueDirectory a pattern can give two claims one directory. It is a warning, but it stops a synth where claims of different namespaces can share.',
  fix: `Remove the parameter, or put ${VOLUME} in subPathPattern. If claims are meant to share, waive the rule.`,
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const sharing = object.provisioner === EFS_DRIVER && sharingOf(object.parameters);
      if (!sharing) continue;
      const { key, who, acrossNamespaces } = sharing;
      report.problem({
        object,
        field: ['parameters', key],
        severity: acrossNamespaces ? dataHazard(cluster) : 'warning',
        message: `${who} get one directory, because of "${key}". Each can read the others' files, and where the driver runs with --delete-access-point-root-dir, deleting one erases them for all.`,
        fix: `remove "${key}"${key === 'reuseAccessPoint' ? '' : `, or put ${VOLUME} in subPathPattern`}. If claims are meant to share, waive this rule.`,
      });
    }
  },
};

const claimPath: Rule = {
  id: 'efs/path-too-long',
  severity: 'error',
  since: 2,
  symptom:
    'One claim stays Pending with "exceeds file system limit of 100 characters", while others of its class bind.',
  cause:
    "The class puts the claim's name or namespace in its path, and the UUID that the driver appends takes 37 characters.",
  fix: "Shorten the claim's name, or the class's basePath or subPathPattern.",
  source: SOURCE,
  check(cluster, report) {
    for (const claim of claimsOn(cluster, ({ provisioner }) => provisioner === EFS_DRIVER)) {
      const { storageClass, object, name } = claim;
      if (claim.origin === 'volcano-job') continue;
      const { parameters = {} } = storageClass;
      // A template's claims have longer names than its own, and an unknown namespace has at least one letter.
      const namespace = object.metadata.namespace ?? 'a';
      const fault = !pathFault(parameters, 'a', 'a') && pathFault(parameters, namespace, name);
      if (!fault || !awaitsVolume(cluster, claim)) continue;
      if (hasVariable([namespace, name, parameters.basePath, parameters.subPathPattern].join('/'))) continue;
      report.problem({
        object,
        field: claim.field,
        message: `${subjectOf(claim)} gets from class ${quoted(nameOf(storageClass))} a path ${fault}. It stays Pending.`,
        fix: 'shorten its name, or use a class with a shorter path.',
      });
    }
  },
};

const HANDLE_FORM = /^(?:(?:efs|s3files):)?fs-[\da-f]{8,40}(?::[^:]*(?::(?:fsap-[\da-f]{8,40})?)?)?$/i;
/** How the driver's samples mark what their reader fills in. */
const BLANK = /\[[\w ]+\]/;
const anyText: ValueCheck = { expected: 'text', accepts: () => true };
const VOLUME_ATTRIBUTES = new Map<string, ValueCheck>([
  ['encryptintransit', goBool],
  ['crossaccount', goBool],
  ['mounttargetip', { expected: 'an IP address', accepts: (value) => isIP(value) !== 0 }],
  ['mounttargetipmap', anyText],
  ['storage.kubernetes.io/csiprovisioneridentity', anyText],
]);

const staticVolume = staticVolumeRule(
  {
    id: 'efs/static-volume',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedMount event.',
    cause: "The driver refuses the volume's handle, one of its attributes or mount options, or its first access mode.",
    fix: 'Correct the volume. Its handle and attributes are immutable, so that takes a new one.',
    source: 'kubernetes-sigs/aws-efs-csi-driver pkg/driver/node.go',
  },
  [EFS_DRIVER],
  function* ({ volumeHandle, volumeAttributes = {} }, { spec }) {
    const fails = 'No pod can mount the volume.';
    if (!HANDLE_FORM.test(volumeHandle) && !BLANK.test(volumeHandle)) {
      yield {
        field: HANDLE,
        message: `The driver cannot read the handle ${quoted(volumeHandle)}. ${fails}`,
        fix: 'write "fs-ID", "fs-ID:/path" or, with two colons, "fs-ID::fsap-ID".',
      };
    }
    for (const [key, value] of Object.entries(volumeAttributes)) {
      const check = VOLUME_ATTRIBUTES.get(key.toLowerCase());
      if (check && (check.accepts(value) || BLANK.test(value))) continue;
      yield {
        field: [...ATTRIBUTES, key],
        anyValue: !check,
        message: `The driver refuses ${check ? 'this value of ' : ''}the attribute ${quoted(key)}. ${fails}`,
        fix: check ? `use ${check.expected}.` : 'remove it. A path or an access point belongs in the handle.',
      };
    }
    if (spec.mountOptions?.includes('crossaccount')) yield { field: ['spec', 'mountOptions'], ...CROSS_ACCOUNT };
    if (spec.mountOptions?.includes('tls') && parseGoBool(anyCase(volumeAttributes, 'encryptInTransit')) === false) {
      yield {
        field: ['spec', 'mountOptions'],
        message: `The option "tls" contradicts encryptInTransit: "false". ${fails}`,
        fix: 'remove the attribute.',
      };
    }
    // The kubelet passes only the first mode to the driver.
    if (spec.accessModes?.[0] === 'ReadOnlyMany') {
      yield {
        field: ['spec', 'accessModes'],
        message: `The driver refuses ReadOnlyMany. ${fails}`,
        fix: 'use ReadWriteMany, and mount the claim with readOnly.',
      };
    }
  },
);

export const efsRules: readonly Rule[] = [conflicting, provisionsNothing, sharedDirectory, claimPath, staticVolume];
