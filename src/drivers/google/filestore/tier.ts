import { isIP } from 'node:net';
import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import type { Driver } from '../../../model/driver';
import { tableTier } from '../../../model/parameters/table-tier';
import { renderReservedVolumes, reservedVolumeShape } from '../../../model/tiers/reserved-volumes';
import { zoneTopology } from '../zones';
import { FILESTORE_DRIVER } from './names';
import { attributes, classTable, protocol, snapshotTable } from './parameters';

const handlePart = z.string().regex(/^[^/\s]+$/, 'must be a name, with no "/" in it');
const volumeProps = z.strictObject({
  ...reservedVolumeShape,
  location: documented(handlePart, "The instance's zone or region."),
  instance: documented(handlePart, "The instance's name."),
  share: documented(handlePart, 'The name of its file share.'),
  ip: documented(
    z.string().refine((address) => isIP(address) !== 0, 'must be an IP address'),
    "The instance's IP address.",
  ),
  protocol: optional(protocol.schema, "The instance's NFS version.", '"NFS_V3"'),
});

const plainTier = tableTier({
  type: 'filestore',
  provisioner: FILESTORE_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  snapshotNote: 'A snapshot is a Filestore backup.',
  attributes,
  props: { volumes: optional(z.array(volumeProps), 'Static volumes, for instances that exist.') },
  render: (props, context) => ({
    // An instance is made in the zone of its first pod.
    volumeBindingMode: 'WaitForFirstConsumer',
    allowedTopologies: zoneTopology(props),
    objects: renderReservedVolumes(props, context, ({ location, instance, share, ip, protocol: fileProtocol }) => ({
      csi: {
        driver: FILESTORE_DRIVER,
        volumeHandle: `modeInstance/${location}/${instance}/${share}`,
        volumeAttributes: { ip, volume: share, ...(fileProtocol && { fileProtocol }) },
      },
    })),
  }),
});

export const filestoreTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const output = plainTier.render(props, context);
    return { ...output, snapshotParameters: { type: 'backup', ...output.snapshotParameters } };
  },
};

export const adoptInstance: Driver['adoptVolume'] = ({ volumeHandle, volumeAttributes: { ip, fileProtocol } = {} }) => {
  const [, location, instance, share] = volumeHandle.split('/');
  return { location, instance, share, ip, protocol: fileProtocol };
};
