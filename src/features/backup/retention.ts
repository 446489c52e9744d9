import { nameOf, type KubeObject } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { SNAPSHOT_COUNT } from '../../kubernetes/quota-kinds';
import { StorageClass } from '../../kubernetes/storage-kinds';
import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { quotasByNamespace } from '../../model/cluster/quotas';
import type { Rule } from '../../model/rules/rule';
import { SCHEDULE_MARK } from '../../model/tiers/snapshot-schedule';
import { periodOf } from '../../text/cron';
import { secondsIn } from '../../text/go-duration';
import { groupBy } from '../../text/order';
import { counted, quoted } from '../../text/phrases';
import type { SnapshotSchedule } from './kinds';
import { lastingClaims } from './snapshot-faults';
import { runningSnapshotSchedules, schedulesOver } from './snapscheduler/selection';
import { runningVeleroSchedules } from './velero/coverage';

export const expiresBeforeNext: Rule = {
  id: 'backup/expires-before-next',
  severity: 'warning',
  since: 2,
  symptom: 'There is nothing to restore from, although every run of the schedule succeeded.',
  cause: 'Each backup or snapshot is kept for less time than lies between two runs. In a duration, "m" is minutes.',
  fix: 'Keep them for longer than the time between two runs.',
  source: 'vmware-tanzu/velero pkg/controller/gc_controller.go; backube/snapscheduler internal/controller',
  check(cluster, report) {
    const judge = (object: KubeObject, what: string, field: string[], cron = '', age = ''): void => {
      const seconds = secondsIn(age);
      if (!seconds || seconds >= (periodOf(cron) ?? 0)) return;
      report.problem({
        object,
        field: ['spec', ...field],
        message: `Each ${what} expires after ${age}, before ${quoted(cron)} makes the next. Until then there is none to restore.`,
        fix: `keep each ${what} for longer, or make them more often.`,
      });
    };
    for (const each of runningVeleroSchedules(cluster))
      judge(each, 'backup', ['template', 'ttl'], each.spec?.schedule, each.spec?.template?.ttl);
    for (const each of runningSnapshotSchedules(cluster))
      judge(each, 'snapshot', ['retention', 'expires'], each.spec?.schedule, each.spec?.retention?.expires);
  },
};

export const snapshotLimitReached: Rule = {
  id: 'snapscheduler/limit-reached',
  severity: 'warning',
  since: 2,
  symptom: 'A schedule takes its first few snapshots, and then misses the rest.',
  cause:
    "SnapScheduler takes a snapshot before it expires one, so a claim needs room for one more than is kept. The namespace's quota, or the driver's default limit for a volume, is lower. It is an error where a platform sets both the quota, above zero, and the schedule.",
  fix: 'Keep fewer snapshots, or raise the limit.',
  source: 'backube/snapscheduler internal/controller; kubernetes-sigs/vsphere-csi-driver pkg/common/config/config.go',
  check(cluster, report) {
    for (const object of runningSnapshotSchedules(cluster)) {
      const kept = keptBy(object);
      if (kept === undefined) continue;
      const at = { object, field: ['spec', 'retention'] };
      const needs = `It keeps ${counted(kept, 'snapshot')} of each claim, and needs room for one more`;
      const quota = snapshotQuotaIn(cluster, object.metadata.namespace);
      if (quota !== undefined && quota <= kept) {
        report.problem({
          ...at,
          severity: cluster.platform && quota > 0 ? 'error' : 'warning',
          message: `${needs}, but the quota of its namespace allows ${quota} in all. Further snapshots are refused.`,
          fix: `allow ${kept + 1} snapshots for each claim, or keep fewer.`,
        });
      }
      for (const storageClass of classesUnder(cluster, object)) {
        const { maxSnapshots = Infinity } = cluster.capabilitiesOf(storageClass);
        if (maxSnapshots > kept) continue;
        report.problem({
          ...at,
          message: `${needs}, but by default the driver of ${quoted(nameOf(storageClass))} allows a volume ${maxSnapshots}. Further snapshots fail.`,
          fix: `keep at most ${maxSnapshots - 1}, or raise the driver's limit and waive this rule.`,
        });
      }
    }
  },
};

/** How many snapshots of one claim it holds, once it has run for long enough. */
function keptBy({ spec }: SnapshotSchedule): number | undefined {
  const { maxCount, expires } = spec?.retention ?? {};
  if (expires === undefined) return maxCount;
  const [age, period] = [secondsIn(expires), periodOf(spec?.schedule ?? '')];
  return age && period ? Math.min(maxCount ?? Infinity, Math.floor(age / period)) : undefined;
}

function classesUnder(cluster: Cluster, schedule: SnapshotSchedule): Set<StorageClass> {
  const tier = cluster.get(StorageClass, schedule.spec?.claimSelector?.matchLabels?.[SCHEDULE_MARK] ?? '');
  const claims = cluster.memo(claimsBySchedule).get(schedule) ?? [];
  return new Set([tier, ...claims.map(({ storageClass }) => storageClass)].filter((each) => each !== undefined));
}

function claimsBySchedule(cluster: Cluster): Map<SnapshotSchedule, Pick<Claim, 'storageClass'>[]> {
  const pairs = lastingClaims(cluster).flatMap((claim) =>
    schedulesOver(cluster, claim).map((schedule) => ({ schedule, storageClass: claim.storageClass })),
  );
  return groupBy(pairs, ({ schedule }) => schedule);
}

/** A quota with scopes counts only pods or claims. */
export function snapshotQuotaIn(cluster: Cluster, namespace: string | undefined): number | undefined {
  const caps = (cluster.memo(quotasByNamespace).get(namespace) ?? [])
    .filter(({ spec }) => !spec?.scopes?.length && !spec?.scopeSelector)
    .flatMap(({ spec }) => parseQuantity(spec?.hard?.[SNAPSHOT_COUNT]) ?? []);
  return namespace && caps.length > 0 ? Math.min(...caps) : undefined;
}
