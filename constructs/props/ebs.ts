// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { TierProps } from './tier';

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface EbsTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/** Gives the tier a VolumeSnapshotClass: `true`, or its options. */
export interface EbsTierSnapshots {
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
  schedule?: EbsTierSnapshotsSchedule | undefined;
  /** The zones in which each snapshot gets fast restore, which AWS bills by the hour. */
  fastSnapshotRestoreAvailabilityZones?: string[] | undefined;
  /** The Outpost that keeps the snapshots. */
  outpostArn?: string | undefined;
  /** Locks each snapshot against deletion. Nobody can lift a `compliance` lock after its cooling-off period. */
  lockMode?: 'governance' | 'compliance' | undefined;
  /** How long the lock holds, in days. */
  lockDuration?: number | undefined;
  /** When the lock ends. */
  lockExpirationDate?: string | undefined;
  /** For how many hours a `compliance` lock can still be lifted. */
  lockCoolOffPeriod?: number | undefined;
  /** AWS tags of each snapshot. */
  tags?: Record<string, string> | undefined;
}

/** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
export interface EbsTierAttributeClass {
  /** The EBS volume type. */
  volumeType?: 'gp3' | 'gp2' | 'io2' | 'io1' | 'st1' | 'sc1' | 'standard' | undefined;
  /** The IOPS of each gp3, io1 or io2 volume. */
  iops?: number | undefined;
  /** The throughput of each gp3 volume, in MiB/s. */
  throughput?: number | undefined;
  /** AWS tags to add to the volume. */
  tags?: Record<string, string> | undefined;
  /** Raw driver parameters, over the typed ones. The rules judge them. */
  parameters?: Record<string, string> | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface EbsTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for disks that exist. */
export interface EbsTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: EbsTierVolumeClaim | 'any';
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
  /** The EBS volume's ID. */
  volumeHandle: string;
}

/** The props of `EbsTier`. */
export interface EbsTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options.
   * @default false
   */
  readonly snapshots?: boolean | EbsTierSnapshots | undefined;
  /**
   * The EBS volume type.
   * @default "gp3"
   */
  readonly volumeType?: 'gp3' | 'gp2' | 'io2' | 'io1' | 'st1' | 'sc1' | 'standard' | undefined;
  /**
   * The filesystem of each volume.
   * @default "ext4"
   */
  readonly fsType?: 'ext4' | 'xfs' | 'ext3' | 'ntfs' | undefined;
  /**
   * Encrypts each volume.
   * @default true
   */
  readonly encrypted?: boolean | undefined;
  /**
   * The ARN of the KMS key.
   * @default the account's default key for EBS
   */
  readonly kmsKeyId?: string | undefined;
  /**
   * The IOPS of each gp3, io1 or io2 volume.
   * @default 3000 on gp3. io1 and io2 need this or `iopsPerGB`
   */
  readonly iops?: number | undefined;
  /** The IOPS for each GiB of a gp3, io1 or io2 volume. */
  readonly iopsPerGB?: number | undefined;
  /**
   * Raises too few IOPS to the type's minimum, at its price.
   * @default false
   */
  readonly allowAutoIOPSPerGBIncrease?: boolean | undefined;
  /**
   * Keeps to `iopsPerGB` when a volume grows.
   * @default false
   */
  readonly allowAutoIOPSIncreaseOnModify?: boolean | undefined;
  /**
   * The throughput of each gp3 volume, in MiB/s.
   * @default 125
   */
  readonly throughput?: number | undefined;
  /** How fast a volume is filled from its snapshot, in MiB/s. */
  readonly volumeInitializationRate?: number | undefined;
  /**
   * Attaches a restored volume only once it is filled.
   * @default false
   */
  readonly blockAttachUntilInitialized?: boolean | undefined;
  /** The filesystem's block size, in bytes. */
  readonly blockSize?: number | undefined;
  /** The filesystem's inode size, in bytes. */
  readonly inodeSize?: number | undefined;
  /** The bytes for each inode, on ext3 and ext4. */
  readonly bytesPerInode?: number | undefined;
  /** The number of inodes, on ext3 and ext4. */
  readonly numberOfInodes?: number | undefined;
  /**
   * Formats ext4 with `bigalloc`.
   * @default false
   */
  readonly ext4BigAlloc?: boolean | undefined;
  /** The cluster size of `ext4BigAlloc`, in bytes. */
  readonly ext4ClusterSize?: number | undefined;
  /**
   * Formats ext4 so that applications can use fscrypt. It encrypts nothing itself.
   * @default false
   */
  readonly ext4EncryptionSupport?: boolean | undefined;
  /** AWS tags of each volume. A value may use templates such as `{{ .PVCNamespace }}`. */
  readonly tags?: Record<string, string> | undefined;
  /** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
  readonly attributeClasses?: Record<string, EbsTierAttributeClass> | undefined;
  /**
   * Uses the driver of EKS Auto Mode, `ebs.csi.eks.amazonaws.com`.
   * @default false
   */
  readonly autoMode?: boolean | undefined;
  /** Static volumes, for disks that exist. */
  readonly volumes?: EbsTierVolume[] | undefined;
}
