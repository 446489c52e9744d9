import { defaultClassesOf } from '../cluster/claims';
import type { Cluster } from '../cluster/cluster';
import { groupOf, nameOf, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { isNamespaced } from '../../kubernetes/names';
import { hasEmptyParameters } from '../../kubernetes/storage-kinds';
import { isLive } from '../cluster/provenance';
import { groupBy } from '../../text/order';
import type { Difference, Spelling } from '../rules/change-rule';
import { fieldsThatDiffer, isSame, isUnder } from '../../kubernetes/field-differences';
import { normalize } from './normalize';

/** What makes two objects the same object, whatever their API version. */
export function identityOf(object: KubeObject): string {
  const namespace = isNamespaced(object.kind) ? (object.metadata.namespace ?? 'default') : '';
  // Unlike a template, a join leaves no chain of partial strings behind each key of a large map.
  return [groupOf(object), object.kind, namespace, nameOf(object)].join('/');
}

/**
 * Every object that is added, removed or changed in a way that a cluster would notice. Either side may come from
 * manifests or from a live cluster. Linear, and an object that is written alike on both sides is not normalised.
 */
export function differencesBetween(before: Cluster, after: Cluster): Difference[] {
  const spellings = spellingsOf(before);
  const gone = byIdentity(before);
  const fresh = new Set<KubeObject>();
  const differences: Difference[] = [];
  const compare = (old: KubeObject, now: KubeObject): void => {
    const fields = differingFields(old, now, before);
    if (fields.length > 0) differences.push({ before: old, after: now, fields });
  };

  for (const [identity, now] of byIdentity(after)) {
    const old = gone.get(identity);
    if (old) compare(old, now);
    else fresh.add(now);
    gone.delete(identity);
  }

  const pairBy = (
    keyOf: (object: KubeObject) => string | undefined,
    fits?: (a: KubeObject, b: KubeObject) => boolean,
  ): void => {
    if (gone.size === 0) return;
    const olds = groupBy(gone.values(), keyOf);
    for (const [key, [now, rival]] of groupBy(fresh, keyOf)) {
      const [old, oldRival] = olds.get(key) ?? [];
      if (key === undefined || !old || !now || rival || oldRival || fits?.(old, now) === false) continue;
      compare(old, now);
      gone.delete(identityOf(old));
      fresh.delete(now);
    }
  };
  for (const spelling of spellings) pairBy((object) => spelling.identify(object));
  // An object written without a namespace lands in whichever one it is applied to.
  pairBy(
    (object) => `${groupOf(object)}/${object.kind}/${nameOf(object)}`,
    (a, b) => (isLive(a) && !b.metadata.namespace) || (isLive(b) && !a.metadata.namespace),
  );

  for (const now of fresh) differences.push({ after: now, fields: [] });
  for (const old of gone.values()) differences.push({ before: old, fields: [] });
  return differences;
}

/** The fields in which two versions of one object differ, once both are normalised. */
export function differingFields(old: KubeObject, now: KubeObject, before: Cluster): FieldPath[] {
  if (isSame(old, now)) return [];
  const [written, rewritten] = spelledAlike(old, now, before);
  const [left, right] = [normalize(written), normalize(rewritten)];
  const fields = fieldsThatDiffer(left, right).filter((field) => {
    const [was, is] = [valueAt(left, field), valueAt(right, field)];
    if (was === undefined && !isLive(old))
      return !(isLive(now) ? isFilledIn(now, field, is) : isDefaultClassOf(now, field, is, before));
    return !(is === undefined && isLive(old) && !isLive(now) && isFilledIn(old, field, was));
  });
  if (hasEmptyParameters(now) && !fields.some((field) => isUnder(field, 'parameters'))) fields.push(['parameters']);
  const renamed = nameOf(written) !== nameOf(rewritten);
  return renamed ? [['metadata', 'name'], ...fields] : fields;
}

/** Two versions of one object, each in its driver's one spelling. */
export function spelledAlike(left: KubeObject, right: KubeObject, cluster: Cluster): [KubeObject, KubeObject] {
  const spelled = (object: KubeObject, other: KubeObject): KubeObject =>
    spellingsOf(cluster).reduce((each, spelling) => spelling.normalize(each, other) ?? each, object);
  return [spelled(left, right), spelled(right, left)];
}

/** What a driver knows the object by, if it can be written in several ways. */
export function driverIdentityOf(object: KubeObject, cluster: Cluster): string | undefined {
  return spellingsOf(cluster)
    .map((spelling) => spelling.identify(object))
    .find((identity) => identity !== undefined);
}

/** Whether a field that only the live object has could have come from the cluster rather than from a person. */
function isFilledIn(live: KubeObject, field: FieldPath, value: unknown): boolean {
  if (live.kind === 'PersistentVolume') return isUnder(field, 'spec', 'claimRef');
  // Which class was the default when the claim was made is not recorded, so any will do.
  if (live.kind === 'PersistentVolumeClaim')
    return isUnder(field, 'spec', 'volumeName') || (isUnder(field, 'spec', 'storageClassName') && value !== '');
  if (['apps', 'batch'].includes(groupOf(live))) return field[0] === 'spec' && field[1] !== 'volumeClaimTemplates';
  // An operator that writes its object back spells out Go's zero values.
  return field[0] === 'spec' && live.kind !== 'ResourceQuota' && live.kind !== 'CSIDriver' && !value;
}

/** Whether a claim now spells out the class that it was given by default. */
function isDefaultClassOf(claim: KubeObject, field: FieldPath, value: unknown, before: Cluster): boolean {
  return (
    claim.kind === 'PersistentVolumeClaim' &&
    isUnder(field, 'spec', 'storageClassName') &&
    defaultClassesOf(before).some((each) => nameOf(each) === value)
  );
}

// Where a name repeats, the last wins, as it does when the input is applied.
function byIdentity(cluster: Cluster): Map<string, KubeObject> {
  const objects = new Map<string, KubeObject>();
  for (const object of cluster.objects) objects.set(identityOf(object), object);
  return objects;
}

function spellingsOf(cluster: Cluster): readonly Spelling[] {
  return cluster.memo(findSpellings);
}

function findSpellings({ drivers }: Cluster): Spelling[] {
  return [...new Set(drivers.flatMap(({ changeRules = [] }) => changeRules.flatMap(({ spelling }) => spelling ?? [])))];
}
