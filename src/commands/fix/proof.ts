import { fieldsThatDiffer, isUnder } from '../../kubernetes/field-differences';
import { formatRef, groupOf, labelOf, type KubeObject } from '../../kubernetes/object';
import type { Finding } from '../../model/rules/rule';
import { groupBy } from '../../text/order';
import type { Change } from '../diff/change';
import { reachOf, type Fix, type Judgement } from './offers';

/** Why some edits cannot stand together. */
export interface Objection {
  readonly reason: string;
  /** The fixes at fault. Empty if that is not known. */
  readonly fixes: readonly Fix[];
  /** The edit may belong in other text. */
  readonly isMisplaced?: boolean;
}

export const NOT_WRITTEN = 'No text was found that sets this field and nothing else. Edit it by hand.';

/** Read again, the input must have lost the findings, gained none, and differ only in the fields that were meant. */
export function objectionsOfCheck(fixes: readonly Fix[], before: Judgement, after: Judgement): Objection[] {
  const remaining = new Set(after.findings.map(findingKey));
  const idle = fixes.filter(({ offers }) => offers.some(({ finding }) => remaining.has(findingKey(finding))));
  if (idle.length > 0 || !changesOnly(fixes, before, after))
    return [{ reason: NOT_WRITTEN, fixes: idle, isMisplaced: true }];
  // A message may quote the key that was renamed, so findings are counted.
  const known = groupBy(before.findings, ruleKey);
  return [...groupBy(after.findings, ruleKey)]
    .flatMap(([key, now]) => now.slice(known.get(key)?.length ?? 0))
    .filter(({ severity }) => severity !== 'info')
    .map((each) => ({ reason: `It would bring ${each.rule}: ${each.message}`, fixes: about(each, fixes) }));
}

/** `before` and `after` are the changes since the commit, without the edits and with them. */
export function objectionsOfDiff(
  fixes: readonly Fix[],
  before: readonly Change[],
  after: readonly Change[],
): Objection[] {
  const known = new Set(before.filter(isRefused).map(ruleKey));
  return after
    .filter((each) => isRefused(each) && (!known.has(ruleKey(each)) || about(each, fixes).length > 0))
    .map((each) => ({
      reason: `diff would refuse it against HEAD (${each.rule}). ${each.message}${each.fix ? ` Fix: ${each.fix}` : ''}`,
      fixes: about(each, fixes),
    }));
}

function isRefused({ severity, effect, waived }: Change): boolean {
  return !waived && (severity === 'error' || (severity === 'warning' && ['refused', 'data-at-risk'].includes(effect)));
}

function about({ object }: Pick<Finding, 'object'>, fixes: readonly Fix[]): Fix[] {
  return fixes.filter((fix) => labelOf(fix.object) === formatRef(object));
}

function ruleKey({ cluster, rule, object }: Finding | Change): string {
  return [cluster, rule, formatRef(object)].join('\n');
}

function findingKey(finding: Finding): string {
  return [ruleKey(finding), finding.file, finding.message].join('\n');
}

function changesOnly(fixes: readonly Fix[], before: Judgement, after: Judgement): boolean {
  const offers = groupBy(
    fixes.flatMap((fix) => fix.offers),
    ({ object }) => labelOf(object),
  );
  const [old = [], now = []] = [before, after].map(({ clusters }) =>
    clusters.flatMap(({ manifests }) => manifests.map(({ object }) => object)),
  );
  return (
    old.length === now.length &&
    old.every((object, index) => {
      const reach = offers.get(labelOf(object))?.flatMap(reachOf) ?? [];
      return (
        carriesText(object) ||
        fieldsThatDiffer(object, now[index]).every((field) => reach.some((each) => isUnder(field, ...each)))
      );
    })
  );
}

/** Such an object holds the patch, variable or value that is edited. What follows from it is compared. */
function carriesText(object: KubeObject): boolean {
  return object.kind === 'ConfigMap' || /fluxcd\.|^helm\.|^argoproj\.io$/.test(groupOf(object));
}
