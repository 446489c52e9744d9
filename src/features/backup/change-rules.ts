import { isSame, isUnder, namesOf, overlaps } from '../../kubernetes/field-differences';
import type { Kind } from '../../kubernetes/kind';
import { labelOf, nameOf, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { StorageClass } from '../../kubernetes/storage-kinds';
import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import type { ChangeRule, Consequence, Transition } from '../../model/rules/change-rule';
import { secondsIn } from '../../text/go-duration';
import { sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { ReplicationSource, SnapshotSchedule, VeleroSchedule } from './kinds';
import { schedulesOver } from './snapscheduler/selection';
import { claimTitle, csiDriverOfClass, lastingClaims, metadataFieldOf } from './snapshot-faults';
import { runningVeleroSchedules, wayOf } from './velero/coverage';
import { actionFor, policyOf } from './velero/policy';

interface Tool {
  readonly kind: Kind;
  readonly copies: string;
  /** The key of `spec` that stops it. */
  readonly pause: string;
  /** The fields that say how many copies stay, or how long, each with what holds when it is left out. */
  readonly retention: readonly (readonly [field: FieldPath, unset: number])[];
  /** The fields whose effect on the copies is not worked out. */
  readonly unjudged: readonly FieldPath[];
}

const TOOLS: readonly Tool[] = [
  {
    kind: VeleroSchedule,
    copies: 'backups',
    pause: 'paused',
    retention: [[['spec', 'template', 'ttl'], 720 * 3600]],
    unjudged: [['spec']],
  },
  {
    kind: SnapshotSchedule,
    copies: 'snapshots',
    pause: 'disabled',
    retention: ['maxCount', 'expires'].map((key) => [['spec', 'retention', key], Infinity]),
    unjudged: [['spec']],
  },
  {
    kind: ReplicationSource,
    copies: 'backups',
    pause: 'paused',
    retention: [],
    unjudged: [
      ['spec', 'sourcePVC'],
      ['spec', 'trigger'],
      ['spec', 'restic', 'retain'],
      ['spec', 'kopia', 'retain'],
    ],
  },
];

export const protectionLost: ChangeRule = {
  id: 'backup/protection-lost',
  severity: 'warning',
  symptom: 'A restore finds no snapshot or backup from the time it needs.',
  cause:
    'A schedule of Velero, SnapScheduler or VolSync is removed, paused, edited or keeps less; a volume policy no longer covers a class; or a claim leaves its schedule.',
  fix: 'Check that nothing needs the copies, or that something else makes them.',
  source:
    'vmware-tanzu/velero internal/resourcepolicies; backube/snapscheduler internal/controller/snapshots_expire.go',
  check(transition, report) {
    const ofTools = TOOLS.flatMap((tool) => [...scheduleLosses(transition, tool)]);
    for (const each of [...ofTools, ...policyLosses(transition), ...claimLosses(transition)]) report.problem(each);
  },
};

function loss(object: KubeObject, message: string, field?: FieldPath): Consequence {
  return {
    object,
    field,
    message,
    effect: 'data-at-risk',
    existingVolumes: 'They keep their data, with fewer copies to restore it from.',
    fix: 'check that nothing needs those copies, or that something else makes them.',
  };
}

function unknown(object: KubeObject, message: string, field?: FieldPath): Consequence {
  return {
    ...loss(object, message, field),
    effect: 'unknown',
    existingVolumes: 'They keep their data.',
    fix: 'check that every volume is still copied, and often enough.',
  };
}

function* scheduleLosses(
  transition: Transition,
  { kind, copies, pause, retention, unjudged }: Tool,
): Generator<Consequence> {
  const pauseField = ['spec', pause];
  const runs = (object: KubeObject): boolean => valueAt(object, pauseField) !== true;
  for (const object of transition.removed(kind).filter(runs))
    yield loss(object, `It is removed, so its ${copies} stop.`);
  for (const { before, after, fields } of transition.changed(kind).filter((each) => runs(each.before))) {
    if (!runs(after)) yield loss(after, `It is ${pause}, so its ${copies} stop.`, pauseField);
    for (const [field, unset] of retention) {
      const [from, to] = [valueAt(before, field), valueAt(after, field)];
      const amount = (value: unknown): number =>
        typeof value === 'string' ? (secondsIn(value) ?? NaN) : Number(value ?? unset);
      if (amount(to) < amount(from))
        yield loss(
          after,
          `${field.at(-1)} goes from ${String(from ?? 'unset')} to ${String(to ?? 'unset')}, so fewer ${copies} are kept.`,
          field,
        );
    }
    const judged = [pauseField, ['spec', 'retention'], ...retention.map(([field]) => field)];
    const open = fields.filter(
      (field) => unjudged.some((each) => overlaps(field, each)) && !judged.some((each) => isUnder(field, ...each)),
    );
    if (open.length > 0)
      yield unknown(after, `It differs in ${namesOf(open)}, which may leave volumes with fewer ${copies}.`, open[0]);
  }
}

function* policyLosses({ before, after }: Transition): Generator<Consequence> {
  for (const old of runningVeleroSchedules(before)) {
    const now = after.get(VeleroSchedule, nameOf(old), old.metadata.namespace);
    if (!now) continue;
    const [was, is] = [policyOf(before, old), policyOf(after, now)];
    if (isSame(was.entries, is.entries)) continue;
    const [object, field] = is.configMap ? [is.configMap, ['data']] : [now, ['spec', 'template', 'resourcePolicy']];
    const named = [was, is].flatMap(({ entries = [] }) =>
      entries.flatMap(({ conditions }) => conditions?.storageClass ?? []),
    );
    // The empty name stands for every class that neither the input nor a policy names.
    const steps = sortedUnique(['', ...named, ...before.all(StorageClass).map(nameOf)]).map((name) => ({
      title: name ? quoted(name) : 'classes that it does not name',
      from: actionFor(was, name, csiDriverOfClass(before, name)),
      to: actionFor(is, name, csiDriverOfClass(after, name)),
    }));
    const lost = steps.filter(({ from, to }) => from !== 'skip' && to === 'skip');
    const altered = steps.filter(
      ({ from, to }) => from !== 'skip' && to !== 'skip' && (from !== to || to === 'unknown'),
    );
    const titles = (some: typeof steps): string =>
      listed(
        some.map(({ title }) => title),
        'and',
        6,
      );
    const subject = `The Schedule ${quoted(nameOf(now))}`;
    if (lost.length > 0) yield loss(object, `${subject} no longer backs up the volumes of ${titles(lost)}.`, field);
    if (altered.length > 0)
      yield unknown(
        object,
        `${subject} may back up the volumes of ${titles(altered)} in another way, or not at all.`,
        field,
      );
  }
}

/** Claims whose own labels take them out of a schedule. */
function* claimLosses({ before, after }: Transition): Generator<Consequence> {
  if (before.all(SnapshotSchedule).length + before.all(VeleroSchedule).length === 0) return;
  const keyOf = ({ object, name }: Claim): string => `${labelOf(object)} ${name}`;
  const earlier = new Map(lastingClaims(before).map((claim) => [keyOf(claim), claim]));
  const isScheduled = (cluster: Cluster, claim: Claim): boolean => schedulesOver(cluster, claim).length > 0;
  const isBackedUp = (cluster: Cluster, claim: Claim): boolean =>
    runningVeleroSchedules(cluster).some((each) => wayOf(cluster, each, claim) !== 'none');
  for (const claim of lastingClaims(after)) {
    const old = earlier.get(keyOf(claim));
    if (!old || isSame(old.metadata.labels, claim.metadata.labels)) continue;
    for (const [copies, covers] of [
      ['scheduled snapshots', isScheduled],
      ['backups', isBackedUp],
    ] as const) {
      if (covers(before, old) && !covers(after, claim))
        yield loss(claim.object, `With its new labels, the ${claimTitle(claim)} gets no more ${copies}.`, [
          ...metadataFieldOf(claim),
          'labels',
        ]);
    }
  }
}
