import { diff } from '../../src/diff/engine';
import { clusterOf, type Objects } from './judge';

type Options = Parameters<typeof clusterOf>[1];

/** What `diff` says of two inputs, each YAML text or plain objects. */
export function diffOf(before: Objects, after: Objects, options?: Options) {
  return diff(clusterOf(before, options), clusterOf(after, options));
}

/** Each change as "severity effect rule Kind/name". One that no rule explains has its action in place of a rule. */
export function changesIn(before: Objects, after: Objects, options?: Options) {
  return diffOf(before, after, options).changes.map(
    ({ severity, effect, rule, action, object }) =>
      `${severity} ${effect} ${rule ?? action} ${object.kind}/${object.name}`,
  );
}
