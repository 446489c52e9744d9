import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { formatRef, labelOf, nameOf } from '../../kubernetes/object';
import { PersistentVolume, PersistentVolumeClaim, StorageClass } from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import { counted, quoted } from '../../text/phrases';
import { classNameOf, countableClaims, isKnownBound, isWhole, subjectOf, writtenClaims } from '../claims/demand';
import { reportAbsent } from '../objects/absence';
import { certainlyDiffer, isPlaceholder } from '../../text/placeholder';
import { hasUnreadable, isLive } from '../../model/cluster/provenance';
import type { Problem, Rule } from '../../model/rules/rule';
import type { Candidates } from './by-capacity';
import {
  candidatesFor,
  capacityOf,
  classOfVolume,
  freeVolumes,
  misfitOf,
  volumeOf,
  volumesOf,
  volumesWanted,
} from './matching';

const SOURCE = 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go';

export const claimMismatch: Rule = {
  id: 'volume/claim-mismatch',
  severity: 'error',
  symptom: 'A claim does not bind to the volume that was made for it.',
  cause:
    'The volume has another class, volume mode or access modes, is too small, or is taken by another claim. A claim without storageClassName gets the default class, which a static volume seldom has.',
  fix: 'Make the claim ask for what the volume has. For a volume without a class, write storageClassName: "".',
  source: SOURCE,
  check(cluster, report) {
    const takers = new Map<PersistentVolume, Claim>();
    for (const claim of countableClaims(cluster).sort((a, b) => Number(isKnownBound(b)) - Number(isKnownBound(a)))) {
      const volume = volumeOf(cluster, claim);
      if (!volume || !isWhole(claim)) continue;
      const rival = takers.get(volume);
      if (!rival && !claim.dynamic && !reservedForAnother(claim, volume)) takers.set(volume, claim);
      const fault = !isKnownBound(claim) && mismatchOf(cluster, claim, volume, rival);
      if (!fault) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'volumeName'],
        message: `${subjectOf(claim)} will not bind to the volume ${quoted(nameOf(volume))}, which ${fault.message}.`,
        fix: fault.fix,
      });
    }
  },
};

export const missingVolume: Rule = {
  id: 'volume/missing',
  severity: 'error',
  symptom: 'The claim stays Pending, and nothing is provisioned for it.',
  cause: 'volumeName names a volume that does not exist. Unless the input is complete, this is listed as unchecked.',
  fix: 'Add the volume, or remove volumeName to have one provisioned.',
  source: SOURCE,
  check(cluster, report) {
    for (const claim of writtenClaims(cluster)) {
      const {
        object,
        spec: { volumeName },
      } = claim;
      if (!volumeName || isKnownBound(claim) || cluster.has(PersistentVolume, volumeName)) continue;
      const doubt = `Its volume ${quoted(volumeName)} is not in the input.`;
      // A provisioner made a volume with such a name, so no repository holds it.
      if (isPlaceholder(volumeName) || (/^pvc-[\da-f-]{36}$/.test(volumeName) && !isLive(object)))
        report.unchecked(object, doubt);
      else {
        reportAbsent(cluster, report, doubt, {
          object,
          field: [...claim.field, 'volumeName'],
          message: `${subjectOf(claim)} names the volume ${quoted(volumeName)}, which does not exist. No other volume will be bound or made for it.`,
          fix: 'add the volume, or remove volumeName.',
        });
      }
    }
  },
};

export const tooFewVolumes: Rule = {
  id: 'volume/too-few',
  severity: 'error',
  symptom: 'A claim stays Pending, and its pod reports that it "didn\'t find available persistent volumes to bind".',
  cause:
    'Nothing provisions for the class, and too few free volumes have the size, modes and labels that its claims ask for. This is a warning while more volumes may exist outside the input.',
  fix: 'Add volumes, or ask for less.',
  source: 'kubernetes/component-helpers storage/volume/pv_helpers.go',
  check(cluster, report) {
    if (hasUnreadable(cluster, PersistentVolume)) return;
    const carried = new Set(volumesOf(cluster).map(classOfVolume));
    const waiting = countableClaims(cluster).filter(
      (claim) => isStatic(cluster, claim) && volumesWanted(cluster, claim) > 0,
    );
    for (const [className = '', claims] of groupBy(waiting, (claim) => classNameOf(cluster, claim))) {
      const free = freeVolumes(cluster, className);
      const ofClass = className ? `of class ${quoted(className)}` : 'without a class';
      for (const { claim, wanted, left } of shortages(cluster, claims, free)) {
        const [first] = free;
        const example =
          first && candidatesFor(cluster, claim).count === 0
            ? ` For one, ${quoted(nameOf(first))} ${misfitOf(claim, first) ?? 'does not match the selector'}.`
            : '';
        const problem: Problem = {
          object: claim.object,
          field: claim.field,
          message: `${subjectOf(claim)} needs ${counted(wanted, 'volume')} ${ofClass}, and nothing provisions them. The input has ${left === 0 ? 'none' : `only ${left}`} left to suit it, so a claim stays Pending.${example}`,
          fix: `add ${counted(wanted - left, 'such volume')}, or ask for less.`,
        };
        if (!cluster.complete && claim.storageClass && carried.has(className))
          report.problem({ ...problem, severity: 'warning' });
        else
          reportAbsent(
            cluster,
            report,
            `It needs a volume ${ofClass}, and none in the input is left to suit it.`,
            problem,
          );
      }
    }
  },
};

/** Whether only an existing volume can serve the claim. With no such volume at all, a missing class is the fault. */
function isStatic(cluster: Cluster, claim: Claim): boolean {
  const { storageClass, className } = claim;
  if (!isWhole(claim)) return false;
  if (storageClass) return cluster.capabilitiesOf(storageClass).provisions === false;
  if (className === undefined) return candidatesFor(cluster, claim).count > 0;
  return className === '' || (!cluster.has(StorageClass, className) && freeVolumes(cluster, className).length > 0);
}

// Each of the two counts is an upper bound on what a claim can get, so a shortage holds for every order of binding.
function* shortages(
  cluster: Cluster,
  claims: readonly Claim[],
  free: readonly PersistentVolume[],
): Generator<{ claim: Claim; wanted: number; left: number }> {
  const capacities = free.map(capacityOf).sort((a, b) => b - a);
  const takenFrom = new Map<Candidates, number>();
  let [largeEnough, taken] = [0, 0];
  for (const claim of claims.toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))) {
    while ((capacities[largeEnough] ?? -Infinity) >= (claim.bytes ?? 0)) largeEnough++;
    const candidates = candidatesFor(cluster, claim);
    const takenByEquals = takenFrom.get(candidates) ?? 0;
    const wanted = volumesWanted(cluster, claim);
    const left = Math.min(wanted, largeEnough - taken, candidates.count - takenByEquals);
    taken += left;
    takenFrom.set(candidates, takenByEquals + left);
    if (left < wanted) yield { claim, wanted, left };
  }
}

function reservedForAnother({ origin, object }: Claim, { spec: { claimRef } }: PersistentVolume): boolean {
  if (!claimRef?.name || origin !== 'claim') return false;
  const { name, namespace } = object.metadata;
  return certainlyDiffer(claimRef.name, name) || certainlyDiffer(claimRef.namespace, namespace);
}

function mismatchOf(
  cluster: Cluster,
  claim: Claim,
  volume: PersistentVolume,
  rival: Claim | undefined,
): Pick<Problem, 'message' | 'fix'> | undefined {
  const { name, namespace } = volume.spec.claimRef ?? {};
  if (name && reservedForAnother(claim, volume)) {
    const holder = formatRef({ kind: PersistentVolumeClaim.name, name, namespace });
    return { message: `is reserved for ${holder}`, fix: "correct the volume's claimRef, or use another volume." };
  }
  // When each names the other, the controller binds them without comparing anything.
  if (name && !claim.dynamic) return undefined;
  if (rival) return { message: `${labelOf(rival.object)} also names`, fix: 'give each claim a volume of its own.' };
  const misfit = misfitOf(claim, volume);
  if (misfit) return { message: misfit, fix: 'make the claim ask for what the volume has.' };
  const [asked, carried] = [classNameOf(cluster, claim), classOfVolume(volume)];
  // A claimRef outweighs the class.
  if (name || asked === undefined || !certainlyDiffer(asked, carried)) return undefined;
  return {
    message: `has the class ${quoted(carried)}, while the claim ${claim.className === undefined ? 'defaults to' : 'asks for'} ${quoted(asked)}`,
    fix: `set storageClassName to ${quoted(carried)} on the claim.`,
  };
}
