import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { text } from '../../../formats/props/fields';
import { tableTier } from '../../../model/parameters/table-tier';
import { diskSource, diskVolumeShape } from '../../../model/tiers/disk-volumes';
import { renderReservedVolumes } from '../../../model/tiers/reserved-volumes';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { attributes } from './attributes';
import { AUTO_MODE_DRIVER, EBS_DRIVER } from './names';
import { classTable, snapshotTable } from './parameters';

const volumeProps = z.strictObject({
  ...diskVolumeShape,
  volumeHandle: documented(
    text.regex(/^vol-/, 'must be an ID such as "vol-0123456789abcdef0"'),
    "The EBS volume's ID.",
  ),
});

const plainTier = tableTier({
  type: 'ebs',
  provisioner: EBS_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  attributes,
  props: {
    autoMode: optional(z.boolean(), `Uses the driver of EKS Auto Mode, \`${AUTO_MODE_DRIVER}\`.`, 'false'),
    volumes: optional(z.array(volumeProps), 'Static volumes, for disks that exist.'),
  },
});

export const ebsTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const provisioner = props.autoMode ? AUTO_MODE_DRIVER : EBS_DRIVER;
    const objects = renderReservedVolumes(props, context, (volume) => diskSource(volume, provisioner, ZONE));
    return { ...plainTier.render(props, context), provisioner, objects };
  },
  adopt(storageClass, cluster) {
    const props = plainTier.adopt?.(storageClass, cluster);
    return props && storageClass.provisioner === AUTO_MODE_DRIVER ? { autoMode: true, ...props } : props;
  },
};
