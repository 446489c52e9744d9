import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { nameOf } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { selects, type LabelSelector } from '../../kubernetes/selectors';
import { BETA_CLASS, PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import { listed } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { awaitsVolume, classNameOf, copiesOf, isWhole, writtenClaims } from '../claims/demand';
import { indexOrdinals, ordinalsAmong, type OrdinalIndex } from '../claims/ordinals';
import { indexByName, type Named } from '../objects/name-index';
import { isPatch } from '../../model/cluster/provenance';
import { claimNamesOf } from '../../model/cluster/resources';
import { byCapacity, type Candidates, type FreeVolume } from './by-capacity';

/** One per name, and no patches. */
export function volumesOf(cluster: Cluster): readonly PersistentVolume[] {
  return cluster.memo(findVolumes);
}

export function classOfVolume({ metadata, spec }: PersistentVolume): string {
  return metadata.annotations?.[BETA_CLASS] ?? spec.storageClassName ?? '';
}

/** Infinite where it cannot be read, so that no claim is found too large for it. */
export function capacityOf({ spec }: PersistentVolume): number {
  return parseQuantity(spec.capacity?.storage) ?? Infinity;
}

/** Whether it serves a claim, or still can. */
export function isBindable({ status }: PersistentVolume): boolean {
  return status?.phase !== 'Released' && status?.phase !== 'Failed';
}

/** The volume that the claim names, or else one whose claimRef names the claim. */
export function volumeOf(cluster: Cluster, { origin, object, spec }: Claim): PersistentVolume | undefined {
  if (!spec.volumeName) return origin === 'claim' ? cluster.memo(indexVolumes).reserved(object.metadata)[0] : undefined;
  const volume = cluster.get(PersistentVolume, spec.volumeName);
  return volume && !isPatch(cluster, volume) ? volume : undefined;
}

/** The volumes of a class that nothing has taken. */
export function freeVolumes(cluster: Cluster, className: string): readonly PersistentVolume[] {
  return cluster.memo(indexVolumes).free.get(className) ?? [];
}

/** Those of them that suit the claim. */
export function candidatesFor(cluster: Cluster, claim: Claim): Candidates {
  const className = classNameOf(cluster, claim);
  if (className === undefined || freeVolumes(cluster, className).length === 0) return { count: 0 };
  const index = cluster.memo(indexVolumes);
  const { selector = {} } = claim.spec;
  const request = JSON.stringify([className, claim.volumeMode, claim.accessModes, claim.spec.selector]);
  const ofSize =
    index.suiting.get(request) ??
    byCapacity(
      shortlist(index, className, selector).filter(
        ({ volume }) => !modeMisfitOf(claim, volume) && selects(selector, volume.metadata.labels),
      ),
    );
  index.suiting.set(request, ofSize);
  return ofSize(claim.bytes);
}

/** The free volumes that meet the selector's narrowest demand for a label. */
function shortlist({ labelled }: VolumeIndex, className: string, selector: LabelSelector): readonly FreeVolume[] {
  const having = (...label: string[]): FreeVolume[] => labelled.get(JSON.stringify([className, ...label])) ?? [];
  const demands = [
    ...Object.entries(selector.matchLabels ?? {}).map((label) => [having(...label)]),
    ...(selector.matchExpressions ?? []).flatMap(({ key, operator, values }) => {
      if (operator === 'In') return [[...new Set(values)].map((value) => having(key, value))];
      return operator === 'Exists' ? [[having(key)]] : [];
    }),
  ];
  const size = (groups: FreeVolume[][]): number => groups.reduce((sum, { length }) => sum + length, 0);
  return demands.reduce((best, each) => (size(each) < size(best) ? each : best), [having()]).flat();
}

/** Why the volume is not enough for the claim, as the end of a sentence about the volume. */
export function misfitOf(claim: Claim, volume: PersistentVolume): string | undefined {
  if ((claim.bytes ?? 0) > capacityOf(volume))
    return `holds ${volume.spec.capacity?.storage}, less than ${claim.spec.resources?.requests?.storage}`;
  return modeMisfitOf(claim, volume);
}

function modeMisfitOf(claim: Claim, volume: PersistentVolume): string | undefined {
  const { accessModes = claim.accessModes, volumeMode = 'Filesystem' } = volume.spec;
  if (volumeMode !== claim.volumeMode) return `has volumeMode ${volumeMode}, not ${claim.volumeMode}`;
  const lacking = claim.accessModes.filter((mode) => !accessModes.includes(mode));
  return lacking.length > 0 ? `does not list ${listed(lacking)}` : undefined;
}

/** How many free volumes the claim needs: its copies, less those that a volume is reserved for. */
export function volumesWanted(cluster: Cluster, claim: Claim): number {
  if (!awaitsVolume(cluster, claim) || volumeOf(cluster, claim)) return 0;
  return Math.max(0, copiesOf(cluster, claim) - reservedCopiesOf(cluster, claim));
}

function reservedCopiesOf(cluster: Cluster, claim: Claim): number {
  const { reserved, reservedOrdinals } = cluster.memo(indexVolumes);
  if (claim.origin === 'template') return ordinalsAmong(reservedOrdinals, claim).size;
  if (!claim.operated) return 0;
  const { namespace } = claim.object.metadata;
  return claimNamesOf(claim.operated).filter(
    (name) => reserved({ name, namespace }).length > 0 && !cluster.has(PersistentVolumeClaim, name, namespace),
  ).length;
}

/** Whether the claim has no volume, and none in the input is there for it. */
export function needsNewVolume(cluster: Cluster, claim: Claim): boolean {
  if (!awaitsVolume(cluster, claim) || volumeOf(cluster, claim)) return false;
  if (claim.className === undefined && !isWhole(claim)) return false;
  if (
    (claim.origin === 'template' || claim.operated) &&
    copiesOf(cluster, claim) > 0 &&
    volumesWanted(cluster, claim) === 0
  )
    return false;
  return candidatesFor(cluster, claim).count === 0;
}

interface VolumeIndex {
  readonly reserved: (claim: Named) => readonly PersistentVolume[];
  /** The reservations for claims that do not exist yet. */
  readonly reservedOrdinals: OrdinalIndex;
  readonly free: ReadonlyMap<string, PersistentVolume[]>;
  /** The free ones by class; by class and label; and by class, label and value. */
  readonly labelled: ReadonlyMap<string, FreeVolume[]>;
  /** Answers so far, by all that a claim asks but its size: many claims ask for the same. */
  readonly suiting: Map<string, ReturnType<typeof byCapacity>>;
}

function findVolumes(cluster: Cluster): PersistentVolume[] {
  const whole = cluster.all(PersistentVolume).filter((each) => !isPatch(cluster, each));
  return [...new Map(whole.map((each) => [each.metadata.name ?? each, each])).values()];
}

// A variable may become any namespace.
function claimRefOf({ spec: { claimRef = {} } }: PersistentVolume): Named {
  return isPlaceholder(claimRef.namespace ?? '') ? { name: claimRef.name } : claimRef;
}

function indexVolumes(cluster: Cluster): VolumeIndex {
  const open = volumesOf(cluster).filter(isBindable);
  const named = new Set(open.length > 0 ? writtenClaims(cluster).map(({ spec }) => spec.volumeName) : []);
  const reserved = open.filter(({ spec }) => spec.claimRef?.name);
  const free = open.filter((each) => !each.spec.claimRef?.name && !named.has(nameOf(each)));
  const labels = free.flatMap((volume, position) => {
    const entry = { volume, position, capacity: capacityOf(volume) };
    const own = Object.entries(volume.metadata.labels ?? {}).flatMap(([key, value]) => [[key], [key, value]]);
    return [[], ...own].map((label) => ({ entry, key: JSON.stringify([classOfVolume(volume), ...label]) }));
  });
  return {
    reserved: indexByName(reserved, claimRefOf),
    reservedOrdinals: indexOrdinals(
      reserved
        .map(claimRefOf)
        .filter(({ name = '', namespace }) => !cluster.has(PersistentVolumeClaim, name, namespace)),
    ),
    free: groupBy(free, classOfVolume),
    labelled: new Map(
      [...groupBy(labels, ({ key }) => key)].map(([key, group]) => [key, group.map(({ entry }) => entry)]),
    ),
    suiting: new Map(),
  };
}
