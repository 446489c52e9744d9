import type { Change, Diff } from '../diff/change';
import type { Comparison } from '../diff/compare-clusters';
import { formatRef } from '../../kubernetes/object';
import { block, code, paragraphs, plain } from '../../text/markdown';
import { groupBy } from '../../text/order';
import { counted, listed } from '../../text/phrases';
import { groupsOf, isChange, summaryOf, valueLinesOf, verdictOf, type Group } from './diff-groups';
import { locationOf } from './text';

/** GitHub takes 65,536 characters in a comment. The rest is for the headings, and for what a workflow adds. */
const MOST_BYTES = 60_000;

/** For a pull-request comment. What does not fit is counted, and is never worse than what is shown. */
export function formatDiffMarkdown(diff: Diff & Partial<Comparison>): string {
  const groups = groupsOf(diff);
  const grave = groups.filter(({ entry }) => entry.severity !== 'info');
  const whole = grave.map(section);
  // Commands are long, and must not push a finding out.
  const isRoomy = Buffer.byteLength(whole.join('\n\n')) <= MOST_BYTES;
  const serious = isRoomy ? whole : grave.map(withoutCommands).map(section);
  const notes = groups.filter(({ entry }) => entry.severity === 'info').map(note);
  const unchecked = [...groupBy(diff.unchecked, ({ reason }) => reason)].map(([reason, entries]) => {
    const objects = new Set(entries.map(({ object }) => code(formatRef(object))));
    return `- ${listed(objects, 'and', 3)}: ${plain(reason)}`;
  });
  const skipped = [...groupBy(diff.skipped ?? [], ({ reason }) => reason)].map(
    ([reason, entries]) => `- ${listed(new Set(entries.map(({ file }) => code(file))), 'and', 5)}: ${plain(reason)}`,
  );

  let room = MOST_BYTES;
  const fitting = (parts: string[]): string[] => parts.filter((part) => (room -= Buffer.byteLength(part) + 2) >= 0);
  const [sections, noted, open, aside] = [fitting(serious), fitting(notes), fitting(unchecked), fitting(skipped)];
  const left = groups.length + unchecked.length + skipped.length - [sections, noted, open, aside].flat().length;
  const list = (title: string, lines: string[]): string | false =>
    lines.length > 0 &&
    `<details${serious.length === 0 ? ' open' : ''}><summary>${title}</summary>\n\n${lines.join('\n')}\n\n</details>`;

  return `${paragraphs(
    '## Storage changes',
    summaryOf(diff),
    ...sections,
    list(counted(noted.length, 'note'), noted),
    list('Unchecked', open),
    list('Set aside', aside),
    left > 0 &&
      `${counted(left, 'more entry does', 'more entries do')} not fit here. Run ${code('cdk8s-storage diff')} to see them all.`,
  )}\n`;
}

function withoutCommands(group: Group): Group {
  const { entry } = group;
  if (!isChange(entry) || !entry.commands) return group;
  const fix = `${entry.fix} Run cdk8s-storage diff for the commands.`;
  return { ...group, entry: { ...entry, fix, steps: [], commands: undefined, undo: undefined } };
}

function section({ entry, clusters }: Group): string {
  const place = locationOf(entry);
  return paragraphs(
    `### ${entry.severity === 'error' ? 'Error' : 'Warning'}, ${verdictOf(entry)}: ${code(formatRef(entry.object))}`,
    [entry.rule && code(entry.rule), clusters.length < 2 && place && `at ${code(place)}`, where(clusters)]
      .filter(Boolean)
      .join(' '),
    plain(entry.message),
    valueLinesOf(entry)
      .map((line) => `- ${code(line)}`)
      .join('\n'),
    isChange(entry) && `**Existing volumes:** ${plain(entry.existingVolumes)}`,
    isChange(entry) && (entry.steps.length > 1 || entry.commands)
      ? stepList(entry)
      : `**Fix:** ${plain(entry.fix ?? '')}`,
  );
}

function stepList({ steps, commands, undo }: Change): string {
  const items = steps.map((step, index) => {
    const [marker, lines = []] = [`${index + 1}. `, commands?.[index]];
    const script = lines.length > 0 ? `\n${shellBlock(lines).replace(/^/gm, ' '.repeat(marker.length))}` : '';
    return marker + plain(step) + script;
  });
  return paragraphs(items.join('\n'), undo && plain(undo.text), undo && shellBlock(undo.commands));
}

function shellBlock(lines: readonly string[]): string {
  return block('sh', lines.join('\n'));
}

function note({ entry, clusters }: Group): string {
  const head = [code(formatRef(entry.object)), where(clusters), `(${verdictOf(entry)}):`];
  const more =
    isChange(entry) && entry.rule
      ? [`Existing volumes: ${entry.existingVolumes}`, ...(entry.commands ? [`Fix: ${entry.fix}`] : entry.steps)]
      : [];
  const values = valueLinesOf(entry).map((line) => `\n  - ${code(line)}`);
  return `- ${head.filter(Boolean).join(' ')} ${plain([entry.message, ...more].join(' '))}${values.join('')}`;
}

function where(clusters: readonly string[]): string | false {
  const names = listed(clusters.map(code), 'and', 10);
  return clusters.length > 0 && (clusters.length > 1 ? `in ${clusters.length} clusters: ${names}` : `in ${names}`);
}
