import { labelOf, textAt } from '../../kubernetes/object';
import { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { workloadsOf, type Mount, type Workload } from '../../model/cluster/workloads';
import type { ChangeRule } from '../../model/rules/change-rule';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';

export const claimSwitched: ChangeRule = {
  id: 'change/claim-switched',
  severity: 'warning',
  since: 2,
  symptom: 'After a rollout the application starts without its data.',
  cause: "A pod's volume names another claim than before, or has become an emptyDir. Nothing copies the data.",
  fix: 'Copy the data to the new claim first, or go back to the old one.',
  source: 'kubernetes/api core/v1/types.go, PersistentVolumeClaimVolumeSource',
  check(transition, report) {
    // A claim that is renamed along with its users is left to change/claim-removed.
    const isRenamed = (old: Mount, now: Mount): boolean =>
      transition.removed(PersistentVolumeClaim).some((each) => each === old.claim?.object) &&
      transition.added(PersistentVolumeClaim).some((each) => each === now.claim?.object);

    for (const { before, after, fields } of transition.differences) {
      if (!before || !after || !fields.some((field) => field.includes('volumes'))) continue;
      const earlier = (transition.before.memo(workloadsByLabel).get(labelOf(before)) ?? []).flatMap(namedMounts);
      const workloads = transition.after.memo(workloadsByLabel).get(labelOf(after)) ?? [];
      const later = workloads.flatMap(namedMounts);
      for (const old of earlier.filter((mount) => !isAmong(mount, later))) {
        const [volume, claim] = [quoted(old.volume ?? ''), quoted(old.claimName ?? '')];
        const outcome = { effect: 'data-at-risk', existingVolumes: `The data stays behind on ${claim}.` } as const;
        const now = later.find((mount) => mount.volume === old.volume && !isAmong(mount, earlier));
        if (now && [old, now].some(({ claimName = '' }) => isPlaceholder(claimName))) {
          report.unchecked(after, `The claim of its volume ${volume} differs, and has yet to be filled in.`);
        } else if (now && !isRenamed(old, now) && !inheritsData(old, now)) {
          report.problem({
            ...outcome,
            object: now.workload.object,
            field: [...now.field, 'persistentVolumeClaim', 'claimName'],
            message: `Its pods get the claim ${quoted(now.claimName ?? '')} in place of ${claim}, and so no longer see that data.`,
            fix: `copy the data to the new claim first, or keep ${claim}.`,
          });
        }
        for (const { object, field, pod } of workloads) {
          const index = pod.volumes?.findIndex((each) => each.name === old.volume && 'emptyDir' in each) ?? -1;
          if (index < 0) continue;
          report.problem({
            ...outcome,
            object,
            field: [...field, 'volumes', index, 'emptyDir'],
            message: `Its pods get an emptyDir in place of the claim ${claim}, so they start empty, and what they write is lost with them.`,
            fix: `keep ${claim}, unless the volume ${volume} holds only scratch data.`,
          });
        }
      }
    }
  },
};

function workloadsByLabel(cluster: Cluster): Map<string, Workload[]> {
  return groupBy(workloadsOf(cluster), ({ object }) => labelOf(object));
}

function namedMounts({ mounts }: Workload): Mount[] {
  return mounts.filter(({ volume, claimName }) => volume !== undefined && claimName !== undefined);
}

function isAmong({ claimName }: Mount, mounts: readonly Mount[]): boolean {
  return mounts.some((each) => each.claimName === claimName);
}

/** Whether the new claim is a clone of the old one, or is bound to its volume. */
function inheritsData({ claim: old, claimName }: Mount, { claim: now }: Mount): boolean {
  const isClone = ['dataSource', 'dataSourceRef'].some(
    (key) =>
      textAt(now?.spec, key, 'kind') === PersistentVolumeClaim.name && textAt(now?.spec, key, 'name') === claimName,
  );
  return isClone || (!!now?.spec.volumeName && now.spec.volumeName === old?.spec.volumeName);
}
