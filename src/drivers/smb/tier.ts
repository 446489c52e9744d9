import { z } from 'zod';
import { documented, optional } from '../../formats/props/documented';
import { cannot, secretRef, text } from '../../formats/props/fields';
import type { Driver } from '../../model/driver';
import { tableTier } from '../../model/parameters/table-tier';
import { renderReservedVolumes, reservedVolumeShape } from '../../model/tiers/reserved-volumes';
import { SMB_DRIVER } from './names';
import { classTable, sourceType } from './parameters';

const volumeProps = z.strictObject({
  ...reservedVolumeShape,
  source: documented(sourceType.schema, 'The share, or a directory of it: `//server/share/directory`.'),
  credentials: optional(secretRef, 'The Secret to mount it with.', "the tier's"),
  volumeHandle: optional(text, 'Its handle, as when taking over a volume that exists.', 'its name'),
});

export const smbTier = tableTier({
  type: 'smb',
  provisioner: SMB_DRIVER,
  parameters: classTable,
  props: {
    snapshots: documented(cannot('the SMB driver takes no snapshots'), 'SMB volumes have no snapshots.'),
    volumes: optional(z.array(volumeProps), 'Static volumes, for data that exists.'),
  },
  render: (props, context) => ({
    objects: renderReservedVolumes(props, context, (volume, index) => {
      // Without "#", the driver finds no directory in a handle to delete.
      const { name, source, volumeHandle = name, credentials = props.credentials } = volume;
      if (`${credentials?.name}${credentials?.namespace}`.includes('${'))
        context.refuse(
          ['volumes', index, 'credentials'],
          'must name a Secret without tokens, which nothing fills in for a static volume',
        );
      const secretRefs = credentials && { nodeStageSecretRef: credentials };
      return { csi: { driver: SMB_DRIVER, volumeHandle, volumeAttributes: { source }, ...secretRefs } };
    }),
  }),
});

export const adoptShare: Driver['adoptVolume'] = ({ volumeHandle, volumeAttributes, nodeStageSecretRef }) => ({
  source: volumeAttributes?.source,
  credentials: nodeStageSecretRef,
  volumeHandle,
});
