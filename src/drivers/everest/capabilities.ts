import { nameOf } from '../../kubernetes/object';
import { GiB, MiB } from '../../kubernetes/quantity';
import type { AccessMode, StorageClass } from '../../kubernetes/storage-kinds';
import type { Capabilities } from '../../model/driver';
import { BUILT_IN_CLASSES } from './built-ins';
import { claimAnnotationsOf } from './claim-annotations';
import { MAX_DISK_GIB } from './disk-types';
import { KEY } from './names';
import { DRIVER_OF, isShared, storageOf, TITLE_OF, type Storage } from './storage';

// The manual gives each kind one mode and rules out the other. It is silent on these two, and on raw block volumes.
function modes(mode: AccessMode): Capabilities {
  return { accessModes: { Filesystem: [mode] }, undecidedModes: { Filesystem: ['ReadWriteOncePod', 'ReadOnlyMany'] } };
}

const NO_COPIES: Capabilities = { snapshots: false, restore: false };
const DISK: Capabilities = {
  ...modes('ReadWriteOnce'),
  reach: 'zone',
  survives: 'node',
  expansion: true,
  size: { max: MAX_DISK_GIB * GiB, step: GiB },
};
const SHARED: Capabilities = {
  ...modes('ReadWriteMany'),
  ...NO_COPIES,
  reach: 'cluster',
  survives: 'node',
  maySurviveMore: true,
  requiredBinding: 'Immediate',
};

const CAPABILITIES: Readonly<Record<Storage, Capabilities>> = {
  evs: { ...DISK, snapshots: true, restore: 'equal' },
  dss: DISK,
  // Expansion is left open for these two: the manual denies it, and the vendor's own classes allow it.
  sfs: { ...SHARED, nfs: true },
  'sfs-turbo': { ...SHARED, nfs: true },
  obs: { ...SHARED, expansion: false },
  local: {
    ...modes('ReadWriteOnce'),
    ...NO_COPIES,
    reach: 'node',
    requiredBinding: 'WaitForFirstConsumer',
    expansion: false,
    size: { step: 4 * MiB },
  },
};

export function capabilities(storageClass: StorageClass): Capabilities {
  const storage = storageOf(storageClass);
  if (!storage) return {};
  return {
    limitedBy: limitsOf(storage),
    ...CAPABILITIES[storage],
    ...(claimAnnotationsOf(storageClass)[KEY.dirQuota] === 'true' && { expansion: true }),
    ...(storageClass.parameters?.[KEY.volumeId] !== undefined && { archives: true }),
    // CCE's own classes are right as they come, and nobody can change them.
    ...(BUILT_IN_CLASSES.has(nameOf(storageClass)) && { requiredBinding: undefined }),
  };
}

/** One provisioner serves every kind of storage, so what a class cannot do follows from the driver that it names. */
function limitsOf(storage: Storage): Capabilities['limitedBy'] {
  const because = `its csi-driver-name "${DRIVER_OF[storage]}" makes ${TITLE_OF[storage]} volumes`;
  const evs = { because, instead: 'an EVS class' };
  return {
    encrypted: {
      because: 'Everest takes the encryption key from each claim, not from the class',
      instead: 'a tier with a key, and "cdk8s-storage check" on all its claims',
    },
    ...(isShared(storage)
      ? { 'ReadWriteOnce Filesystem': evs }
      : { 'ReadWriteMany Filesystem': { because, instead: 'an SFS, SFS Turbo or OBS class' } }),
    ...(CAPABILITIES[storage].snapshots === false && { snapshots: evs, restore: evs }),
    ...(CAPABILITIES[storage].expansion === false && { expansion: evs }),
  };
}
