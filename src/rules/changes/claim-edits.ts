import { recreationOf } from '../../kubernetes/gitops-annotations';
import { parseQuantity } from '../../kubernetes/quantity';
import type { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import type { Consequence, Edit, Transition } from '../../model/rules/change-rule';
import { isPresumedBound, reclaimPolicyOf, type ClaimLike } from './reclaim';

export const VALIDATION = 'kubernetes/kubernetes pkg/apis/core/validation/validation.go';
export const REQUEST = ['spec', 'resources', 'requests', 'storage'];

export function bytesOf({ spec }: ClaimLike): number {
  return parseQuantity(spec?.resources?.requests?.storage) ?? NaN;
}

/** A refused update, unless the claim is marked to be recreated: then the tool answers the refusal by deleting it. */
export function refusal(
  { before, after }: Edit<PersistentVolumeClaim>,
  transition: Transition,
  details: Pick<Consequence, 'field' | 'message' | 'fix' | 'steps'>,
): Consequence {
  if (!recreationOf(before, after) || !isPresumedBound(before))
    return { ...details, object: after, effect: 'refused', existingVolumes: 'The volume stays as it is.' };
  const retained = reclaimPolicyOf(before, transition.before) === 'Retain';
  return {
    ...details,
    object: after,
    effect: 'data-at-risk',
    message: `${details.message} The claim is marked to be forced, so the sync deletes it and makes an empty one.`,
    existingVolumes: retained
      ? 'The volume is released, with its data.'
      : 'The volume is deleted, unless its reclaim policy is Retain.',
    steps: ['Before any sync, take the force option out of Git and off the live claim.', ...(details.steps ?? [])],
  };
}
