import { InputError } from '../../text/input-error';
import { isSame } from '../../kubernetes/field-differences';
import {
  labelOf,
  listAt,
  textAt,
  valueAt,
  withValueAt,
  type FieldPath,
  type KubeObject,
} from '../../kubernetes/object';
import type { VolumeMode } from '../../kubernetes/storage-kinds';
import type { PodSpec } from '../../kubernetes/workload-kinds';
import { nodeExpressions } from '../../model/tiers/tier-nodes';
import type { TierNodes } from '../../model/tiers/tier-props';
import { didYouMean } from '../../text/spelling';
import { placesOf } from './pod-places';

/** Gives a changed copy of a workload. */
export type Edit = (workload: KubeObject) => KubeObject;

export interface Mounting {
  readonly volume: string;
  readonly volumeMode: VolumeMode;
  readonly path: string;
  /** By name. Without it, the first container of each pod. */
  readonly containers?: readonly string[];
  readonly readOnly?: boolean;
  readonly subPath?: string;
}

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const NODE_TERMS = ['requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms'];

export const unevictable: Edit = eachPod((workload, at) =>
  withField(workload, [...at, 'metadata', 'annotations', SAFE_TO_EVICT], 'false'),
);

/** Terms are alternatives, so the tier's requirements go into each one that the pod has, not into a term of their own. */
export function placedOn(nodes: TierNodes): Edit {
  const expressions = nodeExpressions(nodes);
  const tolerations = (nodes.taints ?? []).map(({ key, value, effect = 'NoSchedule' }) => ({
    effect,
    key,
    operator: 'Equal',
    value,
  }));
  const confine = (workload: KubeObject, nodeAffinity: FieldPath): KubeObject => {
    const terms = [...nodeAffinity, ...NODE_TERMS];
    const own = listAt(workload, ...terms);
    return own.length === 0
      ? withItems(workload, terms, expressions.length > 0 ? [{ matchExpressions: expressions }] : [])
      : own.reduce<KubeObject>(
          (object, _, index) => withItems(object, [...terms, index, 'matchExpressions'], expressions),
          workload,
        );
  };
  return (workload) =>
    placesOf(workload, 'tolerations').reduce(
      (object, field) => withItems(object, field, tolerations),
      placesOf(workload, 'nodeAffinity').reduce(confine, workload),
    );
}

/** Gives each pod the volume, unless it has it. */
export function withVolume(volume: NonNullable<PodSpec['volumes']>[number]): Edit {
  return eachPod((workload, at) => {
    const field = [...at, 'spec', 'volumes'];
    const claimName = volume.persistentVolumeClaim?.claimName;
    const mounted = (listAt(workload, ...field) as (typeof volume)[]).some(
      ({ name, persistentVolumeClaim }) =>
        claimName && name === volume.name && persistentVolumeClaim?.claimName === claimName,
    );
    return mounted ? workload : withEntry(field, ['name'], volume)(workload);
  });
}

/** Adds to a list in which `key` tells the entries apart. The same entry may be added twice; another may not. */
export function withEntry(field: FieldPath, key: FieldPath, entry: object): Edit {
  return (workload) => {
    const name = valueAt(entry, key);
    const twin = listAt(workload, ...field).find((each) => valueAt(each, key) === name);
    if (twin && !isSame(twin, entry))
      throw new InputError(
        `${labelOf(workload)}: its ${field.at(-1)} already have another "${String(name)}". Give each its own ${key.at(-1)}.`,
      );
    return withItems(workload, field, [entry]);
  };
}

export function withMount({ volume: name, volumeMode, path, containers, readOnly, subPath }: Mounting): Edit {
  return (workload) => {
    const all = placesOf(workload, 'template').flatMap((at) =>
      ['containers', 'initContainers'].flatMap((list) =>
        listAt(workload, ...at, 'spec', list).map((container, index) => ({
          name: textAt(container, 'name'),
          field: [...at, 'spec', list, index],
          first: list === 'containers' && index === 0,
        })),
      ),
    );
    const names = all.map((each) => each.name);
    const unknown = containers?.find((each) => !names.includes(each));
    if (unknown !== undefined)
      throw new InputError(
        `${labelOf(workload)}: it has no container "${unknown}" to mount ${name} in.${didYouMean(unknown, names)}`,
      );

    const editAt = (field: FieldPath): Edit =>
      volumeMode === 'Block'
        ? withEntry([...field, 'volumeDevices'], ['devicePath'], { devicePath: path, name })
        : withEntry([...field, 'volumeMounts'], ['mountPath'], { mountPath: path, name, readOnly, subPath });
    return all
      .filter((each) => containers?.includes(each.name) ?? each.first)
      .reduce((object, { field }) => editAt(field)(object), workload);
  };
}

function eachPod(edit: (workload: KubeObject, at: FieldPath) => KubeObject): Edit {
  return (workload) => placesOf(workload, 'template').reduce((object, at) => edit(object, at), workload);
}

function withItems(workload: KubeObject, field: FieldPath, items: readonly object[]): KubeObject {
  const present = listAt(workload, ...field);
  const fresh = items.filter((item) => !present.some((each) => isSame(each, item)));
  return fresh.length > 0 ? withField(workload, field, [...present, ...fresh]) : workload;
}

function withField(workload: KubeObject, field: FieldPath, value: unknown): KubeObject {
  return withValueAt(workload, field, value) as KubeObject;
}
