import { HOSTNAME } from '../../../kubernetes/selectors';
import type { Cluster } from '../../../model/cluster/cluster';
import { nameOf } from '../../../kubernetes/object';
import { PROVISIONED_BY, PersistentVolume, type StorageClass } from '../../../kubernetes/storage-kinds';
import { groupBy } from '../../../text/order';
import { placeKey } from './volume-name';

export const NO_PROVISIONER = 'kubernetes.io/no-provisioner';

export function volumesOf(cluster: Cluster, storageClass: StorageClass): readonly PersistentVolume[] {
  return cluster.memo(indexByClass).get(nameOf(storageClass)) ?? [];
}

function indexByClass(cluster: Cluster): Map<string | undefined, PersistentVolume[]> {
  return groupBy(cluster.all(PersistentVolume), ({ spec }) => spec.storageClassName);
}

/** The nodes that a volume's affinity names, by host name or by node name. */
export function nodesOf({ spec }: PersistentVolume): string[] {
  return (spec.nodeAffinity?.required?.nodeSelectorTerms ?? [])
    .flatMap(({ matchExpressions = [], matchFields = [] }) => [...matchExpressions, ...matchFields])
    .filter(({ key, operator }) => operator === 'In' && (key === HOSTNAME || key === 'metadata.name'))
    .flatMap(({ values = [] }) => values);
}

/** Where a local volume's data is. Empty for any other volume. */
export function placesOf(volume: PersistentVolume): { node: string; path: string; place: string }[] {
  const path = volume.spec.local?.path;
  return path === undefined ? [] : nodesOf(volume).map((node) => ({ node, path, place: placeKey(node, path) }));
}

/** Whether a provisioner made the volume, and so cleans up after it. */
export function isProvisioned({ metadata }: PersistentVolume): boolean {
  return metadata.annotations?.[PROVISIONED_BY] !== undefined;
}

/** Whether a person, and not the controller, tied the volume to a claim. */
export function isReserved({ metadata, spec }: PersistentVolume): boolean {
  return spec.claimRef !== undefined && !metadata.annotations?.['pv.kubernetes.io/bound-by-controller'];
}
