import type { Made } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';

type Fields = Readonly<Record<string, unknown>>;

export function storageClass(from: Value, metadata: Fields, fields: Fields): Made {
  return { from, object: { ...fields, apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', metadata } };
}

export function snapshotClass(from: Value, metadata: Fields, fields: Fields): Made {
  return {
    from,
    object: { ...fields, apiVersion: 'snapshot.storage.k8s.io/v1', kind: 'VolumeSnapshotClass', metadata },
  };
}

/** The name, labels and annotations that a block of values gives, over the annotations that the chart adds. */
export function metadataIn(block: Value, annotations: Fields = {}): Fields {
  const all = { ...annotations, ...block.at('annotations').fields() };
  return { name: block.at('name'), labels: block.at('labels').or(), annotations: all };
}

/** An annotation that is either "true" or absent. */
export function mark(value: Value): Value {
  return value.map(() => (value.isSet ? 'true' : undefined));
}

export function claim(from: Value, metadata: Fields, spec: unknown): Made {
  return { from, object: { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec } };
}

/** By convention, "-" asks for no class, and an empty name for the default one. */
export function claimSpec(accessModes: unknown, size: Value, className: Value): Fields {
  return {
    accessModes,
    resources: { requests: { storage: size } },
    storageClassName: className.or().map((name) => (name === '-' ? '' : name)),
  };
}

/** A Deployment, StatefulSet or DaemonSet, with no more than the rules on storage read. */
export function workload(
  from: Value,
  kind: string,
  metadata: Fields,
  spec: Fields,
  pod: Fields,
  podLabels: Fields = {},
): Made {
  const labels = { 'app.kubernetes.io/managed-by': 'Helm' };
  const template = { metadata: { labels: { ...podLabels, ...labels } }, spec: pod };
  return {
    from,
    object: { apiVersion: 'apps/v1', kind, metadata, spec: { ...spec, selector: { matchLabels: labels }, template } },
  };
}

/** A pod whose one container mounts these volumes and claim templates. Rules take one without an image for a patch. */
export function podMounting(
  volumes: readonly (Fields & { name: string })[],
  templates: readonly string[] = [],
): Fields {
  const names = [...volumes.map(({ name }) => name), ...templates];
  return {
    containers: [
      { name: 'main', image: 'unknown', volumeMounts: names.map((name) => ({ name, mountPath: `/${name}` })) },
    ],
    volumes,
  };
}
