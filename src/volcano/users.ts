import type { Cluster } from '../cluster/cluster';
import { workloadsOf, type Workload } from '../cluster/workloads';
import type { StorageClass } from '../kubernetes/storage-kinds';

/** For each class, one workload of these schedulers with a claim on it. A claim that names its volume is not counted. */
export function usersByClass(cluster: Cluster, schedulerNames: readonly string[]): Map<StorageClass, Workload> {
  const users = new Map<StorageClass, Workload>();
  for (const workload of workloadsOf(cluster)) {
    if (!schedulerNames.includes(workload.schedulerName) || workload.pod.nodeName) continue;
    for (const { claim } of workload.mounts) {
      if (claim?.dynamic && claim.storageClass && !users.has(claim.storageClass))
        users.set(claim.storageClass, workload);
    }
  }
  return users;
}
