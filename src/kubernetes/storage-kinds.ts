import { z } from 'zod';
import { defineKind, quantityField, stringMap, type ObjectOf } from './kind';
import { isRecord, type KubeObject } from './object';
import { labelSelector, nodeSelector } from './selectors';

export const ACCESS_MODES = ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadOnlyMany', 'ReadWriteMany'] as const;
/**
 * A driver that knows only SINGLE_NODE_WRITER has both: the sidecars present ReadWriteOncePod to it as that too
 * (kubernetes-csi/csi-lib-utils accessmodes/access_modes.go), and the scheduler enforces the one pod.
 */
export const ONE_NODE = ['ReadWriteOnce', 'ReadWriteOncePod'] as const;
export const MANY_NODES = ['ReadOnlyMany', 'ReadWriteMany'] as const;
export type AccessMode = (typeof ACCESS_MODES)[number];
export type VolumeMode = 'Filesystem' | 'Block';
export type BindingMode = 'Immediate' | 'WaitForFirstConsumer';

export const DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class';
export const DEFAULT_SNAPSHOT_CLASS = 'snapshot.storage.kubernetes.io/is-default-class';
/** It outweighs storageClassName, on a claim and on a volume. */
export const BETA_CLASS = 'volume.beta.kubernetes.io/storage-class';
export const PROVISIONED_BY = 'pv.kubernetes.io/provisioned-by';
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';
export const DESCRIPTION = 'kubernetes.io/description';

export const StorageClass = defineKind('storage.k8s.io', 'StorageClass', 'Cluster', {
  provisioner: z.string(),
  parameters: stringMap.optional(),
  reclaimPolicy: z.enum(['Delete', 'Retain']).optional(),
  volumeBindingMode: z.enum(['Immediate', 'WaitForFirstConsumer']).optional(),
  allowVolumeExpansion: z.boolean().optional(),
  mountOptions: z.array(z.string()).optional(),
  allowedTopologies: z
    .array(
      z.object({
        matchLabelExpressions: z.array(z.object({ key: z.string(), values: z.array(z.string()) })).optional(),
      }),
    )
    .optional(),
});
export type StorageClass = ObjectOf<typeof StorageClass>;

export function isDefaultClass({ metadata: { annotations } }: StorageClass): boolean {
  return (
    annotations?.[DEFAULT_CLASS] === 'true' ||
    annotations?.['storageclass.beta.kubernetes.io/is-default-class'] === 'true'
  );
}

/** The API server stores `parameters: {}` as no parameters, and then refuses any update that says `{}` again. */
export function hasEmptyParameters({ kind, parameters }: KubeObject): boolean {
  return kind === StorageClass.name && isRecord(parameters) && Object.keys(parameters).length === 0;
}

const dataSource = z.object({
  apiGroup: z.string().optional(),
  kind: z.string(),
  name: z.string(),
  namespace: z.string().optional(),
});

export const claimSpec = z.object({
  accessModes: z.array(z.enum(ACCESS_MODES)).optional(),
  volumeMode: z.enum(['Filesystem', 'Block']).optional(),
  storageClassName: z.string().optional(),
  volumeName: z.string().optional(),
  volumeAttributesClassName: z.string().optional(),
  resources: z.object({ requests: z.object({ storage: quantityField.optional() }).optional() }).optional(),
  selector: labelSelector.optional(),
  dataSource: dataSource.optional(),
  dataSourceRef: dataSource.optional(),
});
export type ClaimSpec = z.infer<typeof claimSpec>;

export const PersistentVolumeClaim = defineKind('', 'PersistentVolumeClaim', 'Namespaced', {
  spec: claimSpec,
  status: z
    .object({ phase: z.string().optional(), capacity: z.object({ storage: quantityField.optional() }).optional() })
    .optional(),
});
export type PersistentVolumeClaim = ObjectOf<typeof PersistentVolumeClaim>;

export const PersistentVolume = defineKind('', 'PersistentVolume', 'Cluster', {
  spec: z.looseObject({
    capacity: z.object({ storage: quantityField.optional() }).optional(),
    accessModes: z.array(z.enum(ACCESS_MODES)).optional(),
    volumeMode: z.enum(['Filesystem', 'Block']).optional(),
    storageClassName: z.string().optional(),
    persistentVolumeReclaimPolicy: z.enum(['Delete', 'Retain', 'Recycle']).optional(),
    mountOptions: z.array(z.string()).optional(),
    claimRef: z.object({ name: z.string().optional(), namespace: z.string().optional() }).optional(),
    nodeAffinity: z.object({ required: nodeSelector.optional() }).optional(),
    local: z.object({ path: z.string(), fsType: z.string().optional() }).optional(),
    nfs: z.object({ server: z.string(), path: z.string() }).optional(),
    csi: z
      .looseObject({
        driver: z.string(),
        volumeHandle: z.string(),
        fsType: z.string().optional(),
        volumeAttributes: stringMap.optional(),
      })
      .optional(),
  }),
  status: z.object({ phase: z.string().optional() }).optional(),
});
export type PersistentVolume = ObjectOf<typeof PersistentVolume>;

export const VolumeSnapshotClass = defineKind('snapshot.storage.k8s.io', 'VolumeSnapshotClass', 'Cluster', {
  driver: z.string(),
  deletionPolicy: z.enum(['Delete', 'Retain']),
  parameters: stringMap.optional(),
});
export type VolumeSnapshotClass = ObjectOf<typeof VolumeSnapshotClass>;

export const VolumeGroupSnapshotClass = defineKind(
  'groupsnapshot.storage.k8s.io',
  'VolumeGroupSnapshotClass',
  'Cluster',
  { driver: z.string(), parameters: stringMap.optional() },
);

export const VolumeSnapshot = defineKind('snapshot.storage.k8s.io', 'VolumeSnapshot', 'Namespaced', {
  spec: z.object({
    volumeSnapshotClassName: z.string().optional(),
    source: z.object({
      persistentVolumeClaimName: z.string().optional(),
      volumeSnapshotContentName: z.string().optional(),
    }),
  }),
  status: z.object({ restoreSize: quantityField.optional(), readyToUse: z.boolean().optional() }).optional(),
});
export type VolumeSnapshot = ObjectOf<typeof VolumeSnapshot>;

export const CSIDriver = defineKind('storage.k8s.io', 'CSIDriver', 'Cluster', {
  spec: z.object({ attachRequired: z.boolean().optional(), fsGroupPolicy: z.string().optional() }).optional(),
});
export type CSIDriver = ObjectOf<typeof CSIDriver>;

export const CSINode = defineKind('storage.k8s.io', 'CSINode', 'Cluster', {
  spec: z
    .object({
      drivers: z
        .array(
          z.object({
            name: z.string(),
            topologyKeys: z.array(z.string()).optional(),
            allocatable: z.object({ count: z.number().optional() }).optional(),
          }),
        )
        .optional(),
    })
    .optional(),
});
export type CSINode = ObjectOf<typeof CSINode>;

export const Node = defineKind('', 'Node', 'Cluster', {
  spec: z
    .object({
      unschedulable: z.boolean().optional(),
      taints: z.array(z.object({ key: z.string(), value: z.string().optional(), effect: z.string() })).optional(),
    })
    .optional(),
});
export type Node = ObjectOf<typeof Node>;
