import type { StringMap } from '../../kubernetes/object';
import { PROVISIONED_BY, PersistentVolume } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { isPatch } from '../../model/cluster/provenance';
import { anyCase, keyAsWritten, type ValueCheck } from '../../model/parameters/parameters';
import type { Problem, Rule, RuleInfo } from '../../model/rules/rule';
import { quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';

export type CsiSource = NonNullable<PersistentVolume['spec']['csi']>;
export type VolumeFault = Omit<Problem, 'object'>;

export const HANDLE = ['spec', 'csi', 'volumeHandle'];
export const ATTRIBUTES = ['spec', 'csi', 'volumeAttributes'];

/** Reports the faults of each PersistentVolume of these CSI drivers. */
export function staticVolumeRule(
  rule: RuleInfo,
  drivers: readonly string[],
  faultsOf: (csi: CsiSource, volume: PersistentVolume, cluster: Cluster) => Iterable<VolumeFault>,
): Rule {
  return {
    ...rule,
    check(cluster, report) {
      for (const object of cluster.all(PersistentVolume)) {
        const { csi } = object.spec;
        if (!csi || !drivers.includes(csi.driver) || isPatch(cluster, object)) continue;
        for (const fault of faultsOf(csi, object, cluster)) report.problem({ ...fault, object });
      }
    },
  };
}

/** For a zonal disk, which the scheduler places only by its volume's node affinity. */
export function* missingZone({ spec }: PersistentVolume, zoneKey: string): Generator<VolumeFault> {
  if (spec.nodeAffinity) return;
  yield {
    field: ['spec'],
    severity: 'warning',
    message: 'The volume does not say which zone it is in. A pod that lands in another cannot start.',
    fix: `add a nodeAffinity on ${zoneKey}.`,
  };
}

/** For a disk whose driver shares only raw devices. The attacher asks for one mode, and ReadWriteMany wins over the others. */
export function* sharedFilesystem({ spec }: PersistentVolume): Generator<VolumeFault> {
  if (spec.volumeMode === 'Block' || !spec.accessModes?.includes('ReadWriteMany')) return;
  yield {
    field: ['spec', 'accessModes'],
    message: 'The driver attaches a ReadWriteMany disk only in Block mode. No pod can mount the volume.',
    fix: 'use ReadWriteOnce, or a file share.',
  };
}

/** For a driver that reads its attributes in any case, and mounts nothing unless each passes its check. */
export function* refusedAttributes(
  attributes: StringMap | undefined,
  checks: Readonly<Record<string, ValueCheck | undefined>>,
): Generator<VolumeFault> {
  for (const [key, check] of Object.entries(checks)) {
    const value = anyCase(attributes, key) ?? '';
    if (!check || check.accepts(value) || isPlaceholder(value)) continue;
    yield {
      field: [...ATTRIBUTES, keyAsWritten(attributes, key)],
      message: `The attribute "${key}" ${value ? `cannot be ${quoted(value)}` : 'is missing, and the driver does not take it from the handle or the class'}. No pod can mount the volume.`,
      fix: `${value ? 'use' : 'set it to'} ${check.expected}.`,
    };
  }
}

/** Whether the driver is asked to delete the volume with its claim. external-provisioner asks only for those marked as its own. */
export function isDeletedByDriver({ metadata, spec }: PersistentVolume): boolean {
  const provisioner = metadata.annotations?.[PROVISIONED_BY];
  return spec.persistentVolumeReclaimPolicy === 'Delete' && provisioner === spec.csi?.driver;
}
