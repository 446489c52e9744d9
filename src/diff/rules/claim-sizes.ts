import { claimWithSpec } from '../../cluster/claims';
import { isPruneProtected } from '../../gitops/annotations';
import { nameOf, valueAt } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { PersistentVolumeClaim, StorageClass } from '../../kubernetes/storage-kinds';
import { isLive } from '../../rules/objects/provenance';
import { quoted } from '../../text/phrases';
import type { ChangeRule, Edit, Transition } from '../change-rule';
import { isBound, MIGRATE, refusal, REQUEST, VALIDATION } from './claim-edits';

function requestOf({ spec }: PersistentVolumeClaim): number {
  return parseQuantity(spec.resources?.requests?.storage) ?? NaN;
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
  id: 'change/claim-grown',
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
      const [was, is] = [before, after].map((claim) => valueAt(claim, REQUEST));
      if (!obstacle) {
        report({
          object: after,
          field: REQUEST,
          severity: 'info',
          effect: 'safe',
          message: `The claim grows from ${was} to ${is}, which cannot be undone.`,
          existingVolumes: 'The volume grows in place.',
          fix: 'if the claim then shows FileSystemResizePending, restart its pod.',
        });
        continue;
      }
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

export const claimSizeRules = [claimShrunk, claimGrown];
