import { isPipe } from '../../sources/read';
import { failsRun, type Skipped } from '../../sources/skipped';
import type { Finding, Severity } from '../../model/rules/rule';
import { repositoryPath, objectLabelOf } from './code-hosts';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

/** GitHub Actions workflow commands, which show as annotations on the pull request. */
export function formatGithub(findings: readonly Finding[], skipped: readonly Skipped[] = []): string {
  return [
    ...findings.map((each) =>
      annotation(each.severity, each, each.rule, `${objectLabelOf(each)}: ${each.message}\nFix: ${each.fix}`),
    ),
    ...skipped
      .filter((each) => each.mayHoldStorage || failsRun(each))
      .map((each) => annotation(failsRun(each) ? 'error' : 'info', each, 'Set aside', each.reason)),
  ].join('');
}

function annotation(
  severity: Severity,
  { file, line }: Pick<Finding, 'file' | 'line'>,
  title: string,
  text: string,
): string {
  const place = file === undefined || isPipe(file) ? {} : { file: repositoryPath(file) ?? file, line };
  const properties = Object.entries({ ...place, title })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${escape(String(value), /[%\r\n:,]/g)}`);
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escape(text, /[%\r\n]/g)}\n`;
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
