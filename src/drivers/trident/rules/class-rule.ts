import type { Cluster } from '../../../cluster/cluster';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Problem, Rule, RuleInfo } from '../../../rules/rule';
import { candidatesOf, type PoolMatch } from '../matching';
import { PROVISIONER } from '../names';
import { poolLabel, type Pool } from '../pools';

export type ClassProblem = Omit<Problem, 'object'> | { readonly unchecked: string };

/** A rule that looks at one of Trident's classes at a time. */
export function classRule(
  info: RuleInfo,
  problemsIn: (storageClass: StorageClass, cluster: Cluster) => Iterable<ClassProblem>,
): Rule {
  return {
    ...info,
    check(cluster, report) {
      for (const object of cluster.all(StorageClass).filter(({ provisioner }) => provisioner === PROVISIONER)) {
        for (const each of problemsIn(object, cluster)) {
          if ('unchecked' in each) report.unchecked(object, each.unchecked);
          else report.problem({ ...each, object });
        }
      }
    },
  };
}

/** The pools that the class selects, or may. */
export function poolsFor(storageClass: StorageClass, cluster: Cluster): Pool[] {
  return candidatesOf(storageClass, cluster).map(({ pool }) => pool);
}

/** How many pools a message names. */
export const MOST_POOLS = 8;

/** A sentence for each pool. */
export function reasons(matches: readonly PoolMatch[]): string {
  const lines = matches.slice(0, MOST_POOLS).map(({ pool, reason }) => `${poolLabel(pool)}: ${reason}.`);
  const more = matches.length - MOST_POOLS;
  return [...lines, ...(more > 0 ? [`"explain" shows the other ${more}.`] : [])].join(' ');
}
