import { z } from 'zod';
import { documented, optional } from '../../formats/props/documented';
import {
  annotations,
  labels,
  mountOptions,
  namespaceName,
  objectName,
  rawParameters,
  size,
  text,
} from '../../formats/props/fields';
import { pruneProtected } from '../../kubernetes/gitops-annotations';
import { definedFields } from '../../kubernetes/object';
import { ACCESS_MODES, type PersistentVolume } from '../../kubernetes/storage-kinds';
import type { TierContext } from './tier-type';

/** The props of a static CSI volume, for storage that exists. A driver adds those that locate it. */
export const reservedVolumeShape = {
  name: documented(objectName, "The PersistentVolume's name."),
  size: documented(size, 'The capacity that it states. Its claim may ask for no more.'),
  claim: documented(
    z.union([
      z.strictObject({
        namespace: documented(namespaceName, "The claim's namespace."),
        name: documented(objectName, "The claim's name."),
      }),
      z.literal('any'),
    ]),
    'The only claim that may bind it. With "any", a claim of the tier in any namespace can get its data.',
  ),
  accessModes: optional(z.array(z.enum(ACCESS_MODES)).min(1), 'Its access modes.', '["ReadWriteMany"]'),
  readOnly: optional(z.boolean(), 'Whether every pod gets it read-only.', 'false'),
  fsType: optional(text, 'The type of its filesystem.', "the driver's"),
  mountOptions: optional(mountOptions, 'Its mount options.', "the tier's"),
  volumeAttributes: optional(rawParameters, 'Raw attributes for the driver. The rules judge them.'),
  labels: optional(labels, "Kubernetes labels of the volume, for a claim's `selector`."),
  annotations: optional(annotations, 'Kubernetes annotations of the volume.'),
};
type ReservedVolume = z.input<z.ZodObject<typeof reservedVolumeShape>>;

type Spec = PersistentVolume['spec'];
/** The fields of a volume's spec that its driver decides. */
export type VolumeSource = Required<Pick<Spec, 'csi'>> & Pick<Spec, 'accessModes' | 'volumeMode' | 'nodeAffinity'>;

/** A tier's `volumes`. They are retained and kept from pruning, since their data is not the cluster's to delete. */
export function renderReservedVolumes<Volume extends ReservedVolume>(
  tier: { readonly volumes?: readonly Volume[]; readonly mountOptions?: string[] },
  context: TierContext,
  sourceOf: (volume: Volume, index: number) => VolumeSource,
): PersistentVolume[] {
  const { volumes = [] } = tier;
  return volumes.map((volume, index) => {
    const first = volumes.findIndex(({ name }) => name === volume.name);
    if (first < index) context.refuse(['volumes', index], `has the name of volumes[${first}]. Give each its own`);
    const { csi, accessModes = ['ReadWriteMany'], volumeMode = 'Filesystem', nodeAffinity } = sourceOf(volume, index);
    // Only a provisioner copies these from the class.
    const options = volume.mountOptions ?? (volumeMode === 'Filesystem' ? tier.mountOptions : undefined);
    const volumeAttributes = { ...csi.volumeAttributes, ...volume.volumeAttributes };
    return pruneProtected<PersistentVolume>({
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: volume.name, ...definedFields({ labels: volume.labels, annotations: volume.annotations }) },
      spec: {
        storageClassName: context.name,
        capacity: { storage: volume.size },
        accessModes: volume.accessModes ?? accessModes,
        volumeMode,
        persistentVolumeReclaimPolicy: 'Retain',
        ...(volume.claim !== 'any' && { claimRef: volume.claim }),
        ...(options?.length && { mountOptions: options }),
        csi: {
          ...csi,
          ...(volume.fsType && { fsType: volume.fsType }),
          ...(volume.readOnly && { readOnly: true }),
          ...(Object.keys(volumeAttributes).length > 0 && { volumeAttributes }),
        },
        ...(nodeAffinity && { nodeAffinity }),
      },
    });
  });
}
