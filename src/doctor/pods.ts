import { claimNamed, type Claim } from '../cluster/claims';
import type { Cluster } from '../cluster/cluster';
import { workloadsOf, type Workload } from '../cluster/workloads';
import { nameOf } from '../kubernetes/object';
import { Pod } from '../kubernetes/workload-kinds';
import { groupBy } from '../text/order';

/** A pod that has claims and has not ended. */
export interface LivePod {
  readonly pod: Pod;
  readonly workload: Workload;
  /** The claims that exist for it, those made from ephemeral volumes included. */
  readonly claims: readonly Claim[];
  /** The names of the claims that it asks for, and that do not exist. */
  readonly missing: readonly string[];
}

export function livePods(cluster: Cluster): readonly LivePod[] {
  return cluster.memo(findPods);
}

export function podsUsing(cluster: Cluster, claim: Claim): LivePod[] {
  return (cluster.memo(indexByClaim).get(claim) ?? []).map(([, pod]) => pod);
}

/** A pod that has just been created may have no status yet. */
export function isPending({ status, metadata }: Pod): boolean {
  return (status?.phase ?? 'Pending') === 'Pending' && metadata.deletionTimestamp === undefined;
}

function indexByClaim(cluster: Cluster): Map<Claim, (readonly [Claim, LivePod])[]> {
  return groupBy(
    livePods(cluster).flatMap((pod) => pod.claims.map((claim) => [claim, pod] as const)),
    ([claim]) => claim,
  );
}

function findPods(cluster: Cluster): LivePod[] {
  return workloadsOf(cluster).flatMap((workload) => {
    const pod = workload.object as Pod;
    if (
      pod.kind !== Pod.name ||
      workload.mounts.length === 0 ||
      ['Succeeded', 'Failed'].includes(pod.status?.phase ?? '')
    )
      return [];
    const claims = workload.mounts.flatMap(
      ({ claim, claimName, volume }) =>
        (claimName === undefined && claimNamed(cluster, `${nameOf(pod)}-${volume}`, pod.metadata.namespace)) ||
        claim ||
        [],
    );
    const missing = workload.mounts.flatMap(({ claim, claimName }) => (claim ? [] : (claimName ?? [])));
    return { pod, workload, claims, missing };
  });
}
