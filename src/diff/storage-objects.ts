import type { Cluster } from '../cluster/cluster';
import { groupOf, isRecord, nameOf, valueAt, type KubeObject } from '../kubernetes/object';

const STORAGE_GROUP = /(?:^|\.)storage\.k8s\.io$|^objectbucket\.io$/;

/** How drivers name the kinds that stand for stored data, as opposed to jobs, users and settings. */
const DATA_KIND = /(?:Pool|Backend|BackendConfig|Filesystem|SubVolumeGroup|RadosNamespace|ObjectStore|Cluster|Volume)$/;

/** Whether the object's API group is named after one of the storage systems in play, as `ceph.rook.io` is. */
export function belongsToDriver(object: KubeObject, cluster: Cluster): boolean {
  const systems = cluster.memo(systemsOf);
  return groupOf(object)
    .split('.')
    .some((label) => systems.has(label));
}

/** Whether deleting the object can delete data, or cut it off. */
export function holdsData(object: KubeObject, cluster: Cluster): boolean {
  if (isClaimOrVolume(object) || object.kind === 'ObjectBucketClaim') return true;
  return hasDataKind(object) && belongsToDriver(object, cluster);
}

/** For an object that is known to be a driver's: whether it is a pool, a backend or the like. */
export function hasDataKind(object: KubeObject): boolean {
  return DATA_KIND.test(object.kind) && groupOf(object) !== '';
}

export function hasClaimTemplates(object: KubeObject): boolean {
  return object.kind === 'StatefulSet' && valueAt(object, ['spec', 'volumeClaimTemplates', 0]) !== undefined;
}

/** Whether a change to the object belongs in a report on storage. */
export function isStorageObject(object: KubeObject, cluster: Cluster): boolean {
  if (isClaimOrVolume(object) || hasClaimTemplates(object)) return true;
  if (object.kind === 'Secret') return cluster.memo(mentionedNames).has(nameOf(object));
  if (object.kind === 'ResourceQuota') {
    const hard = valueAt(object, ['spec', 'hard']);
    return isRecord(hard) && Object.keys(hard).some(isStorageResource);
  }
  if (object.kind === 'LimitRange') return textsIn(object.spec).includes('PersistentVolumeClaim');
  return STORAGE_GROUP.test(groupOf(object)) || belongsToDriver(object, cluster);
}

/** Whether a quota on this resource bounds claims or snapshots. */
export function isStorageResource(name: string): boolean {
  return /(?:^|\/)(?:requests\.storage|persistentvolumeclaims)$|^count\/volumesnapshots\./.test(name);
}

function isClaimOrVolume(object: KubeObject): boolean {
  return /^PersistentVolume(?:Claim)?$/.test(object.kind) && groupOf(object) === '';
}

function systemsOf({ drivers }: Cluster): Set<string> {
  return new Set(drivers.map(({ system }) => system));
}

// Each driver has its own field for a Secret's name, so every text in a class or a driver's object counts.
function mentionedNames(cluster: Cluster): Set<string> {
  const users = cluster.objects.filter((each) => STORAGE_GROUP.test(groupOf(each)) || belongsToDriver(each, cluster));
  return new Set(users.flatMap(({ parameters, spec }) => textsIn([parameters, spec])));
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
