import { isLabelValue } from '../../../kubernetes/names';
import { nameOf, type FieldPath } from '../../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../../kubernetes/storage-kinds';
import type { Rule } from '../../../model/rules/rule';
import { SCHEDULE_MARK } from '../../../model/tiers/snapshot-schedule';
import { numericCronFault } from '../../../text/cron';
import { quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { SnapshotSchedule } from '../kinds';
import {
  claimTitle,
  csiDriverOf,
  knownBackingOf,
  lastingClaims,
  metadataFieldOf,
  reportFault,
  snapshotClassFault,
  storageFault,
  wholeObjects,
} from '../snapshot-faults';
import { EXPIRES, scheduledTiers } from './objects';
import { labelsOf, schedulesOfTier, schedulesOver } from './selection';

const SOURCE = 'backube/snapscheduler api/v1/snapshotschedule_types.go and internal/controller';
const CLASS_FIELD = ['spec', 'snapshotTemplate', 'snapshotClassName'];
/** The label's value on a claim that is meant to go without. */
const OPT_OUT = 'none';

const invalidSchedule: Rule = {
  id: 'snapscheduler/invalid-schedule',
  severity: 'error',
  since: 2,
  symptom: 'A SnapshotSchedule is refused or takes no snapshots, or old ones fill the storage.',
  cause:
    'Its cron line, retention or name is not one that SnapScheduler takes. It is a warning when its snapshot class has deletionPolicy Retain, so that expiry frees nothing.',
  fix: 'Correct the field that the finding names.',
  source: SOURCE,
  check(cluster, report) {
    for (const object of wholeObjects(cluster, SnapshotSchedule)) {
      const { schedule, retention: { expires, maxCount } = {}, snapshotTemplate } = object.spec ?? {};
      const refuse = (field: FieldPath, what: string, fix: string): void =>
        report.problem({ object, field, message: `${what}. No snapshot is taken.`, fix });
      const fault = schedule && !isPlaceholder(schedule) && numericCronFault(schedule);
      if (fault)
        refuse(['spec', 'schedule'], `SnapScheduler refuses ${quoted(schedule)}: ${fault}`, 'correct the cron line.');
      if (expires !== undefined && !EXPIRES.test(expires) && !isPlaceholder(expires))
        refuse(
          ['spec', 'retention', 'expires'],
          `The API server refuses expires: ${quoted(expires)}`,
          'use one whole number with "h", "m" or "s", such as "168h".',
        );
      if (maxCount !== undefined && maxCount < 1)
        refuse(
          ['spec', 'retention', 'maxCount'],
          `The API server refuses maxCount: ${maxCount}`,
          'use 1 or more, or remove it.',
        );
      if (!isLabelValue(nameOf(object)) && !isPlaceholder(nameOf(object)))
        refuse(
          ['metadata', 'name'],
          'Its name does not fit in the label that each snapshot gets',
          'use at most 63 characters.',
        );
      const className = snapshotTemplate?.snapshotClassName ?? '';
      if ((expires ?? maxCount) && cluster.get(VolumeSnapshotClass, className)?.deletionPolicy === 'Retain') {
        report.problem({
          object,
          field: CLASS_FIELD,
          severity: 'warning',
          message: `The class ${quoted(className)} has deletionPolicy Retain, so expired snapshots stay on the storage for ever.`,
          fix: 'use a snapshot class with deletionPolicy Delete.',
        });
      }
    }
  },
};

const snapshotFails: Rule = {
  id: 'snapscheduler/snapshot-fails',
  severity: 'error',
  since: 2,
  symptom: 'The scheduled snapshots of a claim never become ready.',
  cause:
    "A schedule gives every claim that it selects the same snapshot class, or its driver's default. The claim's storage takes no snapshots, or that class is missing or another driver's.",
  fix: 'Give each driver a schedule of its own, with a claimSelector and a snapshot class.',
  source: SOURCE,
  check(cluster, report) {
    if (cluster.all(SnapshotSchedule).length === 0) return;
    for (const claim of lastingClaims(cluster)) {
      // Two objects without a namespace may be applied to different ones.
      const severity = claim.object.metadata.namespace ? 'error' : 'warning';
      for (const object of schedulesOver(cluster, claim)) {
        const backing = knownBackingOf(cluster, claim);
        const unable =
          backing &&
          storageFault(
            cluster,
            backing,
            ['snapshots'],
            'leave it out with claimSelector, and back it up by copying its files.',
          );
        const className = object.spec?.snapshotTemplate?.snapshotClassName;
        const fault =
          unable ??
          snapshotClassFault(cluster, csiDriverOf(cluster, backing), className, 'snapshotTemplate.snapshotClassName');
        const field = unable ? ['spec', 'claimSelector'] : CLASS_FIELD;
        if (fault)
          reportFault(cluster, report, { object, field, severity }, `The ${claimTitle(claim)} gets no snapshot`, fault);
      }
    }
  },
};

const claimMissed: Rule = {
  id: 'snapscheduler/claim-missed',
  severity: 'warning',
  since: 2,
  symptom: 'A claim is on a tier with scheduled snapshots, and has none.',
  cause: `SnapScheduler selects by label and namespace, not by class. The claim lacks the label ${SCHEDULE_MARK}, or its namespace is no tenant of the tier.`,
  fix: `Label the claim with the tier's name, or with "${OPT_OUT}" if it needs no snapshots. List its namespace under tenants.`,
  source: SOURCE,
  check(cluster, report) {
    for (const claim of lastingClaims(cluster)) {
      const tier = claim.storageClass?.metadata.annotations?.[SCHEDULE_MARK];
      if (!tier || schedulesOver(cluster, claim).length > 0) continue;
      const { object } = claim;
      const { namespace } = object.metadata;
      const label = labelsOf(claim)[SCHEDULE_MARK];
      if (label === OPT_OUT || isPlaceholder(label ?? '')) continue;
      const missed = `The ${claimTitle(claim)} gets none of its tier's scheduled snapshots`;
      if (label !== tier) {
        report.problem({
          object,
          field: metadataFieldOf(claim),
          message: `${missed}: it lacks the label that the schedule selects by.`,
          fix: `label it ${SCHEDULE_MARK}: ${tier}, or "${OPT_OUT}" if it needs none.`,
        });
      } else if (!namespace || isPlaceholder(namespace)) {
        report.unchecked(
          object,
          "Its namespace is not known, and so neither is whether its tier's schedule runs there.",
        );
      } else if (schedulesOfTier(cluster, tier).length === 0) {
        // Even a complete input, such as what `doctor` reads, need not hold schedules.
        report.unchecked(object, "Its tier's schedule is not in the input.");
      } else {
        report.problem({
          object,
          field: ['metadata', 'namespace'],
          message: `${missed}: no such schedule runs in ${quoted(namespace)}.`,
          fix: `list ${quoted(namespace)} under the platform's tenants, and allow it the tier.`,
        });
      }
    }
  },
};

const scheduleRunsNowhere: Rule = {
  id: 'snapscheduler/no-namespace',
  severity: 'error',
  symptom: 'A tier has snapshots.schedule, and no snapshot is ever taken.',
  cause: 'A SnapshotSchedule serves only its own namespace, and the platform has no tenant that may use the tier.',
  fix: 'List the namespaces under tenants. An empty entry sets no limit.',
  source: SOURCE,
  check(cluster, report) {
    for (const { name, storageClass } of scheduledTiers(cluster)) {
      if (schedulesOfTier(cluster, name).length > 0) continue;
      report.problem({
        object: cluster.get(StorageClass, name) ?? storageClass,
        message:
          "Its snapshots.schedule runs in the tenants' namespaces, and no tenant may use the tier. No snapshot would be taken.",
        fix: 'list each namespace under tenants; "NAME: {}" sets no limit.',
      });
    }
  },
};

export const snapSchedulerRules = [invalidSchedule, snapshotFails, claimMissed, scheduleRunsNowhere];
