import { claimNamed, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { workloadsOf } from '../../model/cluster/workloads';
import { nameOf } from '../../kubernetes/object';
import { SELECTED_NODE, type PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { Pod } from '../../kubernetes/workload-kinds';
import { groupBy } from '../../text/order';
import type { LivePod } from '../../model/rules/doctor-rule';

export function livePods(cluster: Cluster): readonly LivePod[] {
  return cluster.memo(findPods);
}

export function podsUsing(cluster: Cluster, claim: Claim): LivePod[] {
  return (cluster.memo(indexByClaim).get(claim) ?? []).map(([, pod]) => pod);
}

/** A dump that was trimmed by hand may have no status. */
export function isPending({ status, metadata }: Pod): boolean {
  return (status?.phase ?? 'Pending') === 'Pending' && metadata.deletionTimestamp === undefined;
}

/** Undefined for a template, and for a claim whose status was trimmed from a dump. */
export function phaseOf({ origin, object }: Claim): string | undefined {
  return origin === 'claim' ? (object as PersistentVolumeClaim).status?.phase : undefined;
}

/** Without a status, a claim is unbound if it names no volume and none of its pods has a node. */
export function isUnbound(claim: Claim, cluster: Cluster): boolean {
  const phase = phaseOf(claim);
  if (phase !== undefined) return phase === 'Pending';
  return (
    claim.origin === 'claim' &&
    claim.dynamic &&
    !podsUsing(cluster, claim).some(({ workload }) => workload.pod.nodeName)
  );
}

/** Whether the claim cannot bind before a scheduler has placed its pod. */
export function awaitsPod({ storageClass, metadata, dynamic }: Claim): boolean {
  return (
    dynamic && storageClass?.volumeBindingMode === 'WaitForFirstConsumer' && !metadata.annotations?.[SELECTED_NODE]
  );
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
