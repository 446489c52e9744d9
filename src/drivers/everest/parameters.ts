import { z } from 'zod';
import { documented } from '../../formats/props/documented';
import { namespaceName, objectName, refuseSecrets, text } from '../../formats/props/fields';
import { isHost } from '../../formats/props/network-fields';
import { CSI_DRIVER_NAME, FS_TYPE } from '../../kubernetes/csi-parameters';
import type { StringMap } from '../../kubernetes/object';
import {
  integer,
  matching,
  nonEmpty,
  oneOf,
  type Outcome,
  type Parameter,
  type ParameterSchema,
  type ValueCheck,
} from '../../model/parameters/parameters';
import type { ParameterTable } from '../../model/parameters/table';
import {
  asText,
  checkedText,
  choice,
  secret,
  structured,
  toggle,
  wholeNumber,
} from '../../model/parameters/value-types';
import { parseStringMap, sortedJson } from './claim-annotations';
import { DISK_TYPES, DSS_DISK_TYPES, FIXED_DISK_TYPES, GPSSD2 } from './disk-types';
import { DISK_DRIVER, KEEP_STORAGE, KEY, LOCAL_DRIVER, OBS_DRIVER, SFS_DRIVER, TURBO_DRIVER } from './names';
import { SOURCE, storageTable, unknown } from './storage-table';

export const namePrefix = matching(
  /^[a-z0-9](?:[a-z0-9-]{0,24}[a-z0-9])?$/,
  'up to 26 lower-case letters, digits and "-", with a letter or digit at each end',
);

const exportLocation: ValueCheck = {
  expected: 'the file system\'s address and a directory, such as "192.0.2.40:/apps/"',
  accepts: (value) => isHost(/^([^\s/]+):\/\S*$/.exec(value)?.[1] ?? ''),
};

export const tagsJson: ValueCheck = {
  expected: 'a JSON object of strings, such as {"team":"payments"}',
  accepts: (value) => parseStringMap(value) !== undefined,
};

export const iopsOf = (diskType: string | undefined): ValueCheck =>
  diskType === 'GPSSD2' ? integer(GPSSD2.iops.min, GPSSD2.iops.max) : integer(1);
export const throughput = wholeNumber(GPSSD2.throughput.min, GPSSD2.throughput.max);
export const reclaimPolicy = oneOf(KEEP_STORAGE, 'delete');
export const diskFsType = choice(['ext4', 'xfs']);
export const obsFsType = choice(['s3fs', 'obsfs']);
export const obsType = choice(['STANDARD', 'WARM']);

const undocumented: Outcome = {
  severity: 'warning',
  consequence: 'The manual allows nothing else, and does not say what then happens.',
};
const unlessOverridden: Outcome = {
  severity: 'error',
  consequence: 'A claim fails, unless an annotation of its own overrides it.',
};

const volumeNamePrefix = {
  key: KEY.namePrefix,
  type: checkedText(namePrefix),
  meaning: 'Starts the name that each volume has in the cloud console. Set on each claim.',
  default: '"pvc"',
};
const enterpriseProjectId = {
  key: KEY.enterpriseProjectId,
  type: asText(text),
  meaning: 'The enterprise project that owns the volumes: the cluster\'s, or "0" for the default project.',
};
const cryptKeyId = {
  key: KEY.cryptKeyId,
  type: asText(text),
  meaning: 'The ID of the KMS key that encrypts each volume. Set on each claim.',
};
const vpcId = { key: KEY.vpcId, type: asText(text), meaning: "The ID of the cluster's VPC." };
const nfs: Parameter = { required: true, value: oneOf('nfs'), otherwise: undocumented };

const evsRows = {
  fsType: {
    key: FS_TYPE,
    type: diskFsType,
    meaning: "The disk's filesystem. xfs needs nodes with CentOS 7, HCE OS 2.0 or Ubuntu 22.04.",
    default: '"ext4"',
    written: 'ext4',
    otherwise: unlessOverridden,
  },
  tags: {
    key: KEY.tags,
    type: structured<Record<string, string>>(z.record(text, z.string()).superRefine(refuseSecrets), {
      write: sortedJson,
      read: parseStringMap,
    }),
    meaning: 'Cloud tags of each disk, fixed once it exists. Set on each claim.',
  },
  cryptKeyId,
  enterpriseProjectId,
  volumeNamePrefix,
};
const diskType = { key: KEY.diskType, required: true, otherwise: unlessOverridden } as const;
// A claim may supply missing IOPS and throughput, so everest/disk-performance judges their absence.
const performance = { required: true, needed: false } as const;
const passthrough = { [KEY.passthrough]: { required: true, value: oneOf('true') } };
const noThroughput = { [KEY.throughput]: { ignored: 'Only GPSSD2 disks take it.' } };
const claimKeys = [KEY.dedicatedStorageId];

export const gpssd2Table = storageTable(DISK_DRIVER, {
  when: (parameters) => parameters[KEY.diskType] === 'GPSSD2',
  rows: {
    ...evsRows,
    diskType: {
      ...diskType,
      type: asText(z.literal('GPSSD2')),
      meaning: 'General purpose SSD V2, with IOPS and throughput of your choice.',
    },
    iops: {
      ...performance,
      key: KEY.iops,
      type: wholeNumber(GPSSD2.iops.min, GPSSD2.iops.max),
      meaning: '3,000 to 128,000. A claim needs 1 GiB for every 500, and more than 3,000 cost extra.',
    },
    throughput: {
      ...performance,
      key: KEY.throughput,
      type: throughput,
      meaning: 'In MiB/s: 125 to 1,000, and at most a quarter of `iops`. More than 125 cost extra.',
    },
  },
  keys: passthrough,
  claimKeys,
});

export const essd2Table = storageTable(DISK_DRIVER, {
  when: (parameters) => parameters[KEY.diskType] === 'ESSD2',
  rows: {
    ...evsRows,
    diskType: { ...diskType, type: asText(z.literal('ESSD2')), meaning: 'Extreme SSD V2, with IOPS of your choice.' },
    iops: { ...performance, key: KEY.iops, type: wholeNumber(1), meaning: 'The IOPS of each disk.' },
  },
  keys: { ...passthrough, ...noThroughput },
  claimKeys,
});

/** The rules judge every other class of disks by it, a DSS one too. */
export const fixedDiskTable = storageTable(DISK_DRIVER, {
  rows: {
    ...evsRows,
    diskType: {
      ...diskType,
      type: choice(FIXED_DISK_TYPES, oneOf(...DISK_TYPES)),
      meaning: 'The disk type. Not every region has every type, and SATA is no longer sold.',
    },
  },
  keys: {
    ...passthrough,
    [KEY.iops]: {
      value: integer(1),
      ignored: 'Only GPSSD2 and ESSD2 disks take it.',
    },
    ...noThroughput,
  },
  claimKeys,
});

export function evsTableFor(type: string | undefined): ParameterTable<typeof evsRows> {
  return type === 'GPSSD2' ? gpssd2Table : type === 'ESSD2' ? essd2Table : fixedDiskTable;
}

export const dssTable = storageTable(DISK_DRIVER, {
  rows: {
    dedicatedStorageId: {
      key: KEY.dedicatedStorageId,
      type: asText(text),
      meaning: 'The ID of the storage pool. Set on each claim.',
      required: true,
    },
    diskType: { ...diskType, type: choice(DSS_DISK_TYPES), meaning: "The pool's disk type." },
    cryptKeyId,
  },
});

export const SFS_3 = 'sfs3.0';

export const sfsTable = storageTable(SFS_DRIVER, {
  rows: {
    vpcId: { ...vpcId, type: asText(text, nonEmpty), required: true },
    sfsVersion: {
      key: KEY.sfsVersion,
      type: structured(z.enum(['1.0', '3.0']), {
        check: oneOf(SFS_3),
        write: (version) => (version === '3.0' ? SFS_3 : undefined),
      }),
      meaning: 'SFS 3.0 needs a VPC endpoint. SFS 1.0 is sold out, and serves accounts that have it already.',
      default: '"3.0"',
      written: '3.0',
      otherwise: undocumented,
    },
    zone: { key: KEY.zone, type: asText(text), meaning: 'The availability zone of each file system. SFS 1.0 only.' },
    cryptKeyId: {
      ...cryptKeyId,
      meaning: 'The ID of the KMS key that encrypts each file system. SFS 1.0 only. Set on each claim.',
    },
    cryptAlias: { key: KEY.cryptAlias, type: asText(text), meaning: 'The name of that key.' },
    cryptDomainId: { key: KEY.cryptDomainId, type: asText(text), meaning: 'The ID of the account that owns that key.' },
    volumeNamePrefix,
  },
  keys: {
    [FS_TYPE]: nfs,
    // One of the vendor's SFS 3.0 samples does without it.
    [KEY.accessLevel]: {
      required: (each) => each[KEY.sfsVersion] === undefined,
      requiredWhen: `unless "${KEY.sfsVersion}" is set`,
      value: oneOf('rw'),
    },
    [KEY.isPublic]: { value: oneOf('false'), otherwise: undocumented },
  },
});

const isSubpath = (parameters: StringMap): boolean => parameters[KEY.volumeAs] === 'subpath';
const whenSubpath = `when "${KEY.volumeAs}" is "subpath"`;
const deprecated: Parameter = { ignored: 'It is deprecated: a subdirectory has the type of its file system.' };

/** Its rows are for a class that places the directories. A tier that leaves that to each claim is written by hand. */
export const turboTable = storageTable(TURBO_DRIVER, {
  rows: {
    shareId: {
      key: KEY.volumeId,
      type: asText(text, nonEmpty),
      meaning: "The ID of the file system, which must be in the cluster's VPC.",
      required: true,
      needed: isSubpath,
      requiredWhen: whenSubpath,
    },
    vpcId,
    shareExportLocation: {
      key: KEY.exportLocation,
      type: checkedText(exportLocation),
      meaning: 'Where Everest makes the subdirectories, such as `192.0.2.40:/apps/`. Claims then need no annotation.',
      needed: isSubpath,
      requiredWhen: whenSubpath,
    },
    archiveOnDelete: {
      key: KEY.archiveOnDelete,
      type: toggle('true', 'false'),
      meaning: "With `shareExportLocation`: keeps a deleted claim's data in a directory named `archived-…`.",
      default: 'true',
      written: true,
      otherwise: undocumented,
    },
    zone: {
      key: KEY.zone,
      type: asText(text),
      meaning: "With `shareExportLocation`: the file system's availability zone.",
    },
  },
  keys: {
    [FS_TYPE]: nfs,
    [KEY.shareSource]: { required: true, value: oneOf('sfs-turbo') },
    [KEY.expandType]: deprecated,
    [KEY.shareType]: deprecated,
    [KEY.reclaimPolicy]: { value: reclaimPolicy, otherwise: undocumented },
    [KEY.volumeAs]: { value: oneOf('subpath'), otherwise: undocumented },
  },
  claimKeys: [KEY.shareId, KEY.path, KEY.dirQuota],
});

export const obsTable = storageTable(OBS_DRIVER, {
  rows: {
    fsType: {
      key: FS_TYPE,
      type: obsFsType,
      meaning: '`s3fs` for a bucket, `obsfs` for a parallel file system.',
      default: '"s3fs"',
      written: 's3fs',
      needed: true,
      otherwise: unlessOverridden,
    },
    obsVolumeType: {
      key: KEY.obsType,
      type: obsType,
      meaning: "The bucket's storage class. A parallel file system has none.",
      default: '"STANDARD"',
      written: 'STANDARD',
      needed: (each) => each[FS_TYPE] !== 'obsfs',
      requiredWhen: `unless "${FS_TYPE}" is "obsfs"`,
      otherwise: unlessOverridden,
      applies: {
        when: (each) => each[FS_TYPE] !== 'obsfs' || each[KEY.obsType] !== 'WARM',
        because: 'A parallel file system has no storage classes.',
        refusal: 'cannot be "WARM" with "obsfs": a parallel file system has no storage classes',
      },
    },
    credentials: {
      type: {
        ...secret('node-publish'),
        schema: z.strictObject({
          name: documented(objectName, "The Secret's name."),
          namespace: documented(namespaceName, "The Secret's namespace."),
        }),
      },
      meaning: 'A Secret of type `cfe/secure-opaque`, with `access.key` and `secret.key`. Set on each claim.',
      default: "the cluster's global key",
    },
    enterpriseProjectId,
    volumeNamePrefix,
  },
});

export const localTable = storageTable(LOCAL_DRIVER, {
  rows: { volumeNamePrefix },
  keys: { [FS_TYPE]: { value: oneOf('ext4') }, [KEY.localType]: { required: true, value: oneOf('persistent') } },
});

export const parameterSchemas: readonly ParameterSchema[] = [
  gpssd2Table,
  essd2Table,
  fixedDiskTable,
  sfsTable,
  turboTable,
  obsTable,
  localTable,
  // Without a known driver, the other keys cannot be judged.
  {
    source: SOURCE,
    keys: {
      ...Object.fromEntries(Object.values(KEY).map((key) => [key, {}])),
      [CSI_DRIVER_NAME]: {
        required: true,
        value: oneOf(DISK_DRIVER, SFS_DRIVER, TURBO_DRIVER, OBS_DRIVER, LOCAL_DRIVER),
      },
    },
    unknown,
  },
];
