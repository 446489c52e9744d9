import { RESTS_ON_DOUBT, withoutDoubtful } from '../model/charts/origin';
import type { Cluster } from '../model/cluster/cluster';
import type { Problem, Rule } from '../model/rules/rule';
import { resourcesOf } from '../model/cluster/resources';
import { isGoneIn } from './rerun';

/** Says why, if a rule's error would be gone without what is only inferred from a chart's values or a resource's shape. */
export function restsOnDoubt(rule: Rule, cluster: Cluster): (problem: Problem) => string | undefined {
  const restsOnValues = isGoneIn(withoutDoubtful, rule, cluster);
  const restsOnShape = isGoneIn(withoutInferred, rule, cluster);
  return (problem) => {
    if (restsOnValues(problem)) return RESTS_ON_DOUBT;
    return restsOnShape(problem) ? "it is inferred from the shape of an unknown operator's resource" : undefined;
  };
}

function withoutInferred(cluster: Cluster): Cluster {
  return resourcesOf(cluster).every(({ operator }) => operator) ? cluster : cluster.with({ infers: false });
}
