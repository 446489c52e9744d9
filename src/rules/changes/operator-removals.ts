import { isSame, overlaps } from '../../kubernetes/field-differences';
import { isPruneProtected, whyKept } from '../../kubernetes/gitops-annotations';
import { formatField, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { identityFieldsOf, resourceEditsOf, type ResourceEdit } from '../../model/changes/operator-claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isPatch } from '../../model/cluster/provenance';
import { claimNamesOf, isInferred, lastingClaimsOf } from '../../model/cluster/resources';
import { chosen, fieldsBehind, fieldsOfCount } from '../../model/cluster/resources/paths';
import type { OperatorClaim } from '../../model/cluster/resources/resource';
import type { ChangeRule, Consequence, Transition } from '../../model/rules/change-rule';
import { capitalized, listed, quoted } from '../../text/phrases';
import { mayBeKeptByHelm, reclaimOfOperatorClaim, RETAIN_FIRST } from './reclaim';
import { claimsCalled, OPERATOR_SOURCE, operatorOf, refusedBy, UNTOUCHED, wayRound } from './operator-wording';

type Deletion = Pick<Consequence, 'severity' | 'effect' | 'existingVolumes' | 'steps'> & { readonly loss: string };

/** What it comes to if these claims are deleted. `isSure` is false where the deletion itself may not happen. */
function deletionOf(claims: readonly OperatorClaim[], cluster: Cluster, isSure = true): Deletion {
  const policies = claims.map((claim) => reclaimOfOperatorClaim(claim, cluster));
  if (policies.every((policy) => policy === 'Retain'))
    return { severity: 'info', effect: 'safe', loss: '', existingVolumes: 'They are released, and keep their data.' };
  const certain = isSure && policies.includes('Delete');
  return {
    severity: certain ? 'error' : 'warning',
    effect: 'data-at-risk',
    loss: certain ? ' The data is then destroyed.' : ' Unless the volumes are retained, the data is then destroyed.',
    existingVolumes: certain
      ? 'They are deleted, since their reclaim policy is Delete.'
      : 'The input does not settle whether they and their data are deleted.',
    steps: [RETAIN_FIRST, 'Make the change.'],
  };
}

const STAYS = {
  severity: 'info',
  effect: 'safe',
  existingVolumes: 'They keep their data, and go on taking up space.',
  fix: 'delete the claims by hand once nothing needs their data.',
} as const;

export const resourceRemoved: ChangeRule = {
  id: 'change/operator-resource-removed',
  severity: 'error',
  // A driver knows better what becomes of its own resources.
  lastResort: true,
  symptom: 'After a sync a database, a queue or a virtual machine is gone, and its volumes with it.',
  cause:
    "An operator's resource that leaves Git is pruned, and many operators' claims are deleted with it. A renamed resource is a new one.",
  fix: 'Protect the resource from pruning, or retain its volumes, before you remove or rename it.',
  source: OPERATOR_SOURCE,
  check({ differences, before: cluster }, report) {
    for (const { before: object, after } of differences) {
      if (after || !object || isPatch(cluster, object)) continue;
      const claims = lastingClaimsOf(cluster, object);
      const consequence = claims.length > 0 && removalOf(object, claims, cluster);
      if (consequence) report.problem({ object, ...consequence });
    }
  },
};

function removalOf(
  object: KubeObject,
  claims: readonly OperatorClaim[],
  cluster: Cluster,
): Omit<Consequence, 'object'> | undefined {
  if (isPruneProtected(object)) {
    return {
      ...STAYS,
      message: `It leaves Git, but is ${whyKept(object)}, so it stays in the cluster with its claims.`,
      fix: 'delete it by hand once nothing needs its data.',
    };
  }
  const removed = 'It is removed, and a sync that prunes deletes it';
  const fix = 'keep it under its name, protect it from pruning, or retain its volumes first.';
  if (isInferred(cluster, object)) {
    const { loss, ...deletion } = deletionOf(claims, cluster, false);
    const message = `${removed}. By its shape it has claims, which its operator may delete too.${loss}`;
    return { ...deletion, message, fix };
  }
  const onDelete = ({ scope, source }: OperatorClaim): string | undefined => chosen(scope, source.onDelete);
  const deleted = claims.filter((claim) => onDelete(claim) === 'deleted');
  const isKnown = claims.every(onDelete);
  if (deleted.length === 0)
    return isKnown ? { ...STAYS, message: `${removed}, but leaves ${claimsCalled(claims)} behind.` } : undefined;
  const [keptIf] = deleted.flatMap(({ source }) => source.keptIf ?? []);
  const isSure = !keptIf && !mayBeKeptByHelm(object);
  const { loss, ...deletion } = deletionOf(deleted, cluster, isSure);
  if (deletion.effect === 'safe' && !isKnown) return undefined;
  const message = `${removed}, and with it ${claimsCalled(deleted)}${keptIf ? `, unless ${keptIf}` : ''}.${loss}`;
  return { ...deletion, message, fix };
}

export const operatorClaimRemoved: ChangeRule = {
  id: 'change/operator-claim-removed',
  severity: 'error',
  symptom: 'An operator refuses an edit, deletes a volume, or starts on an empty one.',
  cause:
    "The edit takes a claim out of an operator's resource, renames it, lowers the number of replicas, or has the claims go with the resource from now on.",
  fix: 'Keep the claim, or move its data and retain its volume first.',
  source: OPERATOR_SOURCE,
  check(transition, report) {
    for (const edit of resourceEditsOf(transition)) {
      const consequences = [
        ...edit.dropped.map((each) => dropOf(each, edit, transition)),
        ...edit.kept.flatMap(([old, now]) => [
          scalingOf(old, now, edit, transition),
          retentionOf(old, now, edit, transition),
        ]),
      ];
      for (const each of consequences) if (each) report.problem({ ...each, object: edit.after });
    }
  },
};

type Outcome = Omit<Consequence, 'object'> | undefined;

function dropOf(
  { claim, outcome }: ResourceEdit['dropped'][number],
  edit: ResourceEdit,
  transition: Transition,
): Outcome {
  const { scope, operator } = claim;
  // Claims may share a field, so one is not called safe while the outcome for another is unknown.
  const isOpen = outcome === 'migrated' ? edit.dropped.some((each) => !each.outcome) : !outcome;
  if (operator && isOpen) return undefined;
  const causes = [scope.at, ...identityFieldsOf(claim)];
  const touched = edit.fields.filter((each) => causes.some((cause) => overlaps(each, cause)));
  if (operator) transition.understood(edit.after, touched);
  const field = touched.find((each) => !overlaps(each, scope.at)) ?? scope.at;
  const gone = `It no longer asks for ${claimsCalled([claim])}`;
  const keep = `keep ${formatField(scope.at)} as it was`;
  if (outcome === 'refused' || outcome === 'stalls') {
    const message = `${gone}, ${refusedBy(claim, outcome)}.`;
    const fix = wayRound(claim);
    return { field, message, fix, effect: 'refused', existingVolumes: UNTOUCHED };
  }
  if (outcome === 'migrated')
    return { ...MOVED, field, message: `${gone}. ${capitalized(operatorOf(claim))} moves the data off first.` };
  if (outcome === 'kept') {
    return {
      field,
      severity: 'warning',
      effect: 'data-at-risk',
      message: `${gone}, so the pods go on without that data.`,
      existingVolumes: 'The data stays behind on the old claims.',
      fix: `${keep}, or move the data first.`,
    };
  }
  const { loss, ...deletion } = deletionOf([claim], transition.before, !!operator);
  const message = `${gone}, which ${operatorOf(claim)} ${operator ? 'deletes' : 'may delete'}.${loss}`;
  return { ...deletion, field, message, fix: `${keep}, or retain the volumes first.` };
}

const MOVED = {
  severity: 'info',
  effect: 'safe',
  existingVolumes: 'Those that are no longer needed are deleted, and the others hold the data.',
  fix: 'see that what remains has room for the data.',
} as const;

function scalingOf(old: OperatorClaim, now: OperatorClaim, edit: ResourceEdit, transition: Transition): Outcome {
  const [was, is] = [old.count, now.count];
  if (was === undefined || is === undefined) return undefined;
  const fields = fieldsOfCount(now.scope, now.source.count);
  const outcome =
    is < was ? chosen({ ...now.scope, earlier: old.scope }, now.source.onScaleDown) : now.source.onScaleUp;
  if (is >= was || outcome) transition.understood(edit.after, fields);
  if (is === was || !outcome) return undefined;
  const field = fields.find((each) => differs(edit, each));
  const scaled = `The ${now.source.role} claims go from ${was} to ${is}`;
  if (outcome === 'refused' || outcome === 'stalls') {
    const message = `${scaled}, ${refusedBy(now, outcome)}.`;
    return { field, message, fix: `keep ${was}.`, effect: 'refused', existingVolumes: UNTOUCHED };
  }
  if (outcome === 'kept') return { ...STAYS, field, message: `${scaled}, and the rest stay behind.` };
  if (outcome === 'migrated') return { ...MOVED, field, message: `${scaled}.` };
  const names = claimNamesOf(old).slice(is).map(quoted);
  const { loss, ...deletion } = deletionOf([old], transition.before);
  return {
    ...deletion,
    field,
    message: `${scaled}, and ${operatorOf(now)} deletes ${listed(names, 'and', 3) || 'the rest'}.${loss}`,
    fix: 'move the data off those replicas, or retain their volumes first.',
  };
}

function retentionOf(old: OperatorClaim, now: OperatorClaim, edit: ResourceEdit, transition: Transition): Outcome {
  const events = ['onDelete', 'onScaleDown'] as const;
  const [was, is] = [old, now].map(({ scope, source }) => events.map((event) => chosen(scope, source[event])));
  const fields = events.flatMap((event) => fieldsBehind(now.scope, now.source[event]));
  if (!was?.[0] || !is?.[0]) return undefined;
  transition.understood(edit.after, fields);
  const event = events.find((_, index) => was[index] === 'kept' && is[index] === 'deleted');
  if (!event) return undefined;
  return {
    field: fields.find((each) => differs(edit, each)),
    severity: 'warning',
    effect: 'data-at-risk',
    message: `From now on, ${event === 'onDelete' ? 'deleting it' : 'scaling it down'} deletes ${claimsCalled([now])}.`,
    existingVolumes: 'They are not affected now, but go then.',
    fix: 'keep the setting as it was, unless the data can be made again.',
  };
}

function differs({ before, after }: ResourceEdit, field: FieldPath): boolean {
  return !isSame(valueAt(before, field), valueAt(after, field));
}
