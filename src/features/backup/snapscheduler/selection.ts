import { valueAt, type StringMap } from '../../../kubernetes/object';
import { selects } from '../../../kubernetes/selectors';
import type { Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { SCHEDULE_MARK } from '../../../model/tiers/snapshot-schedule';
import { groupBy } from '../../../text/order';
import { SnapshotSchedule } from '../kinds';
import { wholeObjects } from '../snapshot-faults';

/** A StatefulSet adds its selector's labels to the claims that it makes. */
export function labelsOf({ origin, metadata, object }: Claim): StringMap {
  const added =
    origin === 'template' ? (valueAt(object, ['spec', 'selector', 'matchLabels']) as StringMap | undefined) : undefined;
  return { ...metadata.labels, ...added };
}

/** The running schedules that select the claim. Those without a namespace count only for a claim without one. */
export function schedulesOver(cluster: Cluster, claim: Claim): SnapshotSchedule[] {
  const near = cluster.memo(runningByNamespace).get(claim.object.metadata.namespace) ?? [];
  return near.filter(({ spec }) => selects(spec?.claimSelector ?? {}, labelsOf(claim)));
}

/** The schedules, in any namespace, that select by this tier's label. */
export function schedulesOfTier(cluster: Cluster, tier: string): readonly SnapshotSchedule[] {
  return cluster.memo(runningByTier).get(tier) ?? [];
}

export function runningSnapshotSchedules(cluster: Cluster): SnapshotSchedule[] {
  return wholeObjects(cluster, SnapshotSchedule).filter(({ spec }) => spec?.schedule && !spec.disabled);
}

function runningByNamespace(cluster: Cluster): Map<string | undefined, SnapshotSchedule[]> {
  return groupBy(runningSnapshotSchedules(cluster), ({ metadata }) => metadata.namespace);
}

function runningByTier(cluster: Cluster): Map<string | undefined, SnapshotSchedule[]> {
  return groupBy(runningSnapshotSchedules(cluster), ({ spec }) => spec?.claimSelector?.matchLabels?.[SCHEDULE_MARK]);
}
