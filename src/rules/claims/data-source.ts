import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import type { FieldPath } from '../../kubernetes/object';
import { PersistentVolumeClaim, VolumeSnapshot, type ClaimSpec } from '../../kubernetes/storage-kinds';
import { claimOrTemplate } from './lookup';

export type DataSource = NonNullable<ClaimSpec['dataSource']>;

/** What a claim is filled from. It is in the claim's namespace unless it names another. */
export function dataSourceOf({ spec, object }: Claim): DataSource | undefined {
  const written = spec.dataSourceRef ?? spec.dataSource;
  return written && { namespace: object.metadata.namespace, ...written };
}

export function sourceField({ field, spec }: Claim): FieldPath {
  return [...field, spec.dataSourceRef ? 'dataSourceRef' : 'dataSource'];
}

export function snapshotIn(cluster: Cluster, source: DataSource | undefined): VolumeSnapshot | undefined {
  return source?.kind === VolumeSnapshot.name ? cluster.get(VolumeSnapshot, source.name, source.namespace) : undefined;
}

export function snapshottedClaim(cluster: Cluster, { spec, metadata }: VolumeSnapshot): Claim | undefined {
  const name = spec.source.persistentVolumeClaimName;
  return name ? claimOrTemplate(cluster, { name, namespace: metadata.namespace }) : undefined;
}

/** The claim that the data comes from, directly or through a snapshot. */
export function originOf(cluster: Cluster, source: DataSource | undefined): Claim | undefined {
  if (source?.kind === PersistentVolumeClaim.name) return claimOrTemplate(cluster, source);
  const snapshot = snapshotIn(cluster, source);
  return snapshot && snapshottedClaim(cluster, snapshot);
}
