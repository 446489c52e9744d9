import type { AccessMode, VolumeMode } from '../kubernetes/storage-kinds';
import type { RuleLists } from './rules/rule-lists';

/**
 * The way to a field, such as `spec.nodeSets.*.count` or `metadata.labels[example.com/key]`.
 *
 * In an `at`, each `*` stands for every item of a list or a map. Any other path starts at the resource, and its `*`s
 * mean the same items as those of the `at`. One that starts with a dot starts at the `at`, and `.` is the `at` itself.
 * A `*` within a key, as in `sparkConf[volumes.*.size]`, stands for that part of every key like it.
 */
export type Path = string;

/** Of several paths, the first that is set counts. */
export type Paths = Path | readonly Path[];

/**
 * Text with paths in braces: `{metadata.name}-{.name}`. `{a|b|'text'}` takes the first that is set, `{*}` is the key or
 * index that the last `*` matched, and `{#}` is a replica's ordinal. It is unknown if a part is not set.
 */
export type Pattern = string;

/**
 * With neither `is` nor `not`, the field must be set. `null` in either list stands for a field that is not set. Where
 * the path has further `*`s, one item must be in `is`, and none in `not`.
 */
export interface Condition {
  readonly path: Path;
  readonly is?: readonly (string | number | boolean | null)[];
  readonly not?: readonly (string | number | boolean | null)[];
  /** In place of those lists: words that its text must not contain. */
  readonly without?: readonly string[];
  /** In place of those lists, for `onScaleDown`: whether the edit lowers this count. Without an edit, neither holds. */
  readonly falls?: boolean;
}

/** A value, or cases of which the first whose conditions all hold counts. If none does, the value is unknown. */
export type Choice<T extends string> = T | readonly { readonly when?: readonly Condition[]; readonly then: T }[];

/** A number, a field that holds one (1 if it is not set, unless `default` says otherwise), or the product of several. */
export type Count =
  | number
  | { readonly path: Paths; readonly default?: number; readonly minus?: number }
  | { readonly times: readonly Count[] };

/**
 * What an edit does to the claims that exist.
 * - `applied`: the operator passes it on to them.
 * - `refused`: the API server or the operator's webhook rejects the resource.
 * - `stalls`: the resource is accepted, but the operator then fails to reconcile it.
 * - `ignored`: they stay as they are, and only new claims differ.
 * - `replaces`: the operator deletes them and makes empty ones.
 */
export type EditOutcome = 'applied' | 'refused' | 'stalls' | 'ignored' | 'replaces';

/** What becomes of claims that are no longer asked for. `migrated` ones are deleted once their data has been moved. */
export type Retention = 'deleted' | 'kept' | 'migrated';

/** Some part of a resource: one for each match of `at`. */
export interface Part {
  readonly at: Path;
  readonly when?: readonly Condition[];
  /** It counts even where the fields after the last `*` of `at` are not set. */
  readonly implicit?: boolean;
}

/** Claims that the operator makes. Leave out what its source does not settle: such a change is listed as not judged. */
export interface ClaimSource extends Part {
  /** How messages and `mounts` call it: `data`, as in "The data claim". Sources that exclude each other may share one. */
  readonly role: string;
  /** Where a claim's `metadata` and `spec` are. */
  readonly template?: Path;
  /** Where a claim's spec is. */
  readonly spec?: Path;
  /** Fields of the operator's own, which win over the spec. `accessModes` may hold one mode or a list. */
  readonly fields?: Readonly<Partial<Record<ClaimField, Paths>>>;
  /** What the operator fills in. */
  readonly defaults?: {
    readonly size?: string;
    readonly accessModes?: readonly AccessMode[];
    readonly volumeMode?: VolumeMode;
  };
  /** The operator takes an empty class name for none given, where Kubernetes takes it for "no class". */
  readonly emptyClassIsDefault?: boolean;
  /** The operator works out a missing size or access mode, so that neither is a fault. */
  readonly completes?: boolean;
  /** It is usually bound to a whole local disk, for which a size of 1 is the convention. */
  readonly wholeDisk?: boolean;
  /** The operator takes a missing class from somewhere else than the cluster's default, so that it is unknown. */
  readonly inheritsClass?: boolean;
  /** How many claims. With 1, the default, all the pods that mount it share it; otherwise each has its own. */
  readonly count?: Count;
  /** What the claims are called. Leave it out if their names are random. */
  readonly names?: Pattern;
  /** The first `{#}`; 0 by default, and `any` where the resource does not show it. */
  readonly firstOrdinal?: number | 'any';
  /** What tells it from others of its role across an edit. By default `names`, or else its place. */
  readonly key?: Pattern;
  /** The name by which containers mount it. It replaces a pod's volume of that name. */
  readonly volume?: Pattern;
  /** Only the pods that name its `volume` under `mounted` get it. */
  readonly onlyIfMounted?: boolean;
  /** The operator may bind it with a pod of its own, so that it need not wait for the scheduler of those that use it. */
  readonly preBound?: boolean;
  /** The operator fills it from a snapshot or a clone, so it is never an empty volume. */
  readonly copied?: boolean;
  /** Made anew for each run or pod, so that it holds nothing to lose, and no edit touches an existing one. */
  readonly scratch?: boolean;
  /** When the resource is deleted. */
  readonly onDelete?: Choice<Retention>;
  /** A setting of the operator's own that overrules `onDelete`, and so leaves it uncertain. It follows "unless". */
  readonly keptIf?: string;
  /** When this part is put into a resource that exists. By default the operator makes the claims. */
  readonly onAdd?: 'refused' | 'stalls';
  /** When this part is taken out of the resource, or its key changes. */
  readonly onRemove?: Choice<Retention | 'refused' | 'stalls'>;
  /** When `count` falls. */
  readonly onScaleDown?: Choice<Retention | 'refused' | 'stalls'>;
  readonly onScaleUp?: 'refused';
  /** The set of nodes that it is for. When a whole set comes or goes, `onAdd` and the `onRemove` above do not apply. */
  readonly nodeSet?: { readonly key: Pattern; readonly onRemove?: Retention };
  /** `other` is any other field of the claim's spec. */
  readonly edits?: Readonly<Partial<Record<'grow' | 'shrink' | 'class' | 'other', Choice<EditOutcome>>>>;
  /** How to grow the claims where the operator does not: a clause for a fix, in lower case and without a full stop. */
  readonly howToGrow?: string;
  readonly demands?: readonly Demand[];
}

export type ClaimField = 'size' | 'className' | 'accessModes' | 'volumeMode' | 'selector' | 'volumeName' | 'dataSource';

/** What the operator needs of a claim, whether it makes the claim or is given its name. */
export interface Demand {
  readonly when?: readonly Condition[];
  /** The claim must have one of these. */
  readonly accessModes?: readonly AccessMode[];
  readonly volumeMode?: VolumeMode;
  /** Its class must be able to take snapshots, or to clone. */
  readonly copy?: 'snapshot' | 'clone';
  /** Where the resource names the VolumeSnapshotClass for those snapshots. */
  readonly snapshotClass?: Paths;
  /** A sentence that says what happens otherwise. */
  readonly otherwise: string;
  /** `error` by default. */
  readonly severity?: 'error' | 'warning';
}

/** A field, at `at`, that holds the name of a claim in the resource's namespace. */
export interface ClaimReference extends Part {
  readonly readOnly?: boolean;
  readonly demands?: readonly Demand[];
}

/** Pods that the operator runs. With none of `template`, `spec` and `fields`, all that is known is what they mount. */
export interface PodSource extends Part {
  /** Where a pod's `metadata` and `spec` are. */
  readonly template?: Path;
  /** Where a pod's spec is, or an object with some of its fields under their usual names. */
  readonly spec?: Path;
  /** Fields of a pod's spec that are somewhere else. They win over the spec. */
  readonly fields?: Readonly<Partial<Record<PodField, Paths>>>;
  /** How many run at once; 1 by default. */
  readonly count?: Count;
  /** While any one of these holds, none runs. */
  readonly suspended?: readonly Condition[];
  /** As `preBound` on a claim, for all that they mount. */
  readonly preBound?: boolean;
  /** Where its containers name their volumes. With this, it gets just those from all the lists of `fields.volumes`. */
  readonly mounted?: readonly Path[];
  /** They run to completion, one after another if need be, so that they need not hold a claim at the same time. */
  readonly takeTurns?: boolean;
  /** The roles of the claims that it mounts, of those under the same `*` items. By default, all of them. */
  readonly mounts?: readonly string[];
  /** Claims that it mounts by name, other than through `volumes`. Further `*`s in their `at` match every item. */
  readonly references?: readonly ClaimReference[];
  /** The first that applies counts. */
  readonly schedulers?: readonly SchedulerChoice[];
}

export type PodField =
  | 'schedulerName'
  | 'nodeSelector'
  | 'affinity'
  | 'nodeAffinity'
  | 'tolerations'
  | 'topologySpreadConstraints'
  | 'securityContext'
  | 'volumes';

/** A way in which the operator gives its pods a scheduler. */
export interface SchedulerChoice {
  /** Fields or labels of the resource. */
  readonly when?: readonly Condition[];
  /**
   * A flag of the operator's own Deployment, found by the end of its image's name. It applies only if that
   * Deployment is in the input and has the flag, with one of the values in `is` if that is given.
   */
  readonly flag?: {
    readonly image: string;
    readonly name: string;
    readonly is?: readonly string[];
    /** The first release in which it has this effect, by the image's tag. */
    readonly since?: string;
    /** The flag that limits the Deployment to some namespaces. */
    readonly namespaces?: string;
  };
  /** The scheduler's name. By default, the value of the flag. */
  readonly name?: Pattern;
  /** It wins over the pod's own `schedulerName`. */
  readonly overrides?: boolean;
}

/** A field that bears on the claims or pods in a way that no description follows. It is listed as unchecked. */
export interface Unfollowed {
  readonly at: Path;
  /** Of the resource as a whole: a `*` here is any item. */
  readonly when?: readonly Condition[];
  /** It counts only if its text has one of these. */
  readonly words?: readonly string[];
  /** What it may do. It follows the field's name. */
  readonly effect: string;
}

/** A kind of custom resource, described from its CRD and its operator's source. */
export interface OperatorKind {
  readonly group: string;
  readonly kind: string;
  readonly claims?: readonly ClaimSource[];
  readonly pods?: readonly PodSource[];
  /** Claims that it names without a pod of its own mounting them. */
  readonly references?: readonly ClaimReference[];
  readonly unfollowed?: readonly Unfollowed[];
}

export interface Operator extends RuleLists {
  /** How a sentence names it: `CloudNativePG`, `the Prometheus operator`. */
  readonly title: string;
  /** The repository and the files that its kinds were read from. */
  readonly source: string;
  readonly kinds: readonly OperatorKind[];
}
