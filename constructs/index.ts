export { StorageApp, synthFleet, type StorageAppProps } from './app';
export { Backend } from './backend';
export { StoragePlatform, type StoragePlatformProps } from './platform';
export { Tier } from './tier';
export type * from './props';

export { EbsTier, EfsTier } from './tiers/aws';
export { AzureDiskTier, AzureFileTier } from './tiers/azure';
export { CephBucketTier, CephFsTier, CephRbdTier } from './tiers/ceph';
export { CustomTier } from './tiers/custom';
export { EverestTier } from './tiers/everest';
export { FilestoreTier, GcePdTier } from './tiers/google';
export { LonghornTier } from './tiers/longhorn';
export { NfsTier } from './tiers/nfs';
export { NfsSubdirTier } from './tiers/nfs-subdir';
export { LocalPvTier, LvmTier, MayastorTier, ZfsTier } from './tiers/openebs';
export { SmbTier } from './tiers/smb';
export { StaticLocalTier } from './tiers/static-local';
export { TopolvmTier } from './tiers/topolvm';
export { VsphereTier } from './tiers/vsphere';
export { TridentBackend } from './trident/backend';
// This `TridentTierProps` takes backends as objects, and stands in for the generated one.
export { TridentTier, type AnyTridentTierProps, type TridentTierProps } from './trident/tier';

export { findingsFor, type FindingsOptions } from './findings';
export { StorageValidation } from './validation';
export type { Finding } from '../src/model/rules/rule';

// For a driver from outside the package. `z` is the package's own copy, since schemas of two zod versions do not mix.
export { z } from 'zod';
export type { Capabilities, Driver } from '../src/model/driver';
export { StorageClass } from '../src/kubernetes/storage-kinds';
export { defineSection } from '../src/model/section';
export { tierShape } from '../src/model/tiers/tier-props';
export type { TierType } from '../src/model/tiers/tier-type';
export type { BackendType } from '../src/model/tiers/backend-type';
export { parameterTable } from '../src/model/parameters/table';
export { asText, choice, commaList, toggle, wholeNumber, type ValueType } from '../src/model/parameters/value-types';
export type { Rule } from '../src/model/rules/rule';
