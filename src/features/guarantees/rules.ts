import { formatProblem, problemsWith } from '../../formats/props/validate';
import { nameOf } from '../../kubernetes/object';
import { VolumeSnapshot, type StorageClass } from '../../kubernetes/storage-kinds';
import type { Rule } from '../../model/rules/rule';
import {
  GUARANTEES_ANNOTATION,
  guaranteesProps,
  writtenGuarantees,
  type Guarantees,
} from '../../model/tiers/guarantees';
import type { Cluster } from '../../model/cluster/cluster';
import { snapshottedClaim } from '../../rules/claims/data-source';
import { claimsOn, subjectOf } from '../../rules/claims/demand';
import { promisesIn } from '../../rules/fleet/class-promises';
import { listed, quoted } from '../../text/phrases';
import { shortfallsOf } from './shortfalls';

export const ANNOTATION_FIELD = ['metadata', 'annotations', GUARANTEES_ANNOTATION];

export const guaranteeNotKept: Rule = {
  id: 'guarantees/not-kept',
  severity: 'error',
  // Only a class that states guarantees can fail it, so it stops every synth, whichever ruleset brought the driver.
  since: 1,
  symptom:
    'An application that relies on what its tier guarantees stays Pending, cannot grow, has no snapshots, is not encrypted or loses its data in one cluster.',
  cause: `The driver and settings of the class cannot keep a guarantee in its annotation ${GUARANTEES_ANNOTATION}. What they do not settle is listed as unchecked.`,
  fix: 'Change the setting or the driver, or withdraw the guarantee in every cluster.',
  source: 'cdk8s-storage',
  check(cluster, report) {
    for (const promises of promisesIn(cluster)) {
      const { storageClass: object } = promises;
      if (object.metadata.annotations?.[GUARANTEES_ANNOTATION] === undefined) continue;
      for (const problem of problemsWith(guaranteesProps, writtenGuarantees(object))) {
        report.problem({
          object,
          field: ANNOTATION_FIELD,
          severity: 'warning',
          message: `Its guarantees cannot be read, so none is judged: ${formatProblem({ ...problem, field: ['guarantees', ...problem.field] })}`,
          fix: 'write them as JSON, such as {"accessModes":["ReadWriteOnce"],"snapshots":true}.',
        });
      }
      for (const { key, what, isCertain, because, remedy } of shortfallsOf(promises)) {
        if (!isCertain) report.unchecked(object, `It guarantees ${what}, but ${because}. To be sure, ${remedy}.`);
        else {
          report.problem({
            object,
            field: cluster.platform ? ['guarantees', key] : ANNOTATION_FIELD,
            message: `${quoted(nameOf(object))} guarantees ${what}, and cannot keep that because ${because}.`,
            fix: `${remedy}, or withdraw the guarantee.`,
          });
        }
      }
    }
  },
};

export const claimReliesOnMore: Rule = {
  id: 'guarantees/relies-on-more',
  severity: 'warning',
  since: 2,
  symptom: 'A claim or a snapshot works in this cluster, and stays Pending in the next.',
  cause: 'It uses an access mode, or snapshots, that its class does not guarantee.',
  fix: 'Use a tier that guarantees it, or add it to the guarantees of this one.',
  source: 'cdk8s-storage',
  check(cluster, report) {
    if (cluster.memo(indexGuarantees).size === 0) return;
    const fix = 'use a tier that guarantees it, or add it to the guarantees of this one.';
    for (const claim of claimsOn(cluster, (each) => guaranteedBy(each, cluster))) {
      const { storageClass, object, volumeMode } = claim;
      const guaranteed = guaranteedBy(storageClass, cluster)?.accessModes;
      if (!guaranteed) continue;
      // A mode that fails even here is another rule's error.
      const { accessModes, undecidedModes } = cluster.capabilitiesOf(storageClass);
      const possible = accessModes?.[volumeMode]?.concat(undecidedModes?.[volumeMode] ?? []);
      const beyond = claim.accessModes.filter(
        (mode) => !guaranteed.includes(mode) && possible?.includes(mode) !== false,
      );
      if (beyond.length === 0) continue;
      report.problem({
        object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} asks for ${listed(beyond)}, but ${quoted(nameOf(storageClass))} guarantees only ${listed(guaranteed)}. It may stay Pending in another cluster.`,
        fix,
      });
    }
    for (const object of cluster.all(VolumeSnapshot)) {
      const storageClass = snapshottedClaim(cluster, object)?.storageClass;
      const guarantees = guaranteedBy(storageClass, cluster);
      if (!storageClass || !guarantees || guarantees.snapshots) continue;
      if (cluster.capabilitiesOf(storageClass).snapshots === false) continue;
      report.problem({
        object,
        field: ['spec', 'source'],
        message: `Its claim is on ${quoted(nameOf(storageClass))}, which does not guarantee snapshots. It may never become ready in another cluster.`,
        fix,
      });
    }
  },
};

export function guaranteedBy(storageClass: StorageClass | undefined, cluster: Cluster): Guarantees | undefined {
  return storageClass && cluster.memo(indexGuarantees).get(storageClass);
}

function indexGuarantees(cluster: Cluster): Map<StorageClass, Guarantees> {
  return new Map(
    promisesIn(cluster).flatMap(({ storageClass, guarantees }) => (guarantees ? [[storageClass, guarantees]] : [])),
  );
}
