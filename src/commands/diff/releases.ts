import { isPruneProtected } from '../../kubernetes/gitops-annotations';
import { labelOf, type KubeObject } from '../../kubernetes/object';
import { syncPolicyOf, withSyncPolicy } from '../../kubernetes/sync-policy';
import {
  chartOriginOf,
  doubtAbout,
  doubtfulReleases,
  inDoubt,
  isOnlyOutlined,
  releaseBehindError,
  standsForRelease,
} from '../../model/charts/origin';
import type { Cluster } from '../../model/cluster/cluster';
import type { ChangeRule } from '../../model/rules/change-rule';
import { isError } from '../../model/rules/rule';
import { errorKeyOf } from '../../registry/rerun';
import type { Loaded } from '../../sources/load';
import { rulingsOn, type Ruling } from './rulings';

/** Helm uninstalls a release that leaves Git only if the object that asks for it is pruned. */
export function withUninstalls(before: Loaded, after: Loaded): Loaded {
  const gone = releasesAmong(before.manifests.map(({ object }) => object));
  for (const label of releasesAmong(after.manifests.map(({ object }) => object)).keys()) gone.delete(label);
  if (gone.size === 0) return before;
  const manifests = before.manifests.map(({ object, source }) => {
    const [sync, holder] = [syncPolicyOf(object), gone.get(chartOriginOf(object)?.release ?? '')];
    if (!holder || sync?.owner !== labelOf(holder)) return { object, source };
    return { object: withSyncPolicy(object, { ...sync, prune: !isPruneProtected(holder), isDeleted: true }), source };
  });
  return { ...before, manifests };
}

function releasesAmong(objects: readonly KubeObject[]): Map<string, KubeObject> {
  return new Map(objects.filter(standsForRelease).map((each) => [labelOf(each), each]));
}

/** Makes a warning of each error that rests on a release which is in doubt on either side. */
export function withDoubts(rulings: Ruling[], before: Cluster, after: Cluster, rules: readonly ChangeRule[]): Ruling[] {
  const rulesAnError = ({ report }: Ruling): boolean => !!report && isError(report.rule, report.consequence);
  if (!rulings.some(rulesAnError)) return rulings;
  const holders = [...before.objects, ...after.objects].filter(standsForRelease);
  const doubtful = new Map(
    holders.filter((each) => chartOriginOf(each)?.doubt).map((each) => [labelOf(each), chartOriginOf(each)?.doubt]),
  );
  const doubt = (object: KubeObject): string | undefined =>
    standsForRelease(object) ? undefined : (doubtAbout(object) ?? doubtful.get(chartOriginOf(object)?.release ?? ''));
  if (holders.length === 0) return rulings;

  const keyOf = ({ report }: Ruling): string => (report ? `${report.rule.id} ${errorKeyOf(report.consequence)}` : '');
  const errorsWhen = (reduced: (side: Cluster) => Cluster): Set<string> =>
    new Set(
      rulingsOn(reduced(before), reduced(after), rules, () => undefined)
        .filter(rulesAnError)
        .map(keyOf),
    );
  const reasons = doubtfulReleases([...after.objects, ...before.objects], doubt);
  const releaseBehind = releaseBehindError(reasons, errorsWhen, doubt);
  return rulings.map((ruling) => {
    const { report, difference } = ruling;
    if (!report || !rulesAnError(ruling) || isClassEditOfUnpinned(ruling)) return ruling;
    const own = [report.consequence.object, difference?.before, difference?.after]
      .map((each) => each && doubt(each))
      .find(Boolean);
    const reason = own ?? outlineDoubt(ruling) ?? releaseBehind(keyOf(ruling));
    return reason ? { ...ruling, report: { ...report, consequence: inDoubt(report.consequence, reason) } } : ruling;
  });
}

function outlineDoubt({ difference }: Ruling): string | undefined {
  const { before, after } = difference ?? {};
  const isMixed = before && after && isOnlyOutlined(before) !== isOnlyOutlined(after);
  return isMixed ? "a remote chart's values give one side only in part" : undefined;
}

// Whichever version is the newest, both sides get it, and the described charts all copy a class's policy as it is written.
function isClassEditOfUnpinned({ difference, report }: Ruling): boolean {
  const sides = [difference?.before, difference?.after];
  return (
    report?.consequence.effect === 'refused' &&
    !!difference?.fields.some(([field]) => field === 'reclaimPolicy') &&
    sides.every((each) => each && chartOriginOf(each)?.isUnpinned)
  );
}
