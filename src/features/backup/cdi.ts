import { nameOf } from '../../kubernetes/object';
import type { Rule } from '../../model/rules/rule';
import { StorageProfile } from './kinds';
import { csiDriverOfClass, reportFault, snapshotClassFault, wholeObjects } from './snapshot-faults';

export const cdiSnapshotClass: Rule = {
  id: 'cdi/snapshot-class',
  severity: 'warning',
  since: 2,
  symptom: 'Clones of DataVolumes copy every byte through a pod, or never start.',
  cause:
    "A StorageProfile's snapshotClass is missing, which stops the profile from being reconciled, or is another driver's, which selects no class at all.",
  fix: "Name a snapshot class of the driver, or remove snapshotClass: CDI then takes the driver's default, or its first by name.",
  source: 'kubevirt/containerized-data-importer pkg/controller/common/util.go',
  check(cluster, report) {
    for (const object of wholeObjects(cluster, StorageProfile)) {
      const name = object.spec?.snapshotClass;
      const fault =
        name && snapshotClassFault(cluster, csiDriverOfClass(cluster, nameOf(object)), name, 'snapshotClass');
      if (fault)
        reportFault(
          cluster,
          report,
          { object, field: ['spec', 'snapshotClass'] },
          'CDI cannot clone by snapshot on this class',
          fault,
        );
    }
  },
};
