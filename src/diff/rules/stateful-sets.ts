import { claimWithSpec } from '../../cluster/claims';
import { isPruneProtected, isRecreatable } from '../../gitops/annotations';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import type { ChangeRule } from '../change-rule';
import { isUnder, namesOf } from '../fields';
import { hasClaimTemplates } from '../storage-objects';
import { reclaimPolicyOf } from './reclaim';

const IMMUTABLE = ['volumeClaimTemplates', 'selector', 'serviceName', 'podManagementPolicy'];
const RETENTION = ['spec', 'persistentVolumeClaimRetentionPolicy'];

function deletesClaims({ spec }: StatefulSet, when: 'whenDeleted' | 'whenScaled'): boolean {
  return spec?.persistentVolumeClaimRetentionPolicy?.[when] === 'Delete';
}

const statefulSetImmutable: ChangeRule = {
  id: 'change/statefulset-immutable',
  severity: 'error',
  symptom: 'The sync fails with "updates to statefulset spec for fields other than ... are forbidden".',
  cause: 'Claim templates cannot be updated, not even to grow on a class that allows expansion.',
  fix: 'Change the claims themselves, then delete the StatefulSet without its pods and apply it again.',
  source: 'kubernetes/kubernetes pkg/apis/apps/validation/validation.go',
  check(transition, report) {
    for (const { before, after, fields } of transition.changed(StatefulSet)) {
      const frozen = fields.filter((field) => IMMUTABLE.some((name) => isUnder(field, 'spec', name)));
      if (frozen.length === 0 || ![before, after].some(hasClaimTemplates)) continue;
      const grows = frozen.some((field) => field.at(-1) === 'storage');
      const loses = deletesClaims(before, 'whenDeleted');
      const refusal = `The API server refuses to update ${namesOf(frozen)}`;
      const base = {
        object: after,
        field: frozen[0],
        fix: 'delete the StatefulSet with --cascade=orphan just before the sync, and change the existing claims by hand.',
        steps: [
          ...(loses ? ['Set persistentVolumeClaimRetentionPolicy.whenDeleted to Retain, in an earlier change.'] : []),
          ...(grows
            ? ['To grow the existing claims, patch each one; their class must allow expansion. They cannot shrink.']
            : []),
          'Delete the StatefulSet with kubectl delete --cascade=orphan, which leaves its pods and claims.',
          'Sync. The new StatefulSet adopts the pods, and uses the templates for new claims only.',
        ],
      };
      if (!isRecreatable(after)) {
        report({
          ...base,
          effect: 'refused',
          message: `${refusal}, so the sync fails.`,
          existingVolumes: 'They stay as they are: a template never changes a claim that exists.',
        });
        continue;
      }
      report({
        ...base,
        severity: loses ? 'error' : 'warning',
        effect: 'data-at-risk',
        message: `${refusal}, and the StatefulSet is marked to be forced, so the sync deletes it and all its pods at once.`,
        existingVolumes: loses
          ? 'Their claims are deleted with it, since whenDeleted is Delete.'
          : 'They stay as they are, and are used again if the templates keep their names.',
      });
    }
  },
};

const statefulSetDeletesClaims: ChangeRule = {
  id: 'change/statefulset-deletes-claims',
  severity: 'error',
  symptom: 'Scaling down or removing a StatefulSet destroys the data of its replicas.',
  cause: 'Its persistentVolumeClaimRetentionPolicy is Delete.',
  fix: 'Set the policy to Retain in an earlier change, and delete the claims by hand when they are no longer needed.',
  source: 'kubernetes/kubernetes pkg/controller/statefulset/stateful_set_utils.go',
  check(transition, report) {
    const base = {
      effect: 'data-at-risk',
      fix: 'keep the retention policy at Retain, and delete claims by hand once their data is no longer needed.',
    } as const;
    const existingVolumes = 'Those of the deleted claims are destroyed, unless their reclaim policy is Retain.';
    for (const old of transition.removed(StatefulSet)) {
      if (!hasClaimTemplates(old) || !deletesClaims(old, 'whenDeleted') || isPruneProtected(old)) continue;
      const message =
        'The StatefulSet is removed, and a sync that prunes deletes its claims too, since whenDeleted is Delete.';
      report({ ...base, object: old, field: RETENTION, severity: 'warning', message, existingVolumes });
    }
    for (const { before, after } of transition.changed(StatefulSet)) {
      if (!hasClaimTemplates(after)) continue;
      const [was = 1, is] = [before.spec?.replicas, after.spec?.replicas];
      if (is !== undefined && is < was && deletesClaims(after, 'whenScaled')) {
        const certain = before.spec?.volumeClaimTemplates?.some(({ spec }) => {
          const claim = claimWithSpec(transition.before, spec);
          return claim && reclaimPolicyOf(claim, transition.before) === 'Delete';
        });
        const message = `Scaling from ${was} to ${is} deletes the claims of the replicas that go, since whenScaled is Delete.`;
        report({
          ...base,
          object: after,
          field: ['spec', 'replicas'],
          severity: certain ? 'error' : 'warning',
          message,
          existingVolumes,
        });
      } else if (
        (['whenDeleted', 'whenScaled'] as const).some(
          (when) => deletesClaims(after, when) && !deletesClaims(before, when),
        )
      ) {
        const message =
          'The retention policy changes to Delete, so claims are deleted from now on when their replicas go.';
        report({ ...base, object: after, field: RETENTION, severity: 'warning', message, existingVolumes });
      }
    }
  },
};

export const statefulSetChangeRules = [statefulSetImmutable, statefulSetDeletesClaims];
