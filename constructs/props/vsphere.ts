// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { TierProps } from './tier';

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface VsphereTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/**
 * Gives the tier a VolumeSnapshotClass: `true`, or its options. Only disks have snapshots, and a disk that has
 * one can be neither expanded nor deleted.
 */
export interface VsphereTierSnapshots {
  /**
   * The snapshot class's name. Tiers that give the same name share one class.
   * @default the tier's name
   */
  name?: string | undefined;
  /**
   * Whether deleting a VolumeSnapshot deletes the snapshot on the storage system.
   * @default "Retain"
   */
  deletionPolicy?: 'Delete' | 'Retain' | undefined;
  /**
   * Serves snapshots that name no class. One class per driver may.
   * @default false
   */
  default?: boolean | undefined;
  /** Driver parameters, over the derived ones. */
  parameters?: Record<string, string> | undefined;
  /**
   * For clusters whose snapshot CRDs do not serve v1.
   * @default "snapshot.storage.k8s.io/v1"
   */
  apiVersion?: 'snapshot.storage.k8s.io/v1' | 'snapshot.storage.k8s.io/v1beta1' | undefined;
  /** Kubernetes labels of the snapshot class. */
  labels?: Record<string, string> | undefined;
  /** Kubernetes annotations of the snapshot class. */
  annotations?: Record<string, string> | undefined;
  /** Uses a snapshot class that something else creates, and emits none: its name, or `true` beside `name`. */
  existing?: boolean | string | undefined;
  /**
   * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
   * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
   */
  schedule?: VsphereTierSnapshotsSchedule | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface VsphereTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for disks and shares that exist. */
export interface VsphereTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: VsphereTierVolumeClaim | 'any';
  /**
   * Its access modes.
   * @default ["ReadWriteOnce"]
   */
  accessModes?: ('ReadWriteOnce' | 'ReadWriteOncePod' | 'ReadOnlyMany' | 'ReadWriteMany')[] | undefined;
  /**
   * Whether every pod gets it read-only.
   * @default false
   */
  readOnly?: boolean | undefined;
  /**
   * The type of its filesystem.
   * @default the driver's
   */
  fsType?: string | undefined;
  /**
   * Its mount options.
   * @default the tier's
   */
  mountOptions?: string[] | undefined;
  /** Raw attributes for the driver. The rules judge them. */
  volumeAttributes?: Record<string, string> | undefined;
  /** Kubernetes labels of the volume, for a claim's `selector`. */
  labels?: Record<string, string> | undefined;
  /** Kubernetes annotations of the volume. */
  annotations?: Record<string, string> | undefined;
  /**
   * Whether pods get a filesystem or the raw device.
   * @default "Filesystem"
   */
  volumeMode?: 'Filesystem' | 'Block' | undefined;
  /** The zones whose nodes can attach it. With `[]`, its pod may land on any node. */
  zones: string[];
  /**
   * The label by which nodes state their zone.
   * @default the driver's
   */
  zoneLabel?: string | undefined;
  /** The ID of the disk, or `file:` and the ID of a share, which needs `ReadWriteMany`. */
  volumeHandle: string;
}

/** The props of `VsphereTier`. */
export interface VsphereTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options. Only disks have snapshots, and a disk that has
   * one can be neither expanded nor deleted.
   * @default false
   */
  readonly snapshots?: boolean | VsphereTierSnapshots | undefined;
  /**
   * The VM storage policy, which chooses datastores and sets redundancy and encryption.
   * @default the datastore's
   */
  readonly storagePolicyName?: string | undefined;
  /**
   * The datastore's URL, not its name.
   * @default any that the nodes share
   */
  readonly datastoreUrl?: string | undefined;
  /**
   * The filesystem. With `nfs4` or `nfs` the class makes only file shares, and with `ext3`, `xfs` or `ntfs` only
   * disks.
   * @default "ext4" on a disk, and "nfs4" for a file share
   */
  readonly fsType?: 'ext4' | 'ext3' | 'xfs' | 'ntfs' | 'nfs4' | 'nfs' | undefined;
  /** Static volumes, for disks and shares that exist. */
  readonly volumes?: VsphereTierVolume[] | undefined;
}
