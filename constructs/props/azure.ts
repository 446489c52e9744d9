// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { SecretReference, TierProps } from './tier';

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface AzureDiskTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/** Gives the tier a VolumeSnapshotClass: `true`, or its options. */
export interface AzureDiskTierSnapshots {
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
  schedule?: AzureDiskTierSnapshotsSchedule | undefined;
  /**
   * Whether a snapshot holds only what changed since the last.
   * @default true
   */
  incremental?: boolean | undefined;
  /**
   * The Azure region, such as `eastus2`.
   * @default the cluster's
   */
  location?: string | undefined;
  /**
   * A resource group that exists.
   * @default the disk's
   */
  resourceGroup?: string | undefined;
  /**
   * The subscription. Another than the cluster's needs `resourceGroup`.
   * @default the cluster's
   */
  subscriptionID?: string | undefined;
  /** Azure tags, by name. */
  tags?: Record<string, string> | undefined;
  /** Whether an export needs a Microsoft Entra identity. */
  dataAccessAuthMode?: 'None' | 'AzureActiveDirectory' | undefined;
  /** For how long a snapshot of a Premium v2 or Ultra disk can be restored before its copy completes. */
  instantAccessDurationMinutes?: number | undefined;
  /** From where the data may be exported. */
  networkAccessPolicy?: 'AllowAll' | 'DenyAll' | 'AllowPrivate' | undefined;
  /** Whether the data may be exported over the internet. */
  publicNetworkAccess?: 'Enabled' | 'Disabled' | undefined;
}

/** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
export interface AzureDiskTierAttributeClass {
  /** The kind of disk to change to. */
  skuName?:
    | 'Standard_LRS'
    | 'StandardSSD_LRS'
    | 'StandardSSD_ZRS'
    | 'Premium_LRS'
    | 'Premium_ZRS'
    | 'PremiumV2_LRS'
    | 'UltraSSD_LRS'
    | undefined;
  /** The IOPS of a Premium v2 or Ultra disk. */
  diskIopsReadWrite?: number | undefined;
  /** The throughput of a Premium v2 or Ultra disk, in MB/s. */
  diskMbpsReadWrite?: number | undefined;
  /** Raw driver parameters, over the typed ones. The rules judge them. */
  parameters?: Record<string, string> | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface AzureDiskTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for disks that exist. */
export interface AzureDiskTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: AzureDiskTierVolumeClaim | 'any';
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
  /** The disk's resource ID. */
  volumeHandle: string;
}

/** The props of `AzureDiskTier`. */
export interface AzureDiskTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options.
   * @default false
   */
  readonly snapshots?: boolean | AzureDiskTierSnapshots | undefined;
  /**
   * The kind of disk. A ZRS disk is kept in three zones.
   * @default "StandardSSD_LRS"
   */
  readonly skuName?:
    | 'Standard_LRS'
    | 'StandardSSD_LRS'
    | 'StandardSSD_ZRS'
    | 'Premium_LRS'
    | 'Premium_ZRS'
    | 'PremiumV2_LRS'
    | 'UltraSSD_LRS'
    | undefined;
  /**
   * The filesystem.
   * @default "ext4", or "ntfs" on Windows
   */
  readonly fsType?: 'ext4' | 'ext3' | 'ext2' | 'xfs' | 'btrfs' | 'ntfs' | undefined;
  /**
   * How the node caches the disk's data.
   * @default "ReadOnly", or "None" for Premium v2 and Ultra disks
   */
  readonly cachingMode?: 'None' | 'ReadOnly' | 'ReadWrite' | undefined;
  /** The IOPS of a Premium v2 or Ultra disk. */
  readonly diskIopsReadWrite?: number | undefined;
  /** The throughput of a Premium v2 or Ultra disk, in MB/s. */
  readonly diskMbpsReadWrite?: number | undefined;
  /**
   * The sector size of a Premium v2 or Ultra disk, in bytes.
   * @default 4096
   */
  readonly logicalSectorSize?: 512 | 4096 | undefined;
  /**
   * How many nodes may attach a disk. From 2, Block claims may be ReadWriteMany.
   * @default 1
   */
  readonly maxShares?: number | undefined;
  /**
   * The disk encryption set that holds your own key.
   * @default a key that Azure manages
   */
  readonly diskEncryptionSetID?: string | undefined;
  /**
   * The type of `diskEncryptionSetID`.
   * @default "EncryptionAtRestWithCustomerKey"
   */
  readonly diskEncryptionType?:
    | 'EncryptionAtRestWithCustomerKey'
    | 'EncryptionAtRestWithPlatformAndCustomerKeys'
    | 'EncryptionAtRestWithPlatformKey'
    | undefined;
  /**
   * On-demand bursting, for Premium disks over 512 GiB.
   * @default false
   */
  readonly enableBursting?: boolean | undefined;
  /**
   * Raises the limits on IOPS and throughput. Every disk then has at least 513 GiB.
   * @default false
   */
  readonly enablePerformancePlus?: boolean | undefined;
  /**
   * Uses the VM's Write Accelerator.
   * @default false
   */
  readonly writeAcceleratorEnabled?: boolean | undefined;
  /**
   * Tunes the block device. `advanced` takes `device-setting/…` keys from `parameters`.
   * @default "none"
   */
  readonly perfProfile?: 'none' | 'basic' | 'advanced' | undefined;
  /**
   * From where the data may be exported.
   * @default "DenyAll"
   */
  readonly networkAccessPolicy?: 'AllowAll' | 'DenyAll' | 'AllowPrivate' | undefined;
  /** The disk access resource whose private endpoints may export the data. */
  readonly diskAccessID?: string | undefined;
  /**
   * Whether the data may be exported over the internet.
   * @default "Disabled"
   */
  readonly publicNetworkAccess?: 'Enabled' | 'Disabled' | undefined;
  /**
   * The Azure region, such as `eastus2`.
   * @default the cluster's
   */
  readonly location?: string | undefined;
  /**
   * A resource group that exists.
   * @default that of the cluster's nodes
   */
  readonly resourceGroup?: string | undefined;
  /**
   * The subscription. Another than the cluster's needs `resourceGroup`.
   * @default the cluster's
   */
  readonly subscriptionID?: string | undefined;
  /** Azure tags, by name. */
  readonly tags?: Record<string, string> | undefined;
  /** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
  readonly attributeClasses?: Record<string, AzureDiskTierAttributeClass> | undefined;
  /** Static volumes, for disks that exist. */
  readonly volumes?: AzureDiskTierVolume[] | undefined;
}

/**
 * Takes snapshots of the tier's claims, with SnapScheduler in the tenants' namespaces or with the driver's own
 * jobs. Under SnapScheduler, `deletionPolicy` then defaults to `Delete`.
 */
export interface AzureFileTierSnapshotsSchedule {
  /** When snapshots are taken: five cron fields, or a word such as `@daily`. */
  cron: string;
  /** How many snapshots each claim keeps, or for how long, such as `"168h"`. */
  keep: number | string;
}

/**
 * Gives the tier a VolumeSnapshotClass: `true`, or its options. A snapshot belongs to its share, and a restore
 * copies the files.
 */
export interface AzureFileTierSnapshots {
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
  schedule?: AzureFileTierSnapshotsSchedule | undefined;
  /** Metadata of each share snapshot, by name. */
  metadata?: Record<string, string> | undefined;
}

/** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
export interface AzureFileTierAttributeClass {
  /** The IOPS of a share on a v2 SKU. */
  provisionedIops?: number | undefined;
  /** The throughput of a share on a v2 SKU, in MiB/s. */
  provisionedBandwidth?: number | undefined;
  /** Raw driver parameters, over the typed ones. The rules judge them. */
  parameters?: Record<string, string> | undefined;
}

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface AzureFileTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for shares that exist. They are mounted as the tier's are. */
export interface AzureFileTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: AzureFileTierVolumeClaim | 'any';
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
  /** The share. */
  shareName: string;
  /**
   * Its storage account.
   * @default the tier's
   */
  storageAccount?: string | undefined;
  /**
   * That account's resource group.
   * @default the tier's
   */
  resourceGroup?: string | undefined;
  /**
   * The Secret with the account's name and key.
   * @default the tier's `secretName`
   */
  credentials?: SecretReference | undefined;
  /**
   * Its handle, as when taking over a volume that exists. The volume then takes no attributes from the tier.
   * @default made from its group, account, share and name
   */
  volumeHandle?: string | undefined;
}

/** The props of `AzureFileTier`. */
export interface AzureFileTierProps extends TierProps {
  /**
   * Gives the tier a VolumeSnapshotClass: `true`, or its options. A snapshot belongs to its share, and a restore
   * copies the files.
   * @default false
   */
  readonly snapshots?: boolean | AzureFileTierSnapshots | undefined;
  /**
   * How pods mount the share.
   * @default "smb"
   */
  readonly protocol?: 'smb' | 'nfs' | undefined;
  /**
   * The kind of storage account. A share has at least 100 GiB on Premium, and 32 GiB on the v2 SKUs.
   * @default "Standard_LRS", or "Premium_LRS" for NFS
   */
  readonly skuName?:
    | 'Standard_LRS'
    | 'Standard_ZRS'
    | 'Standard_GRS'
    | 'Standard_GZRS'
    | 'Standard_RAGRS'
    | 'Standard_RAGZRS'
    | 'Premium_LRS'
    | 'Premium_ZRS'
    | 'StandardV2_LRS'
    | 'StandardV2_ZRS'
    | 'StandardV2_GRS'
    | 'StandardV2_GZRS'
    | 'PremiumV2_LRS'
    | 'PremiumV2_ZRS'
    | undefined;
  /**
   * An account that exists.
   * @default one that matches, or a new one
   */
  readonly storageAccount?: string | undefined;
  /**
   * The Azure region, such as `eastus2`.
   * @default the cluster's
   */
  readonly location?: string | undefined;
  /**
   * A resource group that exists.
   * @default that of the cluster's nodes
   */
  readonly resourceGroup?: string | undefined;
  /**
   * The subscription. Another than the cluster's needs `resourceGroup`.
   * @default the cluster's
   */
  readonly subscriptionID?: string | undefined;
  /** Azure tags, by name. */
  readonly tags?: Record<string, string> | undefined;
  /**
   * Whether an account must have `tags` to match.
   * @default false
   */
  readonly matchTags?: boolean | undefined;
  /**
   * The share. The driver replaces `${pvc.metadata.namespace}`, `${pvc.metadata.name}` and `${pv.metadata.name}`. A
   * name that claims share needs `reclaimPolicy: Retain`.
   * @default the volume's name
   */
  readonly shareName?: string | undefined;
  /** Goes before the volume's name, in the name of its share. */
  readonly shareNamePrefix?: string | undefined;
  /** A folder of the share to mount. It takes the tokens of `shareName`. */
  readonly folderName?: string | undefined;
  /**
   * Makes `folderName` at the first mount.
   * @default false
   */
  readonly createFolderIfNotExist?: boolean | undefined;
  /**
   * The share's access tier.
   * @default the account's
   */
  readonly shareAccessTier?: 'TransactionOptimized' | 'Hot' | 'Cool' | 'Premium' | undefined;
  /** The IOPS of a share on a v2 SKU. */
  readonly provisionedIops?: number | undefined;
  /** The throughput of a share on a v2 SKU, in MiB/s. */
  readonly provisionedBandwidth?: number | undefined;
  /**
   * Limits a new account to the cluster's network.
   * @default none for SMB, and "serviceEndpoint" for NFS
   */
  readonly networkEndpointType?: 'privateEndpoint' | 'serviceEndpoint' | undefined;
  /** Whether a new account can be reached from the internet. */
  readonly publicNetworkAccess?: 'Enabled' | 'Disabled' | 'SecuredByPerimeter' | undefined;
  /**
   * Encrypts a new account's data twice.
   * @default false
   */
  readonly requireInfraEncryption?: boolean | undefined;
  /**
   * Whether a new account accepts its keys.
   * @default true
   */
  readonly allowSharedKeyAccess?: boolean | undefined;
  /**
   * Whether the driver copies the account's key into a Secret, by default in the claim's namespace.
   * @default true
   */
  readonly storeAccountKey?: boolean | undefined;
  /** The Secret with the account's key. */
  readonly secretName?: string | undefined;
  /**
   * The namespace of that Secret.
   * @default the claim's
   */
  readonly secretNamespace?: string | undefined;
  /**
   * Mounts SMB with a managed identity, not a key.
   * @default false
   */
  readonly mountWithManagedIdentity?: boolean | undefined;
  /**
   * SMB Multichannel, on a Premium account.
   * @default false
   */
  readonly enableMultichannel?: boolean | undefined;
  /**
   * Encrypts NFS traffic.
   * @default false
   */
  readonly encryptInTransit?: boolean | undefined;
  /**
   * Which users an NFS share maps to nobody.
   * @default "NoRootSquash"
   */
  readonly rootSquashType?: 'NoRootSquash' | 'RootSquash' | 'AllSquash' | undefined;
  /**
   * The mode of an NFS share's root. For SMB, put `dir_mode` and `file_mode` in `mountOptions`.
   * @default "0777"
   */
  readonly mountPermissions?: string | undefined;
  /** When the driver gives an NFS share's files to a pod's `fsGroup`. */
  readonly fsGroupChangePolicy?: 'None' | 'Always' | 'OnRootMismatch' | undefined;
  /** VolumeAttributesClasses by name. A claim that names one is retuned while in use. */
  readonly attributeClasses?: Record<string, AzureFileTierAttributeClass> | undefined;
  /** Static volumes, for shares that exist. They are mounted as the tier's are. */
  readonly volumes?: AzureFileTierVolume[] | undefined;
}
