import type { Kind } from '../../kubernetes/kind';
import {
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeSnapshot,
  VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';

/** The fields that one level of an object may have. */
export interface Layout {
  /** How a message names that level. */
  readonly title: string;
  readonly fields: readonly string[];
  /** The field that is meant by a name from elsewhere. */
  readonly renames?: Readonly<Record<string, string>>;
  /** For a field that belongs elsewhere: its parent in this object, or else what to do with it. */
  readonly moves: Readonly<Record<string, { readonly under: string } | string>>;
  readonly spec?: Layout;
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
const SHARED_FIELDS = ['accessModes', 'volumeMode', 'storageClassName', 'volumeAttributesClassName'];
export const VOLUME_SOURCES =
  `awsElasticBlockStore azureDisk azureFile cephfs cinder csi fc flexVolume flocker gcePersistentDisk
  glusterfs hostPath iscsi local nfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos vsphereVolume`.split(
    /\s+/,
  );
// SOPS removes its own key when it decrypts.
const ENVELOPE = ['apiVersion', 'kind', 'metadata', 'status', 'sops'];

const under = (parent: string, fields: readonly string[]): Layout['moves'] =>
  Object.fromEntries(fields.map((field) => [field, { under: parent }]));
const METADATA = under('metadata', ['name', 'namespace', 'labels', 'annotations']);
const NO_SPEC = { ...METADATA, spec: 'move its fields to the top level: a class has no spec.' };

const CLASS: Layout = {
  title: 'a StorageClass',
  fields: [...ENVELOPE, ...CLASS_FIELDS],
  renames: { persistentVolumeReclaimPolicy: 'reclaimPolicy', deletionPolicy: 'reclaimPolicy' },
  moves: {
    ...NO_SPEC,
    ...under('parameters', ['fsType']),
    accessModes: 'set it on each claim.',
    volumeMode: 'set it on each claim.',
  },
};
const SNAPSHOT_CLASS: Layout = {
  title: 'a VolumeSnapshotClass',
  fields: [...ENVELOPE, 'driver', 'deletionPolicy', 'parameters'],
  renames: { reclaimPolicy: 'deletionPolicy', provisioner: 'driver' },
  moves: NO_SPEC,
};
export const CLAIM_SPEC: Layout = {
  title: "a claim's spec",
  fields: [...SHARED_FIELDS, 'volumeName', 'resources', 'selector', 'dataSource', 'dataSourceRef'],
  renames: { storageClass: 'storageClassName' },
  moves: {
    ...METADATA,
    ...under('resources', ['requests']),
    ...under('resources.requests', ['storage']),
    persistentVolumeReclaimPolicy: 'set reclaimPolicy on the class.',
    reclaimPolicy: 'set it on the class.',
    mountOptions: 'set it on the class.',
  },
};
const VOLUME_SPEC: Layout = {
  title: "a volume's spec",
  fields: [
    ...SHARED_FIELDS,
    'capacity',
    'persistentVolumeReclaimPolicy',
    'mountOptions',
    'claimRef',
    'nodeAffinity',
    ...VOLUME_SOURCES,
  ],
  renames: { storageClass: 'storageClassName', reclaimPolicy: 'persistentVolumeReclaimPolicy' },
  moves: { ...METADATA, ...under('capacity', ['storage']) },
};
const SNAPSHOT_SPEC: Layout = {
  title: "a snapshot's spec",
  fields: ['source', 'volumeSnapshotClassName'],
  renames: { snapshotClassName: 'volumeSnapshotClassName' },
  moves: { ...METADATA, ...under('source', ['persistentVolumeClaimName', 'volumeSnapshotContentName']) },
};

const around = (kind: Kind, spec: Layout): [Kind, Layout] => [
  kind,
  {
    title: `a ${kind.name}`,
    fields: [...ENVELOPE, 'spec'],
    moves: { ...METADATA, ...under('spec', spec.fields) },
    spec,
  },
];

export const LAYOUTS: readonly (readonly [Kind, Layout])[] = [
  around(PersistentVolumeClaim, CLAIM_SPEC),
  around(PersistentVolume, VOLUME_SPEC),
  around(VolumeSnapshot, SNAPSHOT_SPEC),
  [StorageClass, CLASS],
  [VolumeSnapshotClass, SNAPSHOT_CLASS],
];
