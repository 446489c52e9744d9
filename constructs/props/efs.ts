// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { SecretReference, TierProps } from './tier';

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface EfsTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for data that exists. */
export interface EfsTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: EfsTierVolumeClaim | 'any';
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
  /**
   * Its file system.
   * @default the tier's
   */
  fileSystemId?: string | undefined;
  /**
   * The type that its handle states. Older drivers read only a handle without one, which is of EFS.
   * @default "s3files" under `provisioningMode: s3files-ap`, else none
   */
  fileSystemType?: 'efs' | 's3files' | undefined;
  /**
   * The directory to mount, under the access point if there is one.
   * @default "/"
   */
  path?: string | undefined;
  /** The access point to mount through. */
  accessPointId?: string | undefined;
}

/** The props of `EfsTier`. */
export interface EfsTierProps extends TierProps {
  /**
   * Whether the file system is one of EFS or of S3 Files.
   * @default "efs-ap"
   */
  readonly provisioningMode?: 'efs-ap' | 's3files-ap' | undefined;
  /** The file system in which each claim gets an access point. */
  readonly fileSystemId?: string | undefined;
  /** A ConfigMap that holds that ID, as `namespace/name/key`. */
  readonly fileSystemIdConfigRef?: string | undefined;
  /** A Secret that holds that ID, as `namespace/name/key`. */
  readonly fileSystemIdSecretRef?: string | undefined;
  /**
   * The mode of each claim's directory.
   * @default "700"
   */
  readonly directoryPerms?: string | undefined;
  /**
   * The user that every access is made as.
   * @default one from the GID range
   */
  readonly uid?: number | undefined;
  /**
   * The group that every access is made as.
   * @default one from the GID range
   */
  readonly gid?: number | undefined;
  /**
   * The first ID that the driver gives an access point.
   * @default 50000
   */
  readonly gidRangeStart?: number | undefined;
  /**
   * The last such ID.
   * @default 60000
   */
  readonly gidRangeEnd?: number | undefined;
  /**
   * The directory that holds the claims' directories.
   * @default "/"
   */
  readonly basePath?: string | undefined;
  /**
   * Each claim's directory under `basePath`. The driver replaces `${.PVC.namespace}`, `${.PVC.name}` and
   * `${.PV.name}`.
   * @default the volume's name
   */
  readonly subPathPattern?: string | undefined;
  /**
   * Appends a UUID to `subPathPattern`. Without it, the pattern itself must tell claims apart.
   * @default true
   */
  readonly ensureUniqueDirectory?: boolean | undefined;
  /** The zone whose mount target a cross-account mount uses. */
  readonly az?: string | undefined;
  /**
   * Keeps pods in the zone of a One Zone file system.
   * @default false
   */
  readonly enforceZoneAffinity?: boolean | undefined;
  /**
   * Tags each access point.
   * @default true
   */
  readonly enableTagging?: boolean | undefined;
  /** A Secret with the `awsRoleArn` for a file system in another account. */
  readonly provisionerSecret?: SecretReference | undefined;
  /** Static volumes, for data that exists. */
  readonly volumes?: EfsTierVolume[] | undefined;
  /**
   * Provisions nothing: the class has no parameters, and only groups static volumes.
   * @default false
   */
  readonly staticOnly?: boolean | undefined;
}
