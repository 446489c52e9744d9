import { fieldsThatDiffer, isUnder, namesOf, overlaps } from '../../kubernetes/field-differences';
import { recreationOf } from '../../kubernetes/gitops-annotations';
import { formatField, valueAt, type FieldPath } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { StorageClass } from '../../kubernetes/storage-kinds';
import {
  identityFieldsOf,
  resourceEditsOf,
  specFieldsOf,
  type ResourceEdit,
} from '../../model/changes/operator-claims';
import { writtenField } from '../../model/cluster/resources';
import { chosen, fieldsBehind } from '../../model/cluster/resources/paths';
import type { OperatorClaim } from '../../model/cluster/resources/resource';
import type { EditOutcome } from '../../model/operator';
import type { ChangeRule, Consequence, Transition } from '../../model/rules/change-rule';
import { capitalized, quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { OPERATOR_SOURCE, operatorOf, refusedBy, UNTOUCHED, wayRound } from './operator-wording';
import { classNameOf, classOfOperatorClaim, reclaimOfOperatorClaim, RETAIN_FIRST } from './reclaim';
import { allowGrowthSteps, growByHandSteps } from './steps/operator';

const SIZE = ['resources', 'requests', 'storage'];
const CLASS = ['storageClassName'];

/** One way in which what a claim asks for differs. */
interface ClaimEdit {
  /** Absent where a variable or a gap hides the direction. */
  readonly type?: 'grow' | 'shrink' | 'class' | 'other';
  /** One side has the default class, which the input does not show, so the class may be the same. */
  readonly mayBeSame?: boolean;
  /** In the claim's spec. */
  readonly part: FieldPath;
  /** Follows "The data claim". */
  readonly what: string;
}

type Outcome = Omit<Consequence, 'object' | 'field'>;

const claimEdited: ChangeRule = {
  id: 'change/operator-claim-edited',
  severity: 'error',
  symptom: 'An operator refuses a new size or class, fails on it, or accepts it and leaves the volumes as they were.',
  cause:
    'A claim cannot shrink or change its class, and grows only if its class allows that and the operator passes the size on. An edit that is silently ignored is a warning.',
  fix: 'Undo the edit, or follow the steps for that operator.',
  source: OPERATOR_SOURCE,
  check(transition, report) {
    for (const edit of resourceEditsOf(transition)) {
      const settled = edit.added.flatMap(({ claim }) => (claim.operator ? [claim.scope.at] : []));
      const open = edit.dropped.flatMap(({ claim, outcome }) =>
        outcome ? [] : [claim.scope.at, ...identityFieldsOf(claim)],
      );
      for (const { claim, outcome } of edit.added) {
        if (!outcome) continue;
        report.problem({
          object: edit.after,
          field: claim.scope.at,
          effect: 'refused',
          message: `It gains a ${claim.source.role} claim, ${refusedBy(claim, outcome)}.`,
          existingVolumes: UNTOUCHED,
          fix: wayRound(claim),
        });
      }
      for (const [old, now] of edit.kept) {
        settled.push(...specFieldsOf(now), ...fieldsBehind(now.scope, now.source.edits?.grow));
        for (const each of editsOf(old, now, transition)) {
          const field = writtenField(transition.after, edit.after, [...now.field, ...each.part]);
          const outcome = outcomeOf(each, old, now, transition);
          if (outcome) report.problem({ ...hedged(forced(outcome, old, edit), each), object: edit.after, field });
          else open.push(field, writtenField(transition.before, edit.before, [...old.field, ...each.part]));
        }
      }
      const isIn = (fields: readonly FieldPath[], field: FieldPath): boolean =>
        fields.some((each) => overlaps(each, field));
      transition.understood(
        edit.after,
        edit.fields.filter((field) => isIn(settled, field) && !isIn(open, field)),
      );
    }
  },
};

function editsOf(old: OperatorClaim, now: OperatorClaim, { before }: Transition): ClaimEdit[] {
  const fields = fieldsThatDiffer({ volumeMode: 'Filesystem', ...old.spec }, { volumeMode: 'Filesystem', ...now.spec });
  const edits: ClaimEdit[] = [];
  const [was, is] = [old, now].map(({ spec }) => spec.resources?.requests?.storage);
  const growth = (parseQuantity(is) ?? NaN) - (parseQuantity(was) ?? NaN);
  if (was !== is && growth !== 0) {
    const type = growth > 0 ? 'grow' : growth < 0 ? 'shrink' : undefined;
    edits.push({ type, part: SIZE, what: `${type}s from ${was} to ${is}` });
  }
  // Spelling out the class that a claim got by default changes nothing for it.
  const [from, to] = [old, now].map((claim) => classNameOf(claim, before));
  if (from !== to) {
    const named = (name: string | undefined): string => (name === undefined ? 'the default' : quoted(name));
    const mayBeSame = from === undefined || to === undefined;
    const isKnown = !isPlaceholder(`${from}${to}`) && !(mayBeSame && (now.source.inheritsClass || !now.operator));
    edits.push({
      type: isKnown ? 'class' : undefined,
      mayBeSame,
      part: CLASS,
      what: `changes class from ${named(from)} to ${named(to)}`,
    });
  }
  const others = fields.filter((field) => !isUnder(field, ...CLASS) && !isUnder(field, ...SIZE));
  const [first] = others;
  if (first) {
    const isVariable = others.some((field) =>
      [old, now].some(({ spec }) => isPlaceholder(JSON.stringify(valueAt(spec, field) ?? ''))),
    );
    // Unlike the rest of a claim's spec, this can be updated, and operators differ in whether they do.
    const isMutable = others.some((field) => isUnder(field, 'volumeAttributesClassName'));
    edits.push({
      type: isVariable || isMutable ? undefined : 'other',
      part: first,
      what: `differs in ${namesOf(others)}`,
    });
  }
  return edits;
}

function outcomeOf(
  edit: ClaimEdit,
  old: OperatorClaim,
  now: OperatorClaim,
  transition: Transition,
): Outcome | undefined {
  const { type } = edit;
  if (!type) return undefined;
  const { scope, source, operator } = now;
  const subject = `The ${source.role} claim ${edit.what}`;
  const move = wayRound(now);
  if (!operator) {
    const growth = type === 'grow' ? growthOf(subject, old, transition) : undefined;
    if (type === 'grow' && growth?.effect !== 'refused') return undefined;
    return {
      severity: 'warning',
      effect: 'unknown',
      message: `${growth?.message ?? `${subject}, which no existing claim can do.`} This is inferred from the shape of ${formatField(scope.at)}.`,
      existingVolumes: 'Its operator may refuse the edit, ignore it or replace them.',
      fix: growth?.fix ?? move,
    };
  }
  const outcome: EditOutcome | undefined = chosen(scope, source.edits?.[type]);
  const fix = type === 'grow' && source.howToGrow ? `${source.howToGrow}.` : move;
  switch (outcome) {
    case undefined:
      return undefined;
    case 'refused':
    case 'stalls':
      return { effect: 'refused', message: `${subject}, ${refusedBy(now, outcome)}.`, existingVolumes: UNTOUCHED, fix };
    case 'ignored':
      return {
        severity: 'warning',
        effect: 'new-volumes-only',
        message: `${subject}, but ${operatorOf(now)} does not apply that to the claims that exist.`,
        existingVolumes: UNTOUCHED,
        fix,
        steps: type === 'grow' ? growByHandSteps(old, now, transition) : undefined,
      };
    case 'replaces': {
      const policy = reclaimOfOperatorClaim(old, transition.before);
      return {
        severity: policy === 'Delete' ? 'error' : 'warning',
        effect: 'data-at-risk',
        message: `${subject}, so ${operatorOf(now)} deletes it and makes an empty one.`,
        existingVolumes:
          policy === 'Retain'
            ? 'They are released, with their data.'
            : 'They are deleted, unless their reclaim policy is Retain.',
        fix,
        steps: [RETAIN_FIRST, 'Make the change, and copy the data to the new claim.'],
      };
    }
    case 'applied':
      if (type === 'grow') {
        const growth = growthOf(subject, old, transition);
        return growth.effect === 'refused' ? { ...growth, steps: allowGrowthSteps(old, transition) } : growth;
      }
      return {
        effect: 'refused',
        message: `${subject}. ${capitalized(operatorOf(now))} passes that on to the claims that exist, and the API server refuses it.`,
        existingVolumes: UNTOUCHED,
        fix,
      };
  }
}

/** What comes of a larger request on the claims that exist, which keep the class that they were made with. */
function growthOf(subject: string, old: OperatorClaim, { before, after }: Transition): Outcome {
  const name = classOfOperatorClaim(old, before);
  const storageClass = name ? after.get(StorageClass, name) : undefined;
  if (!storageClass) {
    return {
      severity: 'warning',
      effect: 'unknown',
      message: `${subject}, which fails unless its class allows expansion.`,
      existingVolumes: 'They grow in place, or stay as they are.',
      fix: 'add its class to both sides, or check allowVolumeExpansion in the cluster.',
    };
  }
  const isAble = after.capabilitiesOf(storageClass).expansion !== false;
  if (isAble && storageClass.allowVolumeExpansion) {
    return {
      severity: 'info',
      effect: 'safe',
      message: `${subject}, which cannot be undone.`,
      existingVolumes: 'They grow in place.',
      fix: 'if a claim then shows FileSystemResizePending, restart its pod.',
    };
  }
  const className = quoted(name ?? '');
  return {
    effect: 'refused',
    message: `${subject}, but ${isAble ? `class ${className} does not allow expansion` : `the driver of class ${className} does not expand volumes`}.`,
    existingVolumes: UNTOUCHED,
    fix: isAble
      ? `set allowVolumeExpansion: true on ${className}, which needs no new class, and then grow the claim.`
      : 'undo the edit, and move the data to larger claims.',
  };
}

/** No more than a warning where the class may not have changed at all. */
function hedged(outcome: Outcome, { mayBeSame }: ClaimEdit): Outcome {
  if (!mayBeSame) return outcome;
  return {
    ...outcome,
    severity: 'warning',
    effect: outcome.effect === 'refused' ? 'unknown' : outcome.effect,
    message: `${outcome.message} The input does not show the default class, which may be the same one.`,
    fix: `see which class kubectl get pvc shows. If it is another, ${outcome.fix}`,
  };
}

/** A tool that is told to force an update answers its refusal by deleting the resource. */
function forced(outcome: Outcome, { scope, source }: OperatorClaim, { before, after }: ResourceEdit): Outcome {
  if (outcome.effect !== 'refused' || !recreationOf(before, after) || chosen(scope, source.onDelete) === 'kept')
    return outcome;
  return {
    ...outcome,
    effect: 'data-at-risk',
    message: `${outcome.message} The ${after.kind} is marked to be forced, so a sync may delete it with its claims.`,
    existingVolumes: 'They are then deleted, unless their reclaim policy is Retain.',
  };
}

export const operatorEditRules = [claimEdited];
