import type { Change, Diff } from '../diff/change';
import type { Comparison } from '../diff/compare-clusters';
import { coverageOf, formatCounts } from './coverage';
import type { Effect } from '../../model/rules/change-rule';
import { formatRef } from '../../kubernetes/object';
import type { Finding } from '../../model/rules/rule';
import { groupBy, sortedUnique } from '../../text/order';
import { counted, listed } from '../../text/phrases';
import { clustersOf, tally } from './text';

const EFFECT_WORDS: Readonly<Record<Effect, string>> = {
  'data-at-risk': 'data at risk',
  refused: 'refused',
  unknown: 'unknown',
  'new-volumes-only': 'new volumes only',
  safe: 'safe',
};

/** A change or a new finding, with every cluster in which it is the same. */
export interface Group {
  readonly entry: Change | Finding;
  readonly clusters: readonly string[];
}

export function isChange(entry: Change | Finding): entry is Change {
  return 'effect' in entry;
}

/** Worst first; at each severity, changes come before the findings that they bring in. */
export function groupsOf({ changes, introduced }: Diff): Group[] {
  const entries = ['error', 'warning', 'info'].flatMap((severity) =>
    [...changes, ...introduced].filter((entry) => entry.severity === severity),
  );
  const alike = groupBy(entries, (entry) =>
    JSON.stringify({ ...entry, cluster: undefined, clusters: undefined, file: undefined, line: undefined }),
  );
  return [...alike.values()].map((same) => ({
    entry: same[0] as Change | Finding,
    clusters: sortedUnique(same.flatMap(clustersOf)),
  }));
}

/** Such as "3 storage changes (1 refused and 2 safe): 1 error." */
export function summaryOf(diff: Diff & Partial<Comparison>): string {
  const { judged, skipped = [], unreached = 0 } = diff;
  const isIdle = unreached > 0 && judged && !formatCounts(judged) && skipped.length === 0;
  return [
    outcomeOf(diff),
    judged && !isIdle && coverageOf(judged, skipped),
    unreached > 0 && `${isIdle ? 'Nothing' : 'Nothing else'} that is deployed differs.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function outcomeOf({ changes, findings, unchecked }: Diff): string {
  if (changes.length === 0) {
    const open = new Set(unchecked.map(({ object, cluster }) => `${cluster} ${formatRef(object)}`)).size;
    const found = findings.length > 0 ? [tally(findings)] : [];
    if (open === 0) return `No storage changes${found.map((each) => `, but ${each}`).join('')}.`;
    return `Nothing that was judged has changed, but ${counted(open, 'object is', 'objects are')} unchecked${found.map((each) => `: ${each}`).join('')}.`;
  }
  const byEffect = groupBy(changes, ({ effect }) => effect as string);
  const parts = Object.entries(EFFECT_WORDS).flatMap(([effect, words]) => {
    const count = byEffect.get(effect)?.length;
    return count ? [`${count} ${words}`] : [];
  });
  const clusters = new Set(changes.flatMap(({ cluster }) => cluster ?? [])).size;
  const place = clusters > 0 ? ` in ${counted(clusters, 'cluster')}` : '';
  return `${counted(changes.length, 'storage change')}${place} (${listed(parts)}): ${tally(findings)}.`;
}

const MOST_VALUES = 8;

/** Such as `parameters.type: "ssd" → "hdd"`. */
export function valueLinesOf(entry: Change | Finding): string[] {
  const values = isChange(entry) ? entry.values : [];
  const spell = (value: unknown): string => (value === undefined ? 'not set' : JSON.stringify(value));
  const lines = values.slice(0, MOST_VALUES).map((each) => `${each.field}: ${spell(each.old)} → ${spell(each.new)}`);
  return values.length > MOST_VALUES ? [...lines, `and ${values.length - MOST_VALUES} more`] : lines;
}

/** The effect of a change, or that a finding is new. */
export function verdictOf(entry: Change | Finding): string {
  return isChange(entry) ? EFFECT_WORDS[entry.effect] + (entry.waived ? ', waived' : '') : 'new finding';
}
