import { z } from 'zod';
import { parseJson } from '../../formats/json';
import { documented, optional } from '../../formats/props/documented';
import { labels } from '../../formats/props/fields';
import { isRecord, nameOf, type KubeObject } from '../../kubernetes/object';
import type { Cluster } from '../../model/cluster/cluster';
import type { TierContext } from '../../model/tiers/tier-type';
import { CRON_FORM, isCron } from '../../text/cron';
import { DURATION_FORM, secondsIn } from '../../text/go-duration';
import { groupBy, sortedEntries } from '../../text/order';
import { RecurringJob } from './kinds';
import { LONGEST_JOB_NAME } from './names';

export interface JobSelector {
  readonly name: string;
  readonly isGroup: boolean;
}

/** The entries of `recurringJobSelector`, or undefined where Longhorn could not decode them. */
export function jobSelectorsIn(json: string): JobSelector[] | undefined {
  const entries = parseJson(json);
  if (entries === null) return [];
  if (!Array.isArray(entries) || !entries.every(isRecord)) return undefined;
  // Go matches the keys of JSON in any case.
  const field = (entry: object, key: string): unknown =>
    Object.entries(entry).find(([written]) => written.toLowerCase() === key)?.[1];
  const selectors = entries.map((each) => ({
    name: field(each, 'name') ?? '',
    isGroup: field(each, 'isgroup') ?? false,
  }));
  const isTyped = (each: { name: unknown; isGroup: unknown }): each is JobSelector =>
    typeof each.name === 'string' && typeof each.isGroup === 'boolean';
  return selectors.every(isTyped) ? selectors : undefined;
}

/** Such a job goes by `retainAge` alone, and any other by `retain` alone. */
export function isAgeBased({ spec }: RecurringJob): boolean {
  return spec?.retentionPolicy === 'age-based';
}

export function jobsSelectedBy({ name, isGroup }: JobSelector, cluster: Cluster): RecurringJob[] {
  const entries = cluster.memo(jobsBySelector).get(`${isGroup ? 'group' : 'job'} ${name}`) ?? [];
  return entries.map(({ job }) => job);
}

function jobsBySelector(cluster: Cluster): Map<string, { job: RecurringJob }[]> {
  const entries = cluster.all(RecurringJob).flatMap((job) => {
    const keys = [`job ${nameOf(job)}`, ...(job.spec?.groups ?? []).map((group) => `group ${group}`)];
    return keys.map((key) => ({ key, job }));
  });
  return groupBy(entries, ({ key }) => key);
}

export const JOB_SOURCE = 'longhorn/longhorn-manager datastore/longhorn.go and webhook/resources/recurringjob';

export const BACKUP_TASKS = ['backup', 'backup-force-create'] as const;
export const SNAPSHOT_TASKS = ['snapshot', 'snapshot-force-create'] as const;
export const UPKEEP_TASKS = ['snapshot-cleanup', 'filesystem-trim'] as const;

export function copiesMadeBy({ spec: { task = '' } = {} }: RecurringJob): 'backups' | 'snapshots' | undefined {
  if (BACKUP_TASKS.some((each) => each === task)) return 'backups';
  return SNAPSHOT_TASKS.some((each) => each === task) ? 'snapshots' : undefined;
}

const common = {
  cron: documented(
    z.string().refine(isCron, `must be ${CRON_FORM}`),
    'When it runs: five cron fields, or a word such as `@daily`.',
  ),
  concurrency: optional(z.number().int().min(1), 'How many volumes it works on at once.', '10'),
  labels: optional(labels, 'Labels for the snapshots or backups that it makes.'),
};
const byAge = {
  retainAge: optional(
    z.string().refine((age) => (secondsIn(age) ?? 0) > 0, `must be ${DURATION_FORM}`),
    'Keeps its copies for this long, such as "720h", however many they are. It needs a Longhorn later than 1.12; `retain` then counts for nothing.',
    'copies are kept by their number',
  ),
};

export const recurringJobProps = z.discriminatedUnion('task', [
  z.strictObject({
    task: documented(z.enum(SNAPSHOT_TASKS), 'Takes a snapshot, which stays inside the volume.'),
    retain: documented(z.number().int().min(1), 'How many snapshots it keeps for each volume.'),
    ...byAge,
    ...common,
  }),
  z.strictObject({
    task: documented(z.enum(BACKUP_TASKS), 'Copies a snapshot to the backup target.'),
    retain: documented(z.number().int().min(1), 'How many backups it keeps for each volume.'),
    ...byAge,
    fullBackupInterval: optional(
      z.number().int().min(0),
      'Takes a full backup after this many incremental ones.',
      'never',
    ),
    ...common,
  }),
  z.strictObject({
    task: documented(z.literal('snapshot-delete'), 'Deletes the oldest snapshots, whoever took them.'),
    retain: documented(z.number().int().min(0), 'How many snapshots it leaves on each volume.'),
    ...common,
  }),
  z.strictObject({
    task: documented(z.enum(UPKEEP_TASKS), 'Purges system snapshots, or gives freed blocks back.'),
    ...common,
  }),
]);

/**
 * The group that a tier's class selects and its jobs serve. A class cannot change, so naming the jobs in it would fix
 * them for ever; through a group, a new job also reaches the volumes that exist. The prefix avoids the group `default`.
 */
export function groupOfTier(tier: string): string {
  return `tier-${tier}`;
}

export function renderJobs(
  jobs: Readonly<Record<string, z.input<typeof recurringJobProps>>>,
  namespace: string,
  context: TierContext,
): KubeObject[] {
  return sortedEntries(jobs).map(([key, job]) => {
    const name = `${context.name}-${key}`;
    if (name.length > LONGEST_JOB_NAME) {
      context.refuse(
        ['recurringJobs', key],
        `gives the job "${name}", and Longhorn renames any of over ${LONGEST_JOB_NAME} characters. Shorten it`,
      );
    }
    const interval = 'fullBackupInterval' in job ? job.fullBackupInterval : undefined;
    // What Longhorn's webhook would fill in is written out, so that a GitOps tool sees no drift.
    const spec = {
      name,
      task: job.task,
      cron: job.cron,
      retain: 'retain' in job ? job.retain : 0,
      ...('retainAge' in job && job.retainAge && { retentionPolicy: 'age-based', retainAge: job.retainAge }),
      concurrency: job.concurrency ?? 10,
      groups: [groupOfTier(context.name)],
      labels: job.labels,
      parameters: interval === undefined ? undefined : { 'full-backup-interval': String(interval) },
    };
    return { apiVersion: 'longhorn.io/v1beta2', kind: RecurringJob.name, metadata: { name, namespace }, spec };
  });
}
