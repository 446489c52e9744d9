import type { Cluster } from '../../model/cluster/cluster';
import type { FleetRule } from '../../model/rules/fleet-rule';
import { valueAt, type KubeObject } from '../../kubernetes/object';
import { judge, judgeFleet } from '../../registry/engine';
import { rulesFor } from '../../registry/rules';
import { isError, type Finding, type Problem, type Rule, type RuleInfo, type Verdict } from '../../model/rules/rule';
import type { Waivers } from '../../model/rules/waivers';
import { waiversIn } from '../../model/rules/waivers-in';
import { groupBy } from '../../text/order';
import { identityOf } from '../../model/changes/compare';
import { isSame } from '../../kubernetes/field-differences';

/** What `check` says of `after` and did not say of `before`. Files and lines play no part. */
export function introducedBy(before: Cluster, after: Cluster, waivers: Waivers): Verdict {
  // Only when there is something to look up: a clean `after` is judged alone.
  const past = (): Past => before.memo(recall);
  const rules = rulesFor(after.drivers).rules.map((rule): Rule => ({
    ...rule,
    check: (cluster, report) =>
      rule.check(cluster, {
        problem(problem) {
          if (isNew(rule, problem, past().problems.get(keyOf(rule, problem.object)))) report.problem(problem);
        },
        unchecked(object, reason) {
          if (!past().unchecked.has(keyOf(rule, object))) report.unchecked(object, reason);
        },
      }),
  }));
  return judge(after, { waivers, rules });
}

/** The same for the rules that judge a whole fleet. Clusters are paired by name. */
export function introducedInFleet(
  before: readonly Cluster[],
  after: readonly Cluster[],
  waiversOf: (cluster: Cluster) => Waivers,
): readonly Finding[] {
  const rules = rulesFor(after[0]?.drivers ?? []).fleetRules.map((rule): FleetRule => {
    const past: { key: string; problem: Problem }[] = [];
    const keyIn = ({ name }: Cluster, { object }: Problem): string => `${name} ${keyOf(rule, object)}`;
    rule.check(before, (cluster) => ({
      problem(problem) {
        if (!cluster.memo(ownWaivers).excuse(rule.id, problem.object))
          past.push({ key: keyIn(cluster, problem), problem });
      },
      unchecked: () => undefined,
    }));
    const known = groupBy(past, ({ key }) => key);
    return {
      ...rule,
      check: (clusters, reportIn) =>
        rule.check(clusters, (cluster) => ({
          ...reportIn(cluster),
          problem(problem) {
            const earlier = known.get(keyIn(cluster, problem))?.map((each) => each.problem);
            if (isNew(rule, problem, earlier)) reportIn(cluster).problem(problem);
          },
        })),
    };
  });
  return judgeFleet(after, rules, waiversOf).findings;
}

function ownWaivers(cluster: Cluster): Waivers {
  return waiversIn(cluster);
}

function isNew(rule: RuleInfo, problem: Problem, known: readonly Problem[] = []): boolean {
  return !known.some((old) => (isError(rule, old) || !isError(rule, problem)) && isSameFault(old, problem));
}

/** By rule and object. */
interface Past {
  readonly problems: ReadonlyMap<string, readonly Problem[]>;
  readonly unchecked: ReadonlySet<string>;
}

function recall(cluster: Cluster): Past {
  const waivers = waiversIn(cluster);
  const problems = new Map<string, Problem[]>();
  const unchecked = new Set<string>();
  for (const rule of rulesFor(cluster.drivers).rules) {
    rule.check(cluster, {
      problem(problem) {
        if (waivers.excuse(rule.id, problem.object)) return;
        const key = keyOf(rule, problem.object);
        const known = problems.get(key);
        if (known) known.push(problem);
        else problems.set(key, [problem]);
      },
      unchecked: (object) => unchecked.add(keyOf(rule, object)),
    });
  }
  return { problems, unchecked };
}

function keyOf(rule: RuleInfo, object: KubeObject): string {
  return `${rule.id} ${identityOf(object)}`;
}

// A message may count things, or name other objects and files, which can change while the fault stays.
function isSameFault(old: Problem, now: Problem): boolean {
  if (old.message === now.message) return true;
  if (!isSame(old.field, now.field)) return false;
  const blamed = ({ object, field = [] }: Problem): unknown => valueAt(object, field);
  const wording = ({ message }: Problem): string => message.replace(/\b\d+(?:\.\d+)?(?:[KMGTPE]i?)?\b/g, '#');
  return wording(old) === wording(now) || (old.fix === now.fix && isSame(blamed(old), blamed(now)));
}
