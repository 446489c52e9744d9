import { formatField, nameOf, type FieldPath } from '../../kubernetes/object';
import { VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { claimWithSpec, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isLive, isPatch } from '../../model/cluster/provenance';
import { resourcesOf } from '../../model/cluster/resources';
import { firstSet, holds, valueIn, type Scope } from '../../model/cluster/resources/paths';
import type { Resource } from '../../model/cluster/resources/resource';
import type { Demand } from '../../model/operator';
import type { Report, Rule } from '../../model/rules/rule';
import { listed, quoted } from '../../text/phrases';
import { certainlyDiffer, isPlaceholder } from '../../text/placeholder';
import { didYouMean } from '../../text/spelling';
import { builtInNames, reportAbsent } from '../objects/absence';
import { copierOf } from '../volumes/backing';
import { isWhole, subjectOf } from './demand';
import { claimExists, claimOrTemplate } from './lookup';

export const unmetDemand: Rule = {
  id: 'claim/operator-demand',
  severity: 'error',
  since: 2,
  symptom: "An operator's resource is accepted, but never becomes ready, or its backups are never taken.",
  cause:
    'A claim that the operator makes or is given does not exist, or lacks an access mode, a volume mode, snapshots or clones that the operator needs.',
  fix: 'Give the claim what the finding names, or choose a setting of the operator that does without it.',
  source: "Each operator's CRD and controller",
  check(cluster, report) {
    for (const resource of resourcesOf(cluster)) {
      const { object, operator, misshapen } = resource;
      if (isPatch(cluster, object)) continue;
      if (operator && misshapen[0])
        report.unchecked(object, `Its ${formatField(misshapen[0])} has a shape that cannot be judged.`);
      for (const { field, effect } of resource.unfollowed)
        report.unchecked(object, `Its ${formatField(field)} ${effect}, which is not judged.`);
      for (const { source, scope, spec } of resource.claims) {
        const claim = claimWithSpec(cluster, spec);
        if (claim) judgeDemands(cluster, report, { demands: source.demands, scope, claim, subject: subjectOf(claim) });
      }
      judgeReferences(cluster, report, resource);
    }
  },
};

function judgeReferences(cluster: Cluster, report: Report, { object, references, pods }: Resource): void {
  // The rules on workloads find a claim that a pod lacks.
  const mounted = new Set(pods.flatMap((pod) => pod.references));
  for (const reference of references) {
    const { source, scope, name } = reference;
    const ref = { name, namespace: object.metadata.namespace };
    const claim = claimOrTemplate(cluster, ref, object);
    const subject = `The claim ${quoted(name)}`;
    if (claim) judgeDemands(cluster, report, { demands: source.demands, scope, claim, subject });
    else if (!mounted.has(reference) && !isPlaceholder(name) && !claimExists(cluster, ref)) {
      reportAbsent(cluster, report, `Its claim ${quoted(name)} is not in the input.`, {
        object,
        field: scope.at,
        message: `${subject} does not exist in this namespace, so the ${object.kind} cannot use it.`,
        fix: 'correct the name, or add the claim.',
      });
    }
  }
}

interface Demanded {
  readonly demands?: readonly Demand[];
  readonly scope: Scope;
  readonly claim: Claim;
  readonly subject: string;
}

function judgeDemands(cluster: Cluster, report: Report, { demands = [], scope, claim, subject }: Demanded): void {
  const { object } = scope;
  for (const demand of demands.filter(({ when }) => holds(scope, when))) {
    const { accessModes, volumeMode, copy, otherwise, severity } = demand;
    const lacks = (what: string, fix: string, part: string, field?: FieldPath): void =>
      report.problem({
        object,
        field: field ?? (claim.operated?.scope === scope ? [...claim.field, part] : scope.at),
        severity,
        message: `${subject} ${what}. ${otherwise}`,
        fix,
      });
    if (accessModes && claim.accessModes.length > 0 && !accessModes.some((mode) => claim.accessModes.includes(mode)))
      lacks(`is not ${listed(accessModes, 'or')}`, `use a ${listed(accessModes, 'or')} claim.`, 'accessModes');
    const isModeKnown = claim.spec.volumeMode || (isWhole(claim) && !claim.operated?.source.completes);
    if (volumeMode && isModeKnown && claim.volumeMode !== volumeMode)
      lacks(`has volumeMode ${claim.volumeMode}`, `use a claim with volumeMode: ${volumeMode}.`, 'volumeMode');
    if (!copy) continue;

    const { driverName: driver, impossible } = copierOf(cluster, claim, copy === 'clone' ? 'clone' : 'snapshots');
    if (impossible) {
      const fix = `move the data to a class that has ${copy}s, or choose a method that needs none.`;
      lacks(`is on storage that makes no CSI ${copy}s`, fix, 'storageClassName');
      continue;
    }
    const [field, name] = [firstSet(scope, demand.snapshotClass), valueIn(scope, demand.snapshotClass)];
    if (copy !== 'snapshot' || typeof name !== 'string' || !name || isPlaceholder(name)) continue;
    const owner = cluster.get(VolumeSnapshotClass, name)?.driver;
    if (owner && driver && certainlyDiffer(owner, driver)) {
      const what = `is on ${quoted(driver)}, but the snapshot class ${quoted(name)} belongs to ${quoted(owner)}`;
      lacks(what, `name a snapshot class of ${quoted(driver)}.`, '', field);
    }
    if (cluster.has(VolumeSnapshotClass, name)) continue;
    const doubt = `Its snapshot class ${quoted(name)} is not in the input.`;
    if (!isLive(object) && builtInNames(cluster, 'builtInSnapshotClasses').has(name)) report.unchecked(object, doubt);
    else {
      reportAbsent(cluster, report, doubt, {
        object,
        field,
        severity,
        message: `The snapshot class ${quoted(name)} does not exist. ${otherwise}`,
        fix: `name an existing class, or add this one.${didYouMean(name, cluster.all(VolumeSnapshotClass).map(nameOf))}`,
      });
    }
  }
}
