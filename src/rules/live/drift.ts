import { spelledAlike } from '../../model/changes/compare';
import { fieldsThatDiffer, namesOf } from '../../kubernetes/field-differences';
import { normalize } from '../../model/changes/normalize';
import type { Kind } from '../../kubernetes/kind';
import { groupOf, nameOf, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import type { DoctorRule } from '../../model/rules/doctor-rule';
import { kindsToRead, resourceNameOf } from './kinds';
import { chartOriginOf, isOnlyOutlined } from '../../model/charts/origin';

export const objectDrift: DoctorRule = {
  id: 'drift/object',
  severity: 'error',
  symptom: 'The cluster does not behave as the reviewed manifests say.',
  cause:
    'An object in Git is missing from the cluster or differs there: a sync is failing, or someone edited it. A class that is only in the cluster is a note.',
  fix: 'Sync, or bring the change into Git.',
  source: 'cdk8s-storage',
  check(examination, report) {
    const { cluster, intended } = examination;
    if (!intended) return;
    const kinds = new Map(kindsToRead(cluster.drivers).map((kind) => [`${kind.group}/${kind.name}`, kind]));
    const verbatim = new Set<Kind>([
      StorageClass,
      VolumeSnapshotClass,
      ...cluster.drivers.flatMap(({ doctor }) => doctor?.verbatimKinds ?? []),
    ]);
    for (const [key, objects] of groupBy(intended.cluster.objects, (object) => `${groupOf(object)}/${object.kind}`)) {
      const kind = kinds.get(key);
      for (const object of objects) {
        if (chartOriginOf(object)?.doubt !== undefined || isOnlyOutlined(object)) {
          report.unchecked(object, "It was not compared, since a remote chart's values give it only in part.");
          continue;
        }
        const live = kind && cluster.get(kind, nameOf(object), object.metadata.namespace);
        if (live) {
          const fields = driftingFields(...spelledAlike(object, live, cluster), verbatim.has(kind));
          if (fields.length === 0) continue;
          report.problem({
            object,
            field: fields[0],
            message: `It differs between Git and the cluster in ${namesOf(fields)}.`,
            fix: 'sync it, or bring the edit into Git. "cdk8s-storage diff" says whether the API server will accept the change.',
          });
        } else if (!kind || examination.listing(kind) === 'unknown') {
          report.unchecked(
            object,
            `It was not compared, since ${kind ? resourceNameOf(kind) : 'this kind'} was not read.`,
          );
        } else if (!cluster.has(kind, nameOf(object), object.metadata.namespace)) {
          const uninstalled = examination.listing(kind) === 'not installed';
          report.problem({
            object,
            message: `It is in Git, but not in the cluster${uninstalled ? ', which lacks its CRD' : ''}.`,
            fix: uninstalled ? 'install the CRD, then sync.' : 'sync, or find out why the sync fails.',
          });
        }
      }
    }
    for (const object of cluster.all(StorageClass)) {
      const name = nameOf(object);
      const { builtInClasses, managedBy } = cluster.driverOf(object) ?? {};
      if (intended.cluster.has(StorageClass, name) || (builtInClasses ?? managedBy?.classes)?.includes(name)) continue;
      report.problem({
        object,
        severity: 'info',
        message: 'It is in the cluster, but not in Git.',
        fix: 'if it belongs to this platform, adopt it with "cdk8s-storage import".',
      });
    }
  },
};

/**
 * Servers and operators fill in fields that Git leaves out, so only what Git states is compared. Nothing fills in a
 * class, or the spec of a kind with an open schema, so there an added field is drift too.
 */
function driftingFields(git: KubeObject, live: KubeObject, verbatim: boolean): FieldPath[] {
  const [wanted, actual] = [normalize(git), normalize(live)];
  return fieldsThatDiffer(wanted, actual).filter((field) => {
    if (valueAt(git, field) !== undefined || valueAt(wanted, field) !== undefined) return true;
    return verbatim && (field[0] !== 'metadata' || String(field[2]).endsWith('/is-default-class'));
  });
}
