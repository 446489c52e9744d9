import { dirname, join, normalize } from 'node:path';
import type { Cluster } from './cluster';
import type { Kind } from '../../kubernetes/kind';
import { groupOf, isRecord, labelOf, valueAt, type KubeObject } from '../../kubernetes/object';
import { argoOptionsInForce, fluxSays } from '../../kubernetes/gitops-annotations';
import { groupBy } from '../../text/order';

/** Whether the object was read from an API server, which has therefore accepted it. */
export function isLive({ metadata, status }: KubeObject): boolean {
  return (
    metadata.uid !== undefined || metadata.resourceVersion !== undefined || valueAt(status, ['phase']) !== undefined
  );
}

/** The objects that share a kind, a namespace and a name with another, in input order. */
export function namesakesIn(cluster: Cluster): ReadonlyMap<string, readonly KubeObject[]> {
  return cluster.memo(findNamesakes);
}

export function hasNamesake(cluster: Cluster, object: KubeObject): boolean {
  const namesakes = namesakesIn(cluster);
  return namesakes.size > 0 && namesakes.has(namesakeKeyOf(object));
}

/** Whether the object only amends another: it says so, it is a fragment, a Kustomization lists its file as a patch, or it has a namesake and lacks a required field. */
export function isPatch(cluster: Cluster, object: KubeObject): boolean {
  if (object.$patch !== undefined || isFragment(object)) return true;
  if (cluster.sourceOf(object).placeOf) return false;
  const files = cluster.memo(patchFiles);
  if (files.size > 0 && files.has(normalize(cluster.sourceOf(object).file ?? ''))) return true;
  return hasNamesake(cluster, object) && lacksNeededField(object);
}

/**
 * Whether a class or a claim is there only to set labels or annotations, or to be merged by server-side apply, on one that
 * an operator makes.
 */
function isFragment(object: KubeObject): boolean {
  const { kind, metadata } = object;
  if ((kind !== 'StorageClass' && kind !== 'PersistentVolumeClaim') || isLive(object)) return false;
  if (lacksNeededField(object) && isMerged(object)) return true;
  if (Object.keys(object).some((key) => !FRAGMENT_FIELDS.includes(key))) return false;
  return Object.keys({ ...metadata.labels, ...metadata.annotations }).length > 0;
}

export function lacksNeededField(object: KubeObject): boolean {
  return (NEEDED.get(object.kind) ?? []).some((field) => valueAt(object, field) === undefined);
}

function isMerged(object: KubeObject): boolean {
  return (
    argoOptionsInForce(object).includes('ServerSideApply=true') ||
    fluxSays(object, 'kustomize.toolkit.fluxcd.io/ssa', 'merge')
  );
}

/** Whether some object of this kind was set aside as malformed, so that a search among the rest proves nothing. */
export function hasUnreadable(cluster: Cluster, kind: Kind): boolean {
  const readable = new Set<KubeObject>(cluster.all(kind));
  return [...cluster.malformed.keys()].some((object) => object.kind === kind.name && !readable.has(object));
}

const FRAGMENT_FIELDS = ['apiVersion', 'kind', 'metadata', 'provisioner'];
const SELECTOR = [['spec', 'selector']];
const NEEDED: ReadonlyMap<string, readonly string[][]> = new Map([
  ['StorageClass', [['provisioner']]],
  ['VolumeSnapshotClass', [['driver']]],
  [
    'PersistentVolume',
    [
      ['spec', 'accessModes'],
      ['spec', 'capacity'],
    ],
  ],
  [
    'PersistentVolumeClaim',
    [
      ['spec', 'accessModes'],
      ['spec', 'resources'],
    ],
  ],
  ['Deployment', SELECTOR],
  ['StatefulSet', SELECTOR],
  ['DaemonSet', SELECTOR],
]);

// The namespace counts as written: unlike in a diff, an absent one is not known to be "default".
export function namesakeKeyOf(object: KubeObject): string {
  return `${groupOf(object)} ${labelOf(object)}`;
}

function findNamesakes(cluster: Cluster): Map<string, KubeObject[]> {
  // Most names occur once, so only the repeated ones get the full key.
  const named = [...groupBy(cluster.objects, ({ metadata }) => metadata.name)].flatMap(([name, alike]) =>
    name !== undefined && alike.length > 1 ? alike : [],
  );
  return new Map([...groupBy(named, namesakeKeyOf)].filter(([, objects]) => objects.length > 1));
}

function patchFiles(cluster: Cluster): Set<string> {
  const kustomizations = cluster.objects.filter((object) => groupOf(object) === 'kustomize.config.k8s.io');
  return new Set(
    kustomizations.flatMap((object) =>
      [object.patches, object.patchesStrategicMerge]
        .flat()
        .map((entry) => (isRecord(entry) ? entry.path : entry))
        .filter((path) => typeof path === 'string')
        .map((path) => join(dirname(cluster.sourceOf(object).file ?? ''), path)),
    ),
  );
}
