// The props that are a parameter of the same name, by how each is written.

export const TEXTS = [
  'dataLocality',
  'dataEngine',
  'mkfsParams',
  'replicaAutoBalance',
  'storageCapacityMode',
  'frontend',
  'cloneMode',
  'backupTargetName',
  'backupBlockSize',
  'fromBackup',
] as const;
export const NUMBERS = ['numberOfReplicas', 'staleReplicaTimeout', 'ublkQueueDepth', 'ublkNumberOfQueue'] as const;
export const BOOLEANS = ['migratable', 'disableRevisionCounter', 'strictTopology'] as const;
export const AS_WRITTEN = [...TEXTS, ...NUMBERS, ...BOOLEANS];

/** Booleans that Longhorn spells `enabled` and `disabled`. */
export const TOGGLES = [
  'replicaSoftAntiAffinity',
  'replicaZoneSoftAntiAffinity',
  'replicaDiskSoftAntiAffinity',
  'unmapMarkSnapChainRemoved',
  'freezeFilesystemForSnapshot',
] as const;

/** Joined with commas. */
export const LISTS = ['nodeSelector', 'diskSelector', 'nfsOptions'] as const;
