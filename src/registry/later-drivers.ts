import type { Cluster } from '../model/cluster/cluster';
import { isError, type Problem, type Report, type Rule } from '../model/rules/rule';
import { isLaterThan, LATEST_RULESET, rulesetOf } from '../model/rules/ruleset';
import { isGoneIn } from './rerun';

/**
 * A general rule finds more once a driver is described. In a synth, an error that it would not raise without the
 * drivers of later rulesets counts as one of theirs, and so only warns.
 */
export function datedByDrivers(rule: Rule, cluster: Cluster, report: Report): Report {
  if (!cluster.platform || rule.since !== undefined) return report;
  const restsOnLaterDrivers = isGoneIn(withoutLaterDrivers, rule, cluster);
  const isLater = (problem: Problem): boolean =>
    problem.since === undefined &&
    isError(rule, problem) &&
    // A driver's own rule says for itself from when it stops a synth.
    !cluster.drivers.some(({ rules }) => rules?.includes(rule)) &&
    restsOnLaterDrivers(problem);
  return { ...report, problem: (each) => report.problem(isLater(each) ? { ...each, since: LATEST_RULESET } : each) };
}

function withoutLaterDrivers(cluster: Cluster): Cluster {
  const ruleset = rulesetOf(cluster.platform?.props ?? {});
  const drivers = cluster.drivers.filter((driver) => !isLaterThan(ruleset, driver));
  return drivers.length < cluster.drivers.length ? cluster.with({ drivers }) : cluster;
}
