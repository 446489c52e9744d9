import { defaultClassesOf } from '../../model/cluster/claims';
import { isPruneProtected } from '../../kubernetes/gitops-annotations';
import { nameOf, valueAt, type FieldPath } from '../../kubernetes/object';
import { BETA_CLASS, PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { isLive } from '../../model/cluster/provenance';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import type { ChangeRule, Edit, Transition } from '../../model/rules/change-rule';
import { isUnder, namesOf } from '../../kubernetes/field-differences';
import { isPresumedBound, mayBeKeptByHelm, reclaimPolicyOf, RETAIN_FIRST } from './reclaim';
import { refusal, REQUEST, VALIDATION } from './claim-edits';
import { moveClaimSteps } from './steps/claim';

const ATTRIBUTES = ['spec', 'volumeAttributesClassName'];

const CLASS_NAMED_LATE = {
  severity: 'warning',
  effect: 'unknown',
  message:
    'The claim named no class, so it has the one that was the default when it was made. If that is another, the API server refuses the update, and the sync fails.',
  existingVolumes: 'The volume stays on the class that it has.',
  fix: 'name the class that kubectl get pvc shows. For another, make a new claim and copy the data.',
} as const;

const claimImmutable: ChangeRule = {
  id: 'change/claim-immutable',
  severity: 'error',
  symptom: 'The sync fails with "spec is immutable after creation except resources.requests".',
  cause: 'Only the size and the attributes class of a claim can be updated, and only once it is bound.',
  fix: 'Move the data to a new volume, by the steps that diff prints.',
  source: VALIDATION,
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const frozen = edit.fields.filter((field) => isFrozen(field, edit, transition));
      // The rules on shrinking and growing judge the size. One that does not parse stays unjudged.
      const settled = edit.fields.filter((field) => isUnder(field, 'spec') && !isUnder(field, ...REQUEST));
      transition.understood(edit.after, [...settled.filter((field) => !isSetOnce(field, edit, transition)), ...frozen]);
      for (const field of settled.filter((each) => isSetOnce(each, edit, transition))) {
        if (field.at(-1) === 'volumeName')
          report.unchecked(edit.after, 'volumeName is accepted only if the claim was given that one, or none.');
        else report.problem({ ...CLASS_NAMED_LATE, object: edit.after, field });
      }
      if (frozen.length === 0) continue;
      const bound = isPresumedBound(edit.before);
      const mustMove = bound && !frozen.every((field) => isUnder(field, ...ATTRIBUTES));
      report.problem(
        refusal(edit, transition, {
          field: frozen[0],
          message: `The API server refuses to update ${namesOf(frozen)} of a claim${bound ? '' : ' that is not bound'}.`,
          fix: mustMove
            ? 'move the data to a new volume with these settings.'
            : bound
              ? 'name another VolumeAttributesClass instead: once a volume has one, it cannot have none.'
              : 'delete the claim, which holds no data yet, and apply it again.',
          steps: mustMove ? moveClaimSteps(edit, transition) : undefined,
        }),
      );
    }
  },
};

function isFrozen(field: FieldPath, edit: Edit<PersistentVolumeClaim>, transition: Transition): boolean {
  const { before, after } = edit;
  const annotated = before.metadata.annotations?.[BETA_CLASS];
  // The one move that the server allows: from the old annotation to the field, with the same name.
  const moved =
    annotated !== undefined && before.spec.storageClassName === undefined && after.spec.storageClassName === annotated;
  if (isUnder(field, 'metadata', 'annotations', BETA_CLASS))
    return !(moved && after.metadata.annotations?.[BETA_CLASS] === undefined);
  if (!isUnder(field, 'spec')) return false;
  if (isUnder(field, ...REQUEST)) return !isPresumedBound(before);
  if (isUnder(field, ...ATTRIBUTES))
    return !isPresumedBound(before) || (!after.spec.volumeAttributesClassName && hasAttributesApplied(before));
  if (valueAt(before, field) !== undefined) return true;
  if (isUnder(field, 'spec', 'volumeName')) return false;
  if (!isUnder(field, 'spec', 'storageClassName')) return true;
  if (annotated !== undefined) return !moved;
  return !isLive(before) && !isSetOnce(field, edit, transition);
}

// From 1.34 a class that never took effect can be taken back. A manifest does not say, and nearly every one has.
function hasAttributesApplied(claim: PersistentVolumeClaim): boolean {
  return isLive(claim)
    ? valueAt(claim, ['status', 'currentVolumeAttributesClassName']) !== undefined
    : !!claim.spec.volumeAttributesClassName;
}

/** Whether the field may be set once, and the input does not show if the cluster has done that already. */
function isSetOnce(field: FieldPath, { before }: Edit<PersistentVolumeClaim>, transition: Transition): boolean {
  if (isLive(before) || valueAt(before, field) !== undefined) return false;
  if (isUnder(field, 'spec', 'volumeName')) return true;
  return (
    isUnder(field, 'spec', 'storageClassName') &&
    before.metadata.annotations?.[BETA_CLASS] === undefined &&
    defaultClassesOf(transition.before).length === 0
  );
}

const claimRemoved: ChangeRule = {
  id: 'change/claim-removed',
  severity: 'error',
  symptom: 'After a sync the data is gone, or the workload starts on an empty volume.',
  cause:
    'A claim that leaves Git is pruned, and under the Delete policy its volume goes with it. A renamed claim is a new claim.',
  fix: 'Protect the claim from pruning, or retain its volume, before you remove or rename it.',
  source: 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go',
  check(transition, report) {
    const place = ({ metadata, spec }: PersistentVolumeClaim): string =>
      `${metadata.namespace}/${spec.storageClassName}`;
    const all = transition.removed(PersistentVolumeClaim);
    for (const old of all.filter((each) => !isPresumedBound(each))) transition.understood(old, [[]]);
    const removed = all.filter(isPresumedBound);
    if (removed.length === 0) return;
    const [gone, added] = [groupBy(removed, place), groupBy(transition.added(PersistentVolumeClaim), place)];
    for (const old of removed) {
      const [successor, rival] = added.get(place(old)) ?? [];
      const renamed = successor && !rival && !successor.spec.volumeName && gone.get(place(old))?.length === 1;
      const anew = renamed ? ` If ${quoted(nameOf(successor))} is its new name, that claim gets a new volume.` : '';
      if (isPruneProtected(old)) {
        if (!renamed) continue;
        report.problem({
          object: old,
          severity: 'warning',
          effect: 'data-at-risk',
          message: `The claim leaves Git, and stays in the cluster.${anew}`,
          existingVolumes: 'The data stays behind on the old claim.',
          fix: 'keep the claim under its name, or copy the data to the new one.',
        });
        continue;
      }
      const policy = reclaimPolicyOf(old, transition.before);
      const message = `The claim is removed, and a sync that prunes deletes it.${anew}`;
      if (policy === 'Retain') {
        report.problem({
          object: old,
          message,
          ...(renamed ? { effect: 'data-at-risk', severity: 'warning' } : { effect: 'safe', severity: 'info' }),
          existingVolumes: 'The volume is released, and keeps its data.',
          fix: "to use the data again, clear the volume's claimRef and name it in a claim's volumeName.",
        });
        continue;
      }
      const certain = policy === 'Delete' && !mayBeKeptByHelm(old);
      report.problem({
        object: old,
        severity: certain ? 'error' : 'warning',
        message: `${message} ${certain ? 'Its' : 'Unless it or its volume is kept, its'} data is then destroyed.`,
        effect: 'data-at-risk',
        existingVolumes: certain
          ? 'The volume is deleted, since its reclaim policy is Delete.'
          : 'The input does not settle whether the volume and its data are deleted with it.',
        fix: 'keep the claim under its name, or retain its volume first.',
        steps: [
          RETAIN_FIRST,
          'Remove the claim.',
          "To keep the data under a new name, clear the volume's claimRef and name it in the new claim's volumeName.",
        ],
      });
    }
  },
};

export const claimChangeRules = [claimImmutable, claimRemoved];
