import { claimWithSpec, defaultClassesOf } from '../../cluster/claims';
import { isPruneProtected } from '../../gitops/annotations';
import { nameOf, valueAt, type FieldPath } from '../../kubernetes/object';
import { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { isLive } from '../../rules/objects/provenance';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import type { ChangeRule, Edit, Transition } from '../change-rule';
import { isUnder, namesOf } from '../fields';
import { reclaimPolicyOf, RETAIN_FIRST } from './reclaim';
import { isBound, MIGRATE, refusal, REQUEST, VALIDATION } from './claim-edits';

const BETA_CLASS = 'volume.beta.kubernetes.io/storage-class';

const claimImmutable: ChangeRule = {
  id: 'change/claim-immutable',
  severity: 'error',
  symptom: 'The sync fails with "spec is immutable after creation except resources.requests".',
  cause: 'Only the size and the attributes class of a claim can be updated, and only once it is bound.',
  fix: 'Make a new claim, and copy the data.',
  source: VALIDATION,
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const frozen = edit.fields.filter((field) => isFrozen(field, edit, transition));
      if (frozen.length === 0) continue;
      const bound = isBound(edit.before);
      report(
        refusal(edit, transition, {
          field: frozen[0],
          message: `The API server refuses to update ${namesOf(frozen)} of a claim${bound ? '' : ' that is not bound'}.`,
          fix: bound
            ? 'make a new claim with these settings, and copy the data.'
            : 'delete the claim, which holds no data yet, and apply it again.',
          steps: bound ? MIGRATE : undefined,
        }),
      );
    }
  },
};

function isFrozen(field: FieldPath, { before, after }: Edit<PersistentVolumeClaim>, transition: Transition): boolean {
  const annotated = before.metadata.annotations?.[BETA_CLASS];
  // The one move that the server allows: from the old annotation to the field, with the same name.
  const moved =
    annotated !== undefined && before.spec.storageClassName === undefined && after.spec.storageClassName === annotated;
  if (isUnder(field, 'metadata', 'annotations', BETA_CLASS))
    return !(moved && after.metadata.annotations?.[BETA_CLASS] === undefined);
  if (!isUnder(field, 'spec')) return false;
  if (isUnder(field, ...REQUEST) || isUnder(field, 'spec', 'volumeAttributesClassName')) return !isBound(before);
  if (valueAt(before, field) !== undefined) return true;

  // These two may be set once, and the cluster may have done that already.
  if (isUnder(field, 'spec', 'volumeName')) {
    if (!isLive(before))
      transition.unchecked(after, 'volumeName is accepted only if the claim is bound to that volume, or to none.');
    return false;
  }
  if (!isUnder(field, 'spec', 'storageClassName')) return true;
  if (annotated !== undefined) return !moved;
  if (isLive(before)) return false;
  if (defaultClassesOf(transition.before).length > 0) return true;
  transition.unchecked(
    after,
    'storageClassName is accepted only if the claim was given that class by default, or none.',
  );
  return false;
}

const claimRemoved: ChangeRule = {
  id: 'change/claim-removed',
  severity: 'warning',
  symptom: 'After a sync the data is gone, or the workload starts on an empty volume.',
  cause:
    'A claim that leaves Git is pruned, and under the Delete policy its volume goes with it. A renamed claim is a new claim.',
  fix: 'Protect the claim from pruning, or retain its volume, before you remove or rename it.',
  source: 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go',
  check(transition, report) {
    const place = ({ metadata, spec }: PersistentVolumeClaim): string =>
      `${metadata.namespace}/${spec.storageClassName}`;
    const removed = transition.removed(PersistentVolumeClaim).filter(isBound);
    if (removed.length === 0) return;
    const [gone, added] = [groupBy(removed, place), groupBy(transition.added(PersistentVolumeClaim), place)];
    for (const old of removed) {
      if (isPruneProtected(old)) continue;
      const claim = claimWithSpec(transition.before, old.spec);
      const policy = claim && reclaimPolicyOf(claim, transition.before);
      const [successor, rival] = added.get(place(old)) ?? [];
      const renamed = successor && !rival && !successor.spec.volumeName && gone.get(place(old))?.length === 1;
      const message = `The claim is removed, and a sync that prunes deletes it.${renamed ? ` If ${quoted(nameOf(successor))} is its new name, that claim gets a new volume.` : ''}`;
      if (policy === 'Retain') {
        report({
          object: old,
          message,
          ...(renamed ? { effect: 'data-at-risk' } : { effect: 'safe', severity: 'info' }),
          existingVolumes: 'The volume is released, and keeps its data.',
          fix: "to use the data again, clear the volume's claimRef and name it in a claim's volumeName.",
        });
        continue;
      }
      report({
        object: old,
        message: `${message} ${policy ? 'Its' : 'Unless its volume is retained, its'} data is then destroyed.`,
        effect: 'data-at-risk',
        existingVolumes: policy
          ? 'The volume is deleted, since its reclaim policy is Delete.'
          : 'The volume is deleted if its reclaim policy is Delete, which the input does not show.',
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
