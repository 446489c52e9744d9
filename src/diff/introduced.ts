import type { Cluster } from '../cluster/cluster';
import { valueAt, type KubeObject } from '../kubernetes/object';
import { judge } from '../rules/engine';
import { rulesFor } from '../rules/registry';
import type { Problem, Rule, Verdict } from '../rules/rule';
import type { Waivers } from '../rules/waivers';
import { waiversIn } from '../rules/waivers-in';
import { identityOf } from './compare';
import { isSame } from './fields';

/** What `check` says of `after` and did not say of `before`. Files and lines play no part. */
export function introducedBy(before: Cluster, after: Cluster, waivers: Waivers): Verdict {
  // Only when there is something to look up: a clean `after` is judged alone.
  const past = (): Past => before.memo(recall);
  const rules = rulesFor(after.drivers).map((rule): Rule => ({
    ...rule,
    check: (cluster, report) =>
      rule.check(cluster, {
        problem(problem) {
          const isError = ({ severity = rule.severity }: Problem): boolean => severity === 'error';
          const known = past().problems.get(keyOf(rule, problem.object)) ?? [];
          if (!known.some((old) => (isError(old) || !isError(problem)) && isSameFault(old, problem)))
            report.problem(problem);
        },
        unchecked(object, reason) {
          if (!past().unchecked.has(keyOf(rule, object))) report.unchecked(object, reason);
        },
      }),
  }));
  return judge(after, { waivers, rules });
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
  for (const rule of rulesFor(cluster.drivers)) {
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

function keyOf(rule: Rule, object: KubeObject): string {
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
