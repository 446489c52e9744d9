import { absolutePath, fileMode, mountOptions } from '../../formats/props/fields';
import { host } from '../../formats/props/network-fields';
import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { anyCase, CLAIMS_REFUSED, lowerCase, matching, SNAPSHOTS_REFUSED } from '../../model/parameters/parameters';
import { parameterTable } from '../../model/parameters/table';
import { tableTier } from '../../model/parameters/table-tier';
import { asText, commaList, secret } from '../../model/parameters/value-types';
import { DELETE_OUTCOMES, deletePolicyUnder, onDeleteRow } from '../../model/parameters/on-delete';
import { CONTROLLER_SOURCE, IMAGE, NFS_DRIVER } from './names';
import { nfsRules } from './rules';
import { VOLUME, whoShares } from '../../model/parameters/claim-tokens';
import { containedPath, fitsVolumeId, NO_SEPARATOR, octalMode, subDirRow } from '../../model/parameters/path-values';

const exportPath = absolutePath.refine(fitsVolumeId, NO_SEPARATOR);

const classTable = parameterTable({
  source: CONTROLLER_SOURCE,
  normalize: lowerCase,
  unknown: CLAIMS_REFUSED,
  rows: {
    server: {
      type: asText(host, matching(/^[^/]+$/, 'a host name or an IP address alone, with the path in "share"')),
      required: true,
      meaning: "The NFS server's host name or IP address.",
    },
    share: {
      type: asText(exportPath, {
        expected: 'the path of an export, with no ".." in it',
        accepts: (path) => path !== '' && containedPath.accepts(path),
      }),
      required: true,
      otherwise: { severity: 'error', consequence: 'No pod can mount a volume of this class.' },
      meaning: 'The export under which each volume gets a directory.',
    },
    subDir: subDirRow,
    onDelete: onDeleteRow,
    mountPermissions: {
      type: asText(fileMode, octalMode),
      meaning: 'The mode to give each directory, such as `"0770"`.',
      default: "the driver's `--mount-permissions`, which changes nothing unless set",
    },
    provisionerSecret: {
      type: secret('provisioner'),
      meaning:
        "A Secret whose key `mountOptions` is used to delete volumes, since deletion does not get the class's options.",
    },
  },
  misplaced: {
    mountOptions: "move it out of parameters, to the class's own mountOptions list.",
    fsType: 'remove it. An NFS volume has no filesystem to choose.',
    path: 'rename it to "share".',
    pathPattern:
      'use "subDir", whose tokens are ${pvc.metadata.namespace}, ${pvc.metadata.name} and ${pv.metadata.name}.',
    archiveOnDelete: 'use "onDelete: archive".',
  },
});

const snapshotTable = parameterTable({
  source: CONTROLLER_SOURCE,
  normalize: lowerCase,
  unknown: SNAPSHOTS_REFUSED,
  rows: {
    server: { type: asText(host), meaning: 'The server that holds the archives.', default: "the volume's server" },
    share: {
      type: asText(exportPath, containedPath),
      meaning: 'The export that holds the archives.',
      default: "the volume's share",
    },
    mountOptions: {
      type: commaList(mountOptions.min(1)),
      meaning: 'Options for mounting the shares while a snapshot is taken.',
    },
    snapshotterSecret: {
      type: secret('snapshotter'),
      meaning: 'A Secret whose key `mountOptions` is used to delete snapshots.',
    },
  },
});

export const nfsTier = tableTier({
  type: 'nfs',
  provisioner: NFS_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  snapshotNote: 'A snapshot is a tar archive of the live directory.',
});

const nfsDriver: Driver = {
  system: 'nfs',
  title: 'NFS CSI',
  serves: (name) => name === NFS_DRIVER,
  csi: true,
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  rules: nfsRules,
  tier: nfsTier,

  capabilities({ parameters }) {
    const mode = parseInt(anyCase(parameters, 'mountPermissions') ?? '', 8);
    return {
      accessModes: { Filesystem: ACCESS_MODES, Block: [] },
      expansion: true,
      snapshots: true,
      modification: false,
      restore: 'at least',
      clone: 'at least',
      reach: 'cluster',
      exclusive: false,
      // The driver has no topology, so only the scheduler reads the class's.
      topologyKeys: ['*'],
      fsGroupPolicy: 'File',
      // With no mode, the driver's flags and its umask decide.
      worldWritable: mode > 0 ? (mode & 0o002) !== 0 : undefined,
      nfs: true,
      // Keeps the acceptance kit away from a directory that may hold other claims' data.
      ...(whoShares(anyCase(parameters, 'subDir') ?? '') && { sharedData: true }),
    };
  },

  describe(storageClass, cluster) {
    const [server = '?', share = '?', subDir] = ['server', 'share', 'subDir'].map((key) =>
      anyCase(storageClass.parameters, key),
    );
    return {
      what: 'Directory on an NFS share, with no size limit',
      where: `${server.includes(':') && !server.startsWith('[') ? `[${server}]` : server}:${share}`,
      details: [
        `Each claim gets the directory ${subDir || VOLUME}, which is ${DELETE_OUTCOMES[deletePolicyUnder(IMAGE, storageClass, cluster)]} when the claim is deleted.`,
        'No quota is applied, and expansion changes only the recorded size.',
        'A snapshot is a tar archive of the live directory, so it is not a point in time.',
      ],
    };
  },
};

export const nfsDrivers: readonly Driver[] = [nfsDriver];
