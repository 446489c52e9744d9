import { z } from 'zod';
import type { Driver } from '../../model/driver';
import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { HorizontalPodAutoscaler, VerticalPodAutoscaler } from '../../kubernetes/autoscaler-kinds';
import { defineKind, type Kind, type ObjectOf } from '../../kubernetes/kind';
import { LimitRange, ResourceQuota } from '../../kubernetes/quota-kinds';
import {
  CSIDriver,
  CSINode,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeSnapshot,
  VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';
import {
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  Pod,
  StatefulSet,
  VolcanoCronJob,
  VolcanoJob,
} from '../../kubernetes/workload-kinds';

export const Event = defineKind('', 'Event', 'Namespaced', {
  involvedObject: z
    .object({ kind: z.string(), name: z.string(), namespace: z.string(), uid: z.string() })
    .partial()
    .optional(),
  type: z.string().optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
  lastTimestamp: z.string().optional(),
  eventTime: z.string().optional(),
});
export type Event = ObjectOf<typeof Event>;

export const VolumeAttachment = defineKind('storage.k8s.io', 'VolumeAttachment', 'Cluster', {
  spec: z.object({
    attacher: z.string(),
    nodeName: z.string(),
    source: z.object({ persistentVolumeName: z.string().optional() }).optional(),
  }),
});

/** Without these, a diagnosis says little of a cluster's storage. */
export const ESSENTIAL_KINDS: readonly Kind[] = [StorageClass, PersistentVolumeClaim];

const GENERAL: readonly Kind[] = [
  StorageClass,
  CSIDriver,
  CSINode,
  VolumeAttachment,
  VolumeAttributesClass,
  PersistentVolume,
  PersistentVolumeClaim,
  VolumeSnapshotClass,
  VolumeSnapshot,
  Node,
  Pod,
  Event,
  Deployment,
  StatefulSet,
  DaemonSet,
  Job,
  CronJob,
  VolcanoJob,
  VolcanoCronJob,
  ResourceQuota,
  LimitRange,
  HorizontalPodAutoscaler,
  VerticalPodAutoscaler,
];

/** All that `doctor` lists. Never Secrets or ConfigMaps, even if a driver asks. */
export function kindsToRead(drivers: readonly Driver[]): Kind[] {
  const own = drivers.flatMap(({ doctor }) => doctor?.kinds ?? []).filter(({ group }) => group !== '');
  return [...new Map([...GENERAL, ...own].map((kind) => [resourceNameOf(kind), kind])).values()];
}

export function pluralOf({ name }: Kind): string {
  return (
    name
      .toLowerCase()
      .replace(/s$/, 'se')
      .replace(/([^aeiou])y$/, '$1ie') + 's'
  );
}

/** As kubectl spells it: `storageclasses.storage.k8s.io`. */
export function resourceNameOf(kind: Kind): string {
  return [pluralOf(kind), kind.group].filter(Boolean).join('.');
}
