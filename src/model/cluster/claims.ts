import type { FieldPath, KubeObject, Metadata } from '../../kubernetes/object';
import { nameOf } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import {
  BETA_CLASS,
  isDefaultClass,
  PersistentVolumeClaim,
  StorageClass,
  type AccessMode,
  type ClaimSpec,
  type VolumeMode,
} from '../../kubernetes/storage-kinds';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import type { Cluster } from './cluster';
import { podSitesOf } from './pod-sites';
import { volcanoJobsOf } from './volcano-jobs';
import { claimNamesOf, resourcesOf } from './resources';
import type { OperatorClaim } from './resources/resource';

/** A request for a volume, wherever it is written. */
export interface Claim {
  readonly origin: 'claim' | 'template' | 'ephemeral' | 'volcano-job' | 'operator';
  /** For the origin `operator`: what the resource and the description of its kind say of it. */
  readonly operated?: OperatorClaim;
  /** The object that holds it, and where in that object its spec is. */
  readonly object: KubeObject;
  readonly field: FieldPath;
  /** The name of the claim, the template or the pod volume; for a Volcano Job or CronJob, the mount path. */
  readonly name: string;
  readonly metadata: Metadata;
  readonly spec: ClaimSpec;
  readonly accessModes: readonly AccessMode[];
  readonly volumeMode: VolumeMode;
  readonly bytes?: number;
  /** As written: empty asks for no class, and undefined for the default one. */
  readonly className?: string;
  /** The class that it gets, if the input settles that. */
  readonly storageClass?: StorageClass;
  /** False when it names its volume, so that no provisioner ever sees it. */
  readonly dynamic: boolean;
}

export function claimsOf(cluster: Cluster): readonly Claim[] {
  return cluster.memo(findClaims);
}

/** The claim made from this spec, which must be part of one of the cluster's objects. */
export function claimWithSpec(cluster: Cluster, spec: ClaimSpec | undefined): Claim | undefined {
  return spec && cluster.memo(indexBySpec).get(spec);
}

export function claimNamed(cluster: Cluster, name: string, namespace: string | undefined): Claim | undefined {
  return claimWithSpec(cluster, cluster.get(PersistentVolumeClaim, name, namespace)?.spec);
}

/** One class per name. */
export function defaultClassesOf(cluster: Cluster): readonly StorageClass[] {
  return cluster.memo(findDefaultClasses);
}

function findDefaultClasses(cluster: Cluster): StorageClass[] {
  return cluster
    .all(StorageClass)
    .filter((each) => isDefaultClass(each) && cluster.get(StorageClass, nameOf(each)) === each);
}

function indexBySpec(cluster: Cluster): Map<ClaimSpec, Claim> {
  return new Map(claimsOf(cluster).map((claim) => [claim.spec, claim]));
}

function findClaims(cluster: Cluster): Claim[] {
  const claims: Claim[] = [];
  const defaults = defaultClassesOf(cluster);
  const defaultClass = defaults.length === 1 ? defaults[0] : undefined;

  const add = (
    origin: Claim['origin'],
    object: KubeObject,
    field: FieldPath,
    name: string | undefined,
    { metadata = {}, spec }: { metadata?: Metadata; spec?: ClaimSpec },
    operated?: OperatorClaim,
  ): void => {
    if (!spec) return;
    const className = metadata.annotations?.[BETA_CLASS] ?? spec.storageClassName;
    const byDefault = operated?.source.inheritsClass ? undefined : defaultClass;
    claims.push({
      origin,
      operated,
      object,
      field,
      name: name ?? '',
      metadata,
      spec,
      accessModes: spec.accessModes ?? [],
      volumeMode: spec.volumeMode ?? 'Filesystem',
      bytes: parseQuantity(spec.resources?.requests?.storage),
      className,
      storageClass: className === undefined ? byDefault : cluster.get(StorageClass, className),
      dynamic: !spec.volumeName,
    });
  };

  const atSpec = ['spec'];
  for (const claim of cluster.all(PersistentVolumeClaim)) add('claim', claim, atSpec, nameOf(claim), claim);
  for (const set of cluster.all(StatefulSet)) {
    set.spec?.volumeClaimTemplates?.forEach((template, index) =>
      add('template', set, ['spec', 'volumeClaimTemplates', index, 'spec'], template.metadata?.name, template),
    );
  }
  for (const { object, field, spec } of volcanoJobsOf(cluster)) {
    spec.volumes?.forEach(({ mountPath, volumeClaim, volumeClaimName }, index) => {
      if (volumeClaimName) return; // Volcano has made the claim, and written its name back.
      add('volcano-job', object, [...field, 'volumes', index, 'volumeClaim'], mountPath, { spec: volumeClaim });
    });
  }
  for (const { object, claims: operated } of resourcesOf(cluster))
    for (const each of operated)
      add('operator', object, each.field, claimNamesOf(each)[0] ?? each.source.role, each, each);
  for (const { object, field, pod } of podSitesOf(cluster)) {
    pod.volumes?.forEach(({ name, ephemeral }, index) => {
      const at = [...field, 'volumes', index, 'ephemeral', 'volumeClaimTemplate', 'spec'];
      add('ephemeral', object, at, name, ephemeral?.volumeClaimTemplate ?? {});
    });
  }
  return claims;
}
