import type { Finding, Severity } from '../rules/rule';
import { repositoryPath, subjectOf } from './sarif';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

/** GitHub Actions workflow commands, which show as annotations on the pull request. */
export function formatGithub(findings: readonly Finding[]): string {
  return findings
    .map((finding) => {
      const { file, line, rule, severity, message, fix } = finding;
      const properties = Object.entries({ file: file && (repositoryPath(file) ?? file), line, title: rule })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => `${key}=${escape(String(value), /[%\r\n:,]/g)}`);
      return `::${COMMANDS[severity]} ${properties.join(',')}::${escape(`${subjectOf(finding)}: ${message}\nFix: ${fix}`, /[%\r\n]/g)}\n`;
    })
    .join('');
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
