import { z } from 'zod';
import { documented, optional } from '../../formats/props/documented';
import { labelValue, qualifiedName } from '../../formats/props/fields';
import { ACCESS_MODES, type PersistentVolume } from '../../kubernetes/storage-kinds';
import { reservedVolumeShape, type VolumeSource } from './reserved-volumes';

/** The props of a static volume on a disk that exists. A driver adds `volumeHandle`. */
export const diskVolumeShape = {
  ...reservedVolumeShape,
  accessModes: optional(z.array(z.enum(ACCESS_MODES)).min(1), 'Its access modes.', '["ReadWriteOnce"]'),
  volumeMode: optional(
    z.enum(['Filesystem', 'Block']),
    'Whether pods get a filesystem or the raw device.',
    '"Filesystem"',
  ),
  zones: documented(
    z.array(labelValue),
    'The zones whose nodes can attach it. With `[]`, its pod may land on any node.',
  ),
  zoneLabel: optional(qualifiedName, 'The label by which nodes state their zone.', "the driver's"),
};
type DiskVolume = z.input<z.ZodObject<typeof diskVolumeShape>> & { readonly volumeHandle: string };

export function diskSource(volume: DiskVolume, driver: string, driversZoneLabel: string): VolumeSource {
  const { volumeHandle, volumeMode, zones, zoneLabel = driversZoneLabel } = volume;
  const inZones = { matchExpressions: [{ key: zoneLabel, operator: 'In' as const, values: zones }] };
  return {
    csi: { driver, volumeHandle },
    accessModes: ['ReadWriteOnce'],
    volumeMode,
    nodeAffinity: zones.length > 0 ? { required: { nodeSelectorTerms: [inZones] } } : undefined,
  };
}

/** The reverse of `diskSource`. */
export function adoptDisk({ volumeHandle }: VolumeSource['csi'], { spec }: PersistentVolume): object {
  const { key, values = [] } = spec.nodeAffinity?.required?.nodeSelectorTerms?.[0]?.matchExpressions?.[0] ?? {};
  return { volumeHandle, volumeMode: spec.volumeMode, zones: values, zoneLabel: key };
}
