import { createHash } from 'node:crypto';
import { toJson } from '../../formats/json';
import { formatRef } from '../../kubernetes/object';
import type { Finding, Severity } from '../../model/rules/rule';
import { failsRun, type Skipped } from '../../sources/skipped';
import { groupBy } from '../../text/order';
import { objectLabelOf, repositoryPath } from './code-hosts';

const SEVERITIES: Record<Severity, string> = { error: 'critical', warning: 'minor', info: 'info' };

interface Violation extends Pick<Finding, 'rule' | 'severity' | 'line'> {
  readonly subject: string;
  readonly description: string;
  readonly path: string;
}

/** A Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format */
export function formatGitlab(findings: readonly Finding[], skipped: readonly Skipped[]): string {
  const violations: Violation[] = [
    ...findings.map((each) => ({
      ...each,
      subject: `${each.cluster ?? ''}\n${formatRef(each.object)}`,
      description: `${objectLabelOf(each)}: ${each.message} Fix: ${each.fix}`,
      path: pathOf(each.file),
    })),
    ...skipped
      .filter((each) => each.mayHoldStorage || failsRun(each))
      .map((each) => ({
        rule: 'set-aside',
        severity: failsRun(each) ? ('error' as const) : ('info' as const),
        subject: pathOf(each.file),
        description: `Set aside: ${each.reason}`,
        path: pathOf(each.file),
        line: each.line,
      })),
  ];
  // GitLab calls a fingerprint new if the target branch lacks it, so moving an object must not change it.
  // It also shows equal fingerprints as one entry, so a rule's several findings on one object need more.
  const alike = groupBy(violations, ({ rule, subject }) => `${rule}\n${subject}`);
  return toJson(
    [...alike].flatMap(([key, same]) =>
      same.map(({ rule, severity, description, path, line = 1 }) => ({
        description,
        check_name: rule,
        fingerprint: createHash('sha256')
          .update(same.length > 1 ? `${key}\n${path}\n${description}` : key)
          .digest('hex'),
        severity: SEVERITIES[severity],
        location: { path, lines: { begin: line } },
      })),
    ),
  );
}

function pathOf(file = '.'): string {
  return repositoryPath(file) || file;
}
