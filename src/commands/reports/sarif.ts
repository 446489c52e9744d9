import { pathToFileURL } from 'node:url';
import { formatRef } from '../../kubernetes/object';
import { failsRun, type Skipped } from '../../sources/skipped';
import { toJson } from '../../formats/json';
import type { Finding, RuleInfo, Severity, Verdict } from '../../model/rules/rule';
import { isPipe } from '../../sources/read';
import { objectLabelOf, repositoryPath } from './code-hosts';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

/** SARIF 2.1.0. What was left unchecked or set aside becomes notifications, since it is neither a result nor a pass. */
export function formatSarif(
  { findings, unchecked }: Verdict,
  known: readonly RuleInfo[],
  skipped: readonly Skipped[] = [],
): string {
  const reported = new Set(findings.map(({ rule }) => rule));
  const rules = known.filter(({ id }) => reported.has(id));
  const run = {
    tool: {
      driver: {
        name: 'cdk8s-storage',
        rules: rules.map(({ id, severity, symptom, cause, fix }) => ({
          id,
          shortDescription: { text: symptom },
          fullDescription: { text: cause },
          help: { text: fix },
          defaultConfiguration: { level: LEVELS[severity] },
        })),
      },
    },
    invocations: [
      {
        executionSuccessful: !skipped.some(failsRun),
        toolExecutionNotifications: [
          ...skipped.map((each) => ({
            level: failsRun(each) ? 'error' : 'note',
            message: { text: `Set aside: ${each.reason}` },
            locations: isPipe(each.file) ? undefined : [{ physicalLocation: physicalLocation(each.file, each.line) }],
          })),
          ...unchecked.map(({ object, reason }) => ({
            level: 'note',
            message: { text: `${formatRef(object)} is unchecked. ${reason}` },
          })),
        ],
      },
    ],
    results: findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
      level: LEVELS[finding.severity],
      message: { text: `${objectLabelOf(finding)}: ${finding.message} Fix: ${finding.fix}` },
      locations: [locationOf(finding)],
    })),
  };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

function locationOf({ file, line, object }: Finding): object {
  const logicalLocations = [{ fullyQualifiedName: formatRef(object), kind: 'resource' }];
  return file === undefined || isPipe(file)
    ? { logicalLocations }
    : { physicalLocation: physicalLocation(file, line), logicalLocations };
}

function physicalLocation(file: string, line = 1): object {
  const uri = repositoryPath(file)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(file).href;
  return { artifactLocation: { uri }, region: { startLine: line } };
}
