// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { TierProps } from './tier';

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface FilestoreTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/** Gives the tier a VolumeSnapshotClass: `true`, or its options. A snapshot is a Filestore backup. */
export interface FilestoreTierSnapshots {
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
  schedule?: FilestoreTierSnapshotsSchedule | undefined;
  /**
   * The region that keeps the backups.
   * @default the instance's region
   */
  location?: string | undefined;
  /** Google Cloud labels of each backup. */
  backupLabels?: Record<string, string> | undefined;
  /** Tags of each backup. */
  resourceTags?: string[] | undefined;
}

/** Who may mount each instance, and how. */
export interface FilestoreTierNfsExportOption {
  /** What these clients may do. */
  accessMode?: 'READ_WRITE' | 'READ_ONLY' | undefined;
  /** The addresses or networks of the clients. */
  ipRanges: string[];
  /** Whether root becomes the anonymous user. */
  squashMode?: 'NO_ROOT_SQUASH' | 'ROOT_SQUASH' | undefined;
  /** The anonymous user's ID. */
  anonUid?: number | undefined;
  /** The anonymous group's ID. */
  anonGid?: number | undefined;
}

/** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
export interface FilestoreTierAttributeClass {
  /** The IOPS of the instance. */
  maxIops?: number | undefined;
  /** The IOPS for each TiB: 4000 to 17000 under 10Ti, and 3000 to 7500 from there. */
  maxIopsPerTb?: number | undefined;
  /** Raw driver parameters, over the typed ones. The rules judge them. */
  parameters?: Record<string, string> | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface FilestoreTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for instances that exist. */
export interface FilestoreTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: FilestoreTierVolumeClaim | 'any';
  /**
   * Its access modes.
   * @default ["ReadWriteMany"]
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
  /** The instance's zone or region. */
  location: string;
  /** The instance's name. */
  instance: string;
  /** The name of its file share. */
  share: string;
  /** The instance's IP address. */
  ip: string;
  /**
   * The instance's NFS version.
   * @default "NFS_V3"
   */
  protocol?: 'NFS_V3' | 'NFS_V4_1' | undefined;
}

/** The props of `FilestoreTier`. */
export interface FilestoreTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options. A snapshot is a Filestore backup.
   * @default false
   */
  readonly snapshots?: boolean | FilestoreTierSnapshots | undefined;
  /**
   * The service tier. Each claim is an instance, of at least 100Gi (`standard`, `basic_hdd`, `regional`), 1Ti
   * (`zonal`, `enterprise`), 2.5Ti (`premium`, `basic_ssd`) or 10Ti (`high_scale_ssd`).
   * @default "standard", or "enterprise" with `multishare`
   */
  readonly serviceTier?:
    | 'standard'
    | 'basic_hdd'
    | 'premium'
    | 'basic_ssd'
    | 'zonal'
    | 'regional'
    | 'enterprise'
    | 'high_scale_ssd'
    | undefined;
  /**
   * The VPC network of each instance.
   * @default "default"
   */
  readonly network?: string | undefined;
  /**
   * How the instances join the network.
   * @default "DIRECT_PEERING"
   */
  readonly connectMode?: 'DIRECT_PEERING' | 'PRIVATE_SERVICE_ACCESS' | undefined;
  /** The network from which the instances get their addresses, under direct peering. */
  readonly reservedIpv4Cidr?: string | undefined;
  /** The name of the allocated address range, under private service access. */
  readonly reservedIpRange?: string | undefined;
  /**
   * The NFS version. A driver without `--feature-nfs-v4` always uses 3.
   * @default "NFS_V3"
   */
  readonly protocol?: 'NFS_V3' | 'NFS_V4_1' | undefined;
  /**
   * The Cloud KMS key that encrypts each instance.
   * @default Google's own key
   */
  readonly kmsKey?: string | undefined;
  /** Who may mount each instance, and how. */
  readonly nfsExportOptions?: FilestoreTierNfsExportOption[] | undefined;
  /**
   * Packs claims as shares onto enterprise instances, so that small ones need no instance each.
   * @default false
   */
  readonly multishare?: boolean | undefined;
  /** Marks the multishare instances that belong to this class. */
  readonly instanceLabel?: string | undefined;
  /**
   * The largest share. The smaller it is, the more shares fit on an instance.
   * @default "1024Gi"
   */
  readonly maxVolumeSize?: '128Gi' | '256Gi' | '512Gi' | '1024Gi' | '1Ti' | Size | undefined;
  /** Google Cloud labels of each instance. */
  readonly instanceLabels?: Record<string, string> | undefined;
  /** Tags of each instance, as `parent/key/value`. */
  readonly resourceTags?: string[] | undefined;
  /** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
  readonly attributeClasses?: Record<string, FilestoreTierAttributeClass> | undefined;
  /** Static volumes, for instances that exist. */
  readonly volumes?: FilestoreTierVolume[] | undefined;
}
