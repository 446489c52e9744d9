import { z } from 'zod';
import { documented, optional } from '../../formats/props/documented';
import { text } from '../../formats/props/fields';
import { tableTier } from '../../model/parameters/table-tier';
import { diskSource, diskVolumeShape } from '../../model/tiers/disk-volumes';
import { renderReservedVolumes } from '../../model/tiers/reserved-volumes';
import { topologyOf } from '../../model/tiers/tier-nodes';
import { VSPHERE_DRIVER } from './names';
import { classTable } from './parameters';

/** The last part is a tag category of vCenter. This one is that of the driver's samples. */
const SAMPLE_ZONE = 'topology.csi.vmware.com/k8s-zone';

const volumeProps = z.strictObject({
  ...diskVolumeShape,
  volumeHandle: documented(text, 'The ID of the disk, or `file:` and the ID of a share, which needs `ReadWriteMany`.'),
});

export const vsphereTier = tableTier({
  type: 'vsphere',
  provisioner: VSPHERE_DRIVER,
  parameters: classTable,
  snapshotNote: 'Only disks have snapshots, and a disk that has one can be neither expanded nor deleted.',
  props: { volumes: optional(z.array(volumeProps), 'Static volumes, for disks and shares that exist.') },
  render: (props, context) => ({
    // The driver reports the well-known zone label only if it is configured to, so that one steers only the workloads.
    allowedTopologies: topologyOf(props.nodes, { topologyKeys: ['topology.csi.vmware.com/*'] }) ?? [],
    objects: renderReservedVolumes(props, context, (volume) => diskSource(volume, VSPHERE_DRIVER, SAMPLE_ZONE)),
  }),
});
