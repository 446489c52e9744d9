import { z } from 'zod';
import { text } from '../../../formats/props/fields';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { StringMap } from '../../../kubernetes/object';
import { anyCase, lowerCase, matching, oneOf, orEmpty, type ValueCheck } from '../../../model/parameters/parameters';
import { parameterTable, type Condition, type Row } from '../../../model/parameters/table';
import { asSize, asText, checkedText, choiceOrEmpty, presence, toggle } from '../../../model/parameters/value-types';
import { FILESYSTEMS, schedulerRow, UNKNOWN_KEY, yesOrNo } from '../parameters';

const SOURCE = 'openebs/zfs-localpv pkg/driver/controller.go, deploy/yamls/zfsvolume-crd.yaml';
const CIPHERS = ['aes-128-ccm', 'aes-192-ccm', 'aes-256-ccm', 'aes-128-gcm', 'aes-192-gcm', 'aes-256-gcm'] as const;
const INHERITED = 'inherited from the pool';

const compression: ValueCheck = {
  expected:
    '"on", "off", "lz4", "lzjb", "zle", "gzip", "gzip-1" to "gzip-9", "zstd", "zstd-fast" or "zstd-1" to "zstd-19"',
  accepts: (value) => /^(?:|on|off|lz4|lzjb|zle|gzip(?:-[1-9])?|zstd(?:-fast|-[1-9]|-1\d)?)$/.test(value),
  options: ['on', 'off', 'lz4', 'lzjb', 'zle', 'gzip', 'zstd', 'zstd-fast'],
};

// The driver hands the text to ZFS, which goes beyond the documented 128k on pools with large blocks.
const blockSize: ValueCheck = {
  expected: 'a power of two from 512 to 16M, such as "16k"',
  accepts(value) {
    const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)(?:([km])(?:i?b)?|b)?$/i.exec(value) ?? [];
    const power = Math.log2(Number(digits) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase()));
    return value === '' || (Number.isInteger(power) && power >= 9 && power <= 24);
  },
};

/** The driver sees only the plain key: the sidecar strips the reserved one. */
export function isDataset(parameters: StringMap | undefined): boolean {
  return anyCase(parameters, 'fstype') === 'zfs';
}

const forDatasets: Condition = {
  when: isDataset,
  because: 'It is for datasets, and without fstype "zfs" this class makes zvols.',
  refusal: 'is for datasets, and this tier makes zvols. Set fsType to "zfs", or remove it',
};

const forZvols: Condition = {
  when: (parameters) => !isDataset(parameters),
  because: 'It is for zvols, and with fstype "zfs" this class makes datasets.',
  refusal: 'is for zvols, and fsType "zfs" makes datasets. Use "recordSize"',
};

const needsEncryption: Row['conflicts'] = (_, parameters) =>
  anyCase(parameters, 'encryption') === 'off'
    ? { reason: 'cannot be used while "encryption" is "off"', fix: 'remove one of them.' }
    : undefined;

export const classTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: UNKNOWN_KEY,
  encryptedBy: 'encryption',
  rows: {
    poolName: {
      key: 'poolname',
      type: asText(
        z
          .string()
          .regex(/^[A-Za-z][\w.: -]*(?:\/[\w.: -]+)*$/, 'must be a ZFS pool or dataset, such as "tank" or "tank/k8s"'),
        matching(/^[^/]+(?:\/[^/]+)*$/, 'a pool or a dataset, such as "tank/k8s", and not its mount point'),
      ),
      required: true,
      needed: (parameters) => anyCase(parameters, 'poolpattern') === undefined,
      meaning: 'The pool, or a dataset in it (`pool/child`), which must exist on the nodes.',
    },
    fsType: {
      key: 'fstype',
      type: choiceOrEmpty(['zfs', ...FILESYSTEMS]),
      meaning: '"zfs" makes each volume a dataset. Any other makes a zvol, which Block claims need.',
      default: '"ext4"',
    },
    recordSize: {
      key: 'recordsize',
      type: asSize(checkedText(blockSize)),
      applies: forDatasets,
      meaning: 'The record size of a dataset, such as "128k".',
      default: INHERITED,
    },
    volBlockSize: {
      key: 'volblocksize',
      type: asSize(checkedText(blockSize)),
      applies: forZvols,
      meaning: 'The block size of a zvol, such as "16k".',
      default: "ZFS's own",
    },
    quotaType: {
      key: 'quotatype',
      type: choiceOrEmpty(['quota', 'refquota']),
      applies: forDatasets,
      meaning: 'Whether a dataset\'s snapshots count towards its size ("quota") or not ("refquota").',
      default: '"quota"',
    },
    compression: {
      type: checkedText(compression),
      meaning: '"on", "off", or an algorithm such as "lz4" or "zstd-3".',
      default: INHERITED,
    },
    dedup: {
      type: toggle('on', 'off', orEmpty(oneOf('on', 'off'))),
      meaning: 'Whether ZFS deduplicates the volume.',
      default: INHERITED,
    },
    thinProvision: {
      key: 'thinprovision',
      type: yesOrNo,
      meaning: 'Takes space only as it is written.',
      default: 'true for datasets, false for zvols',
    },
    shared: { type: yesOrNo, meaning: "Lets several pods on the volume's node mount it at once.", default: 'false' },
    encryption: {
      type: choiceOrEmpty(['on', 'off', ...CIPHERS]),
      meaning: '"on", "off", or a cipher.',
      default: INHERITED,
    },
    keyFormat: {
      key: 'keyformat',
      type: choiceOrEmpty(['passphrase', 'raw', 'hex']),
      conflicts: needsEncryption,
      meaning: 'The form of the encryption key.',
    },
    keyLocation: {
      key: 'keylocation',
      type: asText(
        text.regex(
          /^(?:prompt$|file:\/\/\/|https?:\/\/[^/@]+(?:\/|$))/,
          'must say where the key is. Use a URL with no login, such as "file:///etc/zfs/key"',
        ),
      ),
      conflicts: needsEncryption,
      meaning: 'Where each node finds the encryption key, such as "file:///etc/zfs/key".',
    },
    scheduler: schedulerRow('CapacityWeighted', 'VolumeWeighted'),
    wait: {
      type: presence,
      meaning: 'Has the driver wait until the node has made a volume before it answers.',
      default: 'false',
    },
  },
  keys: {
    poolpattern: {
      ignored: (parameters) =>
        anyCase(parameters, 'poolname') &&
        'Older drivers read only "poolname", and newer ones refuse the two together.',
    },
    [FS_TYPE]: {
      // No spelling is suggested, since the nearest to "zfs" is "xfs".
      value: { ...orEmpty(oneOf(...FILESYSTEMS)), options: [] },
      otherwise: {
        severity: 'warning',
        consequence:
          'The driver makes a zvol that nodes cannot format: only the plain key "fstype" asks for a dataset.',
      },
    },
    node: { hidden: true },
    atime: {},
    logbias: {},
    formatOptions: {
      ignored: (parameters) => (isDataset(parameters) ? 'With fstype "zfs", nothing is formatted.' : undefined),
    },
  },
});

export const snapshotTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: UNKNOWN_KEY,
  rows: {
    wait: {
      type: presence,
      meaning: 'Has the driver wait until the node has taken a snapshot before it answers.',
      default: 'false',
    },
  },
});
