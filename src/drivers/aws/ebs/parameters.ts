import { z } from 'zod';
import { labelValue, text } from '../../../formats/props/fields';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { StringMap } from '../../../kubernetes/object';
import {
  anyCase,
  CLAIMS_REFUSED,
  integer,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  SNAPSHOTS_REFUSED,
  type Outcome,
  type ParameterSchema,
} from '../../../model/parameters/parameters';
import { parameterTable, type Row } from '../../../model/parameters/table';
import { asText, checkedText, choice, commaList, toggle, wholeNumber } from '../../../model/parameters/value-types';
import { listed } from '../../../text/phrases';
import { SOURCE } from './names';
import { asTagKey, TAG_KEYS, tags } from './tags';
import { limitsOf, VOLUME_TYPES, volumeTypeOf } from './volume-types';

type Conflicts = NonNullable<Row['conflicts']>;

const FILESYSTEMS = ['ext4', 'xfs', 'ext3', 'ntfs'] as const;
const int32 = integer(0, 2 ** 31 - 1);
const normalize = (key: string): string => asTagKey(key) ?? key.toLowerCase();
const hazard = (consequence: string): Outcome => ({ severity: 'warning', consequence });
const CAPPED = hazard('The driver silently gives the volume fewer.');
const NOT_FOR_TYPE = hazard('EC2 refuses the volume, unless the driver is old enough to drop the setting.');

/** The driver takes exactly "true" for true, and any other text for false. */
export const exactBoolean = {
  ...oneOf('true', 'false'),
  accepts: (value: string) => value === 'true' || /^(?:false|no|off|0|)$/i.test(value),
};
const flag = {
  type: toggle('true', 'false', exactBoolean),
  otherwise: hazard('The driver reads anything but "true" as false.'),
  default: 'false',
};

export function isOn(parameters: StringMap | undefined, key: string): boolean {
  return anyCase(parameters, key) === 'true';
}

export function numberIn(parameters: StringMap | undefined, key: string): number {
  return Number(anyCase(parameters, key) ?? 0);
}

/** A formatting option, which the driver refuses on any other filesystem. */
function onlyOn(...filesystems: string[]): Conflicts {
  return (value, parameters) => {
    const fsType = parameters[FS_TYPE]?.toLowerCase() ?? '';
    if (/^(?:false|)$/i.test(value) || filesystems.includes(fsType) || !FILESYSTEMS.some((each) => each === fsType))
      return undefined;
    return { reason: `is not an option of ${fsType}`, fix: `remove it, or use ${listed(filesystems, 'or')}.` };
  };
}

function formatting(meaning: string, conflicts: Conflicts): Row<number> {
  return { type: wholeNumber(1, Infinity, matching(/^[a-z\d]*$/i, 'letters and digits only')), meaning, conflicts };
}

const choosesIops: Conflicts = (value, parameters) => {
  const limits = limitsOf(parameters);
  if (!limits || limits.iops || !(Number(value) > 0)) return undefined;
  const reason = `cannot be chosen for ${volumeTypeOf(parameters)} volumes`;
  return { reason, fix: 'remove it, or use gp3, io1 or io2.', outcome: NOT_FOR_TYPE };
};

export const volumeTypeRow = {
  key: 'type',
  // EKS Auto Mode also documents the two types of Snow devices.
  type: choice(VOLUME_TYPES, {
    ...oneOf(...VOLUME_TYPES),
    accepts: orEmpty(oneOfAnyCase(...VOLUME_TYPES, 'sbp1', 'sbg1')).accepts,
  }),
  meaning: 'The EBS volume type.',
};
export const iopsRow = { type: wholeNumber(100, 256_000, int32), meaning: 'The IOPS of each gp3, io1 or io2 volume.' };
export const throughputRow = {
  type: wholeNumber(125, 2000, int32),
  meaning: 'The throughput of each gp3 volume, in MiB/s.',
};

export const classTable = parameterTable({
  source: SOURCE,
  normalize,
  encryptedBy: 'encrypted',
  unknown: CLAIMS_REFUSED,
  rows: {
    volumeType: { ...volumeTypeRow, written: 'gp3', default: '"gp3"' },
    fsType: {
      key: FS_TYPE,
      type: choice(FILESYSTEMS, orEmpty(oneOfAnyCase(...FILESYSTEMS))),
      otherwise: hazard('The driver does not mount that filesystem.'),
      meaning: 'The filesystem of each volume.',
      default: '"ext4"',
    },
    encrypted: {
      // `ebs/not-encrypted` judges the value.
      type: { ...flag.type, check: undefined },
      written: true,
      meaning: 'Encrypts each volume.',
      default: 'true',
      conflicts: (value, parameters) =>
        value === 'false' && anyCase(parameters, 'kmsKeyId')
          ? {
              reason: 'is false beside "kmsKeyId"',
              fix: 'remove one of them.',
              outcome: hazard('The driver encrypts the volumes regardless, and refuses to clone them.'),
            }
          : undefined,
    },
    kmsKeyId: { type: asText(text), meaning: 'The ARN of the KMS key.', default: "the account's default key for EBS" },
    iops: {
      ...iopsRow,
      default: '3000 on gp3. io1 and io2 need this or `iopsPerGB`',
      needed: (parameters) => !!limitsOf(parameters)?.iops?.required && anyCase(parameters, 'iopsPerGB') === undefined,
      requiredWhen: 'or "iopsPerGB" for io1 and io2 volumes',
      whenMissing: 'or "iopsPerGB" is required for io1 and io2 volumes',
      conflicts(value, parameters) {
        const [iops, range] = [Number(value), limitsOf(parameters)?.iops];
        if (iops > 0 && numberIn(parameters, 'iopsPerGB') > 0)
          return { reason: 'cannot go with "iopsPerGB"', fix: 'keep one of them.' };
        if (!range) return choosesIops(value, parameters);
        const reason = `is outside the range of ${volumeTypeOf(parameters)}`;
        const fix = `use ${range.min} to ${range.max}.`;
        if (iops > range.max) return { reason, fix, outcome: CAPPED };
        if (!(iops > 0 && iops < range.min) || isOn(parameters, 'allowAutoIOPSPerGBIncrease')) return undefined;
        return { reason, fix, outcome: range.required ? undefined : hazard('EC2 may refuse the volume.') };
      },
    },
    iopsPerGB: {
      type: wholeNumber(1, 1000, int32),
      meaning: 'The IOPS for each GiB of a gp3, io1 or io2 volume.',
      conflicts(value, parameters) {
        const { perGiB = Infinity } = limitsOf(parameters)?.iops ?? {};
        if (!(Number(value) > perGiB)) return choosesIops(value, parameters);
        const reason = `is more than ${volumeTypeOf(parameters)} allows`;
        return { reason, fix: `use at most ${perGiB}.`, outcome: CAPPED };
      },
    },
    allowAutoIOPSPerGBIncrease: { ...flag, meaning: "Raises too few IOPS to the type's minimum, at its price." },
    allowAutoIOPSIncreaseOnModify: { ...flag, meaning: 'Keeps to `iopsPerGB` when a volume grows.' },
    throughput: {
      ...throughputRow,
      default: '125',
      conflicts(value, parameters) {
        const rate = Number(value);
        if (!(rate > 0) || !limitsOf(parameters)) return undefined;
        if (volumeTypeOf(parameters) !== 'gp3')
          return { reason: 'is for gp3 volumes only', fix: 'remove it, or use gp3.', outcome: NOT_FOR_TYPE };
        return throughputRow.type.schema.safeParse(rate).success
          ? undefined
          : { reason: 'is outside the range of gp3', fix: 'use 125 to 2000, in MiB/s.' };
      },
    },
    volumeInitializationRate: {
      type: wholeNumber(1, Infinity, int32),
      meaning: 'How fast a volume is filled from its snapshot, in MiB/s.',
    },
    blockAttachUntilInitialized: { ...flag, meaning: 'Attaches a restored volume only once it is filled.' },
    blockSize: formatting("The filesystem's block size, in bytes.", onlyOn('ext4', 'ext3', 'xfs')),
    inodeSize: formatting("The filesystem's inode size, in bytes.", onlyOn('ext4', 'ext3', 'xfs')),
    bytesPerInode: formatting('The bytes for each inode, on ext3 and ext4.', onlyOn('ext4', 'ext3')),
    numberOfInodes: formatting('The number of inodes, on ext3 and ext4.', onlyOn('ext4', 'ext3')),
    ext4BigAlloc: { ...flag, meaning: 'Formats ext4 with `bigalloc`.', conflicts: onlyOn('ext4') },
    ext4ClusterSize: formatting('The cluster size of `ext4BigAlloc`, in bytes.', (value, parameters) =>
      value === '' || isOn(parameters, 'ext4BigAlloc')
        ? undefined
        : { reason: 'needs "ext4BigAlloc"', fix: 'set that to true, or remove this.' },
    ),
    ext4EncryptionSupport: {
      ...flag,
      meaning: 'Formats ext4 so that applications can use fscrypt. It encrypts nothing itself.',
      conflicts: onlyOn('ext4'),
    },
    tags: { type: tags, meaning: 'AWS tags of each volume. A value may use templates such as `{{ .PVCNamespace }}`.' },
  },
  keys: {
    ...TAG_KEYS,
    fsType: { replacedBy: FS_TYPE },
    blockExpress: { ignored: 'Every io2 volume is Block Express.' },
  },
  misplaced: {
    zone: 'use allowedTopologies.',
    zones: 'use allowedTopologies.',
    volumeType: 'rename it to "type".',
    tags: 'give each tag a key of its own, such as tagSpecification_1: "team=data".',
  },
});

const UNDOCUMENTED = hazard('The EBS CSI driver refuses that, and EKS Auto Mode may too.');

/** AWS documents the same keys for Auto Mode, and does not publish its parser. */
export const autoModeSchema: ParameterSchema = {
  ...classTable,
  variantOf: classTable,
  unknown: UNDOCUMENTED,
  soften: ({ severity }) => (severity === 'error' ? UNDOCUMENTED : undefined),
  conflicts: (parameters) =>
    [...(classTable.conflicts?.(parameters) ?? [])].map((each) => ({ ...each, outcome: each.outcome ?? UNDOCUMENTED })),
};

export const snapshotTable = parameterTable({
  source: SOURCE,
  normalize,
  unknown: SNAPSHOTS_REFUSED,
  rows: {
    fastSnapshotRestoreAvailabilityZones: {
      type: commaList(z.array(labelValue).min(1)),
      meaning: 'The zones in which each snapshot gets fast restore, which AWS bills by the hour.',
    },
    outpostArn: {
      type: checkedText(matching(/^arn:(?:[^:]*:){4}/, 'an ARN')),
      meaning: 'The Outpost that keeps the snapshots.',
    },
    lockMode: {
      type: choice(['governance', 'compliance']),
      meaning:
        'Locks each snapshot against deletion. Nobody can lift a `compliance` lock after its cooling-off period.',
    },
    lockDuration: { type: wholeNumber(1, Infinity, int32), meaning: 'How long the lock holds, in days.' },
    lockExpirationDate: {
      type: checkedText(
        matching(
          /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/,
          'a time such as "2030-01-31T00:00:00Z"',
        ),
      ),
      meaning: 'When the lock ends.',
    },
    lockCoolOffPeriod: {
      type: wholeNumber(1, Infinity, int32),
      meaning: 'For how many hours a `compliance` lock can still be lifted.',
    },
    tags: { type: tags, meaning: 'AWS tags of each snapshot.' },
  },
  keys: TAG_KEYS,
});
