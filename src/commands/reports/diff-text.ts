import type { Change, Diff } from '../diff/change';
import type { Comparison } from '../diff/compare-clusters';
import { formatRef } from '../../kubernetes/object';
import { listed } from '../../text/phrases';
import { groupsOf, isChange, summaryOf, valueLinesOf, verdictOf, type Group } from './diff-groups';
import { formatSkipped, formatUnchecked, locationOf, printable, tinted, type Palette } from './text';

export function formatDiffText(diff: Diff & Partial<Comparison>, paint: Palette): string {
  const parts = groupsOf(diff).map((group) => formatGroup(group, paint));
  return [
    ...parts,
    formatUnchecked(diff.unchecked, paint),
    formatSkipped(diff.skipped ?? [], paint),
    `${summaryOf(diff)}\n`,
  ]
    .filter(Boolean)
    .join('\n');
}

function formatGroup({ entry, clusters }: Group, paint: Palette): string {
  const { severity, rule, object, message } = entry;
  const place = locationOf(entry);
  const head = [
    place && paint.bold(printable(place)),
    tinted(`${severity} (${verdictOf(entry)})`, severity, paint),
    rule,
    printable(formatRef(object)),
    clusters.length > 0 && paint.dim(`in ${printable(listed(clusters, 'and', 10))}`),
  ];
  const body = [message, ...valueLinesOf(entry)];
  if (!isChange(entry)) body.push(`Fix: ${entry.fix}`);
  else if (rule !== undefined) {
    body.push(`Existing volumes: ${entry.existingVolumes}`);
    body.push(...(entry.steps.length > 1 || entry.commands ? stepLines(entry) : [`Fix: ${entry.fix}`]));
  }
  return `${head.filter(Boolean).join('  ')}\n${body.map((line) => `  ${printable(line)}\n`).join('')}`;
}

function stepLines({ steps, commands, undo }: Change): string[] {
  const indented = (lines: readonly string[] = []): string[] => lines.map((line) => `     ${line}`);
  return [
    ...steps.flatMap((step, index) => [`${index + 1}. ${step}`, ...indented(commands?.[index])]),
    ...(undo ? [undo.text, ...indented(undo.commands)] : []),
  ];
}
