import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { text } from '../../../formats/props/fields';
import { tableTier } from '../../../model/parameters/table-tier';
import { diskSource, diskVolumeShape } from '../../../model/tiers/disk-volumes';
import { renderReservedVolumes } from '../../../model/tiers/reserved-volumes';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { DISK_DRIVER } from '../names';
import { diskAttributes, diskSnapshotTable, diskTable, ULTRA } from './parameters';

const volumeProps = z.strictObject({
  ...diskVolumeShape,
  volumeHandle: documented(
    text.regex(
      /^(?:\/[^/]+){8}$/,
      'must be "/subscriptions/ID/resourceGroups/GROUP/providers/Microsoft.Compute/disks/NAME"',
    ),
    "The disk's resource ID.",
  ),
});

const plainTier = tableTier({
  type: 'azure-disk',
  provisioner: DISK_DRIVER,
  parameters: diskTable,
  snapshotParameters: diskSnapshotTable,
  attributes: diskAttributes,
  props: { volumes: optional(z.array(volumeProps), 'Static volumes, for disks that exist.') },
  render: (props, context) => ({
    objects: renderReservedVolumes(props, context, (volume) => diskSource(volume, DISK_DRIVER, ZONE)),
  }),
});

export const azureDiskTier: typeof plainTier = {
  ...plainTier,
  // The driver turns caching off by itself for Premium v2, but not for Ultra.
  render: (props, context) =>
    plainTier.render(props.skuName === ULTRA ? { ...props, cachingMode: props.cachingMode ?? 'None' } : props, context),
};
