import type { FieldPath } from '../../kubernetes/object';
import { PersistentVolumeClaim, VolumeSnapshot, type StorageClass } from '../../kubernetes/storage-kinds';
import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import type { Problem, Rule, RuleInfo } from '../../model/rules/rule';
import { needsNewVolume } from '../volumes/matching';
import { dataSourceOf, originOf, snapshotIn, sourceField, type DataSource } from './data-source';
import { writtenClaims } from './demand';
import { claimExists } from './lookup';

/** A claim that is still to be filled from a snapshot or from another claim. */
export interface Copy {
  readonly claim: Claim;
  readonly field: FieldPath;
  readonly how: 'restore' | 'clone';
  readonly name: string;
  readonly exists: boolean;
  readonly snapshot?: VolumeSnapshot;
  /** The claim that the data comes from, directly or through the snapshot. */
  readonly origin?: Claim;
}

/** A copy between two classes of one provisioner, which may be the same class. */
export interface ClassCopy extends Copy {
  readonly origin: Claim;
  readonly from: StorageClass;
  readonly to: StorageClass;
}

/** It is reported on the claim's data source, unless it names another field. */
export type Mismatch = Omit<Problem, 'object'>;

export function copiesIn(cluster: Cluster): readonly Copy[] {
  return cluster.memo(findCopies);
}

/** A driver's rule on what a copy must have in common with its source. */
export function copyRule(
  info: RuleInfo,
  serves: (provisioner: string) => boolean,
  mismatchesIn: (copy: ClassCopy) => Iterable<Mismatch>,
): Rule {
  return {
    ...info,
    check(cluster, report) {
      for (const copy of copiesIn(cluster)) {
        const { claim, origin, how, field } = copy;
        const [from, to] = [origin?.storageClass, claim.storageClass];
        if (!origin || !from || !to || !serves(to.provisioner)) continue;
        // The general rules report a source on another driver, and a class that cannot copy at all.
        if (from.provisioner !== to.provisioner || cluster.capabilitiesOf(to)[how] === false) continue;
        for (const mismatch of mismatchesIn({ ...copy, origin, from, to }))
          report.problem({ object: claim.object, field, ...mismatch });
      }
    },
  };
}

export function copyMethodOf({ kind, apiGroup = '' }: DataSource): Copy['how'] | undefined {
  if (kind === VolumeSnapshot.name && apiGroup === VolumeSnapshot.group) return 'restore';
  return kind === PersistentVolumeClaim.name && apiGroup === '' ? 'clone' : undefined;
}

function findCopies(cluster: Cluster): Copy[] {
  return writtenClaims(cluster).flatMap((claim): Copy[] => {
    const source = dataSourceOf(claim);
    const how = source && copyMethodOf(source);
    if (!how || !needsNewVolume(cluster, claim)) return [];
    const { name, namespace } = source;
    const exists = how === 'clone' ? claimExists(cluster, source) : cluster.has(VolumeSnapshot, name, namespace);
    const [snapshot, origin] = [snapshotIn(cluster, source), originOf(cluster, source)];
    return [{ claim, field: sourceField(claim), how, name, exists, snapshot, origin }];
  });
}
