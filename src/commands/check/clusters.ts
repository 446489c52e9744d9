import type { Cluster } from '../../model/cluster/cluster';
import type { FolderRecord } from '../../sources/folder-record';
import { rulesFor } from '../../registry/rules';
import type { Verdict } from '../../model/rules/rule';
import type { Policy } from '../policy/policy';
import { judgeFleet, worstFirst } from '../../registry/engine';
import { judgeFailures, type LoadedCluster } from './loaded-cluster';
import { beyond, judgeUndeployed } from './undeployed';

export interface ClusterInput {
  readonly cluster: Cluster;
  readonly records?: readonly FolderRecord[];
  readonly failures?: LoadedCluster['failures'];
}

/** Judges each cluster alone and, for a `fleet`, all of them together. */
export function checkClusters(
  inputs: Iterable<ClusterInput>,
  policy: Policy,
  fleet = false,
  undeployed: readonly LoadedCluster[] = [],
): Verdict & { clusters: Cluster[] } {
  const clusters: Cluster[] = [];
  const verdicts: Verdict[] = [];
  for (const { cluster, records, failures = [] } of inputs) {
    clusters.push(cluster);
    verdicts.push(policy.judge(cluster, records), judgeFailures({ cluster, failures }, policy.waiversFor(cluster)));
  }
  const { rules, fleetRules } = rulesFor(policy.drivers);
  if (fleet) verdicts.push(judgeFleet(clusters, fleetRules, (cluster) => policy.waiversFor(cluster)));
  const findings = verdicts.flatMap((verdict) => verdict.findings);
  const apart = beyond(judgeUndeployed(undeployed, policy), findings);
  const settled = policy.settle(findings, fleet ? [...rules, ...fleetRules] : rules);
  return {
    clusters,
    findings: [...settled, ...worstFirst(apart)],
    unchecked: verdicts.flatMap((verdict) => verdict.unchecked),
  };
}
