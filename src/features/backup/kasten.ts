import { StorageClass, type VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Rule } from '../../model/rules/rule';
import { reportAbsent } from '../../rules/objects/absence';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { KastenPolicy } from './kinds';
import { quotedNames, snapshotClassesByDriver } from './snapshot-faults';

const MARK = 'k10.kasten.io/is-snapshot-class';
const PIN = 'k10.kasten.io/volume-snapshot-class';

const isMarked = ({ metadata }: VolumeSnapshotClass): boolean => metadata.annotations?.[MARK] === 'true';

export const kastenSnapshotClass: Rule = {
  id: 'kasten/snapshot-class',
  severity: 'warning',
  since: 2,
  symptom: "Kasten's snapshots of a driver's volumes fail.",
  cause: `Kasten takes the one snapshot class of the driver that has the annotation ${MARK}: "true", and several have it, or none. A label of that name does not count.`,
  fix: 'Annotate exactly one snapshot class of each driver.',
  source: 'docs.kasten.io, "Container Storage Interface (CSI) Support"',
  check(cluster, report) {
    const classes = groupBy(cluster.all(StorageClass), (each) => cluster.driverNameOf(each));
    for (const [driver, all] of cluster.memo(snapshotClassesByDriver)) {
      if (classes.get(driver)?.every(({ metadata }) => metadata.annotations?.[PIN])) continue;
      const marked = all.filter(isMarked);
      const [first] = all;
      const labelled = all.find(({ metadata }) => metadata.labels?.[MARK] !== undefined);
      if (marked[1]) {
        report.problem({
          object: marked[1],
          field: ['metadata', 'annotations', MARK],
          message: `${quotedNames(marked)} are each marked for Kasten. It wants one for ${quoted(driver)}, so its snapshots of those volumes fail.`,
          fix: 'keep the annotation on one of them.',
        });
      } else if (marked.length === 0 && labelled) {
        report.problem({
          object: labelled,
          field: ['metadata', 'labels', MARK],
          message: `${MARK} is a label here, and Kasten reads only the annotation. It finds no class for ${quoted(driver)}.`,
          fix: 'move it to the annotations.',
        });
      } else if (marked.length === 0 && first && classes.has(driver) && cluster.all(KastenPolicy).length > 0) {
        reportAbsent(cluster, report, `No snapshot class of ${quoted(driver)} in the input is marked for Kasten.`, {
          object: first,
          field: ['metadata'],
          message: `No snapshot class of ${quoted(driver)} is marked for Kasten, so its CSI snapshots of those volumes fail.`,
          fix: `annotate one with ${MARK}: "true".`,
        });
      }
    }
  },
};
