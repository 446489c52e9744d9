import { claimWithSpec, defaultClassesOf } from '../../cluster/claims';
import { isPruneProtected, isRecreatable } from '../../gitops/annotations';
import { nameOf, valueAt, type FieldPath } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { PersistentVolumeClaim, StorageClass } from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import type { ChangeRule, Consequence, Edit, Transition } from '../change-rule';
import { isUnder, namesOf } from '../fields';
import { isLive } from '../server-fields';
import { reclaimPolicyOf, RETAIN_FIRST } from './reclaim';

const VALIDATION = 'kubernetes/kubernetes pkg/apis/core/validation/validation.go';
const REQUEST = ['spec', 'resources', 'requests', 'storage'];
const BETA_CLASS = 'volume.beta.kubernetes.io/storage-class';
const MIGRATE = [
  'Undo this edit, and add a claim with a new name and the new settings.',
  'Stop the workload, copy the data across, and point the workload at the new claim.',
  'Remove the old claim in a later change.',
];

/** A manifest does not say, and a claim that has been applied is nearly always bound. */
function isBound({ status }: PersistentVolumeClaim): boolean {
  return (status?.phase ?? 'Bound') === 'Bound';
}

function requestOf({ spec }: PersistentVolumeClaim): number {
  return parseQuantity(spec.resources?.requests?.storage) ?? NaN;
}

/** A refused update, unless the claim is marked to be recreated: then the tool answers the refusal by deleting it. */
function refusal(
  { before, after }: Edit<PersistentVolumeClaim>,
  transition: Transition,
  details: Pick<Consequence, 'field' | 'message' | 'fix' | 'steps'>,
): Consequence {
  if (!isRecreatable(after) || !isBound(before))
    return { ...details, object: after, effect: 'refused', existingVolumes: 'The volume stays as it is.' };
  const claim = claimWithSpec(transition.before, before.spec);
  const retained = claim && reclaimPolicyOf(claim, transition.before) === 'Retain';
  return {
    ...details,
    object: after,
    effect: 'data-at-risk',
    message: `${details.message} The claim is marked to be forced, so the sync deletes it and makes an empty one.`,
    existingVolumes: retained
      ? 'The volume is released, with its data.'
      : 'The volume is deleted, unless its reclaim policy is Retain.',
    steps: ['Take the force or replace option off the claim.', ...(details.steps ?? [])],
  };
}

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

const claimShrunk: ChangeRule = {
  id: 'change/claim-shrunk',
  severity: 'error',
  symptom: 'The sync fails with "field can not be less than previous value", or "than status.capacity".',
  cause: 'A volume cannot shrink. A request can be lowered only to back out of a resize that has not happened.',
  fix: 'Keep the size, or copy the data to a smaller claim.',
  source: VALIDATION,
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const { before, after } = edit;
      if (!isBound(before) || !(requestOf(after) < requestOf(before))) continue;
      if (requestOf(after) > (parseQuantity(before.status?.capacity?.storage) ?? Infinity)) continue;
      const [was, is] = [before, after].map((claim) => valueAt(claim, REQUEST));
      const message = `The API server refuses to shrink a claim from ${was} to ${is}.`;
      report(
        refusal(edit, transition, {
          field: REQUEST,
          message,
          fix: `keep ${was}, or copy the data to a smaller claim.`,
          steps: MIGRATE,
        }),
      );
    }
  },
};

const claimGrown: ChangeRule = {
  id: 'change/claim-cannot-grow',
  severity: 'error',
  symptom:
    'The sync fails with "the storageclass that provisions the pvc must support resize", or the claim never grows.',
  cause: 'A claim grows only if its class exists and allows expansion, and its driver can expand.',
  fix: 'Set allowVolumeExpansion on the class, or copy the data to a larger claim.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/storage/persistentvolume/resize/admission.go',
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const { before, after } = edit;
      if (!isBound(before) || !(requestOf(after) > requestOf(before))) continue;
      const obstacle = obstacleToGrowth(edit, transition);
      if (!obstacle) continue;
      const [was, is] = [before, after].map((claim) => valueAt(claim, REQUEST));
      const message = `The claim cannot grow from ${was} to ${is}: ${obstacle.why}.`;
      const fix = obstacle.fix ?? 'copy the data to a larger claim.';
      report(refusal(edit, transition, { field: REQUEST, message, fix, steps: obstacle.fix ? undefined : MIGRATE }));
    }
  },
};

function obstacleToGrowth(
  edit: Edit<PersistentVolumeClaim>,
  transition: Transition,
): { why: string; fix?: string } | undefined {
  const { before, after } = transition;
  // The claim keeps the class that it was made with, whichever is the default now.
  const claim = claimWithSpec(before, edit.before.spec);
  const name = claim?.className ?? (isLive(edit.before) ? '' : claim?.storageClass && nameOf(claim.storageClass));
  if (name === '') return { why: 'it has no class, so the API server refuses' };

  const old = name === undefined ? undefined : before.get(StorageClass, name);
  const storageClass =
    name === undefined
      ? undefined
      : (after.get(StorageClass, name) ?? (old && isPruneProtected(old) ? old : undefined));
  if (!storageClass) {
    if (name !== undefined && (old || after.complete))
      return {
        why: `its class ${quoted(name)} is gone, so the API server refuses`,
        fix: 'keep the class until the claim has grown.',
      };
    transition.unchecked(edit.after, 'It grows, and its class, which must allow expansion, is not in the input.');
    return undefined;
  }
  const className = quoted(nameOf(storageClass));
  const able = after.capabilitiesOf(storageClass).expansion !== false;
  if (storageClass.allowVolumeExpansion)
    return able ? undefined : { why: `the driver of class ${className} does not expand volumes` };
  return {
    why: `class ${className} does not allow expansion, so the API server refuses`,
    fix: able
      ? `set allowVolumeExpansion: true on ${className}, which needs no new class, and then grow the claim.`
      : undefined,
  };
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

export const claimChangeRules = [claimImmutable, claimShrunk, claimGrown, claimRemoved];
