import { z } from 'zod';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { StringMap } from '../../../kubernetes/object';
import { attributeTable } from '../../../model/parameters/attribute-table';
import {
  anyCase,
  ATTRIBUTES_REFUSED,
  CLAIMS_REFUSED,
  integer,
  lowerCase,
  matching,
  oneOf,
  oneOfAnyCase,
  orEmpty,
  SNAPSHOTS_REFUSED,
  type Conflict,
} from '../../../model/parameters/parameters';
import { parameterTable } from '../../../model/parameters/table';
import {
  asText,
  checkedText,
  choice,
  choiceOrEmpty,
  structured,
  toggle,
  trueOrFalse,
  wholeNumber,
} from '../../../model/parameters/value-types';
import { hasVariable } from '../../../text/placeholder';
import { DISK_SOURCE } from '../names';
import { anyText, commonConflicts, lenientBoolean, placementRows, skuMayBe, skuOf } from '../parameters';

export const DEFAULT_SKU = 'StandardSSD_LRS';
export const ULTRA = 'UltraSSD_LRS';
const SKUS = [
  'Standard_LRS',
  DEFAULT_SKU,
  'StandardSSD_ZRS',
  'Premium_LRS',
  'Premium_ZRS',
  'PremiumV2_LRS',
  ULTRA,
] as const;
const DEVICE_SETTING = 'device-setting/';

const sku = choiceOrEmpty(SKUS);
export const cachingMode = choiceOrEmpty(['None', 'ReadOnly', 'ReadWrite']);

function needsTunableSku(value: string, parameters: StringMap): Omit<Conflict, 'key'> | undefined {
  if (value === '0' || skuMayBe(/^(?:UltraSSD|PremiumV2)_LRS$/i, parameters)) return undefined;
  return {
    reason: `is only for PremiumV2_LRS and ${ULTRA} disks, and these are ${skuOf(parameters) ?? DEFAULT_SKU}`,
    fix: 'remove it, or change skuName.',
  };
}

const performanceRows = {
  diskIopsReadWrite: {
    key: 'DiskIOPSReadWrite',
    type: wholeNumber(1, Infinity, integer()),
    meaning: 'The IOPS of a Premium v2 or Ultra disk.',
  },
  diskMbpsReadWrite: {
    key: 'DiskMBpsReadWrite',
    type: wholeNumber(1, Infinity, integer()),
    meaning: 'The throughput of a Premium v2 or Ultra disk, in MB/s.',
  },
} as const;

const accessRows = {
  networkAccessPolicy: {
    type: choiceOrEmpty(['AllowAll', 'DenyAll', 'AllowPrivate']),
    meaning: 'From where the data may be exported.',
  },
  publicNetworkAccess: {
    type: choiceOrEmpty(['Enabled', 'Disabled']),
    meaning: 'Whether the data may be exported over the internet.',
  },
} as const;

export const diskTable = parameterTable({
  source: DISK_SOURCE,
  normalize: (key) => (key.startsWith(DEVICE_SETTING) ? `${DEVICE_SETTING}*` : lowerCase(key)),
  unknown: CLAIMS_REFUSED,
  rows: {
    skuName: {
      type: sku,
      meaning: 'The kind of disk. A ZRS disk is kept in three zones.',
      default: `"${DEFAULT_SKU}"`,
    },
    fsType: {
      key: FS_TYPE,
      type: asText(z.enum(['ext4', 'ext3', 'ext2', 'xfs', 'btrfs', 'ntfs'])),
      meaning: 'The filesystem.',
      default: '"ext4", or "ntfs" on Windows',
    },
    cachingMode: {
      type: cachingMode,
      meaning: "How the node caches the disk's data.",
      default: '"ReadOnly", or "None" for Premium v2 and Ultra disks',
      conflicts: (value, parameters) =>
        skuOf(parameters) === 'PremiumV2_LRS' && /^Read/.test(value)
          ? { reason: 'must be None on a PremiumV2_LRS disk', fix: 'remove it.' }
          : undefined,
    },
    diskIopsReadWrite: { ...performanceRows.diskIopsReadWrite, conflicts: needsTunableSku },
    diskMbpsReadWrite: { ...performanceRows.diskMbpsReadWrite, conflicts: needsTunableSku },
    logicalSectorSize: {
      key: 'LogicalSectorSize',
      type: structured(z.literal([512, 4096]), { check: oneOf('512', '4096', '0'), write: String, read: Number }),
      meaning: 'The sector size of a Premium v2 or Ultra disk, in bytes.',
      default: '4096',
      conflicts: needsTunableSku,
    },
    maxShares: {
      type: wholeNumber(1),
      meaning: 'How many nodes may attach a disk. From 2, Block claims may be ReadWriteMany.',
      default: '1',
    },
    diskEncryptionSetID: {
      type: checkedText(orEmpty(matching(/^\/subscriptions\//i, 'a resource ID, starting with "/subscriptions/"'))),
      meaning: 'The disk encryption set that holds your own key.',
      default: 'a key that Azure manages',
    },
    diskEncryptionType: {
      type: choiceOrEmpty([
        'EncryptionAtRestWithCustomerKey',
        'EncryptionAtRestWithPlatformAndCustomerKeys',
        'EncryptionAtRestWithPlatformKey',
      ]),
      meaning: 'The type of `diskEncryptionSetID`.',
      default: '"EncryptionAtRestWithCustomerKey"',
      conflicts: (value, parameters) =>
        value && !anyCase(parameters, 'diskEncryptionSetID')
          ? { reason: 'needs "diskEncryptionSetID"', fix: 'name the encryption set, or remove the type.' }
          : undefined,
    },
    enableBursting: { ...lenientBoolean(false), meaning: 'On-demand bursting, for Premium disks over 512 GiB.' },
    enablePerformancePlus: {
      type: trueOrFalse,
      meaning: 'Raises the limits on IOPS and throughput. Every disk then has at least 513 GiB.',
      default: 'false',
    },
    writeAcceleratorEnabled: { ...lenientBoolean(false), meaning: "Uses the VM's Write Accelerator." },
    perfProfile: {
      type: choice(['none', 'basic', 'advanced'], oneOfAnyCase('none', 'basic', 'advanced')),
      meaning: 'Tunes the block device. `advanced` takes `device-setting/…` keys from `parameters`.',
      default: '"none"',
    },
    networkAccessPolicy: {
      ...accessRows.networkAccessPolicy,
      default: '"DenyAll"',
      conflicts(value, parameters) {
        const isPrivate = value === 'AllowPrivate';
        if (!value || hasVariable(value) || isPrivate === !!anyCase(parameters, 'diskAccessID')) return undefined;
        return isPrivate
          ? { reason: 'is AllowPrivate, which needs "diskAccessID"', fix: 'name the disk access resource.' }
          : { reason: 'must be AllowPrivate beside "diskAccessID"', fix: 'change it, or remove diskAccessID.' };
      },
    },
    diskAccessID: {
      type: anyText,
      meaning: 'The disk access resource whose private endpoints may export the data.',
      applies: {
        when: (parameters) => !!anyCase(parameters, 'networkAccessPolicy'),
        because: 'The driver reads it only with networkAccessPolicy AllowPrivate.',
      },
    },
    publicNetworkAccess: { ...accessRows.publicNetworkAccess, default: '"Disabled"' },
    ...placementRows,
  },
  keys: {
    storageAccountType: { value: sku.check },
    fsType: {},
    diskName: {},
    tagValueDelimiter: {},
    userAgent: {},
    attachDiskInitialDelay: { value: matching(/^[+-]?\d+$/, 'a whole number of milliseconds') },
    [`${DEVICE_SETTING}*`]: {},
    kind: { hidden: true },
    zoned: { ignored: 'The driver accepts it only for classes written for the in-tree plugin.' },
    enableAsyncAttach: { ignored: 'The driver no longer reads it.' },
  },
  misplaced: {
    zone: 'use allowedTopologies, with the key topology.kubernetes.io/zone.',
    zones: 'use allowedTopologies, with the key topology.kubernetes.io/zone.',
    type: 'rename it to "skuName".',
    iops: 'rename it to "DiskIOPSReadWrite".',
    throughput: 'rename it to "DiskMBpsReadWrite".',
    encrypted: 'remove it. Azure encrypts every disk; for a key of your own, set "diskEncryptionSetID".',
    incremental: 'move it to the VolumeSnapshotClass.',
  },
  *conflicts(parameters) {
    yield* commonConflicts(parameters, /[<>%&?\\/]/);
    const caching = anyCase(parameters, 'cachingMode');
    if (skuOf(parameters) !== ULTRA || (caching && !/^Read/.test(caching))) return;
    yield {
      key: 'cachingMode',
      reason: `is ${caching || 'ReadOnly unless set'}, and Ultra disks support only None`,
      fix: 'set it to None.',
      outcome: { severity: 'warning', consequence: 'The driver makes the disk, and Azure can refuse to attach it.' },
    };
  },
});

export const diskSnapshotTable = parameterTable({
  source: DISK_SOURCE,
  normalize: lowerCase,
  unknown: SNAPSHOTS_REFUSED,
  rows: {
    incremental: {
      ...lenientBoolean(true),
      type: toggle('true', 'false', {
        ...oneOf('true', 'false'),
        accepts: (value) => value === 'false' || /^true$/i.test(value),
      }),
      meaning: 'Whether a snapshot holds only what changed since the last.',
    },
    ...placementRows,
    resourceGroup: { ...placementRows.resourceGroup, default: "the disk's" },
    dataAccessAuthMode: {
      type: choiceOrEmpty(['None', 'AzureActiveDirectory']),
      meaning: 'Whether an export needs a Microsoft Entra identity.',
    },
    instantAccessDurationMinutes: {
      type: wholeNumber(60, 300),
      meaning: 'For how long a snapshot of a Premium v2 or Ultra disk can be restored before its copy completes.',
    },
    ...accessRows,
  },
  keys: { userAgent: {}, tagValueDelimiter: {} },
});

const MUTABLE = ['skuName', 'DiskIOPSReadWrite', 'DiskMBpsReadWrite'];
const ONLY_AT_CREATION = 'On a volume that exists, the driver changes only the SKU, the IOPS and the throughput.';

export const diskAttributes = attributeTable({
  source: DISK_SOURCE,
  normalize: diskTable.normalize,
  unknown: ATTRIBUTES_REFUSED,
  rows: { skuName: { type: sku, meaning: 'The kind of disk to change to.' }, ...performanceRows },
  // The driver reads these classes with the parser of StorageClasses.
  keys: {
    ...Object.fromEntries(
      Object.keys(diskTable.keys)
        .filter((key) => !MUTABLE.includes(key))
        .map((key) => [key, { ignored: ONLY_AT_CREATION }]),
    ),
    storageAccountType: { value: sku.check },
  },
  retunes: Object.fromEntries(MUTABLE.map((key) => [key, key])),
  *conflictsOnClass(attributes, classParameters) {
    const merged = { skuName: skuOf(attributes) ?? skuOf(classParameters) ?? DEFAULT_SKU };
    for (const { key } of Object.values(performanceRows)) {
      const value = anyCase(attributes, key);
      const conflict = value && needsTunableSku(value, merged);
      if (conflict) yield { ...conflict, key };
    }
  },
});
