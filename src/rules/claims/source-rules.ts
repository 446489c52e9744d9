import { nameOf } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { VolumeSnapshot } from '../../kubernetes/storage-kinds';
import { quoted } from '../../text/phrases';
import { reportAbsent } from '../objects/absence';
import { certainlyDiffer, isPlaceholder } from '../../text/placeholder';
import { isLive } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';
import { backingOf } from '../volumes/backing';
import { copiesIn, copyMethodOf } from './copies';
import { dataSourceOf, sourceField, type DataSource } from './data-source';
import { isWhole, subjectOf, writtenClaims } from './demand';
import { copyRefusal } from './refusals';
import { SIZE_FIELD, VALIDATION_SOURCE } from './request-rules';

const SOURCE = 'kubernetes-csi/external-provisioner pkg/controller/controller.go';

export const invalidSource: Rule = {
  id: 'claim/invalid-source',
  severity: 'error',
  symptom: 'The claim binds to an empty volume, or the API server refuses it.',
  cause:
    'Kubernetes silently drops a dataSource that is not exactly a claim or a snapshot, as when apiGroup is missing. It refuses a dataSourceRef that differs from dataSource. A source in another namespace needs an alpha feature, and is a warning.',
  fix: `Write kind VolumeSnapshot with apiGroup ${VolumeSnapshot.group}, or kind PersistentVolumeClaim with none. A volume populator goes in dataSourceRef.`,
  source: `kubernetes/kubernetes pkg/api/persistentvolumeclaim/util.go; ${VALIDATION_SOURCE}`,
  check(cluster, report) {
    for (const claim of writtenClaims(cluster)) {
      const {
        object,
        spec: { dataSource, dataSourceRef },
      } = claim;
      const source = dataSourceRef ?? dataSource;
      if (!source || !claim.dynamic || isLive(object)) continue;
      const at = { object, field: sourceField(claim) };
      const { kind, apiGroup, namespace } = source;
      if (dataSource && dataSourceRef && dataSourceKeyOf(dataSource) !== dataSourceKeyOf(dataSourceRef)) {
        report.problem({
          ...at,
          message: `${subjectOf(claim)} has a dataSource and a dataSourceRef that differ, so the API server will refuse it.`,
          fix: 'keep one of them.',
        });
      } else if (!copyMethodOf(source) && !(dataSourceRef && apiGroup)) {
        report.problem({
          ...at,
          message: `Kind ${quoted(kind)} ${apiGroup ? `in ${quoted(apiGroup)}` : 'without an apiGroup'} is neither a snapshot nor a claim. ${dataSourceRef ? 'The API server will refuse the claim.' : 'Kubernetes drops such a dataSource, and the volume starts empty.'}`,
          fix: /snap/i.test(kind)
            ? `write kind VolumeSnapshot and apiGroup ${VolumeSnapshot.group}.`
            : 'write kind PersistentVolumeClaim and no apiGroup; for a volume populator, use dataSourceRef with its apiGroup.',
        });
      } else if (namespace && certainlyDiffer(namespace, object.metadata.namespace)) {
        report.problem({
          ...at,
          severity: 'warning',
          message: `The source is in the namespace ${quoted(namespace)}. That works only in dataSourceRef, with the alpha gate CrossNamespaceVolumeDataSource and a ReferenceGrant.`,
          fix: "use a source in the claim's own namespace.",
        });
      }
    }
  },
};

export const missingSource: Rule = {
  id: 'claim/missing-source',
  severity: 'error',
  symptom: 'The claim stays Pending with "error getting handle for DataSource".',
  cause:
    "The snapshot or claim to copy does not exist in the claim's namespace. Unless the input is complete, this is listed as unchecked.",
  fix: 'Correct the name, or add the source.',
  source: SOURCE,
  check(cluster, report) {
    for (const { claim, field, how, name, exists } of copiesIn(cluster)) {
      if (exists || isPlaceholder(name)) continue;
      const source = `${how === 'restore' ? 'snapshot' : 'claim'} ${quoted(name)}`;
      const doubt = `Its source, the ${source}, is not in the input.`;
      const { namespace = '' } = dataSourceOf(claim) ?? {};
      const own = claim.object.metadata.namespace;
      if (namespace !== own && isPlaceholder(`${namespace} ${own}`)) {
        report.unchecked(claim.object, doubt);
        continue;
      }
      reportAbsent(cluster, report, doubt, {
        object: claim.object,
        field,
        message: `${subjectOf(claim)} copies the ${source}, which does not exist in its namespace. It stays Pending.`,
        fix: 'correct the name, or add the source.',
      });
    }
  },
};

export const cannotCopy: Rule = {
  id: 'claim/cannot-copy',
  severity: 'error',
  symptom: 'A restored or cloned claim stays Pending.',
  cause:
    "The class cannot restore or clone at all, or not at this size. No copy may be smaller than its source, and some drivers need exactly the source's size.",
  fix: "Ask for the source's size and expand afterwards, or copy the data with a pod.",
  source: `${SOURCE}; each driver's CreateVolume`,
  check(cluster, report) {
    for (const { claim, field, how, snapshot, origin } of copiesIn(cluster)) {
      const sourceBytes = parseQuantity(snapshot?.status?.restoreSize) || origin?.bytes;
      const refusal = copyRefusal(backingOf(cluster, claim).capabilities, how, claim.bytes, sourceBytes);
      if (!refusal) continue;
      const className = claim.storageClass ? nameOf(claim.storageClass) : claim.className;
      report.problem({
        object: claim.object,
        field: refusal.about === 'size' ? [...claim.field, ...SIZE_FIELD] : field,
        message: `${className ? `Class ${quoted(className)}` : 'Its class'} ${refusal.reason}. ${subjectOf(claim)} will not get the data.`,
        fix: refusal.fix,
      });
    }
  },
};

export const sourceMismatch: Rule = {
  id: 'claim/source-mismatch',
  severity: 'error',
  symptom: 'A restored or cloned claim stays Pending.',
  cause: 'A copy must have the driver and the volumeMode of its source. The class may differ.',
  fix: "Use a class of the source's driver, and the source's volumeMode. To move between drivers, copy the data with a pod.",
  source: SOURCE,
  check(cluster, report) {
    for (const { claim, field, snapshot, origin } of copiesIn(cluster)) {
      if (!origin) continue;
      const [from, to] = [origin, claim].map((each) => backingOf(cluster, each).driverName);
      if (from && to && certainlyDiffer(from, to)) {
        report.problem({
          object: claim.object,
          field,
          message: `${subjectOf(claim)} is on ${quoted(to)}, but its source is on ${quoted(from)}. No driver can read another's volumes, so it stays Pending.`,
          fix: `use a class of ${quoted(from)}, or copy the data with a pod.`,
        });
      } else if (isWhole(origin) && isWhole(claim) && origin.volumeMode !== claim.volumeMode) {
        report.problem({
          object: claim.object,
          field: [...claim.field, 'volumeMode'],
          // An annotation on the content of a snapshot that exists may allow the change.
          severity: snapshot && isLive(snapshot) ? 'warning' : 'error',
          message: `${subjectOf(claim)} has volumeMode ${claim.volumeMode}, but its source has ${origin.volumeMode}. The provisioner refuses to convert it.`,
          fix: `set volumeMode to ${origin.volumeMode}.`,
        });
      }
    }
  },
};

function dataSourceKeyOf({ apiGroup = '', kind, name }: DataSource): string {
  return `${apiGroup}/${kind}/${name}`;
}
