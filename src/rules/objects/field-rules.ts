import { groupOf, isRecord, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { PersistentVolumeClaim, StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { quoted } from '../../text/phrases';
import { nearest } from '../../text/spelling';
import { writtenClaims } from '../claims/demand';
import type { Report, Rule } from '../rule';
import { isLive, isPatch } from './provenance';

interface Layout {
  readonly fields: readonly string[];
  /** What to do with a field that belongs elsewhere. */
  readonly moves: Readonly<Record<string, string>>;
}

export const CLASS_FIELDS = [
  'provisioner',
  'parameters',
  'reclaimPolicy',
  'volumeBindingMode',
  'allowVolumeExpansion',
  'mountOptions',
  'allowedTopologies',
];
const CLAIM_FIELDS = [
  'accessModes',
  'volumeMode',
  'storageClassName',
  'volumeName',
  'volumeAttributesClassName',
  'resources',
  'selector',
  'dataSource',
  'dataSourceRef',
];
// SOPS removes its own key when it decrypts.
const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'status', 'sops'];

const under = (parent: string, fields: readonly string[]): Layout['moves'] =>
  Object.fromEntries(fields.map((field) => [field, `move it under ${parent}.`]));
const METADATA = under('metadata', ['name', 'namespace', 'labels', 'annotations']);
const NO_SPEC = { ...METADATA, spec: 'move its fields to the top level: a class has no spec.' };

const CLASS: Layout = {
  fields: [...ENVELOPE, ...CLASS_FIELDS],
  moves: {
    ...NO_SPEC,
    ...under('parameters', ['fsType']),
    persistentVolumeReclaimPolicy: 'rename it to "reclaimPolicy".',
    deletionPolicy: 'rename it to "reclaimPolicy".',
    accessModes: 'set it on each claim.',
    volumeMode: 'set it on each claim.',
  },
};
const SNAPSHOT_CLASS: Layout = {
  fields: [...ENVELOPE, 'driver', 'deletionPolicy', 'parameters'],
  moves: { ...NO_SPEC, reclaimPolicy: 'rename it to "deletionPolicy".', provisioner: 'rename it to "driver".' },
};
const CLAIM: Layout = { fields: [...ENVELOPE, 'spec'], moves: { ...METADATA, ...under('spec', CLAIM_FIELDS) } };
const CLAIM_SPEC: Layout = {
  fields: CLAIM_FIELDS,
  moves: {
    ...METADATA,
    ...under('resources', ['requests']),
    ...under('resources.requests', ['storage']),
    storageClass: 'rename it to "storageClassName".',
    persistentVolumeReclaimPolicy: 'set reclaimPolicy on the class.',
    reclaimPolicy: 'set it on the class.',
    mountOptions: 'set it on the class.',
  },
};
const LAYOUTS = [
  [StorageClass, CLASS],
  [VolumeSnapshotClass, SNAPSHOT_CLASS],
  [PersistentVolumeClaim, CLAIM],
] as const;

export const unknownField: Rule = {
  id: 'object/unknown-field',
  severity: 'error',
  symptom:
    'kubectl refuses the object. A client without strict validation applies it, and the setting is silently lost.',
  cause:
    'A class or a claim has a field that is misspelt or at the wrong level. A field that resembles no known one is a warning, since a later Kubernetes may have it.',
  fix: 'Correct the spelling, or move the field.',
  source: 'kubernetes/api storage/v1/types.go and core/v1/types.go',
  check(cluster, report) {
    // Read as written: a misplaced field is often why an object is malformed.
    for (const object of cluster.objects) {
      const [, layout] = LAYOUTS.find(([kind]) => kind.name === object.kind && kind.group === groupOf(object)) ?? [];
      if (!layout || isLive(object) || isPatch(cluster, object)) continue;
      judgeFields(report, object, [], object, layout);
      if (layout === CLAIM && isRecord(object.spec)) judgeFields(report, object, ['spec'], object.spec, CLAIM_SPEC);
    }
    for (const { origin, object, field, spec } of writtenClaims(cluster))
      if (origin !== 'claim' && !isLive(object)) judgeFields(report, object, field, spec, CLAIM_SPEC);
  },
};

function judgeFields(
  report: Report,
  object: KubeObject,
  at: FieldPath,
  value: object,
  { fields, moves }: Layout,
): void {
  for (const key of Object.keys(value)) {
    if (fields.includes(key) || key.startsWith('$')) continue; // $patch and its kin are patch directives.
    const match = nearest(key, fields);
    const fix = Object.hasOwn(moves, key) ? moves[key] : match && `rename it to "${match}".`;
    report.problem({
      object,
      field: [...at, key],
      severity: fix ? 'error' : 'warning',
      message: `${quoted(key)} is not a field of ${at.length > 0 ? "a claim's spec" : `a ${object.kind}`}. Strict validation refuses the object; without it, the field is dropped.`,
      fix: fix ?? 'remove it.',
    });
  }
}
