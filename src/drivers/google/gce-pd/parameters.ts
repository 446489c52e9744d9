import { z } from 'zod';
import { size, text } from '../../../formats/props/fields';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { StringMap } from '../../../kubernetes/object';
import { MiB, parseQuantity } from '../../../kubernetes/quantity';
import { attributeTable } from '../../../model/parameters/attribute-table';
import {
  anyCase,
  ATTRIBUTES_REFUSED,
  CLAIMS_REFUSED,
  lowerCase,
  matching,
  oneOfAnyCase,
  orEmpty,
  SNAPSHOTS_REFUSED,
  type Outcome,
  type ValueCheck,
} from '../../../model/parameters/parameters';
import { parameterTable, type Row } from '../../../model/parameters/table';
import {
  asText,
  checkedText,
  choice,
  commaList,
  structured,
  toggle,
  wholeNumber,
  type ValueType,
} from '../../../model/parameters/value-types';
import { listed } from '../../../text/phrases';
import { hasVariable } from '../../../text/placeholder';
import { kmsKey, resourceLabels, resourceTags } from '../values';
import { diskTypeOf, HYPERDISK_TYPES, isRegional, PD_TYPES, TUNABLE } from './disk-types';
import { SOURCE } from './names';

type Conflicts = NonNullable<Row['conflicts']>;

const KMS_KEY = 'disk-encryption-kms-key';
const CONFIDENTIAL = 'enable-confidential-storage';
const POOL = /^projects\/[^/]+\/zones\/[^/]+\/storagePools\/[^/]+$/;
const POOL_FORM = '"projects/P/zones/Z/storagePools/NAME"';
const LEFT_TO_CLOUD: Outcome = {
  severity: 'warning',
  consequence: 'The driver passes it on, and Compute Engine may refuse the disk.',
};

const flag = toggle('true', 'false', oneOfAnyCase('true', 'false'));
const quantity: ValueCheck = {
  expected: 'a quantity, such as "3000" or "250Mi"',
  accepts: (value) => (parseQuantity(value) ?? -1) >= 0,
};
const iops = wholeNumber(1, Infinity, quantity);
const mebibytes = structured(z.number().int().min(1), {
  check: quantity,
  write: (rate) => `${rate}Mi`,
  read: parseInt,
});

function anyCaseChoice<const T extends string>(options: readonly T[]): ValueType<T> {
  return choice(options, orEmpty(oneOfAnyCase(...options)));
}

const readAsBytes: Conflicts = (value) => {
  const bytes = parseQuantity(value) ?? 0;
  if (bytes <= 0 || bytes >= MiB) return undefined;
  return {
    reason: 'is in bytes',
    fix: `write "${parseInt(value)}Mi".`,
    outcome: { severity: 'warning', consequence: 'The driver rounds it up, and asks for a disk of 1 MiB/s.' },
  };
};

const provisionsPerformance: Conflicts = (_, parameters) => {
  const type = diskTypeOf(parameters);
  if (!['pd-standard', 'pd-balanced', 'pd-ssd'].includes(type)) return undefined;
  return { reason: `is not a setting of ${type}`, fix: 'remove it, or use a Hyperdisk.', outcome: LEFT_TO_CLOUD };
};

const dynamicOnly: Conflicts = (_, { type = '' }) =>
  type.toLowerCase() === 'dynamic' || hasVariable(type)
    ? undefined
    : { reason: 'needs the disk type "dynamic"', fix: 'set that, or remove this.' };

function isConfidential(parameters: StringMap): boolean {
  return anyCase(parameters, CONFIDENTIAL)?.toLowerCase() === 'true';
}

export const classTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    diskType: {
      key: 'type',
      type: anyCaseChoice([...PD_TYPES, ...HYPERDISK_TYPES, 'dynamic']),
      otherwise: LEFT_TO_CLOUD,
      written: 'pd-balanced',
      meaning: "The disk type. `dynamic` chooses between `pdType` and `hyperdiskType` by the pod's node.",
      default: '"pd-balanced"',
    },
    fsType: {
      key: FS_TYPE,
      type: asText(z.enum(['ext4', 'xfs', 'btrfs', 'ext3', 'ntfs'])),
      meaning: 'The filesystem of each volume.',
      default: '"ext4"',
    },
    replicationType: {
      key: 'replication-type',
      type: anyCaseChoice(['none', 'regional-pd']),
      meaning: '`regional-pd` keeps each disk in two zones.',
      default: '"none"',
    },
    availabilityClass: {
      key: 'availability-class',
      type: choice(['none', 'regional-hard-failover'], oneOfAnyCase('none', 'regional-hard-failover')),
      meaning: '`regional-hard-failover` attaches a regional disk by force.',
      default: '"none"',
      conflicts: (value, parameters) =>
        value.toLowerCase() === 'regional-hard-failover' && !isRegional(parameters)
          ? { reason: 'is for regional disks only', fix: 'remove it, or replicate the disk with "regional-pd".' }
          : undefined,
    },
    iops: {
      key: 'provisioned-iops-on-create',
      type: iops,
      meaning: 'The IOPS of each Hyperdisk or pd-extreme disk.',
      conflicts: provisionsPerformance,
    },
    throughput: {
      key: 'provisioned-throughput-on-create',
      type: mebibytes,
      meaning: 'The throughput of each Hyperdisk, in MiB/s.',
      conflicts: (value, parameters) => readAsBytes(value, parameters) ?? provisionsPerformance(value, parameters),
    },
    kmsKey: {
      key: KMS_KEY,
      type: kmsKey,
      otherwise: LEFT_TO_CLOUD,
      meaning: 'The Cloud KMS key that encrypts each disk.',
      default: "Google's own key",
    },
    confidentialStorage: {
      key: CONFIDENTIAL,
      type: flag,
      meaning: 'Makes confidential Hyperdisks. It needs `kmsKey`.',
      default: 'false',
      conflicts(_, parameters) {
        // Here the driver looks the key up in its exact case.
        const key = parameters[KMS_KEY];
        if (!isConfidential(parameters) || (key && (kmsKey.check?.accepts(key) || hasVariable(key)))) return undefined;
        return { reason: 'needs a valid KMS key', fix: `set "${KMS_KEY}".` };
      },
    },
    storagePools: {
      key: 'storage-pools',
      type: commaList(z.array(z.string().regex(POOL, `must be ${POOL_FORM}`)).min(1), {
        expected: `names such as ${POOL_FORM}, with commas between them`,
        accepts: (value) => value.split(',').every((each) => POOL.test(each)),
      }),
      meaning: 'The storage pools that hold the disks, one for each zone.',
      conflicts(_, parameters) {
        const type = diskTypeOf(parameters);
        if (isRegional(parameters) || isConfidential(parameters))
          return { reason: 'cannot hold regional or confidential disks', fix: 'remove one of the settings.' };
        return ['hyperdisk-balanced', 'hyperdisk-throughput', 'dynamic'].includes(type) || hasVariable(type)
          ? undefined
          : { reason: `cannot hold ${type} disks`, fix: 'use hyperdisk-balanced or hyperdisk-throughput.' };
      },
    },
    dataCacheSize: {
      key: 'data-cache-size',
      type: asText(size, quantity),
      meaning: "The size of each volume's cache on the node's local SSD.",
    },
    dataCacheMode: {
      key: 'data-cache-mode',
      type: choice(['writethrough', 'writeback']),
      meaning: 'With `writeback`, the latest writes are lost with their node.',
      default: '"writethrough"',
    },
    multiZoneProvisioning: {
      key: 'enable-multi-zone-provisioning',
      type: flag,
      meaning: 'Makes a hyperdisk-ml disk in each allowed zone.',
      default: 'false',
    },
    useAllowedDiskTopology: {
      key: 'use-allowed-disk-topology',
      type: flag,
      otherwise: { severity: 'warning', consequence: 'The driver takes it for false.' },
      meaning: 'Keeps pods on nodes that can attach the disk type.',
      default: 'false',
    },
    pdType: {
      key: 'pd-type',
      type: asText(z.enum(PD_TYPES)),
      meaning: 'The Persistent Disk type of a `dynamic` volume.',
      conflicts: dynamicOnly,
    },
    hyperdiskType: {
      key: 'hyperdisk-type',
      type: asText(z.enum(HYPERDISK_TYPES)),
      meaning: 'The Hyperdisk type of a `dynamic` volume.',
      conflicts: dynamicOnly,
    },
    diskTypePreference: {
      key: 'disk-type-preference',
      type: anyCaseChoice(['hyperdisk-type', 'pd-type']),
      meaning: 'Which of the two a node that takes both gets.',
      conflicts: dynamicOnly,
    },
    diskLabels: { key: 'labels', type: resourceLabels, meaning: 'Google Cloud labels of each disk.' },
    resourceTags: { key: 'resource-tags', type: resourceTags, meaning: 'Tags of each disk, as `parent/key/value`.' },
  },
  keys: { 'access-mode': {} },
  misplaced: {
    fsType: `rename it to "${FS_TYPE}".`,
    zone: 'use allowedTopologies.',
    zones: 'use allowedTopologies.',
    iops: 'rename it to "provisioned-iops-on-create".',
    throughput: 'use "provisioned-throughput-on-create", with a unit, such as "250Mi".',
    encrypted: `remove it. Every disk is encrypted, and "${KMS_KEY}" chooses the key.`,
  },
});

export const snapshotTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: SNAPSHOTS_REFUSED,
  rows: {
    storageLocation: {
      key: 'storage-locations',
      type: checkedText(
        matching(/^\s*[a-z]+(?:-[a-z]+\d{1,2})?\s*$/i, 'one region or multi-region, such as "us-east1" or "eu"'),
      ),
      meaning: 'The region or multi-region that keeps the snapshots.',
    },
    snapshotType: {
      key: 'snapshot-type',
      type: choice(['snapshots', 'images']),
      meaning: 'Whether a snapshot is a disk snapshot or a disk image.',
      default: '"snapshots"',
    },
    imageFamily: { key: 'image-family', type: asText(text), meaning: 'The family of each image.' },
    snapshotLabels: { key: 'labels', type: resourceLabels, meaning: 'Google Cloud labels of each snapshot.' },
    resourceTags: { key: 'resource-tags', type: resourceTags, meaning: 'Tags of each snapshot.' },
  },
});

export const attributes = attributeTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: ATTRIBUTES_REFUSED,
  rows: {
    iops: { type: iops, meaning: 'The IOPS of the Hyperdisk.' },
    throughput: { type: mebibytes, meaning: 'The throughput of the Hyperdisk, in MiB/s.', conflicts: readAsBytes },
  },
  *conflictsOnClass(settings, classParameters) {
    const type = diskTypeOf(classParameters);
    if (!type.startsWith('hyperdisk-')) return;
    for (const [key, types] of Object.entries(TUNABLE)) {
      if (anyCase(settings, key) === undefined || types.includes(type)) continue;
      yield {
        key,
        reason: `cannot be changed on ${type}`,
        fix: `remove it, or use ${listed(types, 'or')}.`,
        outcome: { severity: 'warning', consequence: 'The driver refuses it, unless its flags list that type.' },
      };
    }
  },
  retunes: { 'provisioned-iops-on-create': 'iops', 'provisioned-throughput-on-create': 'throughput' },
});
