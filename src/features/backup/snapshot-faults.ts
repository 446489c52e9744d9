import type { Kind } from '../../kubernetes/kind';
import { nameOf, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isCsi } from '../../model/cluster/csi-status';
import { hasUnreadable, isPatch } from '../../model/cluster/provenance';
import type { Problem, Report } from '../../model/rules/rule';
import { isKnownBound, writtenClaims } from '../../rules/claims/demand';
import { causeOf } from '../../rules/claims/refusals';
import { builtInNames, reportAbsent } from '../../rules/objects/absence';
import { defaultSnapshotClasses } from '../../rules/snapshots/class-rules';
import { backingOf, type Backing } from '../../rules/volumes/backing';
import { groupBy } from '../../text/order';
import { capitalized, listed, quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';

/** Why a tool gets no copy of a volume. */
export interface Fault {
  /** A clause that starts in lower case. */
  readonly because: string;
  readonly fix: string;
  /** Set if it rests on what the input lacks, or on nothing that the input could settle. */
  readonly doubt?: 'absent' | 'unknown';
}

/** `outcome` is the start of a sentence, such as `The claim "a" gets no snapshot`. */
export function reportFault(
  cluster: Cluster,
  report: Report,
  at: Pick<Problem, 'object' | 'field' | 'severity'>,
  outcome: string,
  { because, fix, doubt }: Fault,
): void {
  const problem = { ...at, message: `${outcome}: ${because}.`, fix };
  const reason = `${capitalized(because)}.`;
  if (doubt === 'unknown') report.unchecked(at.object, reason);
  else if (doubt) reportAbsent(cluster, report, reason, problem);
  else report.problem(problem);
}

/** The claims that outlive their pods, and whose labels the input shows. */
export function lastingClaims(cluster: Cluster): readonly Claim[] {
  return cluster.memo(findLasting);
}

function findLasting(cluster: Cluster): Claim[] {
  return writtenClaims(cluster).filter(({ origin }) => origin === 'claim' || origin === 'template');
}

export function metadataFieldOf({ field }: Claim): FieldPath {
  return field.with(-1, 'metadata');
}

export function claimTitle({ origin, name, object }: Claim): string {
  return origin === 'template'
    ? `claim template ${quoted(name)} of ${quoted(nameOf(object))}`
    : `claim ${quoted(name)}`;
}

/** The objects of a kind, less the patches that only look like one. */
export function wholeObjects<T extends KubeObject>(cluster: Cluster, kind: Kind<T>): T[] {
  return cluster.all(kind).filter((each) => !isPatch(cluster, each));
}

/** What stands behind a claim, unless that is only a guess from its class's name. */
export function knownBackingOf(cluster: Cluster, claim: Claim): Backing | undefined {
  const backing = backingOf(cluster, claim);
  const isKnown =
    backing.volume ?? (claim.storageClass && backing.driverName && (claim.dynamic || isKnownBound(claim)));
  if (!isKnown || isPlaceholder(backing.driverName ?? '')) return undefined;
  const { capabilities } = backing;
  const mode = claim.accessModes.find((each) => capabilities.modesWithoutSnapshots?.includes(each));
  if (!mode) return backing;
  const limit = { because: `the claim is ${mode}`, instead: 'ReadWriteOnce' };
  const limitedBy = { snapshots: limit, ...capabilities.limitedBy };
  return { ...backing, capabilities: { ...capabilities, snapshots: false, limitedBy } };
}

/** Kubernetes may hand the volumes of an in-tree cloud provisioner to a CSI driver, so nothing is said of those. */
function isOutsideCsi(cluster: Cluster, { volume, driverName = '' }: Backing): boolean {
  if (volume) return ['nfs', 'local', 'hostPath', 'iscsi', 'fc'].some((type) => volume.spec[type] !== undefined);
  return !driverName.startsWith('kubernetes.io/') && isCsi(cluster, driverName) === false;
}

/** Why the storage cannot do what a way of copying needs. */
export function storageFault(
  cluster: Cluster,
  backing: Backing,
  needs: readonly ('snapshots' | 'restore' | 'clone')[],
  fix: string,
): Fault | undefined {
  if (isOutsideCsi(cluster, backing))
    return { because: 'its volume is not a CSI volume, and so has no snapshots or clones', fix };
  const lacking = needs.find((each) => backing.capabilities[each] === false);
  if (!lacking) return undefined;
  const verb = { snapshots: 'take snapshots', restore: 'restore a snapshot', clone: 'clone' }[lacking];
  return { because: `its storage cannot ${verb}${causeOf(backing.capabilities.limitedBy?.[lacking])}`, fix };
}

export function snapshotClassesOf(cluster: Cluster, driver: string): readonly VolumeSnapshotClass[] {
  return cluster.memo(snapshotClassesByDriver).get(driver) ?? [];
}

/** One class per name. */
export function snapshotClassesByDriver(cluster: Cluster): Map<string, VolumeSnapshotClass[]> {
  const classes = cluster
    .all(VolumeSnapshotClass)
    .filter((each) => cluster.get(VolumeSnapshotClass, nameOf(each)) === each);
  return groupBy(classes, ({ driver }) => driver);
}

export function quotedNames(objects: readonly KubeObject[], word: 'and' | 'or' = 'and'): string {
  return listed(
    objects.map((each) => quoted(nameOf(each))),
    word,
    4,
  );
}

/** Why a snapshot fails with the class that is named under `key`, or with Kubernetes' default if none is. */
export function snapshotClassFault(
  cluster: Cluster,
  driver: string | undefined,
  name: string | undefined,
  key: string,
): Fault | undefined {
  const own = snapshotClassesOf(cluster, driver ?? '');
  const fix =
    own.length > 0
      ? `set ${key} to ${quotedNames(own, 'or')}.`
      : `add a snapshot class for the volume's driver, and name it in ${key}.`;
  if (name === undefined) {
    if (!driver || cluster.memo(defaultSnapshotClasses).has(driver) || hasUnreadable(cluster, VolumeSnapshotClass))
      return undefined;
    return {
      because: `no snapshot class is named, and the input has no default one for ${quoted(driver)}`,
      fix,
      doubt: 'absent',
    };
  }
  if (!cluster.has(VolumeSnapshotClass, name)) {
    const mayExist = isPlaceholder(name) || cluster.memo(builtInSnapshotClasses).has(name);
    return {
      because: `the snapshot class ${quoted(name)} is not in the input`,
      fix,
      doubt: mayExist ? 'unknown' : 'absent',
    };
  }
  const owner = cluster.get(VolumeSnapshotClass, name)?.driver;
  if (!owner || !driver || owner === driver || isPlaceholder(owner)) return undefined;
  return {
    because: `the snapshot class ${quoted(name)} belongs to ${quoted(owner)}, and the volume to ${quoted(driver)}`,
    fix,
  };
}

/** The name of the CSI driver behind a class, if the input has the class and it is known to have one. */
export function csiDriverOfClass(cluster: Cluster, name: string | undefined): string | undefined {
  const storageClass = name === undefined ? undefined : cluster.get(StorageClass, name);
  return storageClass && csiDriverOf(cluster, { driverName: cluster.driverNameOf(storageClass), capabilities: {} });
}

export function csiDriverOf(cluster: Cluster, backing: Backing | undefined): string | undefined {
  const name = backing?.driverName;
  return name && !isPlaceholder(name) && isCsi(cluster, name) !== false ? name : undefined;
}

function builtInSnapshotClasses(cluster: Cluster): Set<string> {
  return builtInNames(cluster, 'builtInSnapshotClasses');
}
