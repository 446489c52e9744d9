import { worstFirst } from '../../registry/engine';
import type { Finding, RuleInfo, Verdict } from '../../model/rules/rule';
import { groupBy } from '../../text/order';
import { capitalized } from '../../text/phrases';
import type { Effect } from '../../model/rules/change-rule';

/** One entry of `diff`. A change that no rule has anything to say about has no `rule` and no `fix`. */
export interface Change extends Omit<Finding, 'rule' | 'fix'>, Partial<Pick<Finding, 'rule' | 'fix'>> {
  /** `unchanged` is for an object that a change to another one affects. */
  readonly action: 'added' | 'changed' | 'removed' | 'unchanged';
  readonly effect: Effect;
  readonly existingVolumes: string;
  readonly steps: readonly string[];
  /** For each of `steps`, the lines to paste into a POSIX shell. Absent if no step has any. */
  readonly commands?: readonly (readonly string[])[];
  /** How to take the steps back. */
  readonly undo?: { readonly text: string; readonly commands: readonly string[] };
  /** The names of the object's fields that differ. */
  readonly fields: readonly string[];
  /** What they were and what they become, for those that are short and not secret. */
  readonly values: readonly ValueChange[];
  /** Set when a waiver accepts the change, which is then a note and no finding. */
  readonly waived?: true;
}

/** A side on which the field is not set is absent. */
export interface ValueChange {
  readonly field: string;
  readonly old?: unknown;
  readonly new?: unknown;
}

/** `findings` holds the changes that are warnings or errors, and the faults that the change brings in. */
export interface Diff extends Verdict {
  readonly changes: readonly Change[];
  /** The second kind alone. */
  readonly introduced: readonly Finding[];
}

/** What is said of a change that is seen and cannot be judged. */
export function unknownOutcome(
  { id, severity }: RuleInfo,
  fix: string,
  waived: boolean,
): Pick<Change, 'effect' | 'rule' | 'severity' | 'existingVolumes' | 'fix' | 'steps' | 'waived'> {
  return {
    effect: 'unknown',
    rule: id,
    severity: waived ? 'info' : severity,
    existingVolumes: 'What happens to them is not known.',
    fix,
    steps: [capitalized(fix)],
    ...(waived && { waived }),
  };
}

/** Puts the parts of a diff in order, worst first. */
export function toDiff({ changes, introduced, unchecked }: Omit<Diff, 'findings'>): Diff {
  return {
    changes: worstChangesFirst(changes),
    introduced: worstFirst(introduced),
    findings: worstFirst([...findingsOf(changes), ...introduced]),
    unchecked,
  };
}

const EFFECTS: readonly Effect[] = ['data-at-risk', 'refused', 'unknown', 'new-volumes-only', 'safe'];
const SEVERITIES = ['error', 'warning', 'info'];

/** By severity, then by effect; otherwise in the order given. */
function worstChangesFirst(changes: readonly Change[]): Change[] {
  const rank = ({ severity, effect }: Change): number =>
    SEVERITIES.indexOf(severity) * EFFECTS.length + EFFECTS.indexOf(effect);
  return [...groupBy(changes, rank)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}

function findingsOf(changes: readonly Change[]): Finding[] {
  return changes.flatMap(({ rule, severity, message, fix, object, cluster, file, line }) =>
    rule === undefined || fix === undefined || severity === 'info'
      ? []
      : [
          {
            rule,
            severity,
            message,
            fix,
            object,
            ...(cluster && { cluster }),
            ...(file && { file }),
            ...(line && { line }),
          },
        ],
  );
}
