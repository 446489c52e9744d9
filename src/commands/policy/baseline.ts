import { statSync } from 'node:fs';
import { z } from 'zod';
import { fileError, InputError } from '../../text/input-error';
import { formatRef } from '../../kubernetes/object';
import { readText } from '../../formats/yaml/decode';
import { fileProblems, parseOwnFile } from '../../formats/yaml/own-file';
import { toJson } from '../../formats/json';
import { replaceFile } from '../output/transaction';
import { isAtLeast } from '../../registry/engine';
import type { Finding } from '../../model/rules/rule';
import { formatVersion } from '../../formats/props/fields';
import { problemsWith, retyped } from '../../formats/props/validate';
import { byText, groupBy } from '../../text/order';

const baseline = z.strictObject({
  version: formatVersion,
  findings: z.array(
    z.strictObject({
      cluster: z.string().optional(),
      object: z.string(),
      rule: z.string(),
      severity: z.enum(['error', 'warning', 'info']),
      message: z.string().optional(),
    }),
  ),
});
type Entry = z.infer<typeof baseline>['findings'][number];

function entryFor({ cluster, object, rule, severity, message }: Finding): Entry {
  return { cluster, object: formatRef(object), rule, severity, message };
}

// No file or line, so that moving an object keeps it known.
function keyOf({ cluster = '', object, rule }: Entry): string {
  return `${cluster}\n${object}\n${rule}`;
}

/** Replaces only a baseline or an empty file, since a slip of the arguments would name a manifest. */
export function writeBaseline(file: string, findings: readonly Finding[]): void {
  if (!isReplaceable(file))
    throw new InputError(
      `${file}: not a baseline that this version can read, so --write-baseline will not replace it. Name another file, or delete this one first.`,
    );
  const order = (entry: Entry): string => `${keyOf(entry)}\n${entry.message}`;
  const entries = findings.map(entryFor).sort((a, b) => byText(order(a), order(b)));
  replaceFile(file, toJson({ version: 1, findings: entries }));
}

function isReplaceable(file: string): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.size > 0) readBaseline(file); // Throws unless it is one.
    return stats?.isFile() ?? true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw fileError('write', file, error);
  }
}

export function readBaseline(file: string): Entry[] {
  const { value, lineOf } = parseOwnFile(readText(file), file, 'baseline');
  const parsed = retyped(baseline, value);
  const problems = problemsWith(baseline, parsed);
  if (problems.length > 0) throw fileProblems(file, lineOf, problems);
  return (parsed as z.infer<typeof baseline>).findings;
}

/**
 * The findings that the baseline does not hold. Each entry covers one finding of its rule on its object, at its
 * severity or below. The message only breaks ties, so that a release may reword it.
 */
export function beyondBaseline(
  findings: readonly Finding[],
  entries: readonly Entry[],
): { fresh: Finding[]; mended: number } {
  const byKey = groupBy(entries, keyOf);
  const spent = new Set<Entry>();
  const uncovered =
    (keysOf: (finding: Finding) => string[], fits: (entry: Entry, finding: Finding) => boolean) =>
    (finding: Finding): boolean => {
      const entry = keysOf(finding)
        .flatMap((key) => byKey.get(key) ?? [])
        .find((each) => isAtLeast(each.severity, finding.severity) && fits(each, finding));
      if (entry) spent.add(entry);
      return !entry;
    };
  const exact = (finding: Finding): string[] => [keyOf(entryFor(finding))];
  // An entry made from a file as it is written lacks the cluster and the namespace that a render gives its object.
  const unplaced = (finding: Finding): string[] =>
    [finding.object, { ...finding.object, namespace: undefined }]
      .map((object) => keyOf(entryFor({ ...finding, cluster: undefined, object })))
      .filter((key) => !exact(finding).includes(key));
  const fresh = findings
    .filter(uncovered(exact, (entry, { message }) => !spent.has(entry) && entry.message === message))
    .filter(uncovered(exact, (entry) => !spent.has(entry)))
    .filter(uncovered(unplaced, () => true));
  return { fresh, mended: entries.length - spent.size };
}
