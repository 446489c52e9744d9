import type { Cluster } from '../../model/cluster/cluster';
import type { Driver } from '../../model/driver';
import type { FolderRecord } from '../../sources/folder-record';
import { judge, worstFirst } from '../../registry/engine';
import { allRules } from '../../registry/rules';
import type { Finding, RuleInfo, Verdict } from '../../model/rules/rule';
import { Waivers } from '../../model/rules/waivers';
import { waiversIn } from '../../model/rules/waivers-in';
import type { Config } from './config';
import type { Operator } from '../../model/operator';
import { OPERATORS } from '../../registry/operators';

/** What a team has decided about findings, applied over one run: its waivers and its severity overrides. */
export class Policy {
  /** The built-in ones, and the kinds that the config describes. */
  readonly operators: readonly Operator[];
  private readonly shared = new Waivers();
  private readonly byCluster = new Map<Cluster, Waivers>();

  constructor(
    readonly config: Config,
    readonly drivers: readonly Driver[],
  ) {
    const { file, lineOf, waivers = [], claimSources: kinds = [] } = config;
    this.operators = [...OPERATORS, { title: 'its operator', source: file ?? '', kinds }];
    waivers.forEach((waiver, index) => this.shared.add(waiver, () => ({ file, line: lineOf?.(['waivers', index]) })));
  }

  /** The config's waivers, those in the cluster's annotations, and those that its generated folders record. */
  waiversFor(cluster: Cluster, records: readonly FolderRecord[] = []): Waivers {
    const waivers = this.byCluster.get(cluster) ?? waiversIn(cluster, new Waivers(this.shared));
    this.byCluster.set(cluster, waivers);
    // The synth that wrote these reports the unused ones, and knows of faults that only the platform shows.
    for (const waiver of records.flatMap((record) => record.waivers ?? [])) waivers.add(waiver);
    return waivers;
  }

  judge(cluster: Cluster, records?: readonly FolderRecord[]): Verdict {
    return judge(cluster, { waivers: this.waiversFor(cluster, records) });
  }

  /** For objects that are in no cluster. Their own waivers may be for faults that only a cluster shows, so none counts as unused. */
  judgeApart(cluster: Cluster, records: readonly FolderRecord[]): Verdict {
    const verdict = this.judge(cluster, records);
    this.byCluster.delete(cluster);
    return verdict;
  }

  /** The last step: applies the overrides, and reports each waiver that the rules which `ran` did not use. */
  settle<T extends Finding>(findings: readonly T[], ran: readonly RuleInfo[]): (T | Finding)[] {
    const known = allRules(this.drivers);
    const unused = [this.shared, ...this.byCluster.values()].flatMap((waivers) => waivers.unused(ran, known));
    return worstFirst([...findings, ...unused].flatMap((finding) => this.overridden(finding) ?? []));
  }

  /** Undefined if its rule is off. */
  overridden<T extends Pick<Finding, 'rule' | 'severity'>>(finding: T): T | undefined {
    const severity = this.config.severity?.[finding.rule];
    return severity === 'off' ? undefined : severity ? { ...finding, severity } : finding;
  }
}
