import type { Cluster } from './cluster/cluster';
import type { DriverDoctor } from './rules/doctor-rule';
import type { AdoptedBackends, Ledger } from './import/draft';
import type { KubeObject, StringMap } from '../kubernetes/object';
import type { AccessMode, BindingMode, PersistentVolume, StorageClass, VolumeMode } from '../kubernetes/storage-kinds';
import type { Monitoring } from './monitoring/alert';
import type { Companion } from './companion';
import type { TierType } from './tiers/tier-type';
import type { AttributeSchema } from './parameters/attribute-table';
import type { ParameterSchema } from './parameters/parameters';
import type { RuleLists } from './rules/rule-lists';
import type { Section } from './section';

/** All that the product knows about one provisioner. Constructs, rules and reports ask it, and never test a name. */
export interface Driver extends RuleLists {
  /** The prefix of its rule ids, such as `trident`. Several drivers may share one. */
  readonly system: string;
  /** What people call it. */
  readonly title: string;
  /**
   * The ruleset that brought this description. In a synth under an earlier one, what follows from it only warns.
   * From 2 on, it gives a `custom` tier no defaults, since they would change a class that exists.
   * @default 1
   */
  readonly since?: number;
  /** Whether it answers to this provisioner or CSI driver name. */
  serves(name: string): boolean;
  /** For a provisioner whose name is chosen at install: whether the input gives it this one, which no driver serves. */
  isInstalledAs?(name: string, cluster: Cluster): boolean;
  /** Whether its node plugin registers in CSINode. Volcano waits for ever on one that does not. */
  readonly csi: boolean;
  /** The CSI driver behind a class, where that is not its `provisioner`. */
  driverName?(storageClass: StorageClass): string | undefined;
  /** Set if it does not use the stock external-provisioner, so that the sidecar's rules on parameters do not hold. */
  readonly ownProvisioner?: boolean;

  /** Left out, the driver's parameters are not judged. The first schema whose `when` holds applies. */
  readonly parameters?: readonly ParameterSchema[];
  readonly snapshotParameters?: readonly ParameterSchema[];
  /** The parameters of its VolumeAttributesClasses, from `attributeTable`. Left out, they are not judged. */
  readonly attributes?: AttributeSchema;
  /** What volumes of this class can do. There is no cluster while a tier works out its defaults. */
  capabilities(storageClass: StorageClass, cluster?: Cluster): Capabilities;
  /**
   * Whether the storage outlives this volume although its reclaim policy is Delete.
   * @internal
   */
  keepsStorage?(volume: PersistentVolume): boolean;
  /** Whether a claim with these annotations gets a `hostPath` volume, which a backup's file copy cannot reach. */
  makesHostPath?(storageClass: StorageClass, claimAnnotations?: StringMap): boolean;
  /** For the catalogue: each kind of copy that the storage system itself makes of the class's volumes, in plain text. */
  protection?(storageClass: StorageClass, cluster: Cluster): string[];
  /** The class in words, for the catalogue and for `explain`. */
  describe?(storageClass: StorageClass, cluster: Cluster): ClassSummary;

  /**
   * What `doctor` reads and asks about this driver in a live cluster.
   * @internal
   */
  readonly doctor?: DriverDoctor;
  /** Its own props of the platform, such as how it is installed. */
  readonly sections?: readonly Section[];
  /** The tier that makes its classes. Its `type`, and that of the backends it rests on, are valid in platform files. */
  readonly tier?: TierType;
  /** For `import`: the backends in the input. It tells the ledger of each object that it takes or leaves out. */
  adoptBackends?(classes: readonly StorageClass[], cluster: Cluster, ledger: Ledger): AdoptedBackends;
  /**
   * For `import`: the props that locate a static volume, as an entry of the tier's `volumes`.
   * @internal
   */
  adoptVolume?(csi: NonNullable<PersistentVolume['spec']['csi']>, volume: PersistentVolume): object;
  /** Files to write beside the manifests. Asked at every synth, whether or not the driver is in use. */
  companion?(cluster: Cluster): Companion | undefined;
  /** Monitors and alerts for `monitoring`. Asked only when a class uses the driver. */
  monitoring?(cluster: Cluster): Monitoring;
  /**
   * Each API group that is its own, with the kinds whose deletion can delete data or cut it off, such as pools.
   * `diff` reports on every object of these groups.
   */
  readonly dataKinds?: Readonly<Record<string, readonly string[]>>;
  /** Classes that its installer creates, so that they exist without being in any repository. */
  readonly builtInClasses?: readonly string[];
  /** The provisioner behind each class name that its usual install has. They may not exist, and serve only to spare false warnings. */
  readonly usualClasses?: Readonly<Record<string, string>>;
  /** The managed platform that ships it, and the classes of this provisioner that the platform may create. */
  readonly managedBy?: ManagedPlatform;
  readonly builtInSnapshotClasses?: readonly string[];
  /**
   * Turns a document in the driver's own format into an object that holds it as `spec`.
   * @internal
   */
  readNative?(document: Record<string, unknown>, file: string): KubeObject | undefined;
  /** The labels and annotations that a claim on this class needs. */
  claimMetadata?(storageClass: StorageClass, claim: ClaimFacts): { labels?: StringMap; annotations?: StringMap };
}

export interface ManagedPlatform {
  /** Such as "GKE". One of its drivers in use accounts for the classes of all. */
  readonly name: string;
  readonly classes?: readonly string[];
  /** The one that it marks as the default. */
  readonly defaultClass?: string;
}

/** Every field is optional: one that is left out is not known, and no rule raises an error on it. */
export interface Capabilities {
  /** False for a class that serves something other than PersistentVolumeClaims, such as buckets. */
  readonly volumes?: boolean;
  /** False when nothing provisions, so that claims bind only to volumes made beforehand. */
  readonly provisions?: boolean;
  /** The access modes that work in each volume mode. An empty list refuses that volume mode. */
  readonly accessModes?: Partial<Record<VolumeMode, readonly AccessMode[]>>;
  /** Modes that are not known to work or to fail, or that a rule of the driver's own judges. */
  readonly undecidedModes?: Partial<Record<VolumeMode, readonly AccessMode[]>>;
  /** Set if the driver provisions a claim as long as one of its access modes works. */
  readonly acceptsMixedModes?: boolean;
  readonly expansion?: boolean;
  readonly snapshots?: boolean;
  /** A claim with one of these modes gets another kind of volume, which has no snapshots. */
  readonly modesWithoutSnapshots?: readonly AccessMode[];
  /** How many snapshots a volume can have, unless the driver is configured otherwise. */
  readonly maxSnapshots?: number;
  /** Set if a snapshot restores into any other such class of the driver, as a volume that does not depend on its source. */
  readonly portableSnapshots?: boolean;
  /** Whether a volume can take a VolumeAttributesClass. */
  readonly modification?: boolean;
  /** What size a restore or a clone may ask for, or false if there is none. */
  readonly restore?: SizeRule | false;
  readonly clone?: SizeRule | false;
  /** The request sizes that work, in bytes. A request is rounded up to `step` before it is compared with `min` or a source. */
  readonly size?: { readonly min?: number; readonly max?: number; readonly step?: number };
  /** The only binding mode that works. */
  readonly requiredBinding?: BindingMode;
  /** How far from its data a pod may run. Node and zone storage default to delayed binding. */
  readonly reach?: 'node' | 'zone' | 'cluster';
  /** Whether new volumes are encrypted at rest. Left out where that rests on a disk, array or account that the class does not show. */
  readonly encrypted?: boolean;
  /** The largest loss that the data outlives: a zone (and so a node), a node, or `nothing`. Left out where the class does not settle it. */
  readonly survives?: 'nothing' | 'node' | 'zone';
  /** Set when `survives` is only the least that is certain, and the data may outlive more. */
  readonly maySurviveMore?: boolean;
  /** False when nothing stops a second node from mounting a ReadWriteOnce volume. */
  readonly exclusive?: boolean;
  /** The only node labels that `allowedTopologies` may use. One that ends in `*` is a prefix. */
  readonly topologyKeys?: readonly string[];
  /** When the kubelet applies a pod's `fsGroup`, unless a CSIDriver object says otherwise. */
  readonly fsGroupPolicy?: 'File' | 'ReadWriteOnceWithFSType' | 'None';
  /** Whether a new volume lets any user write, before `fsGroup`. */
  readonly worldWritable?: boolean;
  /** Set when several claims can get one directory, so that deleting one volume may erase another's data. */
  readonly sharedData?: boolean;
  /** Set when deleting a volume archives its data, unless the class says otherwise. */
  readonly archives?: boolean;
  /** Set when `mountOptions` go to an NFS mount. */
  readonly nfs?: boolean;
  /** For what this class cannot do and another of its driver can: the setting in the way, which findings then name. */
  readonly limitedBy?: Partial<Record<Ability, Limit>>;
}

export type Ability =
  | VolumeMode
  | `${AccessMode} ${VolumeMode}`
  | 'expansion'
  | 'snapshots'
  | 'restore'
  | 'clone'
  | 'encrypted'
  | 'survives';

export interface Limit {
  /** Follows "because": `it has fstype: "zfs"`. */
  readonly because: string;
  /** Follows "use": `a class without fstype: "zfs"`. */
  readonly instead: string;
}

export type SizeRule = 'equal' | 'at least';

/** Plain text, not Markdown. */
export interface ClassSummary {
  /** Such as "ONTAP volume over NFS". */
  readonly what: string;
  /** Where the data lives. */
  readonly where: string;
  /** Further lines for `explain`. */
  readonly details?: readonly string[];
}

export interface ClaimFacts {
  readonly namespace?: string;
  /** Absent for a template, from which many claims are made. */
  readonly name?: string;
  readonly zone?: string;
  readonly region?: string;
  readonly fromSnapshot?: boolean;
}

export function acceptsTopologyKey({ topologyKeys }: Capabilities, key: string): boolean {
  return topologyKeys?.some((each) => (each.endsWith('*') ? key.startsWith(each.slice(0, -1)) : each === key)) ?? true;
}
