import { doubtfulReleases, releaseBehindError } from '../model/charts/origin';
import type { Cluster } from '../model/cluster/cluster';
import type { Problem, Rule } from '../model/rules/rule';
import { resourcesOf } from '../model/cluster/resources';
import { errorKeyOf, errorsOf, isGoneIn } from './rerun';

/** Says why, if a rule's error would be gone without what is only inferred from a chart's values or a resource's shape. */
export function restsOnDoubt(rule: Rule, cluster: Cluster): (problem: Problem) => string | undefined {
  let releaseBehind: ReturnType<typeof releaseBehindError> | undefined;
  const restsOnShape = isGoneIn(withoutInferred, rule, cluster);
  return (problem) => {
    releaseBehind ??= releaseBehindError(cluster.memo(releasesInDoubt), (reduced) => errorsOf(rule, reduced(cluster)));
    const reason = releaseBehind(errorKeyOf(problem));
    if (reason) return reason;
    return restsOnShape(problem) ? "it is inferred from the shape of an unknown operator's resource" : undefined;
  };
}

function releasesInDoubt({ objects }: Cluster): Map<string, string> {
  return doubtfulReleases(objects);
}

function withoutInferred(cluster: Cluster): Cluster {
  return resourcesOf(cluster).every(({ operator }) => operator) ? cluster : cluster.with({ infers: false });
}
