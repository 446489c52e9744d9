import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { text } from '../../../formats/props/fields';
import { tableTier } from '../../../model/parameters/table-tier';
import { diskSource, diskVolumeShape } from '../../../model/tiers/disk-volumes';
import { renderReservedVolumes } from '../../../model/tiers/reserved-volumes';
import { GKE_ZONE, zoneTopology } from '../zones';
import { DISK_NAME, PD_DRIVER } from './names';
import { attributes, classTable, snapshotTable } from './parameters';

const volumeProps = z.strictObject({
  ...diskVolumeShape,
  volumeHandle: documented(
    text.regex(DISK_NAME, 'must be "projects/PROJECT/zones/ZONE/disks/NAME", or the same with "regions/REGION"'),
    "The disk's full name.",
  ),
});

export const gcePdTier = tableTier({
  type: 'gce-pd',
  provisioner: PD_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  attributes,
  props: { volumes: optional(z.array(volumeProps), 'Static volumes, for disks that exist.') },
  render: (props, context) => ({
    allowedTopologies: zoneTopology(props),
    objects: renderReservedVolumes(props, context, (volume) => diskSource(volume, PD_DRIVER, GKE_ZONE)),
  }),
});
