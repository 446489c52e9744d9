import { mergePatch } from '../../kubernetes/merge-patch';
import { isRecord, valueAt, type FieldPath, type KubeObject, type Manifest, type Place } from '../../kubernetes/object';
import type { Values } from '../render/chart-places';

/** A release of a chart that is not at hand, so that only its values can be read. */
export interface RemoteRelease {
  /** Empty where the input does not say which chart it is. */
  readonly chart: string;
  readonly alias?: string;
  /** As written, so perhaps a range. */
  readonly version: string;
  readonly name: string;
  readonly namespace?: string;
  /** The weakest first. */
  readonly values: readonly Values[];
  readonly place: Place;
  /** Some of its values are secret, or not in the input. */
  readonly isPartial?: boolean;
  /** Why else its objects may not be what the values say. It follows "since". */
  readonly doubt?: string;
  /** The text of each patch on the chart's output. */
  readonly patches?: readonly string[];
}

/** A release, and the object that stands for it in a cluster, without its values. */
export interface FoundRelease {
  readonly release: RemoteRelease;
  readonly holder: Manifest;
  /** Set where Helm itself applies the objects, and not what applies the holder. */
  readonly isInstalled?: boolean;
}

const RELEASE = Symbol('remote release');

/** For a release that no object of the cluster describes. Findings can name it, and it takes a sync policy as any object does. */
export function standInForRelease(release: RemoteRelease): Manifest {
  const { chart, alias, name, namespace, place, values } = release;
  const key = alias ?? chart;
  const metadata = { name: name.includes(key) ? name : `${name}-${key}`, ...(namespace && { namespace }) };
  const spec = { chart, values: merged(values) };
  const object = { apiVersion: 'helm.sh/v3', kind: 'HelmRelease', metadata, spec, [RELEASE]: release };
  return { object, source: { file: place.file, placeOf: () => place } };
}

export function releaseBehind(object: KubeObject): RemoteRelease | undefined {
  return (object as { [RELEASE]?: RemoteRelease })[RELEASE];
}

/** As Helm merges them: maps key by key, lists whole, and a null removes the key. */
export function merged(layers: readonly Values[], defaults: object = {}): unknown {
  return layers.reduce<unknown>(
    (all, { value, isSet }) => (isRecord(value) ? (isSet ? setInto : mergePatch)(all, value) : all),
    defaults,
  );
}

// `--set a[1].b=c` edits the list that the values files gave.
function setInto(target: unknown, value: unknown): unknown {
  if (isRecord(value)) {
    const edits = Object.entries(value).map(([key, each]) => [key, setInto(valueAt(target, [key]), each)]);
    return { ...(isRecord(target) && target), ...Object.fromEntries(edits) };
  }
  if (!Array.isArray(value) || !Array.isArray(target) || !value.some(isRecord)) return value;
  return [...value.map((each, index) => setInto(target[index], each)), ...(target as unknown[]).slice(value.length)];
}

/** Where a value is written, or else the block that lies nearest above it. */
export function placeOfValue({ values, place }: RemoteRelease, path: FieldPath): Place {
  for (let field = path; field.length > 0; field = field.slice(0, -1)) {
    const layer = values.findLast(({ value }) => valueAt(value, field) !== undefined);
    if (layer) return layer.locate(field);
  }
  return place;
}

/** Where a value's key is written. The value itself may come from a file of variables, which names no release. */
export function placeOfKey(release: RemoteRelease, path: FieldPath): Place {
  const own = placeOfValue(release, path);
  const block = release.values.findLast(({ value }) => valueAt(value, path) !== undefined)?.locate(path.slice(0, -1));
  return block && block.file !== own.file ? block : own;
}

/** The layer as the chart above sees it. */
export function under(key: string, { value, locate }: Values): Values {
  return { value: { [key]: value ?? {} }, locate: (field) => locate(field.slice(1)) };
}

/** The part of a layer that a subchart gets. */
export function within(path: FieldPath, { value, locate, isSet }: Values): Values {
  return { isSet, value: valueAt(value, path), locate: (field) => locate([...path, ...field]) };
}
