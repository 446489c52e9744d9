import type { Cluster } from './cluster';
import { podSitesOf } from './pod-sites';
import { isRecord, type KubeObject } from '../../kubernetes/object';
import type { Container } from '../../kubernetes/workload-kinds';
import { hasNamesake, isPatch } from './provenance';
import { imageOf } from '../../kubernetes/containers';

/** A container of a driver itself, with the workload that runs it. */
export interface DriverContainer extends Container {
  readonly object: KubeObject;
}

/** The containers that run this image, from any registry. Empty if a patch may change what one of them is given. */
export function containersRunning(
  cluster: Cluster,
  image: string,
  kind: 'DaemonSet' | 'Deployment',
): DriverContainer[] {
  const found = podSitesOf(cluster).flatMap(({ object, pod }) =>
    object.kind === kind
      ? (pod.containers ?? []).filter((each) => imageOf(each).name === image).map((each) => ({ ...each, object }))
      : [],
  );
  return found.every(({ object }) => isFinal(cluster, object)) ? found : [];
}

/** What each ConfigMap holds under this key. One that a patch may change gives undefined. */
export function configValues(cluster: Cluster, key: string, name?: string): (string | undefined)[] {
  return cluster.memo(configMapsOf).flatMap((object) => {
    const value = isRecord(object.data) && object.data[key];
    if (typeof value !== 'string' || (name !== undefined && object.metadata.name !== name)) return [];
    return [isFinal(cluster, object) ? value : undefined];
  });
}

/** The value that they all have, if there is one. */
export function agreed<T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

export function isFinal(cluster: Cluster, object: KubeObject): boolean {
  return !hasNamesake(cluster, object) && !isPatch(cluster, object);
}

function configMapsOf(cluster: Cluster): KubeObject[] {
  return cluster.objects.filter(({ kind }) => kind === 'ConfigMap');
}
