import type { Cluster } from '../cluster/cluster';
import type { Kind } from '../../kubernetes/kind';
import { groupOf, nameOf, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { perObject } from '../../text/memoize';
import { groupBy } from '../../text/order';
import type { Difference, Edit, Transition } from '../rules/change-rule';
import { differencesBetween } from './compare';
import { overlaps } from '../../kubernetes/field-differences';
import { isMadeByCluster } from './made-by-cluster';
import { skipMarkOf, withoutEdits } from './skipped-edits';
import { holdsData } from './storage-objects';
import { isUnfilled, malformedFields, readWithout } from './unreadable';
import type { Report } from '../rules/rule';

/**
 * The step from one state of a cluster to the next. The typed lists give an object of the wrong shape without its
 * faulty fields, so that those hide no other, and leave it out only if it cannot do without them.
 */
export function transitionOf(
  before: Cluster,
  written: Cluster,
  unchecked: Report['unchecked'],
  understood: Transition['understood'] = () => undefined,
): Transition {
  const all = differencesBetween(before, written).filter(({ before: old, after: now }) => {
    if (now || !old || !isMadeByCluster(old, before)) return true;
    if (holdsData(old, before))
      unchecked(old, 'A controller made it, so no sync prunes it unless it was also copied into Git.');
    return false;
  });
  const skipped = all.filter(skipMarkOf) as Edit<KubeObject>[];
  const differences = all.filter((each) => !skipMarkOf(each));
  const after = withoutEdits(written, skipped);

  const byKind = groupBy(differences, (difference) => {
    const object = latestVersionOf(difference);
    return `${groupOf(object)}/${object.kind}`;
  });
  const ofKind = (kind: Kind): readonly Difference[] => byKind.get(`${kind.group}/${kind.name}`) ?? [];
  const leftOut = new Map<KubeObject, readonly FieldPath[]>();
  const whole = <T extends KubeObject>(cluster: Cluster, kind: Kind<T>, object: KubeObject): T | undefined =>
    cluster.get(kind, nameOf(object), object.metadata.namespace);
  const faultsOf = (cluster: Cluster, kind: Kind, object: KubeObject): FieldPath[] =>
    whole(cluster, kind, object) ? [] : malformedFields(object, kind);
  const read = <T extends KubeObject>(
    cluster: Cluster,
    kind: Kind<T>,
    object: KubeObject,
    faults = faultsOf(cluster, kind, object),
  ): T | undefined => {
    const known = whole(cluster, kind, object);
    if (faults.length === 0) return known;
    const rest = readWithout(known ?? object, faults, kind);
    if (rest) leftOut.set(rest, faults);
    return rest;
  };
  const editsOf = (kind: Kind): readonly Edit<KubeObject>[] =>
    ofKind(kind).flatMap((each) => {
      if (each.before?.kind !== kind.name || !each.after) return [];
      // Left out of both sides, or a rule would take the gap for an edit.
      const faults = [...faultsOf(before, kind, each.before), ...faultsOf(after, kind, each.after)];
      const [old, now] = [read(before, kind, each.before, faults), read(after, kind, each.after, faults)];
      const fields = each.fields.filter(
        (field) => !isUnfilled(each, field) && !faults.some((fault) => overlaps(field, fault)),
      );
      return old && now ? [{ before: old, after: now, fields }] : [];
    });
  // Rules ask again for each object that they weigh.
  const changed = perObject(editsOf);
  const added = perObject((kind: Kind) =>
    ofKind(kind).flatMap((each) => (!each.before && read(after, kind, latestVersionOf(each))) || []),
  );
  const removed = perObject((kind: Kind) =>
    ofKind(kind).flatMap((each) => (!each.after && read(before, kind, latestVersionOf(each))) || []),
  );

  return {
    before,
    after,
    differences,
    skipped,
    understood,
    unreadable: (object) => leftOut.get(object) ?? [],
    changed: <T extends KubeObject>(kind: Kind<T>) => changed(kind) as readonly Edit<T>[],
    added: <T extends KubeObject>(kind: Kind<T>) => added(kind) as T[],
    removed: <T extends KubeObject>(kind: Kind<T>) => removed(kind) as T[],
  };
}

/** The object as it will be, or as it was if it is removed. */
export function latestVersionOf({ before, after }: Difference): KubeObject {
  return (after ?? before) as KubeObject;
}
