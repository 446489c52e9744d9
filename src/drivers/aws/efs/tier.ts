import { z } from 'zod';
import { optional } from '../../../formats/props/documented';
import { absolutePath } from '../../../formats/props/fields';
import type { Driver } from '../../../model/driver';
import { tableTier } from '../../../model/parameters/table-tier';
import { renderReservedVolumes, reservedVolumeShape } from '../../../model/tiers/reserved-volumes';
import { EFS_DRIVER } from './names';
import { classTable, fileSystemId, isStaticOnly } from './parameters';

const volumeProps = z.strictObject({
  ...reservedVolumeShape,
  fileSystemId: optional(fileSystemId.schema, 'Its file system.', "the tier's"),
  fileSystemType: optional(
    z.enum(['efs', 's3files']),
    'The type that its handle states. Older drivers read only a handle without one, which is of EFS.',
    '"s3files" under `provisioningMode: s3files-ap`, else none',
  ),
  path: optional(
    absolutePath.refine((path) => !path.includes(':'), 'must not hold ":", at which the driver splits its handles'),
    'The directory to mount, under the access point if there is one.',
    '"/"',
  ),
  accessPointId: optional(
    z.string().regex(/^fsap-[\da-f]{8,40}$/, 'must be an ID such as "fsap-0123456789abcdef0"'),
    'The access point to mount through.',
  ),
});

const plainTier = tableTier({
  type: 'efs',
  provisioner: EFS_DRIVER,
  parameters: classTable,
  props: {
    volumes: optional(z.array(volumeProps), 'Static volumes, for data that exists.'),
    staticOnly: optional(
      z.boolean(),
      'Provisions nothing: the class has no parameters, and only groups static volumes.',
      'false',
    ),
  },
});

export const efsTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const objects = renderReservedVolumes(props, context, (volume, index) => {
      const id =
        volume.fileSystemId ??
        props.fileSystemId ??
        context.refuse(['volumes', index, 'fileSystemId'], 'is required, as the tier has none');
      const type = volume.fileSystemType ?? (props.provisioningMode === 's3files-ap' ? 's3files' : '');
      const volumeHandle = [type, id, volume.path, volume.accessPointId].join(':').replace(/^:|:+$/g, '');
      return { csi: { driver: EFS_DRIVER, volumeHandle } };
    });
    if (!props.staticOnly) return { ...plainTier.render(props, context), objects };
    for (const [prop, value] of Object.entries(props)) {
      if (value !== undefined && prop in classTable.shape && prop !== 'fileSystemId' && prop !== 'provisioningMode')
        context.refuse([prop], 'has no effect beside "staticOnly". Remove one of them');
    }
    return { provisioner: EFS_DRIVER, objects };
  },
  adopt: (storageClass, cluster) =>
    isStaticOnly(storageClass.parameters) ? { staticOnly: true } : plainTier.adopt?.(storageClass, cluster),
};

export const adoptFileSystem: Driver['adoptVolume'] = ({ volumeHandle }) => {
  const parts = volumeHandle.split(':');
  const fileSystemType = volumeHandle.startsWith('fs-') ? undefined : parts.shift();
  const [id, path, accessPointId] = parts;
  return { fileSystemId: id, fileSystemType, path: path || undefined, accessPointId };
};
