import type { Cluster } from '../model/cluster/cluster';
import { labelOf, placeOfField, refOf, valueAt, type KubeObject } from '../kubernetes/object';
import { byText } from '../text/order';
import { redact, redactAbout } from '../text/secrets';
import { awaitedValue, unfilledValue } from '../model/cluster/variables';
import { isLaterThan, rulesetOf } from '../model/rules/ruleset';
import { datedByDrivers } from './later-drivers';
import { rulesFor } from './rules';
import {
  isError,
  type Finding,
  type Problem,
  type Report,
  type Rule,
  type RuleInfo,
  type Severity,
  type Unchecked,
  type Verdict,
} from '../model/rules/rule';
import { Waivers } from '../model/rules/waivers';
import type { FleetRule } from '../model/rules/fleet-rule';
import { doubtAbout, inDoubt, shownObjectOf } from '../model/charts/origin';
import { writtenField } from '../model/cluster/resources';
import { restsOnDoubt } from './certainty';

export interface JudgeOptions {
  /** The caller reports the unused ones, since a waiver may serve several clusters. */
  readonly waivers?: Waivers;
  readonly rules?: readonly Rule[];
  /** Learns which problem each finding came from. */
  readonly onFinding?: (finding: Finding, problem: Problem) => void;
}

/** Runs every rule over a cluster. */
export function judge(cluster: Cluster, options: JudgeOptions = {}): Verdict {
  const { waivers = new Waivers(), rules = rulesFor(cluster.drivers).rules } = options;
  const collector = new Collector(options.onFinding);
  const reportFor = (rule: Rule): Report =>
    datedByDrivers(rule, cluster, collector.reportFor(rule, cluster, waivers, restsOnDoubt(rule, cluster)));
  for (const rule of rules) {
    // Most rules have nothing to say.
    let report: Report | undefined;
    rule.check(cluster, {
      problem: (problem) => (report ??= reportFor(rule)).problem(problem),
      unchecked: (object, reason) => (report ??= reportFor(rule)).unchecked(object, reason),
    });
  }
  const { findings, unchecked } = collector.verdict();
  return { findings: worstFirst(findings), unchecked };
}

/** What the clusters do to one another. */
export function judgeFleet(
  clusters: readonly Cluster[],
  rules: readonly FleetRule[],
  waiversOf: (cluster: Cluster) => Waivers,
): Verdict {
  const collector = new Collector();
  for (const rule of rules) rule.check(clusters, (cluster) => collector.reportFor(rule, cluster, waiversOf(cluster)));
  return collector.verdict();
}

/** Turns what rules report into a verdict: waived, placed, without secrets, and each thing said once. */
export class Collector {
  private readonly findings = new Map<string, Finding>();
  private readonly unchecked = new Map<string, Unchecked>();

  constructor(private readonly onFinding?: JudgeOptions['onFinding']) {}

  reportFor(
    rule: RuleInfo,
    cluster: Cluster,
    waivers: Waivers,
    doubtBehind?: (problem: Problem) => string | undefined,
  ): Report {
    // Only a synth has a platform. There, an error of a rule from a later ruleset is a warning.
    const ruleset = cluster.platform ? rulesetOf(cluster.platform.props) : Infinity;
    const unchecked = (object: KubeObject, reason: string): void => {
      const entry = {
        object: refOf(shownObjectOf(object)),
        reason: redact(reason),
        ...(cluster.name && { cluster: cluster.name }),
      };
      this.unchecked.set([cluster.name, labelOf(object), reason].join('\n'), entry);
    };
    const problem = (reported: Problem): void => {
      const each = reported.field
        ? { ...reported, field: writtenField(cluster, reported.object, reported.field) }
        : reported;
      if (waivers.excuse(rule.id, shownObjectOf(each.object))) return;
      const stops = isError(rule, each);
      const doubt = stops && (unfilledValue(each) ?? awaitedValue(each, cluster));
      if (doubt) return unchecked(each.object, doubt);
      const isTooNew = stops && isLaterThan(ruleset, { since: each.since ?? rule.since });
      const why = stops && (doubtAbout(each.object) ?? doubtBehind?.(reported));
      const weighed = why ? inDoubt(each, why) : each;
      const finding = toFinding(rule, isTooNew ? { ...weighed, severity: 'warning' } : weighed, cluster);
      const { file, line, message } = finding;
      this.findings.set([cluster.name, rule.id, labelOf(each.object), file, line, message].join('\n'), finding);
      this.onFinding?.(finding, each);
    };
    return { problem, unchecked };
  }

  /** In the order reported. */
  verdict(): Verdict {
    return { findings: [...this.findings.values()], unchecked: [...this.unchecked.values()] };
  }
}

/** Places a problem: its object, its file and line, its construct and its cluster. */
export function toFinding(rule: RuleInfo, problem: Problem, cluster: Cluster): Finding {
  const source = cluster.sourceOf(problem.object);
  const { construct } = source;
  const { file, line } = placeOfField(source, problem.field);
  const blamed = valueAt(problem.object, problem.field ?? []);
  return {
    rule: rule.id,
    severity: problem.severity ?? rule.severity,
    message: redactAbout(blamed, problem.message),
    fix: redactAbout(blamed, problem.fix),
    object: refOf(shownObjectOf(problem.object)),
    ...(cluster.name && { cluster: cluster.name }),
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
    ...(construct !== undefined && { construct }),
  };
}

const RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export function isAtLeast(severity: Severity, bar: Severity): boolean {
  return RANK[severity] <= RANK[bar];
}

/** Errors, then warnings, then the rest; each in the order of the input. */
export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  const place = ({ cluster = '', file = '' }: T): string => `${cluster}\n${file}`;
  return findings.toSorted(
    (a, b) => RANK[a.severity] - RANK[b.severity] || byText(place(a), place(b)) || (a.line ?? 0) - (b.line ?? 0),
  );
}
