import { formatField, nameOf, type FieldPath } from '../../../kubernetes/object';
import { hasNamesake, isPatch } from '../../../model/cluster/provenance';
import { integer, oneOf, type ValueCheck } from '../../../model/parameters/parameters';
import type { Problem, Rule } from '../../../model/rules/rule';
import { CRON_FORM, isCron } from '../../../text/cron';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { didYouMean } from '../../../text/spelling';
import { RecurringJob } from '../kinds';
import { GROUP_NAME, LONGEST_JOB_NAME } from '../names';
import {
  BACKUP_TASKS,
  JOB_SOURCE,
  jobSelectorsIn,
  jobsSelectedBy,
  SNAPSHOT_TASKS,
  UPKEEP_TASKS,
} from '../recurring-jobs';
import { longhornClasses } from './classes';
import { retentionFaults } from './retention';

const BACKUPS: readonly string[] = BACKUP_TASKS;
const TASKS = [...SNAPSHOT_TASKS, ...BACKUP_TASKS, ...UPKEEP_TASKS, 'snapshot-delete', 'system-backup'];
const BACKUP_PARAMETERS = new Map<string, ValueCheck>([
  ['full-backup-interval', { ...integer(-Infinity), expected: 'a whole number' }],
  ['volume-backup-policy', oneOf('always', 'if-not-present', 'disabled')],
]);

type JobProblem = Omit<Problem, 'object'>;

function* refusals(job: RecurringJob): Generator<JobProblem> {
  const { task = '', cron = '', groups = [], parameters = {} } = job.spec ?? {};
  const refused = (field: FieldPath, value: string, fix: string): JobProblem => ({
    field,
    message: `${formatField(field)} cannot be ${quoted(value)}. Longhorn refuses the job, so it never runs.`,
    fix,
  });
  if (nameOf(job).length === 1) yield refused(['metadata', 'name'], nameOf(job), 'use two characters or more.');
  if (!TASKS.includes(task) && !isPlaceholder(task))
    yield refused(['spec', 'task'], task, `use ${listed(TASKS, 'or')}.${didYouMean(task, TASKS)}`);
  if (!isCron(cron) && !isPlaceholder(cron)) yield refused(['spec', 'cron'], cron, `use ${CRON_FORM}.`);
  for (const [index, group] of groups.entries()) {
    if (!GROUP_NAME.test(group) && !isPlaceholder(group))
      yield refused(['spec', 'groups', index], group, 'use two or more letters, digits, "-", "_" and ".".');
  }
  for (const [key, value] of BACKUPS.includes(task) ? Object.entries(parameters) : []) {
    const check = BACKUP_PARAMETERS.get(key);
    if (check && (check.accepts(value) || isPlaceholder(value))) continue;
    const field = ['spec', 'parameters', key];
    yield check
      ? refused(field, value, `use ${check.expected}.`)
      : {
          field,
          message: `${quoted(key)} is not a parameter of a backup. Longhorn refuses the job, so it never runs.`,
          fix: `remove it; a backup takes only ${listed(BACKUP_PARAMETERS.keys())}.${didYouMean(key, BACKUP_PARAMETERS.keys())}`,
        };
  }
}

function* nameHazards(job: RecurringJob): Generator<JobProblem> {
  if (nameOf(job).length <= LONGEST_JOB_NAME) return;
  yield {
    field: ['metadata', 'name'],
    severity: 'warning',
    message: `Longhorn renames a job of over ${LONGEST_JOB_NAME} characters without a word, so that selectors miss it.`,
    fix: 'shorten the name.',
  };
}

const invalidRecurringJob: Rule = {
  id: 'longhorn/invalid-recurring-job',
  severity: 'error',
  symptom: 'The snapshots or backups that a RecurringJob promises are never made, or not kept.',
  cause:
    "Longhorn's webhook refuses its task, schedule, groups, parameters or retention, or rewrites its name or retention (a warning). A job that deletes copies and does not say how many to keep stops a synth.",
  fix: 'Correct the field that the finding names.',
  source: JOB_SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(RecurringJob)) {
      // One part of a job, as in a Kustomize overlay, says nothing about the whole.
      if (isPatch(cluster, object) || (hasNamesake(cluster, object) && !(object.spec?.task && object.spec.cron)))
        continue;
      for (const each of [...refusals(object), ...nameHazards(object), ...retentionFaults(object, cluster)])
        report.problem({ ...each, object });
    }
  },
};

const missingRecurringJob: Rule = {
  id: 'longhorn/missing-recurring-job',
  severity: 'warning',
  symptom: 'Volumes work, and nobody notices that they have no snapshots or backups.',
  cause:
    'recurringJobSelector names a job or a group that does not exist. Longhorn turns the name into a label and checks nothing.',
  fix: 'Create the RecurringJob, or correct the name or isGroup.',
  source: 'longhorn/longhorn-manager manager/volume.go',
  check(cluster, report) {
    for (const object of longhornClasses(cluster)) {
      for (const { name, isGroup } of jobSelectorsIn(object.parameters?.recurringJobSelector ?? '[]') ?? []) {
        if (jobsSelectedBy({ name, isGroup }, cluster).length > 0) continue;
        const wanted = `RecurringJob ${isGroup ? 'in the group' : 'named'} ${quoted(name)}`;
        const isMixedUp = jobsSelectedBy({ name, isGroup: !isGroup }, cluster).length > 0;
        if (!cluster.complete && !isMixedUp) {
          report.unchecked(object, `The input has no ${wanted}; it may exist elsewhere.`);
          continue;
        }
        report.problem({
          object,
          field: ['parameters', 'recurringJobSelector'],
          message: `There is no ${wanted}, so volumes of this class go without it.`,
          fix: isMixedUp ? `set isGroup to ${!isGroup}.` : 'create the job, or correct the name.',
        });
      }
    }
  },
};

export const jobRules = [invalidRecurringJob, missingRecurringJob];
