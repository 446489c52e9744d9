import type { Cluster } from '../cluster/cluster';
import type { Kind } from '../kubernetes/kind';
import { groupOf, nameOf, type KubeObject } from '../kubernetes/object';
import { groupBy } from '../text/order';
import type { Difference, Edit, Transition } from './change-rule';
import { differencesBetween } from './compare';
import { isMadeByCluster } from './made-by-cluster';
import { holdsData } from './storage-objects';

/** The step from one state of a cluster to the next. An object of the wrong shape is left out of the typed lists. */
export function transitionOf(before: Cluster, after: Cluster, unchecked: Transition['unchecked']): Transition {
  const differences = differencesBetween(before, after).filter(({ before: old, after: now }) => {
    if (now || !old || !isMadeByCluster(old, before)) return true;
    if (holdsData(old, before))
      unchecked(old, 'A controller made it, so no sync prunes it unless it was also copied into Git.');
    return false;
  });
  const byKind = groupBy(differences, (difference) => {
    const object = subjectOf(difference);
    return `${groupOf(object)}/${object.kind}`;
  });
  const ofKind = (kind: Kind): readonly Difference[] => byKind.get(`${kind.group}/${kind.name}`) ?? [];
  const read = <T extends KubeObject>(cluster: Cluster, kind: Kind<T>, object?: KubeObject): T | undefined =>
    object?.kind === kind.name ? cluster.get(kind, nameOf(object), object.metadata.namespace) : undefined;
  const editsOf = (kind: Kind): Edit<KubeObject>[] =>
    ofKind(kind).flatMap((each) => {
      const [old, now] = [read(before, kind, each.before), read(after, kind, each.after)];
      return old && now ? [{ before: old, after: now, fields: each.fields }] : [];
    });
  const edits = new Map<Kind, readonly Edit<KubeObject>[]>();

  return {
    before,
    after,
    differences,
    unchecked,
    changed<T extends KubeObject>(kind: Kind<T>) {
      if (!edits.has(kind)) edits.set(kind, editsOf(kind));
      return edits.get(kind) as readonly Edit<T>[];
    },
    added: (kind) => ofKind(kind).flatMap((each) => (!each.before && read(after, kind, each.after)) || []),
    removed: (kind) => ofKind(kind).flatMap((each) => (!each.after && read(before, kind, each.before)) || []),
  };
}

/** The object as it will be, or as it was if it is removed. */
export function subjectOf({ before, after }: Difference): KubeObject {
  return (after ?? before) as KubeObject;
}
