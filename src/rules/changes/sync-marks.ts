import { argoOptionsInForce, fluxSkipMark, recreationOf, UNMARK_SAFELY } from '../../kubernetes/gitops-annotations';
import type { KubeObject } from '../../kubernetes/object';
import { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import type { ChangeRule } from '../../model/rules/change-rule';
import { isUnder, namesOf } from '../../kubernetes/field-differences';
import { skipMarkOf } from '../../model/changes/skipped-edits';
import { hasClaimTemplates, holdsData, isStorageObject } from '../../model/changes/storage-objects';
import { deletionDestroysData, isPresumedBound } from './reclaim';

const ARGO = 'argoproj/argo-cd gitops-engine/pkg/sync/sync_context.go';
const UNMARK = 'turn off automated sync, and take the options out of both Git and the live object before you sync.';

const recreatedBySync: ChangeRule = {
  id: 'change/recreated-by-sync',
  severity: 'error',
  symptom: 'After a sync a claim, volume or pool is empty or Terminating, although its edit was a harmless one.',
  cause:
    'With Force=true and Replace=true, in Git or on the live object, Argo CD deletes and creates an object whenever it syncs it.',
  fix: 'Turn off automated sync, and take the options out of both Git and the live object before you sync.',
  source: ARGO,
  check({ differences, before: cluster }, report) {
    const isAtStake = (old: KubeObject, now: KubeObject): boolean =>
      recreationOf(old, now) === 'on every sync' && (holdsData(old, cluster) || hasClaimTemplates(old));
    const base = {
      effect: 'data-at-risk',
      field: ['metadata', 'annotations'],
      fix: UNMARK,
      steps: UNMARK_SAFELY,
    } as const;
    for (const { before, after } of differences) {
      if (!before || !after || !isAtStake(before, after)) continue;
      const destroys = deletionDestroysData(before, cluster);
      const where = recreationOf(after) === 'on every sync' ? 'It has' : 'The live object still has';
      report.problem({
        ...base,
        object: after,
        severity: destroys ? 'error' : 'warning',
        message: `${where} Force=true and Replace=true, so Argo CD deletes it and creates it again instead of updating it.`,
        existingVolumes: destroys
          ? 'Their data is destroyed.'
          : hasClaimTemplates(before)
            ? 'All its pods stop at once, and its claims go too if whenDeleted is Delete.'
            : 'They are cut off, and destroyed unless they are retained.',
      });
    }
    if (differences.length === 0) return;
    const differing = new Set(differences.map(({ before }) => before));
    for (const object of cluster.objects) {
      if (!object.metadata.annotations || differing.has(object) || !isAtStake(object, object)) continue;
      report.problem({
        ...base,
        object,
        severity: 'warning',
        message:
          'It does not change, but has Force=true and Replace=true, so a full sync of its application deletes it and creates it again.',
        existingVolumes: 'They are then cut off, and destroyed unless they are retained.',
      });
    }
  },
};

const claimReplaced: ChangeRule = {
  id: 'change/claim-replaced',
  severity: 'error',
  since: 2,
  symptom: 'The sync fails with "spec is immutable after creation", over a volumeName that is not in Git.',
  cause: "Argo CD's Replace=true sends the claim as written, without the volume that it is bound to.",
  fix: 'Take Replace=true out of Git and off the live object.',
  source: ARGO,
  check(transition, report) {
    for (const { before, after } of transition.changed(PersistentVolumeClaim)) {
      if (!argoOptionsInForce(after).includes('Replace=true') || recreationOf(before, after) === 'on every sync')
        continue;
      if (!isPresumedBound(before) || after.spec.volumeName) continue;
      report.problem({
        object: after,
        field: ['metadata', 'annotations'],
        effect: 'refused',
        message: 'With Replace=true, Argo CD sends the claim without its volumeName, and the API server refuses that.',
        existingVolumes: 'The volume stays as it is.',
        fix: 'take Replace=true out of Git and off the live object. Do not add Force=true, which deletes the claim.',
      });
    }
  },
};

const editSkipped: ChangeRule = {
  id: 'change/edit-skipped',
  severity: 'warning',
  since: 2,
  symptom: 'Flux reports success, but the object keeps its old settings.',
  cause: 'Flux does not update an object that has ssa: IfNotPresent, ssa: Ignore or reconcile: disabled.',
  fix: 'Make the edit by hand, or take the mark off and review the change again.',
  source: 'fluxcd/pkg ssa/manager_apply.go',
  check({ skipped, differences, after: cluster }, report) {
    for (const edit of skipped.filter(({ after }) => isStorageObject(after, cluster))) {
      const settings = edit.fields.filter((field) => !isUnder(field, 'metadata'));
      report.problem({
        object: edit.after,
        field: settings[0],
        ...(settings.length > 0 ? { effect: 'new-volumes-only' } : { effect: 'safe', severity: 'info' }),
        message: `With ${skipMarkOf(edit)}, Flux does not apply the edit to ${namesOf(edit.fields)}, so Git and the cluster differ.`,
        existingVolumes: 'They are not affected.',
        fix: 'if the edit is meant for this cluster, take the mark off and review the change again.',
      });
    }
    for (const { before, after } of differences) {
      const lifted = before && after && isStorageObject(after, cluster) && fluxSkipMark(before, 'Git');
      if (!lifted) continue;
      report.problem({
        object: after,
        field: ['metadata', 'annotations'],
        effect: 'unknown',
        message: `It loses ${lifted}, so Flux now applies every edit that it has skipped, which OLD may not show.`,
        existingVolumes: 'What happens to them is not known.',
        fix: 'compare with the live object: give kubectl get -o yaml as OLD.',
      });
    }
  },
};

export const syncMarkChangeRules = [recreatedBySync, claimReplaced, editSkipped];
