import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { formatRef } from '../kubernetes/object';
import { toJson } from '../manifests/write';
import type { Finding, RuleInfo, Severity, Verdict } from '../rules/rule';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

/** SARIF 2.1.0. What was left unchecked becomes notifications, since it is neither a result nor a pass. */
export function formatSarif({ findings, unchecked }: Verdict, known: readonly RuleInfo[]): string {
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
        executionSuccessful: true,
        toolExecutionNotifications: unchecked.map(({ object, reason }) => ({
          level: 'note',
          message: { text: `${formatRef(object)} is unchecked. ${reason}` },
        })),
      },
    ],
    results: findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
      level: LEVELS[finding.severity],
      message: { text: `${subjectOf(finding)}: ${finding.message} Fix: ${finding.fix}` },
      locations: [locationOf(finding)],
    })),
  };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

export function subjectOf({ object, cluster }: Finding): string {
  return cluster ? `${formatRef(object)} in ${cluster}` : formatRef(object);
}

/** Code hosts match paths from the repository's root, with forward slashes. Undefined for a file outside it. */
export function repositoryPath(file: string): string | undefined {
  const path = relative('.', file);
  return path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.split(sep).join('/');
}

function locationOf({ file, line, object }: Finding): object {
  const logicalLocations = [{ fullyQualifiedName: formatRef(object), kind: 'resource' }];
  if (file === undefined) return { logicalLocations };
  const uri = repositoryPath(file)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(file).href;
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } }, logicalLocations };
}
