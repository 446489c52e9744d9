import colors from 'picocolors';
import { formatRef } from '../../kubernetes/object';
import { failsRun, placeOf, type Skipped } from '../../sources/skipped';
import type { Finding, Severity, Unchecked } from '../../model/rules/rule';
import { groupBy } from '../../text/order';
import { counted, listed } from '../../text/phrases';

export type Palette = ReturnType<typeof colors.createColors>;

export function palette(colour: boolean): Palette {
  return colors.createColors(colour);
}

export function formatFinding(finding: Finding, paint: Palette = palette(false)): string {
  const { construct, severity } = finding;
  const cluster = formatClusters(clustersOf(finding));
  const place = locationOf(finding) ?? construct;
  const head = [
    place && paint.bold(printable(place)),
    tinted(severity, severity, paint),
    finding.rule,
    printable(formatRef(finding.object)),
    cluster && paint.dim(`in ${printable(cluster)}`),
  ];
  return `${head.filter(Boolean).join('  ')}\n  ${printable(finding.message)}\n  Fix: ${printable(finding.fix)}\n`;
}

export function tinted(text: string, severity: Severity, paint: Palette): string {
  return { error: paint.red, warning: paint.yellow, info: paint.blue }[severity](text);
}

export function locationOf({ file, line }: Pick<Finding, 'file' | 'line'>): string | undefined {
  return file === undefined ? undefined : placeOf({ file, line });
}

export function clustersOf({ cluster, clusters }: Pick<Finding, 'cluster' | 'clusters'>): readonly string[] {
  return clusters ?? (cluster ? [cluster] : []);
}

export function formatClusters(names: readonly string[]): string {
  return names.length > 5 ? `${names.length} clusters (${listed(names, 'and', 3)})` : listed(names);
}

export function formatFindings(findings: readonly Finding[], paint?: Palette): string {
  return findings.map((finding) => formatFinding(finding, paint)).join('\n');
}

/** Such as "1 error and 2 warnings". */
export function tally(findings: readonly Finding[]): string {
  const count = (severity: Severity, noun: string): string[] => {
    const total = findings.filter((finding) => finding.severity === severity).length;
    return total > 0 ? [counted(total, noun)] : [];
  };
  return (
    listed([...count('error', 'error'), ...count('warning', 'warning'), ...count('info', 'note')]) || 'no findings'
  );
}

/** Keeps text from a manifest from moving the cursor or starting a line of its own. */
export function printable(text: string): string {
  // JSON leaves the controls from U+007F on as they are.
  return text.replace(/\p{Cc}/gu, (control) =>
    control < ' ' ? JSON.stringify(control).slice(1, -1) : `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

/** Objects that were left unchecked for one reason share a line. */
export function formatUnchecked(unchecked: readonly Unchecked[], paint: Palette = palette(false)): string {
  const most = 20;
  const groups = [...groupBy(unchecked, ({ reason }) => reason)];
  const lines = groups.slice(0, most).map(([reason, entries]) => {
    const objects = [...groupBy(entries, ({ object }) => formatRef(object))].map(([object, alike]) => {
      const [cluster, ...others] = new Set(alike.flatMap(clustersOf));
      return cluster === undefined
        ? object
        : `${object} in ${others.length > 0 ? `${others.length + 1} clusters` : cluster}`;
    });
    return `  ${printable(`${listed(objects, 'and', 3)}: ${reason}`)}\n`;
  });
  if (groups.length > most) lines.push(`  And ${groups.length - most} more reasons; --format json has them all.\n`);
  return lines.length > 0 ? `${paint.dim('Unchecked:')}\n${lines.join('')}` : '';
}

/** Places that were set aside for one reason share a line, on which all that fail the run are named. */
export function formatSkipped(skipped: readonly Skipped[], paint: Palette = palette(false)): string {
  const groups = groupBy(skipped, ({ reason, mayHoldStorage }) =>
    mayHoldStorage ? `${reason} (May hold storage.)` : reason,
  );
  const lines = [...groups].map(([reason, entries]) => {
    const places = listed(new Set(entries.map(placeOf)), 'and', entries.some(failsRun) ? Infinity : 10);
    return `  ${printable(`${places}: ${reason}`)}\n`;
  });
  return lines.length > 0 ? `${paint.dim('Set aside:')}\n${lines.join('')}` : '';
}

/** Rows in aligned columns. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}
