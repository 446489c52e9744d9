import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { workloadsOf, type Mount, type Workload } from '../../model/cluster/workloads';
import { isRecord, labelOf, formatRef, valueAt, type KubeObject } from '../../kubernetes/object';
import { groupBy } from '../../text/order';
import { isPatch } from '../../model/cluster/provenance';

/**
 * The workloads with volumes that are worth a finding. That leaves out patches, what has finished, and what a
 * controller in the input stamps out. Of the pods of any other controller, one stands for those like it.
 */
export function distinctWorkloads(cluster: Cluster): readonly Workload[] {
  return cluster.memo(findDistinct);
}

/** The uses of each claim by those workloads. */
export function usesByClaim(cluster: Cluster): ReadonlyMap<Claim, readonly Mount[]> {
  return cluster.memo(indexUses);
}

function indexUses(cluster: Cluster): Map<Claim, Mount[]> {
  const mounts = distinctWorkloads(cluster).flatMap((workload) => workload.mounts);
  const uses = groupBy(mounts, ({ claim }) => claim);
  uses.delete(undefined);
  return uses as Map<Claim, Mount[]>;
}

function findDistinct(cluster: Cluster): Workload[] {
  const all = workloadsOf(cluster).filter(({ mounts }) => mounts.length > 0);
  const owned = all.some(({ object }) => object.metadata.ownerReferences);
  const present = new Set(owned ? workloadsOf(cluster).map(({ object }) => labelOf(object)) : []);
  const seen = new Set<string>();
  return all.filter(({ object, pod, mounts, operated }) => {
    const runsSomething = operated || pod.containers?.some(({ image }) => image);
    if (!runsSomething || isPatch(cluster, object) || hasFinished(object)) return false;
    const controllers = controllersOf(object);
    if (controllers.length === 0) return true;
    if (controllers.some((each) => present.has(each))) return false;
    const likeness = [
      controllers.at(-1),
      object.kind === 'Pod' || labelOf(object),
      ...mounts.map(({ claimName }) => claimName),
    ].join(' ');
    return !seen.has(likeness) && seen.add(likeness);
  });
}

/** The object's controller and, for a ReplicaSet that a dump may leave out, the Deployment behind it. */
function controllersOf({ metadata: { ownerReferences, namespace, labels } }: KubeObject): string[] {
  const owner: unknown =
    Array.isArray(ownerReferences) && ownerReferences.find((each) => valueAt(each, ['controller']));
  if (!isRecord(owner) || typeof owner.kind !== 'string' || typeof owner.name !== 'string') return [];
  const { kind, name } = owner;
  const suffix = `-${labels?.['pod-template-hash']}`;
  const controller = formatRef({ kind, name, namespace });
  if (kind !== 'ReplicaSet' || !name.endsWith(suffix)) return [controller];
  return [controller, formatRef({ kind: 'Deployment', name: name.slice(0, -suffix.length), namespace })];
}

export function hasFinished({ status, metadata }: KubeObject): boolean {
  const phase = valueAt(status, ['phase']) ?? valueAt(status, ['state', 'phase']);
  const conditions = valueAt(status, ['conditions']);
  const ended = (each: unknown): boolean =>
    isRecord(each) && (each.type === 'Complete' || each.type === 'Failed') && each.status === 'True';
  return (
    metadata.deletionTimestamp !== undefined ||
    ['Succeeded', 'Failed', 'Completed', 'Aborted', 'Terminated'].some((each) => each === phase) ||
    (Array.isArray(conditions) && conditions.some(ended))
  );
}
