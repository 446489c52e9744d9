import { nameOf } from '../../../kubernetes/object';
import { GiB } from '../../../kubernetes/quantity';
import { Node, StorageClass } from '../../../kubernetes/storage-kinds';
import { anyCase, keyAsWritten } from '../../../model/parameters/parameters';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Rule } from '../../../model/rules/rule';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { awaitsVolume, claimsOn, subjectOf } from '../../../rules/claims/demand';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { HANDLE, missingZone, sharedFilesystem, staticVolumeRule } from '../../../rules/volumes/static-volume-rule';
import { quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { AUTO_MODE_DRIVER, EBS_DRIVER, IN_TREE_NAME, SOURCE } from './names';
import { classTable, exactBoolean, isOn, numberIn } from './parameters';
import { limitsOf, volumeTypeOf } from './volume-types';

const PROVISIONERS = [EBS_DRIVER, AUTO_MODE_DRIVER, IN_TREE_NAME];
const COMPUTE_TYPE = 'eks.amazonaws.com/compute-type';

const conflicting = conflictRule(
  {
    id: 'ebs/conflicting-parameters',
    severity: 'error',
    since: 2,
    symptom: 'Claims stay Pending, or volumes are slower than the class says.',
    cause:
      'A setting does not suit the volume type, the filesystem or another setting. Too many IOPS are capped without a word.',
    fix: 'Change the setting as the finding says.',
    source: SOURCE,
  },
  classTable,
);

const notEncrypted: Rule = {
  id: 'ebs/not-encrypted',
  severity: 'error',
  symptom: 'Volumes are not encrypted, although the class seems to ask for it.',
  cause:
    'The driver reads any value of "encrypted" but exactly "true" as false. It is a warning, since the account may encrypt by default, but it stops a synth.',
  fix: 'Recreate the class with encrypted: "true". Volumes that exist stay as they are.',
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const { provisioner, parameters } = object;
      const value = anyCase(parameters, 'encrypted') ?? '';
      if (!PROVISIONERS.includes(provisioner) || exactBoolean.accepts(value) || isPlaceholder(value)) continue;
      if (anyCase(parameters, 'kmsKeyId')) continue;
      report.problem({
        object,
        field: ['parameters', keyAsWritten(parameters, 'encrypted')],
        severity: provisioner === AUTO_MODE_DRIVER ? 'warning' : dataHazard(cluster),
        message: `"encrypted" is ${quoted(value)}, which the EBS CSI driver reads as false. Volumes are not encrypted, unless the account encrypts by default.`,
        fix: 'write "true", in lower case.',
      });
    }
  },
};

const claimIops: Rule = {
  id: 'ebs/claim-iops',
  severity: 'error',
  since: 2,
  symptom: 'A small claim stays Pending, or its volume has fewer IOPS than its class says.',
  cause:
    'The IOPS that a volume may have depend on its size. EC2 refuses an io1 or io2 volume with too few. The driver caps too many, which is a warning.',
  fix: 'Ask for the size that the finding names, or use another class.',
  source: SOURCE,
  check(cluster, report) {
    for (const claim of claimsOn(cluster, ({ provisioner }) => PROVISIONERS.includes(provisioner))) {
      const { storageClass, bytes, object } = claim;
      if (!bytes) continue;
      const { provisioner, parameters } = storageClass;
      const range = limitsOf(parameters)?.iops;
      // An attributes class sets the IOPS in the class's place.
      if (!range || claim.spec.volumeAttributesClassName || !awaitsVolume(cluster, claim)) continue;
      const size = Math.ceil(bytes / GiB);
      const [fixed, ratio] = [Math.min(numberIn(parameters, 'iops'), range.max), numberIn(parameters, 'iopsPerGB')];
      const most = size * range.perGiB;
      const at = { object, field: [...claim.field, ...SIZE_FIELD] };
      const asks = `${subjectOf(claim)} asks class ${quoted(nameOf(storageClass))} for ${size}Gi of ${volumeTypeOf(parameters)}`;
      const isRaised = provisioner === IN_TREE_NAME || isOn(parameters, 'allowAutoIOPSPerGBIncrease');
      if (fixed > Math.max(most, range.min)) {
        report.problem({
          ...at,
          severity: 'warning',
          message: `${asks}, which is too small for the class's ${fixed} IOPS. ${most >= range.min ? `The driver silently caps them at ${most}.` : 'EC2 may refuse the volume.'}`,
          fix: `ask for at least ${Math.ceil(fixed / range.perGiB)}Gi.`,
        });
      } else if (range.required && ratio > 0 && ratio * size < range.min && !isRaised) {
        report.problem({
          ...at,
          message: `${asks}, which gives ${ratio * size} IOPS. EC2 refuses fewer than ${range.min}, so the claim stays Pending.`,
          fix: `ask for at least ${Math.ceil(range.min / ratio)}Gi, or set allowAutoIOPSPerGBIncrease on the class.`,
        });
      }
    }
  },
};

const wrongNodes: Rule = {
  id: 'ebs/no-node-for-driver',
  severity: 'warning',
  since: 2,
  symptom: 'Claims stay Pending, or their volumes never mount.',
  cause: "The EBS CSI driver's node plugin avoids Auto Mode, Fargate and hybrid nodes, and the input has no others.",
  fix: `On Auto Mode nodes, use a class of ${AUTO_MODE_DRIVER}.`,
  source: 'kubernetes-sigs/aws-ebs-csi-driver charts/aws-ebs-csi-driver/values.yaml',
  check(cluster, report) {
    const types = cluster.all(Node).map(({ metadata }) => metadata.labels?.[COMPUTE_TYPE] ?? '');
    if (types.length === 0 || !types.every((each) => ['auto', 'fargate', 'hybrid'].includes(each))) return;
    const claims = claimsOn(cluster, ({ provisioner }) => [EBS_DRIVER, IN_TREE_NAME].includes(provisioner));
    for (const object of new Set(claims.map(({ storageClass }) => storageClass))) {
      report.problem({
        object,
        field: ['provisioner'],
        message: `Every node in the input has a ${COMPUTE_TYPE} that the EBS CSI driver does not run on. No pod there can mount a volume of this class.`,
        fix: `use the provisioner ${AUTO_MODE_DRIVER} for Auto Mode nodes, or add a node group.`,
      });
    }
  },
};

const staticVolume = staticVolumeRule(
  {
    id: 'ebs/static-volume',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedAttachVolume event.',
    cause:
      "The volume's handle is no EBS volume ID, or it is a ReadWriteMany filesystem. Or it has no node affinity, so that its pod may land in another zone, which is a warning.",
    fix: 'Give the volume its ID as the handle, and a node affinity for its zone.',
    source: SOURCE,
  },
  PROVISIONERS,
  function* ({ driver, volumeHandle }, volume) {
    if (volumeHandle.startsWith('vol-')) {
      yield* missingZone(volume, ZONE);
      if (driver === EBS_DRIVER) yield* sharedFilesystem(volume);
    } else if (!volumeHandle.startsWith('local-ebs://')) {
      yield {
        field: HANDLE,
        message: `${quoted(volumeHandle)} is no EBS volume ID, so the volume cannot be attached.`,
        fix: 'use the ID alone, such as "vol-0123456789abcdef0".',
      };
    }
  },
);

export const ebsRules: readonly Rule[] = [conflicting, notEncrypted, claimIops, wrongNodes, staticVolume];
