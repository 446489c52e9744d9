// Generated from the schemas by `npm run generate`. Do not edit.
import type { Size } from 'cdk8s';
import type { SecretReference, TierProps } from './tier';

/** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
export interface SmbTierVolumeClaim {
  /** The claim's namespace. */
  namespace: string;
  /** The claim's name. */
  name: string;
}

/** Static volumes, for data that exists. */
export interface SmbTierVolume {
  /** The PersistentVolume's name. */
  name: string;
  /** The capacity that it states. Its claim may ask for no more. */
  size: string | Size;
  /** The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data. */
  claim: SmbTierVolumeClaim | 'any';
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
  /** The share, or a directory of it: `//server/share/directory`. */
  source: string;
  /**
   * The Secret to mount it with.
   * @default the tier's
   */
  credentials?: SecretReference | undefined;
  /**
   * Its handle, as when taking over a volume that exists.
   * @default its name
   */
  volumeHandle?: string | undefined;
}

/** The props of `SmbTier`. */
export interface SmbTierProps extends TierProps {
  /** SMB volumes have no snapshots. */
  readonly snapshots?: false | undefined;
  /** The share under which each volume gets a directory: `//server/share`. */
  readonly source: string;
  /**
   * A Secret with `username`, `password` and perhaps `domain`, for making directories and for mounting them. Leave
   * it out only with the mount option `guest`.
   */
  readonly credentials?: SecretReference | undefined;
  /**
   * Each volume's directory under the share. The driver replaces `${pvc.metadata.namespace}`,
   * `${pvc.metadata.name}` and `${pv.metadata.name}`.
   * @default the volume's name
   */
  readonly subDir?: string | undefined;
  /**
   * What happens to the directory when its volume is deleted. `archive` renames it to `archived-<subDir>`. It must
   * be stated where `subDir` can give two claims one directory.
   * @default the driver's `--default-ondelete-policy`, which is "delete" unless set
   */
  readonly onDelete?: 'delete' | 'retain' | 'archive' | undefined;
  /** Static volumes, for data that exists. */
  readonly volumes?: SmbTierVolume[] | undefined;
}
