import type { Cluster } from '../../model/cluster/cluster';
import { ACCESS_MODES, ONE_NODE, type StorageClass } from '../../kubernetes/storage-kinds';
import type { Capabilities, Limit } from '../../model/driver';
import { parseGoBool } from '../../model/parameters/parameters';
import { usesLuks } from './backend/conditions';
import { backendsOf, knowsAllBackends } from './backend/read';
import { requestOf, selectsByTier } from './matching/class-request';
import { TridentOrchestrator } from './kinds';
import { candidatesOf, poolsFor } from './matching';
import { traitsOf, type OntapTraits } from './ontap-drivers';
import type { Pool } from './backend/pools';
import { sizeLimitOf } from './sizes';
import { tridentSection } from './section';

type Family = OntapTraits['family'];

const MODES: Record<Family | 'both', Capabilities> = {
  nas: { accessModes: { Filesystem: ACCESS_MODES, Block: [] } },
  // A read-only filesystem on several nodes is documented as unsupported, but not refused.
  san: {
    accessModes: { Filesystem: ONE_NODE, Block: ACCESS_MODES },
    undecidedModes: { Filesystem: ['ReadOnlyMany'] },
  },
  // Trident keeps the pools whose protocol suits the claim (getProtocol in core/orchestrator_core.go).
  both: { accessModes: { Filesystem: ACCESS_MODES, Block: ACCESS_MODES } },
};

const QTREES: Limit = {
  because: 'its ontap-nas-economy backend does not set defaults.snapshotDir to "true"',
  instead: 'a class on ontap-nas or on a pool with snapshotDir',
};

/** What follows from the pools that the class selects or, where the input has none, from its parameters. */
export function tridentCapabilities(storageClass: StorageClass, cluster?: Cluster): Capabilities {
  const pools = cluster ? poolsFor(storageClass, cluster) : [];
  const settled = cluster && pools.length > 0 && selectsOnlyKnownPools(storageClass, cluster) ? pools : undefined;
  const family = familyOfClass(storageClass, cluster);
  const economy = askedOf(storageClass, 'backendType') === 'ontap-nas-economy';
  const noSnapshots = settled?.every(lacksSnapshots);
  const limits = settled?.map((pool) => sizeLimitOf(pool) ?? Infinity) ?? [Infinity];
  const max = limits.reduce((a, b) => Math.max(a, b));
  return {
    expansion: true,
    ...(family && MODES[family]),
    snapshots: noSnapshots ? false : economy || pools.some(lacksSnapshots) ? undefined : true,
    restore: noSnapshots ? false : 'equal',
    clone: noSnapshots ? false : 'equal',
    limitedBy: noSnapshots ? { snapshots: QTREES, restore: QTREES, clone: QTREES } : undefined,
    size: max < Infinity ? { max } : undefined,
    reach: pools.some(({ supportedTopologies }) => supportedTopologies.length > 0) ? 'zone' : 'cluster',
    encrypted: settled?.every((pool) => encrypts(pool, storageClass)) || undefined,
    // The data is on the array, and whether that is mirrored to another site is not Trident's to know.
    survives: 'node',
    maySurviveMore: true,
    exclusive: family === 'san' || undefined,
    topologyKeys: ['topology.kubernetes.io*'],
    fsGroupPolicy: fsGroupPolicyIn(cluster),
    // These hold for volumes on the pools at hand, whatever other backends there may be.
    worldWritable: pools.length > 0 ? unanimous(pools.map(isWorldWritable)) : family === 'san' ? false : undefined,
    nfs: pools.length > 0 ? pools.every(({ backend }) => backend.protocol === 'nfs') : asksForNfs(storageClass, family),
  };
}

/** The class overrides the pool's `encryption`. Where neither asks for it, ONTAP may still encrypt. */
function encrypts({ backend, defaults }: Pool, storageClass: StorageClass): boolean {
  const asked = requestOf(storageClass).attributes.get('encryption') ?? defaults.encryption;
  return parseGoBool(asked) === true || usesLuks(backend, defaults);
}

/** Whether no backend outside the input can serve the class: the input is complete, or the class names its backends. */
export function selectsOnlyKnownPools(storageClass: StorageClass, cluster: Cluster): boolean {
  if (knowsAllBackends(cluster)) return true;
  const request = requestOf(storageClass);
  const { storagePools, additionalStoragePools } = request;
  if (additionalStoragePools) return false;
  const names = new Set(backendsOf(cluster).map(({ name }) => name));
  if (storagePools) return storagePools.entries.every(({ backend }) => names.has(backend.text.replaceAll('\\.', '.')));
  return candidatesOf(storageClass, cluster).length > 0 && selectsByTier(request);
}

/** Whether the class's volumes are files, LUNs or either; undefined if the input does not settle it. */
export function familyOfClass(storageClass: StorageClass, cluster?: Cluster): Family | 'both' | undefined {
  const matches = cluster && selectsOnlyKnownPools(storageClass, cluster) ? candidatesOf(storageClass, cluster) : [];
  const families = new Set(matches.map(({ pool }) => pool.backend.traits?.family));
  if (families.size === 0 || families.has(undefined)) return familyAskedBy(storageClass);
  return families.size > 1 ? 'both' : [...families][0];
}

function familyAskedBy(storageClass: StorageClass): Family | undefined {
  const backendType = askedOf(storageClass, 'backendType');
  if (backendType !== undefined) return traitsOf(backendType)?.family;
  if (askedOf(storageClass, 'sanType') !== undefined) return 'san';
  return askedOf(storageClass, 'nasType') === undefined ? undefined : 'nas';
}

// An additional pool is selected whatever the attributes say.
function askedOf(storageClass: StorageClass, key: string): string | undefined {
  const { attributes, additionalStoragePools } = requestOf(storageClass);
  return additionalStoragePools ? undefined : attributes.get(key);
}

function asksForNfs(storageClass: StorageClass, family: Family | 'both' | undefined): boolean {
  return family === 'nas' && askedOf(storageClass, 'nasType') !== 'smb';
}

// NetApp documents snapshots of qtrees as unsupported; the code takes them when the snapshot directory is visible.
function lacksSnapshots({ backend, defaults }: Pool): boolean {
  return backend.traits?.snapshots === false && !parseGoBool(defaults.snapshotDir);
}

function isWorldWritable({ backend, defaults: { unixPermissions = '777' } }: Pool): boolean | undefined {
  if (backend.traits?.family === 'san') return false;
  return backend.protocol === 'nfs' ? /(?:[37]|wx)$/.test(unixPermissions) : undefined;
}

function unanimous<T>(values: readonly T[]): T | undefined {
  return values.every((each) => each === values[0]) ? values[0] : undefined;
}

function fsGroupPolicyIn(cluster: Cluster | undefined): Capabilities['fsGroupPolicy'] {
  const policy =
    cluster?.all(TridentOrchestrator).at(-1)?.spec?.fsGroupPolicy ?? tridentSection.in(cluster)?.fsGroupPolicy;
  return policy === 'File' || policy === 'None' ? policy : 'ReadWriteOnceWithFSType';
}
