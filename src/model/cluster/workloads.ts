import { listAt, textAt, valueAt, type FieldPath } from '../../kubernetes/object';
import type { ClaimSpec } from '../../kubernetes/storage-kinds';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import { claimWithSpec, type Claim } from './claims';
import type { Cluster } from './cluster';
import { resolveClaim } from './neighbours';
import { podSitesOf, type PodSite } from './pod-sites';
import { volcanoJobIn } from './volcano-jobs';
import { filledIn } from './resources/paths';

/** A pod spec together with the claims that it uses. */
export interface Workload extends PodSite {
  readonly mounts: readonly Mount[];
}

export interface Mount {
  readonly workload: Workload;
  /** Where in the workload's object the volume is declared. */
  readonly field: FieldPath;
  /** The name by which containers refer to it; absent for a Volcano Job volume, which every container gets, and where an operator chooses it. */
  readonly volume?: string;
  /** Set when the volume names a claim that is made elsewhere. */
  readonly claimName?: string;
  /** Absent when that claim is not in the input. */
  readonly claim?: Claim;
  /** Whether all replicas use the same claim, instead of one each. */
  readonly shared: boolean;
  readonly readOnly: boolean;
}

export function workloadsOf(cluster: Cluster): readonly Workload[] {
  return cluster.memo(findWorkloads);
}

function findWorkloads(cluster: Cluster): Workload[] {
  return podSitesOf(cluster).map((site) => {
    const mounts: Mount[] = [];
    const workload = { ...site, mounts };
    const { object, pod } = site;
    const byName = (claimName: string): Pick<Mount, 'claimName' | 'claim' | 'shared'> => ({
      claimName,
      claim: resolveClaim(cluster, object, claimName),
      shared: true,
    });
    const add = (field: FieldPath, mount: Omit<Mount, 'workload' | 'field' | 'readOnly'>, readOnly = false): void => {
      mounts.push({ workload, field, readOnly: readOnly || isOnlyRead(site, mount.volume), ...mount });
    };

    // OpenKruise has a StatefulSet too, whose shape nothing has checked.
    const templates = object.kind === StatefulSet.name ? listAt(object, 'spec', 'volumeClaimTemplates') : [];
    const replaced = templates.map((template) => textAt(template, 'metadata', 'name') || undefined);
    templates.forEach((template, index) =>
      add(['spec', 'volumeClaimTemplates', index], {
        volume: replaced[index],
        claim: claimWithSpec(cluster, valueAt(template, ['spec']) as ClaimSpec | undefined),
        shared: false,
      }),
    );
    for (const { scope, source, spec } of site.operated?.claims ?? []) {
      const volume = filledIn(scope, source.volume);
      if (volume !== undefined) replaced.push(volume);
      add(scope.at, { volume, claim: claimWithSpec(cluster, spec), shared: (source.count ?? 1) === 1 });
    }
    for (const { scope, source, name } of site.operated?.references ?? []) add(scope.at, byName(name), source.readOnly);
    pod.volumes?.forEach(({ name: volume, persistentVolumeClaim, ephemeral }, index) => {
      if (replaced.includes(volume)) return; // The template replaces it.
      const field = [...site.field, 'volumes', index];
      if (persistentVolumeClaim)
        add(field, { volume, ...byName(persistentVolumeClaim.claimName) }, persistentVolumeClaim.readOnly);
      else if (ephemeral)
        add(field, { volume, claim: claimWithSpec(cluster, ephemeral.volumeClaimTemplate?.spec), shared: false });
    });
    const job = volcanoJobIn(object);
    job?.spec.volumes?.forEach(({ volumeClaim, volumeClaimName }, index) => {
      const field = [...job.field, 'volumes', index];
      if (volumeClaimName) add(field, byName(volumeClaimName));
      else if (volumeClaim) add(field, { claim: claimWithSpec(cluster, volumeClaim), shared: true });
    });
    return workload;
  });
}

function isOnlyRead({ pod }: PodSite, volume: string | undefined): boolean {
  const uses = (pod.containers ?? []).flatMap(({ volumeMounts = [] }) =>
    volumeMounts.filter(({ name }) => name === volume),
  );
  return uses.length > 0 && uses.every(({ readOnly }) => readOnly);
}
