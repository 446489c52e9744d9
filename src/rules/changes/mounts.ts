import { isPruneProtected } from '../../kubernetes/gitops-annotations';
import { labelOf, textAt, type KubeObject } from '../../kubernetes/object';
import { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import {
  containersOf,
  podVolumesOf,
  templateVolumesOf,
  type PodVolume,
  type VolumeUse,
} from '../../model/changes/pod-volumes';
import { hasClaimTemplates } from '../../model/changes/storage-objects';
import { chartOriginOf, inDoubt, isOnlyOutlined, standsForRelease } from '../../model/charts/origin';
import type { Cluster } from '../../model/cluster/cluster';
import { workloadsOf, type Workload } from '../../model/cluster/workloads';
import type { ChangeRule, Consequence, Difference, Transition } from '../../model/rules/change-rule';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { reclaimPolicyOf } from './reclaim';

/** Kinds of which one may take the place of another under the same name. */
const KINDS = ['Deployment', 'StatefulSet', 'DaemonSet'];
const MOUNTING = /^(?:volumes|volumeMounts|containers|initContainers)$/;

export const claimSwitched: ChangeRule = {
  id: 'change/claim-switched',
  severity: 'warning',
  since: 2,
  symptom: 'After a rollout the application starts without its data.',
  cause:
    'A pod no longer mounts a claim, share or host folder, or gets another volume or subPath in its place. Nothing copies the data.',
  fix: 'Copy the data to the new place first, or go back to the old one.',
  source: 'kubernetes/api core/v1/types.go, Volume and VolumeMount',
  check(transition, report) {
    for (const difference of transition.differences) {
      const { before } = difference;
      const heir = before && heirOf(difference, transition.after);
      if (!heir) continue;
      // Templates that are edited, or go to a new StatefulSet, are left to the rules on StatefulSets.
      const losesTemplates =
        !difference.after &&
        !heir.workloads.some(
          ({ object }) => hasClaimTemplates(object) && workloadsIn(transition.before, object).length === 0,
        );
      const earlier = workloadsIn(transition.before, before).flatMap((each) => [
        ...podVolumesOf(each),
        ...(losesTemplates ? templateVolumesOf(each) : []),
      ]);
      const stores = groupBy(earlier, ({ store }) => store);
      stores.delete(undefined);
      if (stores.size === 0) continue;
      if (transition.after.malformed.has(heir.object)) {
        report.unchecked(heir.object, 'It is malformed, so what its pods mount is not compared.');
        continue;
      }
      const later = heir.workloads.flatMap(podVolumesOf);
      const containers = heir.workloads.flatMap(containersOf).map((each) => textAt(each, 'name'));
      for (const [old, ...twins] of stores.values()) {
        if (!old) continue;
        const uses = [old, ...twins].flatMap((each) => each.uses);
        const loss = lossOf({ ...old, uses }, earlier, later, containers);
        if (!loss || isSettled(loss, transition)) continue;
        if (loss.now && loss.now.type === old.type && loss.compared.some(isPlaceholder)) {
          report.unchecked(heir.object, `Its volume ${quoted(old.name)} differs, and has yet to be filled in.`);
          continue;
        }
        const consequence = consequenceOf(loss, heir.object);
        const { isNameGuessed, doubt } = chartOriginOf(before) ?? {};
        report.problem(isNameGuessed && doubt ? inDoubt(consequence, doubt) : consequence);
      }
    }
  },
};

/** The pods that take over. A chart's workload may be renamed, or have nothing left to describe, while its release stays. */
function heirOf(
  { before, after, fields }: Difference,
  cluster: Cluster,
): { object: KubeObject; workloads: Workload[] } | undefined {
  if (after) {
    const isRemounted = fields.some((field) => field.some((step) => MOUNTING.test(String(step))));
    return isRemounted ? { object: after, workloads: workloadsIn(cluster, after) } : undefined;
  }
  if (!before) return undefined;
  if (!isOnlyOutlined(before)) {
    const kinds = KINDS.includes(before.kind) ? KINDS : [];
    const workloads = kinds.flatMap((kind) => workloadsIn(cluster, { ...before, kind }));
    return workloads[0] && { object: workloads[0].object, workloads };
  }
  const release = chartOriginOf(before)?.release;
  const own = cluster.memo(objectsByRelease).get(release) ?? [];
  const object = own.find(standsForRelease);
  return object && { object, workloads: own.flatMap((each) => workloadsIn(cluster, each)) };
}

function workloadsIn(cluster: Cluster, object: KubeObject): Workload[] {
  return cluster.memo(workloadsByLabel).get(labelOf(object)) ?? [];
}

function workloadsByLabel(cluster: Cluster): Map<string, Workload[]> {
  return groupBy(workloadsOf(cluster), ({ object }) => labelOf(object));
}

function objectsByRelease(cluster: Cluster): Map<string | undefined, KubeObject[]> {
  return groupBy(cluster.objects, (each) => chartOriginOf(each)?.release);
}

/** How containers stop seeing a store's data where they saw it. */
interface Loss {
  readonly how: 'replaced' | 'subPath' | 'moved' | 'dropped';
  readonly old: PodVolume;
  readonly now?: PodVolume;
  /** The values whose difference shows it. */
  readonly compared: readonly string[];
}

function lossOf(
  old: PodVolume,
  earlier: readonly PodVolume[],
  later: readonly PodVolume[],
  containers: readonly string[],
): Loss | undefined {
  // A container that is gone needs no data, unless all are, and so were renamed.
  const staying = old.uses.filter(({ container }) => containers.includes(container));
  const isAt = (a: VolumeUse, b: VolumeUse): boolean =>
    a.path === b.path && (staying.length === 0 || a.container === b.container);
  const kept = later.filter(({ store }) => store === old.store);
  const keptUses = kept.flatMap(({ uses }) => uses);
  const lost = (staying.length > 0 ? staying : old.uses).filter(
    (use) => !keptUses.some((each) => isAt(each, use) && each.subPath === use.subPath),
  );
  if (kept.length > 0 && lost.length === 0) return undefined;

  const isNew = ({ store }: PodVolume): boolean => !store || earlier.every((each) => each.store !== store);
  const others = later.filter((each) => !kept.includes(each));
  const now =
    others.find(({ uses }) => uses.some((each) => lost.some((use) => isAt(each, use)))) ??
    others.find((each) => each.name === old.name && isNew(each));
  // A pod that has the old claim beside a new one is there to copy the data.
  if (now?.claimName !== undefined && kept.length > 0 && isNew(now)) return undefined;
  if (now) return { how: 'replaced', old, now, compared: [old.store ?? '', now.store ?? ''] };
  const shifted = keptUses.filter((each) => lost.some((use) => isAt(each, use)));
  if (shifted.length > 0)
    return { how: 'subPath', old, now: kept[0], compared: [...lost, ...shifted].map(({ subPath }) => subPath) };
  return { how: keptUses.length > 0 ? 'moved' : 'dropped', old, now: kept[0], compared: [] };
}

/** Whether the data comes along, or is deleted and so is left to change/claim-removed. */
function isSettled({ how, old, now }: Loss, transition: Transition): boolean {
  if (old.claimName === undefined) return false;
  // The removal of a claim whose data is kept is only a note, which would hide that the pods start without it.
  const isDeleted = (): boolean =>
    transition
      .removed(PersistentVolumeClaim)
      .some(
        (each) =>
          each === old.claim?.object &&
          !isPruneProtected(each) &&
          reclaimPolicyOf(each, transition.before) !== 'Retain',
      );
  if (how === 'dropped') return isDeleted();
  if (how !== 'replaced' || !now?.claim) return false;
  const isAdded = transition.added(PersistentVolumeClaim).some((each) => each === now.claim?.object);
  return (isAdded && isDeleted()) || inheritsData(old, now);
}

/** Whether the new claim is a clone of the old one, or is bound to its volume. */
function inheritsData({ claim: old, claimName }: PodVolume, { claim: now }: PodVolume): boolean {
  const isClone = ['dataSource', 'dataSourceRef'].some(
    (key) =>
      textAt(now?.spec, key, 'kind') === PersistentVolumeClaim.name && textAt(now?.spec, key, 'name') === claimName,
  );
  return isClone || (!!now?.spec.volumeName && now.spec.volumeName === old?.spec.volumeName);
}

// Servers and paths are values of a pod template, and so are not shown.
function consequenceOf({ how, old, now }: Loss, heir: KubeObject): Consequence {
  const was = nounFor(old);
  const base = {
    effect: 'data-at-risk',
    existingVolumes: `The data stays behind on ${was}.`,
    object: now?.workload.object ?? heir,
    field: now && [...now.field, now.type, ...(now.claimName === undefined ? [] : ['claimName'])],
  } as const;
  if (how === 'subPath') {
    const message = `Its pods get another subPath of ${was}, and so no longer see the data in the old one.`;
    return { ...base, message, fix: 'move the data to the new folder first, or keep the subPath.' };
  }
  if (how === 'moved') {
    const message = `Its pods no longer mount ${was} at one of its paths. What they still write there is lost with them.`;
    return { ...base, effect: 'unknown', message, fix: 'check that the application no longer uses the old path.' };
  }
  if (how === 'dropped' || !now) {
    const message = `Its pods no longer mount ${was}, so they start without that data.`;
    return { ...base, message, fix: `keep ${was} mounted, unless the application no longer needs its data.` };
  }
  if (now.type === 'emptyDir') {
    const message = `Its pods get an emptyDir in place of ${was}, so they start empty, and what they write is lost with them.`;
    return { ...base, message, fix: `keep ${was}, unless it holds only scratch data.` };
  }
  const is = nounFor(now) === was ? `another ${now.type === 'nfs' ? 'server or path' : 'location'}` : nounFor(now);
  const message = `Its pods get ${is} in place of ${was}, and so no longer see that data.`;
  return { ...base, message, fix: `copy the data there first, or keep ${was}.` };
}

function nounFor({ claimName, type, name }: PodVolume): string {
  return claimName === undefined ? `the ${type} volume ${quoted(name)}` : `the claim ${quoted(claimName)}`;
}
