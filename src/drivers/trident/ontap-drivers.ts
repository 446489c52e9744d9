export const NAS_DRIVERS = ['ontap-nas', 'ontap-nas-economy', 'ontap-nas-flexgroup'] as const;
export const SAN_DRIVERS = ['ontap-san', 'ontap-san-economy'] as const;
export const ONTAP_DRIVERS = [...NAS_DRIVERS, ...SAN_DRIVERS] as const;
export type OntapDriver = (typeof ONTAP_DRIVERS)[number];

/** Drivers that some Trident release has (config/config.go), and whose backends are not judged here. */
export const OTHER_DRIVERS = [
  'solidfire-san',
  'azure-netapp-files',
  'azure-netapp-files-subvolume',
  'google-cloud-netapp-volumes',
  'google-cloud-netapp-volumes-san',
  'gcp-cvs',
  'fake',
] as const;

export const NAS_TYPES = ['nfs', 'smb'] as const;
export const SAN_TYPES = ['iscsi', 'nvme', 'fcp'] as const;
export const SAN_FILESYSTEMS = ['ext3', 'ext4', 'xfs', 'raw'] as const;
export const TIERING_POLICIES = ['none', 'snapshot-only', 'auto', 'all', 'backup'] as const;

export interface OntapTraits {
  readonly family: 'nas' | 'san';
  /** What one Kubernetes volume is on the array. */
  readonly unit: string;
  /** Whether its pools offer `snapshots` and `clones`. */
  readonly snapshots: boolean;
  /** Whether its pools offer `replication` when the SVM can. */
  readonly replication: boolean;
  /** The most bytes that a pool's labels may take, as JSON. */
  readonly labelBytes?: number;
}

// getStoragePoolAttributes in each driver's file under storage_drivers/ontap.
const TRAITS: Readonly<Record<OntapDriver, OntapTraits>> = {
  'ontap-nas': { family: 'nas', unit: 'FlexVol', snapshots: true, replication: true, labelBytes: 1023 },
  'ontap-nas-economy': { family: 'nas', unit: 'qtree', snapshots: false, replication: false },
  'ontap-nas-flexgroup': { family: 'nas', unit: 'FlexGroup', snapshots: true, replication: false, labelBytes: 1023 },
  'ontap-san': { family: 'san', unit: 'LUN', snapshots: true, replication: true, labelBytes: 254 },
  'ontap-san-economy': { family: 'san', unit: 'LUN in a shared FlexVol', snapshots: true, replication: false },
};

/** Undefined for any driver but the five for ONTAP. */
export function traitsOf(driver: string | undefined): OntapTraits | undefined {
  return driver !== undefined && Object.hasOwn(TRAITS, driver) ? TRAITS[driver as OntapDriver] : undefined;
}
