import { nameOf } from '../../../kubernetes/object';
import { VolumeSnapshotClass } from '../../../kubernetes/storage-kinds';
import type { Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { hasUnreadable } from '../../../model/cluster/provenance';
import type { Rule } from '../../../model/rules/rule';
import { zonedCronFault } from '../../../text/cron';
import { DURATION_FORM, secondsIn } from '../../../text/go-duration';
import { byText } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { didYouMean } from '../../../text/spelling';
import { VeleroSchedule } from '../kinds';
import { snapshotQuotaIn } from '../retention';
import {
  claimTitle,
  csiDriverOf,
  knownBackingOf,
  lastingClaims,
  metadataFieldOf,
  quotedNames,
  reportFault,
  snapshotClassesByDriver,
  snapshotClassesOf,
  snapshotClassFault,
  storageFault,
  wholeObjects,
  type Fault,
} from '../snapshot-faults';
import { mountsOf, runningVeleroSchedules, wayOf } from './coverage';
import { CONDITIONS, policyOf } from './policy';
import { CLASS_MARK, classChosenFor, isLabelled, scheduleAnnotationFor } from './snapshot-class';

const CLASS_SOURCE = 'vmware-tanzu/velero pkg/util/csi/volume_snapshot.go';
const COPY_FILES =
  'have its files copied, with the action fs-backup in a volume policy or the pod annotation backup.velero.io/backup-volumes.';

const invalidSchedule: Rule = {
  id: 'velero/invalid-schedule',
  severity: 'error',
  since: 2,
  symptom: 'A Schedule makes no backups, or each ends in FailedValidation.',
  cause:
    'Velero cannot read its cron line, its ttl or its volume policy. A condition that Velero 1.18 does not know is a warning.',
  fix: 'Correct the field that the finding names.',
  source: 'vmware-tanzu/velero pkg/controller/schedule_controller.go and internal/resourcepolicies',
  check(cluster, report) {
    for (const object of wholeObjects(cluster, VeleroSchedule)) {
      const { schedule, template: { ttl, resourcePolicy } = {} } = object.spec ?? {};
      const say = (field: string[], fault: Fault, severity: 'error' | 'warning' = 'error'): void =>
        reportFault(cluster, report, { object, field: ['spec', ...field], severity }, 'It makes no backup', fault);
      const cron = schedule !== undefined && !isPlaceholder(schedule) && zonedCronFault(schedule);
      if (cron)
        say(['schedule'], {
          because: `Velero refuses ${quoted(schedule)}, since ${cron}`,
          fix: 'correct the cron line.',
        });
      if (ttl !== undefined && secondsIn(ttl) === undefined && !isPlaceholder(ttl))
        say(['template', 'ttl'], {
          because: `Velero cannot read the ttl ${quoted(ttl)}`,
          fix: `use ${DURATION_FORM}.`,
        });

      if (resourcePolicy?.name === undefined) continue;
      const { configMap, entries = [], fault } = policyOf(cluster, object);
      const [field, policy] = [['template', 'resourcePolicy'], `its volume policy ${quoted(resourcePolicy.name)}`];
      if (!configMap) report.unchecked(object, `Its volume policy ${quoted(resourcePolicy.name)} is not in the input.`);
      if (fault) say(field, { because: `Velero refuses ${policy}, since ${fault}`, fix: 'correct the ConfigMap.' });
      for (const key of new Set(entries.flatMap(({ conditions }) => Object.keys(conditions ?? {})))) {
        if (CONDITIONS.includes(key)) continue;
        const fix = `use ${listed(CONDITIONS, 'or')}.${didYouMean(key, CONDITIONS)}`;
        say(
          field,
          { because: `${policy} has the condition ${quoted(key)}, which Velero 1.18 refuses`, fix },
          'warning',
        );
      }
    }
  },
};

const volumeNotBackedUp: Rule = {
  id: 'velero/volume-not-backed-up',
  severity: 'warning',
  since: 2,
  symptom: 'A backup is Completed or PartiallyFailed, and a restore brings a claim back without its data.',
  cause:
    'No Schedule that covers the claim can copy it. A snapshot needs a CSI driver that takes them, and a class that Velero finds. A file copy skips hostPath volumes, Block volumes, and claims that no running pod mounts.',
  fix: 'Use the other way, or label the claim velero.io/exclude-from-backup: "true" if its data does not matter.',
  source: `${CLASS_SOURCE} and pkg/podvolume/backupper.go`,
  check(cluster, report) {
    const schedules = runningVeleroSchedules(cluster);
    if (schedules.length === 0) return;
    for (const claim of lastingClaims(cluster)) {
      const attempts = schedules.flatMap((schedule) => {
        const way = wayOf(cluster, schedule, claim);
        if (way === 'none') return [];
        const fault =
          way === 'unknown'
            ? UNSETTLED
            : way === 'snapshot'
              ? snapshotFault(cluster, schedule, claim)
              : fileCopyFault(cluster, claim);
        return [{ schedule, fault }];
      });
      if (attempts.some(({ fault }) => !fault)) continue;
      const { schedule, fault } = attempts.find((each) => each.fault?.doubt === 'unknown') ?? attempts[0] ?? {};
      if (!schedule || !fault) continue;
      const outcome = `The Schedule ${quoted(nameOf(schedule))} saves no data of the ${claimTitle(claim)}`;
      reportFault(cluster, report, { object: claim.object, field: claim.field }, outcome, fault);
    }
  },
};

const UNSETTLED: Fault = {
  because: 'the input does not settle whether or how Velero backs it up',
  fix: '',
  doubt: 'unknown',
};

function fileCopyFault(cluster: Cluster, claim: Claim): Fault | undefined {
  const { storageClass, metadata } = claim;
  const backing = knownBackingOf(cluster, claim);
  if (claim.volumeMode === 'Block')
    return { because: 'a file copy skips Block volumes', fix: 'back it up by snapshot, or from the application.' };
  const isHostPath = backing?.volume
    ? backing.volume.spec.hostPath !== undefined
    : backing && storageClass && cluster.driverOf(storageClass)?.makesHostPath?.(storageClass, metadata.annotations);
  if (isHostPath)
    return {
      because: 'a file copy skips hostPath volumes',
      fix: 'move the data to a volume of the type "local", or to another class.',
    };
  const mounts = mountsOf(cluster, claim);
  const fix = 'back it up by snapshot, or keep a pod running that mounts it.';
  const needsPod = 'a file copy needs a running pod that mounts the claim, and';
  if (mounts.length === 0) return { because: `${needsPod} the input has none`, fix, doubt: 'absent' };
  const isIdle = ({ workload }: (typeof mounts)[number]): boolean =>
    workload.replicas === 0 || workload.object.kind.endsWith('Job');
  return mounts.every(isIdle)
    ? { because: `${needsPod} the input has only jobs or workloads without replicas`, fix }
    : undefined;
}

function snapshotFault(cluster: Cluster, schedule: VeleroSchedule, claim: Claim): Fault | undefined {
  const backing = knownBackingOf(cluster, claim);
  // A cloud's own plugin snapshots the volumes of an in-tree provisioner.
  if (!backing || (!backing.volume && claim.storageClass?.provisioner.startsWith('kubernetes.io/'))) return UNSETTLED;
  const moves = schedule.spec?.template?.snapshotMoveData;
  const unable = storageFault(cluster, backing, moves ? ['snapshots', 'restore'] : ['snapshots'], COPY_FILES);
  if (unable) return unable;
  if (moves && snapshotQuotaIn(cluster, claim.object.metadata.namespace) === 0)
    return { because: 'the quota of its namespace allows no VolumeSnapshot', fix: `raise the quota, or ${COPY_FILES}` };
  const driver = csiDriverOf(cluster, backing);
  const provisioner = claim.storageClass?.provisioner;
  if (!driver || !provisioner || hasUnreadable(cluster, VolumeSnapshotClass)) return UNSETTLED;
  const annotations = { claim: claim.metadata.annotations, schedule: schedule.metadata.annotations };
  if (classChosenFor(cluster, provisioner, annotations)) return undefined;
  // Without a sign that CSI snapshots are on, a cloud's own plugin may take them, and needs no class.
  if (!moves && !cluster.memo(hasLabelledClass)) return UNSETTLED;
  if (driver !== provisioner)
    return {
      because: `Velero looks for a snapshot class of ${quoted(provisioner)}, and the volume's driver is ${quoted(driver)}`,
      fix: COPY_FILES,
    };
  const named = annotations.claim?.[CLASS_MARK] ?? annotations.schedule?.[scheduleAnnotationFor(driver)];
  if (named && !cluster.has(VolumeSnapshotClass, named))
    return snapshotClassFault(cluster, driver, named, 'the annotation');
  const classes = snapshotClassesOf(cluster, driver);
  return classes.length === 0
    ? {
        because: `the input has no snapshot class of ${quoted(driver)}`,
        fix: `add one, or ${COPY_FILES}`,
        doubt: 'absent',
      }
    : {
        because: `Velero cannot choose between the snapshot classes ${quotedNames(classes)}`,
        fix: `label one of them ${CLASS_MARK}: "true".`,
      };
}

function hasLabelledClass(cluster: Cluster): boolean {
  return cluster.all(VolumeSnapshotClass).some(isLabelled);
}

const wrongSnapshotClass: Rule = {
  id: 'velero/snapshot-class',
  severity: 'warning',
  since: 2,
  symptom: 'Velero takes its snapshots with another class than was meant, and says nothing.',
  cause: `Several classes of one driver have the label ${CLASS_MARK}, whatever its value, and the first wins. Or a claim's annotation of that name gives a class that is missing or another driver's, and is passed over.`,
  fix: "Label one class of each driver, and name only classes of the claim's driver.",
  source: CLASS_SOURCE,
  check(cluster, report) {
    for (const [driver, classes] of cluster.memo(snapshotClassesByDriver)) {
      const labelled = classes.filter(isLabelled).sort((a, b) => byText(nameOf(a), nameOf(b)));
      if (!labelled[1]) continue;
      report.problem({
        object: labelled[1],
        field: ['metadata', 'labels', CLASS_MARK],
        message: `${quotedNames(labelled)} each have Velero's label, whose value does not count. It takes the first for every volume of ${quoted(driver)}.`,
        fix: 'remove the label from all but one.',
      });
    }
    for (const claim of lastingClaims(cluster)) {
      const name = claim.metadata.annotations?.[CLASS_MARK]?.toLowerCase();
      if (!name) continue;
      const fault = snapshotClassFault(
        cluster,
        csiDriverOf(cluster, knownBackingOf(cluster, claim)),
        name,
        'the annotation',
      );
      const field = [...metadataFieldOf(claim), 'annotations', CLASS_MARK];
      if (fault)
        reportFault(cluster, report, { object: claim.object, field }, `Velero passes over ${CLASS_MARK}`, fault);
    }
  },
};

export const veleroRules = [invalidSchedule, volumeNotBackedUp, wrongSnapshotClass];
