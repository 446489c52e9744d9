import { SELECTED_NODE } from '../../kubernetes/storage-kinds';
import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isWhole } from '../claims/demand';
import { volumesWanted } from '../volumes/matching';

/** Whether a pod can meet the claim before it has a volume. One that is made for each pod or Job always can. */
export function willBeUnbound(cluster: Cluster, claim: Claim): boolean {
  const madeAnew = claim.origin === 'ephemeral' || claim.origin === 'volcano-job' || claim.operated?.source.scratch;
  return madeAnew ? claim.dynamic : volumesWanted(cluster, claim) > 0;
}

/** Whether the claim gets its volume only once a scheduler picks a node for its pod. */
export function waitsForScheduler(cluster: Cluster, claim: Claim): boolean {
  return (
    claim.storageClass?.volumeBindingMode === 'WaitForFirstConsumer' &&
    !claim.metadata.annotations?.[SELECTED_NODE] &&
    isWhole(claim) &&
    willBeUnbound(cluster, claim)
  );
}
