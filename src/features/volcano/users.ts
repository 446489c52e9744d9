import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { unseenSchedulerFlag } from '../../model/cluster/resources/scheduler';
import { workloadsOf, type Workload } from '../../model/cluster/workloads';
import { labelOf } from '../../kubernetes/object';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { existingCopiesOf } from '../../rules/claims/demand';
import { hasFinished } from '../../rules/workloads/distinct';
import { waitsForScheduler, willBeUnbound } from '../../rules/workloads/first-consumer';

export interface User {
  readonly workload: Workload;
  /**
   * Whether the claim cannot bind until Volcano places the pod. If it can, the hang is a race: Volcano counts a pod's
   * volumes anew on each event of the pod, though on none of the claim, and skips a bound volume that is not CSI.
   */
  readonly deadlocked: boolean;
}

/** For each class, one of these schedulers' workloads with an unbound claim on it: a deadlocked one, if there is any. */
export function usersByClass(cluster: Cluster, schedulerNames: readonly string[]): Map<StorageClass, User> {
  const unplaced = unplacedWorkloads(cluster);
  const isOwn = ({ schedulerName }: Workload): boolean => schedulerNames.includes(schedulerName);
  // The pod of another scheduler binds a claim for all that share it.
  const boundByOthers = new Set(
    unplaced
      .filter((each) => !isOwn(each) || each.operated?.source.preBound)
      .flatMap((each) => mountedClaims(cluster, each)),
  );
  const users = new Map<StorageClass, User>();
  for (const workload of unplaced.filter(isOwn)) {
    for (const claim of mountedClaims(cluster, workload)) {
      if (!claim.storageClass || !willBeUnbound(cluster, claim)) continue;
      const deadlocked =
        waitsForScheduler(cluster, claim) && !boundByOthers.has(claim) && !claim.operated?.source.preBound;
      const known = users.get(claim.storageClass);
      if (!known || (deadlocked && !known.deadlocked)) users.set(claim.storageClass, { workload, deadlocked });
    }
  }
  return users;
}

/**
 * For each class, a workload with a claim on it that is Volcano's only by a flag of an operator outside the input, as
 * `PyTorchJob/ml/train, if its operator runs with --gang-scheduler-name=volcano`.
 */
export function possibleUsersByClass(cluster: Cluster): Map<StorageClass, string> {
  const users = new Map<StorageClass, string>();
  for (const workload of unplacedWorkloads(cluster)) {
    const flag = workload.operated && unseenSchedulerFlag(cluster, workload.operated);
    if (!flag) continue;
    for (const claim of mountedClaims(cluster, workload)) {
      if (claim.storageClass && !users.has(claim.storageClass) && willBeUnbound(cluster, claim))
        users.set(claim.storageClass, `${labelOf(workload.object)}, if its operator runs with ${flag}=volcano`);
    }
  }
  return users;
}

function unplacedWorkloads(cluster: Cluster): Workload[] {
  return workloadsOf(cluster).filter(
    ({ pod, object, replicas }) => !pod.nodeName && replicas !== 0 && !hasFinished(object),
  );
}

function mountedClaims(cluster: Cluster, { mounts }: Workload): Claim[] {
  return mounts.flatMap(({ claim }) => (claim ? [claim, ...existingCopiesOf(cluster, claim)] : []));
}
