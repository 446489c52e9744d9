import { isPruneProtected } from '../../kubernetes/gitops-annotations';
import { nameOf, valueAt } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { BETA_CLASS, PersistentVolumeClaim, StorageClass } from '../../kubernetes/storage-kinds';
import { isLive } from '../../model/cluster/provenance';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import type { ChangeRule, Edit, Transition } from '../../model/rules/change-rule';
import { bytesOf, refusal, REQUEST, VALIDATION } from './claim-edits';
import { classNameOf, isPresumedBound } from './reclaim';
import { moveClaimSteps } from './steps/claim';

const claimShrunk: ChangeRule = {
  id: 'change/claim-shrunk',
  severity: 'error',
  symptom: 'The sync fails with "field can not be less than previous value", or "than status.capacity".',
  cause: 'A volume cannot shrink. A request can be lowered only to back out of a resize that has not happened.',
  fix: 'Keep the size, or move the data to a smaller volume, by the steps that diff prints.',
  source: VALIDATION,
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const { before, after } = edit;
      if (!isPresumedBound(before) || !(bytesOf(after) < bytesOf(before))) continue;
      transition.understood(after, [REQUEST]);
      if (bytesOf(after) > (parseQuantity(before.status?.capacity?.storage) ?? Infinity)) continue;
      const [was, is] = [before, after].map((claim) => valueAt(claim, REQUEST));
      const message = `The API server refuses to shrink a claim from ${was} to ${is}.`;
      report.problem(
        refusal(edit, transition, {
          field: REQUEST,
          message,
          fix: `keep ${was}, or move the data to a smaller volume.`,
          steps: moveClaimSteps(edit, transition),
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
  fix: 'Set allowVolumeExpansion on the class, or move the data to a larger volume, by the steps that diff prints.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/storage/persistentvolume/resize/admission.go',
  check(transition, report) {
    for (const edit of transition.changed(PersistentVolumeClaim)) {
      const { before, after } = edit;
      if (!isPresumedBound(before) || !(bytesOf(after) > bytesOf(before))) continue;
      const obstacle = obstacleToGrowth(edit, transition);
      const [was, is] = [before, after].map((claim) => valueAt(claim, REQUEST));
      if (obstacle === 'unknown') {
        report.unchecked(after, 'It grows, and the input does not show whether its class allows expansion.');
        report.problem({
          object: after,
          field: REQUEST,
          severity: 'warning',
          effect: 'unknown',
          message: `The claim grows from ${was} to ${is}, which is refused unless its class allows expansion.`,
          existingVolumes: 'The volume grows in place, or stays as it is.',
          fix: 'add its class to both sides, or check allowVolumeExpansion in the cluster.',
        });
        continue;
      }
      if (!obstacle) {
        report.problem({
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
      const fix = obstacle.fix ?? 'move the data to a larger volume.';
      report.problem(
        refusal(edit, transition, {
          field: REQUEST,
          message,
          fix,
          steps: obstacle.fix ? undefined : moveClaimSteps(edit, transition),
        }),
      );
    }
  },
};

function obstacleToGrowth(
  edit: Edit<PersistentVolumeClaim>,
  transition: Transition,
): { why: string; fix?: string } | 'unknown' | undefined {
  const { before, after } = transition;
  // The claim keeps the class that it was made with, whichever is the default now.
  const named = edit.before.metadata.annotations?.[BETA_CLASS] ?? edit.before.spec.storageClassName;
  const name = isLive(edit.before) ? (named ?? '') : classNameOf(edit.before, before);
  if (name === '') return { why: 'it has no class, so the API server refuses' };

  const old = name === undefined ? undefined : before.get(StorageClass, name);
  const storageClass =
    name === undefined
      ? undefined
      : (after.get(StorageClass, name) ?? (old && isPruneProtected(old) ? old : undefined));
  if (!storageClass) {
    const mayExist = name === undefined || isPlaceholder(name) || after.has(StorageClass, name);
    if (mayExist || !(old || after.complete)) return 'unknown';
    return {
      why: `its class ${quoted(name)} is gone, so the API server refuses`,
      fix: 'keep the class until the claim has grown.',
    };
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
