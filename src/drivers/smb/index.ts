import { z } from 'zod';
import { documented, optional } from '../../formats/props/documented';
import { cannot, secretRef, text } from '../../formats/props/fields';
import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { VOLUME, whoShares } from '../../model/parameters/claim-tokens';
import { DELETE_OUTCOMES, onDeleteRow } from '../../model/parameters/on-delete';
import { anyCase, CLAIMS_REFUSED, lowerCase } from '../../model/parameters/parameters';
import { containedPath, fitsVolumeId, NO_SEPARATOR, subDirRow } from '../../model/parameters/path-values';
import { parameterTable } from '../../model/parameters/table';
import { tableTier } from '../../model/parameters/table-tier';
import { asText, secret } from '../../model/parameters/value-types';
import { renderReservedVolumes, reservedVolumeShape } from '../../model/tiers/reserved-volumes';
import { deletePolicyOf, makesDirectories } from './directories';
import { SMB_DRIVER, SOURCE } from './names';
import { smbRules } from './rules';
import { sharePath } from './share-path';

const sourceType = asText(
  text
    .regex(/^\/\/[^/]+\/[^/]/, 'must be a share, such as "//files.example.com/share"')
    .refine(fitsVolumeId, NO_SEPARATOR)
    .refine(containedPath.accepts, `must be ${containedPath.expected}`),
  sharePath,
);

const classTable = parameterTable({
  source: SOURCE,
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    source: {
      type: sourceType,
      required: true,
      otherwise: { severity: 'error', consequence: 'No pod can mount a volume of this class.' },
      meaning: 'The share under which each volume gets a directory: `//server/share`.',
    },
    credentials: {
      type: secret('provisioner', 'node-stage'),
      meaning:
        'A Secret with `username`, `password` and perhaps `domain`, for making directories and for mounting them. Leave it out only with the mount option `guest`.',
    },
    subDir: subDirRow,
    onDelete: onDeleteRow,
  },
  misplaced: {
    mountOptions: "move it out of parameters, to the class's own mountOptions list.",
    server: 'use "source", written as //server/share.',
    share: 'use "source", written as //server/share.',
    secretName: 'name the Secret in csi.storage.k8s.io/provisioner-secret-name and node-stage-secret-name.',
    createSubDir: 'remove it. The driver makes a directory whenever the class has a provisioner Secret.',
  },
});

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

const smbDriver: Driver = {
  system: 'smb',
  title: 'SMB CSI',
  since: 2,
  serves: (name) => name === SMB_DRIVER,
  csi: true,
  parameters: [classTable],
  rules: smbRules,
  tier: smbTier,
  adoptVolume: ({ volumeHandle, volumeAttributes, nodeStageSecretRef }) => ({
    source: volumeAttributes?.source,
    credentials: nodeStageSecretRef,
    volumeHandle,
  }),

  capabilities: (storageClass) => ({
    accessModes: { Filesystem: ACCESS_MODES, Block: [] },
    expansion: true,
    snapshots: false,
    modification: false,
    restore: false,
    clone: 'at least',
    reach: 'cluster',
    exclusive: false,
    // The driver has no topology, so only the scheduler reads the class's.
    topologyKeys: ['*'],
    sharedData: !makesDirectories(storageClass) || !!whoShares(anyCase(storageClass.parameters, 'subDir') ?? ''),
  }),

  describe(storageClass, cluster) {
    const [source = '?', subDir] = ['source', 'subDir'].map((key) => anyCase(storageClass.parameters, key));
    return {
      what: 'Directory on an SMB share, with no size limit',
      where: source,
      details: [
        makesDirectories(storageClass)
          ? `Each claim gets the directory ${subDir || VOLUME}, which is ${DELETE_OUTCOMES[deletePolicyOf(storageClass, cluster)]} when the claim is deleted.`
          : 'Every claim gets the whole share.',
      ],
    };
  },
};

export const smbDrivers: readonly Driver[] = [smbDriver];
