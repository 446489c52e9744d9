import {
  argoOptions,
  FLUX_PRUNE,
  fluxSays,
  fluxSkipMark,
  isKeptByHelm,
  isPruneProtected,
  whyKept,
} from '../../kubernetes/gitops-annotations';
import { groupOf, labelOf, nameOf, type KubeObject } from '../../kubernetes/object';
import { VolumeSnapshot, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import { isLive } from '../../model/cluster/provenance';
import { groupBy } from '../../text/order';
import { listed } from '../../text/phrases';
import type { ChangeRule } from '../../model/rules/change-rule';
import { hasClaimTemplates, holdsData, holdsDriverData, isStorageObject } from '../../model/changes/storage-objects';
import { claimsAreDestroyed, deletionDestroysData, reclaimOfOperatorClaim } from './reclaim';
import { lastingClaimsOf } from '../../model/cluster/resources';

const SOURCE =
  'argoproj/argo-cd docs/user-guide/sync-options.md; fluxcd/kustomize-controller docs/spec/v1/kustomizations.md';

function protectionsOf(object: KubeObject): string[] {
  const argo = argoOptions(object).flatMap((option) => /^(Prune|Delete)=(?:false|confirm)$/.exec(option)?.[1] ?? []);
  return [
    ...argo.map((option) => `Argo CD's ${option}=false`),
    ...(fluxSays(object, FLUX_PRUNE, 'disabled') ? ["Flux's prune: disabled"] : []),
    ...(isKeptByHelm(object) ? ["Helm's resource-policy: keep"] : []),
  ];
}

const protectionRemoved: ChangeRule = {
  id: 'change/protection-removed',
  severity: 'warning',
  symptom: 'A later slip in Git, or a deleted application, deletes an object that holds data.',
  cause: 'The annotation that kept Argo CD, Flux or Helm from deleting it was taken away.',
  fix: 'Keep the protection until the object is meant to go.',
  source: SOURCE,
  check({ differences, after: cluster }, report) {
    for (const { before, after } of differences) {
      // Kinds differ when a driver's own format, which has no annotations, stands in for an object.
      if (!before || before.kind !== after?.kind || !(holdsData(after, cluster) || hasClaimTemplates(after))) continue;
      const kept = protectionsOf(after);
      const lost = protectionsOf(before).filter((each) => !kept.includes(each));
      if (lost.length === 0) continue;
      report.problem({
        object: after,
        field: ['metadata', 'annotations'],
        effect: 'data-at-risk',
        message: `It loses ${listed(lost)}, so it can be deleted when it leaves Git or its application is removed.`,
        existingVolumes: 'They are not affected now, but go with it then.',
        fix: 'keep the protection, unless this is the first step of removing it on purpose.',
      });
    }
  },
};

const namespaceRemoved: ChangeRule = {
  id: 'change/namespace-removed',
  severity: 'error',
  symptom: 'Claims, pools or backends vanish although they were protected from pruning.',
  cause: 'Deleting a Namespace deletes everything in it.',
  fix: 'Protect the Namespace from pruning before it leaves Git.',
  source: 'kubernetes/kubernetes pkg/controller/namespace/deletion/namespaced_resources_deleter.go',
  check({ differences, before: cluster }, report) {
    const removed = differences.flatMap(({ before, after }) =>
      !after && before?.kind === 'Namespace' && groupOf(before) === '' && !isPruneProtected(before) ? [before] : [],
    );
    if (removed.length === 0) return;
    const holders = groupBy(
      cluster.objects.filter((each) => holdsData(each, cluster) || hasClaimTemplates(each)),
      ({ metadata }) => metadata.namespace,
    );
    for (const namespace of removed) {
      const inside = holders.get(nameOf(namespace));
      if (!inside) continue;
      const certain = inside.some((each) => {
        // Its claims go with the namespace, whatever its retention policy.
        const set = hasClaimTemplates(each) && cluster.get(StatefulSet, nameOf(each), each.metadata.namespace);
        if (set) return claimsAreDestroyed(set, cluster);
        const operated = lastingClaimsOf(cluster, each).filter(({ operator }) => operator);
        return (
          operated.some((claim) => reclaimOfOperatorClaim(claim, cluster) === 'Delete') ||
          deletionDestroysData(each, cluster)
        );
      });
      report.problem({
        object: namespace,
        severity: certain ? 'error' : 'warning',
        effect: 'data-at-risk',
        message: `A sync that prunes deletes the namespace, and with it ${listed(inside.map(labelOf), 'and', 3)}, protected or not.`,
        existingVolumes: certain
          ? 'Data that is not retained is destroyed.'
          : 'They are destroyed, unless their reclaim policy is Retain.',
        fix: 'protect the Namespace from pruning in an earlier change, or keep it.',
      });
    }
  },
};

const snapshotRemoved: ChangeRule = {
  id: 'change/snapshot-removed',
  severity: 'error',
  symptom: 'A snapshot is gone from the storage system after a sync.',
  cause: 'A VolumeSnapshot left Git and was pruned, and its deletionPolicy is Delete.',
  fix: 'Set deletionPolicy: Retain on its VolumeSnapshotContent first, or waive this if the snapshot is meant to go.',
  source: 'kubernetes-csi/external-snapshotter pkg/common-controller/snapshot_controller.go',
  check(transition, report) {
    for (const old of transition.removed(VolumeSnapshot).filter((each) => !isPruneProtected(each))) {
      // One that names its content has that content's policy, and not its class's.
      const name = old.spec.source.volumeSnapshotContentName ? undefined : old.spec.volumeSnapshotClassName;
      const policy = transition.before.get(VolumeSnapshotClass, name ?? '')?.deletionPolicy;
      if (policy === 'Retain') transition.understood(old, [[]]);
      if (policy !== 'Delete') continue;
      report.problem({
        object: old,
        effect: 'data-at-risk',
        message:
          'A sync that prunes deletes it, and the copy on the storage system, since its deletionPolicy is Delete.',
        existingVolumes: 'They keep their data, but can no longer be restored from this snapshot.',
        fix: 'set deletionPolicy: Retain on its VolumeSnapshotContent first, or waive this if the snapshot is meant to go.',
      });
    }
  },
};

const dataObjectRemoved: ChangeRule = {
  id: 'change/data-object-removed',
  severity: 'error',
  lastResort: true,
  symptom: 'Volumes or buckets fail, or are gone, after a sync.',
  cause: 'A pool, a backend or another object that they rest on left Git and was pruned.',
  fix: 'Keep the object until nothing is stored on it.',
  source: SOURCE,
  check({ differences, before: cluster }, report) {
    for (const { before, after } of differences) {
      if (after || !before || !isStorageObject(before, cluster)) continue;
      if (isPruneProtected(before)) {
        const mark = !isLive(before) && protectionsOf(before).length === 0 && fluxSkipMark(before, 'cluster');
        if (mark)
          report.unchecked(before, `Flux spares it only if the live object has ${mark}, which Flux does not apply.`);
        report.problem({
          object: before,
          severity: 'info',
          effect: 'safe',
          message: `It leaves Git, but is ${whyKept(before)}, so it stays in the cluster.`,
          existingVolumes: 'They are not affected.',
          fix: 'delete it by hand once nothing uses it. Until then Argo CD shows the application as out of sync.',
        });
      } else if (holdsDriverData(before, cluster)) {
        const certain = deletionDestroysData(before, cluster);
        report.problem({
          object: before,
          severity: certain ? 'error' : 'warning',
          effect: 'data-at-risk',
          message: 'It is removed, and a sync that prunes deletes it.',
          existingVolumes: certain
            ? 'What is stored on it is destroyed.'
            : 'Whatever is stored on it may be deleted or cut off.',
          fix: 'keep it until nothing is stored on it.',
        });
      }
    }
  },
};

export const pruningChangeRules = [protectionRemoved, namespaceRemoved, snapshotRemoved, dataObjectRemoved];
