import { z } from 'zod';
import { text } from '../../formats/props/fields';
import { FS_TYPE } from '../../kubernetes/csi-parameters';
import type { StringMap } from '../../kubernetes/object';
import {
  anyCase,
  CLAIMS_REFUSED,
  lowerCase,
  matching,
  oneOf,
  orEmpty,
  type ParameterSchema,
  type ValueCheck,
} from '../../model/parameters/parameters';
import { parameterTable } from '../../model/parameters/table';
import { asText, checkedText } from '../../model/parameters/value-types';
import { SOURCE } from './names';

const FILESYSTEMS = ['ext4', 'ext3', 'xfs', 'ntfs', 'nfs4', 'nfs'] as const;
const filesystem: ValueCheck = {
  ...oneOf(...FILESYSTEMS),
  accepts: (value) => /^(?:ext[34]|xfs|nfs4?|)$/.test(value) || /^ntfs$/i.test(value),
};
const NO_FILESYSTEM = {
  severity: 'error',
  consequence: 'The driver refuses every Filesystem claim of this class.',
} as const;

const VSAN_KEYS = [
  'hostFailuresToTolerate',
  'forceProvisioning',
  'cacheReservation',
  'diskStripes',
  'objectSpaceReservation',
  'iopsLimit',
];

export const classTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    storagePolicyName: {
      key: 'storagepolicyname',
      type: asText(text),
      meaning: 'The VM storage policy, which chooses datastores and sets redundancy and encryption.',
      default: "the datastore's",
    },
    datastoreUrl: {
      key: 'datastoreurl',
      type: checkedText(
        orEmpty(matching(/^\s*ds:\/\/\/.+\/\s*$/, 'the URL as vCenter shows it, such as "ds:///vmfs/volumes/ID/"')),
      ),
      otherwise: { severity: 'warning', consequence: 'Claims stay Pending unless a datastore has exactly this URL.' },
      meaning: "The datastore's URL, not its name.",
      default: 'any that the nodes share',
    },
    fsType: {
      key: FS_TYPE,
      type: asText(z.enum(FILESYSTEMS), filesystem),
      otherwise: NO_FILESYSTEM,
      meaning:
        'The filesystem. With `nfs4` or `nfs` the class makes only file shares, and with `ext3`, `xfs` or `ntfs` only disks.',
      default: '"ext4" on a disk, and "nfs4" for a file share',
    },
  },
  // The driver only logs the plain key, but external-provisioner reads the filesystem from it.
  keys: { fstype: { value: filesystem, otherwise: NO_FILESYSTEM, hidden: true } },
  misplaced: {
    ...Object.fromEntries(
      ['diskformat', ...VSAN_KEYS].map((key) => [
        key,
        'remove it, and set that in the storage policy that "storagepolicyname" names.',
      ]),
    ),
    datastore: 'use "datastoreurl", with the URL of the datastore.',
  },
});

const onlyInPolicy: ValueCheck = {
  expected: 'a storage policy instead, named by "storagePolicyName"',
  accepts: () => false,
};

/** The translation drops the keys that it does not know, and passes on some that the driver then refuses. */
export const inTreeSchema: Partial<ParameterSchema> = {
  unknown: { severity: 'warning', consequence: 'It is dropped before the CSI driver sees the class.' },
  keys: {
    storagePolicyName: {},
    datastore: {},
    diskformat: { value: oneOf('thin') },
    fsType: { value: filesystem, otherwise: NO_FILESYSTEM },
    ...Object.fromEntries(VSAN_KEYS.map((key) => [key, { value: onlyInPolicy, hidden: true }])),
  },
  misplaced: { datastoreurl: 'use "datastore", with the name of the datastore.' },
};

const SUPERVISOR_KEYS = ['svStorageClass', 'storagePolicyID', 'storageTopologyType'];

/** A Supervisor and its guest clusters run other controllers under the same name, and write their classes themselves. */
export function isSupervised(parameters: StringMap | undefined): boolean {
  return SUPERVISOR_KEYS.some((key) => anyCase(parameters, key) !== undefined);
}

export const supervisedSchema: ParameterSchema = {
  source: 'kubernetes-sigs/vsphere-csi-driver pkg/csi/service/{wcp,wcpguest}',
  when: isSupervised,
  normalize: lowerCase,
  keys: Object.fromEntries([...SUPERVISOR_KEYS, 'fstype'].map((key) => [key, {}])),
  unknown: { severity: 'warning', consequence: 'The driver of a Supervisor or of its guest cluster may refuse it.' },
};
