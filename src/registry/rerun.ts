import { formatField, labelOf } from '../kubernetes/object';
import type { Cluster } from '../model/cluster/cluster';
import { isError, type Problem, type Rule } from '../model/rules/rule';

/**
 * Tells whether an error is gone when its rule runs again on a reduced cluster, and so rests on what was taken away.
 * `reduce` is a key of `cluster.memo`, and returns the cluster itself when there is nothing to take away.
 */
export function isGoneIn(
  reduce: (cluster: Cluster) => Cluster,
  rule: Rule,
  cluster: Cluster,
): (error: Problem) => boolean {
  let remaining: ReadonlySet<string> | undefined;
  return (error) => {
    const reduced = cluster.memo(reduce);
    return reduced !== cluster && !(remaining ??= errorsOf(rule, reduced)).has(errorKeyOf(error));
  };
}

export function errorsOf(rule: Rule, cluster: Cluster): Set<string> {
  const errors = new Set<string>();
  rule.check(cluster, {
    problem: (each) => isError(rule, each) && errors.add(errorKeyOf(each)),
    unchecked: () => undefined,
  });
  return errors;
}

export function errorKeyOf({ object, field = [] }: Problem): string {
  return `${labelOf(object)} ${formatField(field)}`;
}
