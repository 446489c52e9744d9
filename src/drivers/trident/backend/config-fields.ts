import type { StringMap } from '../../../kubernetes/object';

// The fields of OntapStorageDriverConfig in storage_drivers/types.go, each with the JSON type that Go decodes.

export type JsonType = 'string' | 'boolean' | 'integer' | 'any' | readonly [JsonType] | MapOf | Struct;
export interface MapOf {
  readonly values: JsonType;
}
export interface Struct {
  readonly fields: Readonly<Record<string, JsonType>>;
}

export const DEFAULTS_FIELDS = [
  'spaceReserve',
  'spaceAllocation',
  'snapshotPolicy',
  'snapshotReserve',
  'snapshotDir',
  'splitOnClone',
  'skipRecoveryQueue',
  'encryption',
  'LUKSEncryption',
  'unixPermissions',
  'exportPolicy',
  'securityStyle',
  'tieringPolicy',
  'qosPolicy',
  'adaptiveQosPolicy',
  'fileSystemType',
  'formatOptions',
  'size',
  'nameTemplate',
  'adAdminUser',
  'mirroring',
] as const;

export const CHAP_FIELDS = [
  'chapUsername',
  'chapInitiatorSecret',
  'chapTargetUsername',
  'chapTargetInitiatorSecret',
] as const;

/** What a backend JSON holds inline, and a TridentBackendConfig in its Secret. */
export const LOGIN_FIELDS: readonly string[] = ['username', 'password', 'clientPrivateKey', ...CHAP_FIELDS];

const POOL_STRINGS = ['region', 'zone', 'smbShare', 'useBalancedPlacement'] as const;

const BACKEND_STRINGS = [
  'storageDriverName',
  'backendName',
  'deletionPolicy',
  'managementLIF',
  'dataLIF',
  'igroupName',
  'svm',
  'username',
  'password',
  'clientCertificate',
  'clientPrivateKey',
  'trustedCACertificate',
  ...CHAP_FIELDS,
  'storagePrefix',
  'aggregate',
  'nasType',
  'sanType',
  'nfsMountOptions',
  'limitVolumeSize',
  'limitAggregateUsage',
  'limitVolumePoolSize',
  'denyNewVolumePools',
  'qtreesPerFlexvol',
  'lunsPerFlexvol',
  'cloneSplitDelay',
  'usageHeartbeat',
  'qtreePruneFlexvolsPeriod',
  'qtreeQuotaResizePeriod',
  'emptyFlexvolDeferredDeletePeriod',
  'replicationPolicy',
  'replicationSchedule',
  'userState',
] as const;

const BOOLEANS = ['useREST', 'useCHAP', 'autoExportPolicy', 'debug', 'disableDelete'] as const;
const LISTS = ['autoExportCIDRs', 'flexgroupAggregateList', 'serialNumbers', 'backendPools'] as const;

type Fields<Names extends readonly string[], T> = { readonly [Name in Names[number]]?: T };

/** The `defaults` of a backend or a virtual pool. */
export type PoolDefaults = Fields<typeof DEFAULTS_FIELDS, string>;

/** An entry of `storage`, and the same fields at the top of a backend. */
export interface PoolConfig extends Fields<typeof POOL_STRINGS, string> {
  readonly labels?: StringMap;
  readonly supportedTopologies?: readonly StringMap[];
  readonly defaults?: PoolDefaults;
}

export interface BackendConfig
  extends
    PoolConfig,
    Fields<typeof BACKEND_STRINGS, string>,
    Fields<typeof BOOLEANS, boolean>,
    Fields<typeof LISTS, readonly string[]> {
  readonly version?: number;
  readonly credentials?: StringMap;
  readonly debugTraceFlags?: Readonly<Record<string, boolean>>;
  readonly storage?: readonly PoolConfig[];
  readonly aws?: StringMap;
  readonly gcnv?: Readonly<Record<string, unknown>>;
}

function all(names: readonly string[], type: JsonType): Record<string, JsonType> {
  return Object.fromEntries(names.map((name) => [name, type]));
}

export const POOL: Struct = {
  fields: {
    ...all(POOL_STRINGS, 'string'),
    labels: { values: 'string' },
    supportedTopologies: [{ values: 'string' }],
    defaults: { fields: all(DEFAULTS_FIELDS, 'string') },
  },
};

export const BACKEND: Struct = {
  fields: {
    version: 'integer',
    ...all(BACKEND_STRINGS, 'string'),
    ...all(BOOLEANS, 'boolean'),
    ...all(LISTS, ['string']),
    ...POOL.fields,
    credentials: { values: 'string' },
    flags: { values: 'string' },
    debugTraceFlags: { values: 'boolean' },
    storage: [POOL],
    aws: { fields: all(['apiRegion', 'fsxFilesystemID', 'apiKey', 'secretKey'], 'string') },
    gcnv: {
      fields: {
        ...all(['proxyURL', 'projectNumber', 'location', 'poolID'], 'string'),
        ...all(['apiKey', 'wipCredential'], { values: 'any' }),
      },
    },
  },
};
