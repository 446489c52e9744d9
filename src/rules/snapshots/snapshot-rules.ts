import type { Cluster } from '../../model/cluster/cluster';
import { nameOf } from '../../kubernetes/object';
import { VolumeSnapshot, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { didYouMean } from '../../text/spelling';
import { claimExists, claimOrTemplate } from '../claims/lookup';
import { causeOf } from '../claims/refusals';
import { builtInNames, reportAbsent } from '../objects/absence';
import { certainlyDiffer, isPlaceholder } from '../../text/placeholder';
import { hasUnreadable, isLive, isPatch } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';
import { copierOf, type Copier } from '../volumes/backing';
import { CONTROLLER_SOURCE, defaultSnapshotClasses } from './class-rules';

const CLAIM_FIELD = ['spec', 'source', 'persistentVolumeClaimName'];
const CLASS_FIELD = ['spec', 'volumeSnapshotClassName'];

/** A snapshot of a claim that has yet to be taken. */
interface Untaken extends Copier {
  readonly object: VolumeSnapshot;
  readonly claimName: string;
  readonly className?: string;
}

export const invalidSnapshot: Rule = {
  id: 'snapshot/invalid',
  severity: 'error',
  symptom: 'The API server refuses the snapshot.',
  cause: 'Its source must be exactly one of a claim and a VolumeSnapshotContent, and its class name cannot be empty.',
  fix: 'Name one source. To get the default class, leave volumeSnapshotClassName out.',
  source: 'kubernetes-csi/external-snapshotter client/config/crd',
  check(cluster, report) {
    for (const object of cluster.all(VolumeSnapshot).filter((each) => !isPatch(cluster, each))) {
      const { source, volumeSnapshotClassName } = object.spec;
      if (!source.persistentVolumeClaimName === !source.volumeSnapshotContentName) {
        report.problem({
          object,
          field: ['spec', 'source'],
          message: `The snapshot has ${source.persistentVolumeClaimName ? 'two sources' : 'no source'}, so the API server will refuse it.`,
          fix: 'set either persistentVolumeClaimName or volumeSnapshotContentName.',
        });
      }
      if (volumeSnapshotClassName === '')
        report.problem({
          object,
          field: CLASS_FIELD,
          message: 'The class name is empty, so the API server will refuse the snapshot.',
          fix: 'name a class, or remove the field.',
        });
    }
  },
};

export const snapshotOfMissingClaim: Rule = {
  id: 'snapshot/missing-claim',
  severity: 'error',
  symptom: 'The snapshot never becomes ready.',
  cause:
    "The claim does not exist in the snapshot's namespace. Unless the input is complete, this is listed as unchecked.",
  fix: "Correct the name, or move the snapshot to the claim's namespace.",
  source: CONTROLLER_SOURCE,
  check(cluster, report) {
    for (const { object, claimName: name } of cluster.memo(findUntaken)) {
      if (isPlaceholder(name) || claimExists(cluster, { name, namespace: object.metadata.namespace })) continue;
      reportAbsent(cluster, report, `Its claim ${quoted(name)} is not in the input.`, {
        object,
        field: CLAIM_FIELD,
        message: `The claim ${quoted(name)} does not exist in this namespace, so the snapshot is never taken.`,
        fix: "correct the name, or move the snapshot to the claim's namespace.",
      });
    }
  },
};

export const snapshotUnsupported: Rule = {
  id: 'snapshot/unsupported',
  severity: 'error',
  symptom: 'The snapshot never becomes ready.',
  cause: "The claim's volume is not a CSI volume, or its driver takes no snapshots of that kind of volume.",
  fix: 'Move the data to a class that has snapshots, or back it up by copying its files.',
  source: `${CONTROLLER_SOURCE}; each driver's CreateSnapshot`,
  check(cluster, report) {
    for (const { object, claimName, limit } of cluster.memo(findUntaken).filter(({ impossible }) => impossible)) {
      report.problem({
        object,
        field: CLAIM_FIELD,
        message: `The storage behind the claim ${quoted(claimName)} takes no CSI snapshots${causeOf(limit)}. This one never becomes ready.`,
        fix: `move the data to ${limit?.instead ?? 'a class that has snapshots'}, or back it up by copying its files.`,
      });
    }
  },
};

export const missingSnapshotClass: Rule = {
  id: 'snapshot/missing-class',
  severity: 'error',
  symptom: 'The snapshot fails with "failed to get snapshot class".',
  cause: 'The snapshot names a class that does not exist. Unless the input is complete, this is listed as unchecked.',
  fix: 'Correct volumeSnapshotClassName, or add the class.',
  source: CONTROLLER_SOURCE,
  check(cluster, report) {
    const builtIn = builtInNames(cluster, 'builtInSnapshotClasses');
    const names = cluster.all(VolumeSnapshotClass).map(nameOf);
    for (const { object, className } of cluster.memo(findUntaken)) {
      if (!className || cluster.has(VolumeSnapshotClass, className)) continue;
      const doubt = `Its class ${quoted(className)} is not in the input.`;
      if (isPlaceholder(className) || (builtIn.has(className) && !isLive(object))) report.unchecked(object, doubt);
      else {
        reportAbsent(cluster, report, doubt, {
          object,
          field: CLASS_FIELD,
          message: `The snapshot class ${quoted(className)} does not exist, so the snapshot is never taken.`,
          fix: `name an existing class, or add this one.${didYouMean(className, names)}`,
        });
      }
    }
  },
};

export const noDefaultSnapshotClass: Rule = {
  id: 'snapshot/no-default-class',
  severity: 'error',
  symptom: 'The snapshot fails with "cannot find default snapshot class".',
  cause:
    "The snapshot names no class, and none is marked default for its volume's driver. Being the only class is not enough. Unless the input is complete, this is listed as unchecked.",
  fix: "Set volumeSnapshotClassName, or mark one of the driver's snapshot classes as the default.",
  source: CONTROLLER_SOURCE,
  check(cluster, report) {
    if (hasUnreadable(cluster, VolumeSnapshotClass)) return;
    const defaults = defaultSnapshotClasses(cluster);
    const advise = snapshotClassAdviser(cluster);
    for (const { object, className, driverName, impossible } of cluster.memo(findUntaken)) {
      if (className !== undefined || impossible || (driverName ? defaults.has(driverName) : defaults.size > 0))
        continue;
      const forDriver = driverName ? ` for ${quoted(driverName)}` : '';
      reportAbsent(cluster, report, `It relies on a default snapshot class${forDriver}, and none is in the input.`, {
        object,
        field: ['spec'],
        message: `The snapshot names no class, and none is the default${forDriver}. It is never taken.`,
        fix: advise(driverName),
      });
    }
  },
};

export const driverMismatch: Rule = {
  id: 'snapshot/driver-mismatch',
  severity: 'error',
  symptom: 'The snapshot never becomes ready, while another driver reports a volume that it does not know.',
  cause:
    "The snapshot's class belongs to another driver than its claim's volume. The snapshot controller does not compare the two.",
  fix: "Name a snapshot class of the volume's driver.",
  source: CONTROLLER_SOURCE,
  check(cluster, report) {
    const advise = snapshotClassAdviser(cluster);
    for (const { object, claimName, className = '', driverName } of cluster.memo(findUntaken)) {
      const driver = cluster.get(VolumeSnapshotClass, className)?.driver;
      if (!driver || !driverName || !certainlyDiffer(driver, driverName)) continue;
      report.problem({
        object,
        field: CLASS_FIELD,
        message: `The class ${quoted(className)} belongs to ${quoted(driver)}, but the claim ${quoted(claimName)} is on ${quoted(driverName)}. The snapshot never becomes ready.`,
        fix: advise(driverName),
      });
    }
  },
};

/** Says which snapshot class to name for a driver. */
function snapshotClassAdviser(cluster: Cluster): (driver: string | undefined) => string {
  const byDriver = groupBy<VolumeSnapshotClass, string | undefined>(
    cluster.all(VolumeSnapshotClass),
    ({ driver }) => driver,
  );
  return (driver) => {
    const names = byDriver.get(driver)?.map((each) => quoted(nameOf(each)));
    return names
      ? `set volumeSnapshotClassName to ${listed(names, 'or', 3)}.`
      : "add a snapshot class for the volume's driver, and name it.";
  };
}

function findUntaken(cluster: Cluster): Untaken[] {
  return cluster.all(VolumeSnapshot).flatMap((object) => {
    const { source, volumeSnapshotClassName: className } = object.spec;
    const claimName = source.persistentVolumeClaimName;
    if (!claimName || object.status?.readyToUse || isPatch(cluster, object)) return [];
    const claim = claimOrTemplate(cluster, { name: claimName, namespace: object.metadata.namespace }, object);
    return [{ object, claimName, className, impossible: false, ...(claim && copierOf(cluster, claim, 'snapshots')) }];
  });
}
