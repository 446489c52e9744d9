import type { Finding } from '../../model/rules/rule';
import type { Policy } from '../policy/policy';
import type { LoadedCluster } from './loaded-cluster';

/**
 * What would be found if each of these were applied by itself. It breaks nothing yet, so it is never an error. What only
 * the rest of a cluster could settle is not listed as unchecked, since the whole of it is named as set aside.
 */
export function judgeUndeployed(all: readonly LoadedCluster[], policy: Policy): Finding[] {
  return all
    .flatMap(({ cluster, records }) => policy.judgeApart(cluster, records).findings)
    .flatMap((finding) => policy.overridden(finding) ?? [])
    .map((finding) => ({
      ...finding,
      severity: finding.severity === 'error' ? 'warning' : finding.severity,
      message: `${finding.message} Nothing in the input deploys it.`,
    }));
}

/** Leaves out what is already said of a base that is deployed too. */
export function beyond(undeployed: readonly Finding[], deployed: readonly Finding[]): Finding[] {
  const keyOf = ({ rule, file, line }: Finding): string => `${rule} ${file}:${line}`;
  const said = new Set(undeployed.length > 0 ? deployed.map(keyOf) : []);
  return undeployed.filter((finding) => !said.has(keyOf(finding)));
}
