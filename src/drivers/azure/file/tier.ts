import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { secretRef, text } from '../../../formats/props/fields';
import { definedFields } from '../../../kubernetes/object';
import type { Driver } from '../../../model/driver';
import { tableTier } from '../../../model/parameters/table-tier';
import { renderReservedVolumes, reservedVolumeShape } from '../../../model/tiers/reserved-volumes';
import { FILE_DRIVER } from '../names';
import { fileAttributes, fileSnapshotTable, fileTable } from './parameters';

/** The tier's props that say where an account is and how to mount its shares. */
const INHERITED = [
  'protocol',
  'storageAccount',
  'resourceGroup',
  'subscriptionID',
  'secretName',
  'secretNamespace',
  'mountWithManagedIdentity',
  'encryptInTransit',
  'mountPermissions',
  'fsGroupChangePolicy',
] as const;

const volumeProps = z.strictObject({
  ...reservedVolumeShape,
  shareName: documented(text.regex(/^[a-z\d][a-z\d-]{1,61}[a-z\d]$/, 'must be the name of a share'), 'The share.'),
  storageAccount: optional(text, 'Its storage account.', "the tier's"),
  resourceGroup: optional(text, "That account's resource group.", "the tier's"),
  credentials: optional(secretRef, "The Secret with the account's name and key.", "the tier's `secretName`"),
  volumeHandle: optional(
    text,
    'Its handle, as when taking over a volume that exists. The volume then takes no attributes from the tier.',
    'made from its group, account, share and name',
  ),
});

export const azureFileTier = tableTier({
  type: 'azure-file',
  provisioner: FILE_DRIVER,
  parameters: fileTable,
  snapshotParameters: fileSnapshotTable,
  snapshotNote: 'A snapshot belongs to its share, and a restore copies the files.',
  attributes: fileAttributes,
  props: {
    volumes: optional(
      z.array(volumeProps),
      "Static volumes, for shares that exist. They are mounted as the tier's are.",
    ),
  },
  render: (props, context) => ({
    objects: renderReservedVolumes(props, context, (volume, index) => {
      const { name, claim, shareName, credentials, volumeHandle } = volume;
      const base = { driver: FILE_DRIVER, ...(credentials && { nodeStageSecretRef: credentials }) };
      const own = definedFields({ storageAccount: volume.storageAccount, resourceGroup: volume.resourceGroup });
      if (volumeHandle) return { csi: { ...base, volumeHandle, volumeAttributes: { ...own, shareName } } };

      const { storageAccount = props.storageAccount, resourceGroup = props.resourceGroup } = volume;
      const { secretNamespace = claim === 'any' ? undefined : claim.namespace } = props;
      const settings = { ...props, storageAccount, resourceGroup, secretNamespace };
      if (!storageAccount) context.refuse(['volumes', index, 'storageAccount'], 'is required, as the tier has none');
      const inherited = INHERITED.flatMap((key): [string, string][] =>
        settings[key] === undefined ? [] : [[key, String(settings[key])]],
      );
      // The name keeps two volumes of one share apart. Without a group, the driver reads that field as a namespace.
      const handle = [resourceGroup, storageAccount, shareName, '', ...(resourceGroup ? [name] : ['', name])].join('#');
      return {
        csi: { ...base, volumeHandle: handle, volumeAttributes: { ...Object.fromEntries(inherited), shareName } },
      };
    }),
  }),
});

export const adoptShare: Driver['adoptVolume'] = ({ volumeHandle, volumeAttributes = {}, nodeStageSecretRef }) => {
  const { shareName, storageAccount, resourceGroup } = volumeAttributes;
  return { shareName, storageAccount, resourceGroup, credentials: nodeStageSecretRef, volumeHandle };
};
