// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { TierProps } from './tier';

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface GcePdTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/** Gives the tier a VolumeSnapshotClass: `true`, or its options. */
export interface GcePdTierSnapshots {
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
  schedule?: GcePdTierSnapshotsSchedule | undefined;
  /** The region or multi-region that keeps the snapshots. */
  storageLocation?: string | undefined;
  /**
   * Whether a snapshot is a disk snapshot or a disk image.
   * @default "snapshots"
   */
  snapshotType?: 'snapshots' | 'images' | undefined;
  /** The family of each image. */
  imageFamily?: string | undefined;
  /** Google Cloud labels of each snapshot. */
  snapshotLabels?: Record<string, string> | undefined;
  /** Tags of each snapshot. */
  resourceTags?: string[] | undefined;
}

/** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
export interface GcePdTierAttributeClass {
  /** The IOPS of the Hyperdisk. */
  iops?: number | undefined;
  /** The throughput of the Hyperdisk, in MiB/s. */
  throughput?: number | undefined;
  /** Raw driver parameters, over the typed ones. The rules judge them. */
  parameters?: Record<string, string> | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface GcePdTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for disks that exist. */
export interface GcePdTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: GcePdTierVolumeClaim | 'any';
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
  /** The disk's full name. */
  volumeHandle: string;
}

/** The props of `GcePdTier`. */
export interface GcePdTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options.
   * @default false
   */
  readonly snapshots?: boolean | GcePdTierSnapshots | undefined;
  /**
   * The disk type. `dynamic` chooses between `pdType` and `hyperdiskType` by the pod's node.
   * @default "pd-balanced"
   */
  readonly diskType?:
    | 'pd-balanced'
    | 'pd-ssd'
    | 'pd-standard'
    | 'pd-extreme'
    | 'hyperdisk-balanced'
    | 'hyperdisk-balanced-high-availability'
    | 'hyperdisk-extreme'
    | 'hyperdisk-throughput'
    | 'hyperdisk-ml'
    | 'dynamic'
    | undefined;
  /**
   * The filesystem of each volume.
   * @default "ext4"
   */
  readonly fsType?: 'ext4' | 'xfs' | 'btrfs' | 'ext3' | 'ntfs' | undefined;
  /**
   * `regional-pd` keeps each disk in two zones.
   * @default "none"
   */
  readonly replicationType?: 'none' | 'regional-pd' | undefined;
  /**
   * `regional-hard-failover` attaches a regional disk by force.
   * @default "none"
   */
  readonly availabilityClass?: 'none' | 'regional-hard-failover' | undefined;
  /** The IOPS of each Hyperdisk or pd-extreme disk. */
  readonly iops?: number | undefined;
  /** The throughput of each Hyperdisk, in MiB/s. */
  readonly throughput?: number | undefined;
  /**
   * The Cloud KMS key that encrypts each disk.
   * @default Google's own key
   */
  readonly kmsKey?: string | undefined;
  /**
   * Makes confidential Hyperdisks. It needs `kmsKey`.
   * @default false
   */
  readonly confidentialStorage?: boolean | undefined;
  /** The storage pools that hold the disks, one for each zone. */
  readonly storagePools?: string[] | undefined;
  /** The size of each volume's cache on the node's local SSD. */
  readonly dataCacheSize?: string | Size | undefined;
  /**
   * With `writeback`, the latest writes are lost with their node.
   * @default "writethrough"
   */
  readonly dataCacheMode?: 'writethrough' | 'writeback' | undefined;
  /**
   * Makes a hyperdisk-ml disk in each allowed zone.
   * @default false
   */
  readonly multiZoneProvisioning?: boolean | undefined;
  /**
   * Keeps pods on nodes that can attach the disk type.
   * @default false
   */
  readonly useAllowedDiskTopology?: boolean | undefined;
  /** The Persistent Disk type of a `dynamic` volume. */
  readonly pdType?: 'pd-balanced' | 'pd-ssd' | 'pd-standard' | 'pd-extreme' | undefined;
  /** The Hyperdisk type of a `dynamic` volume. */
  readonly hyperdiskType?:
    | 'hyperdisk-balanced'
    | 'hyperdisk-balanced-high-availability'
    | 'hyperdisk-extreme'
    | 'hyperdisk-throughput'
    | 'hyperdisk-ml'
    | undefined;
  /** Which of the two a node that takes both gets. */
  readonly diskTypePreference?: 'hyperdisk-type' | 'pd-type' | undefined;
  /** Google Cloud labels of each disk. */
  readonly diskLabels?: Record<string, string> | undefined;
  /** Tags of each disk, as `parent/key/value`. */
  readonly resourceTags?: string[] | undefined;
  /** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
  readonly attributeClasses?: Record<string, GcePdTierAttributeClass> | undefined;
  /** Static volumes, for disks that exist. */
  readonly volumes?: GcePdTierVolume[] | undefined;
}
