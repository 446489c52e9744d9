import { absolutePath, fileMode, mountOptions } from '../../formats/props/fields';
import { host } from '../../formats/props/network-fields';
import { CLAIMS_REFUSED, lowerCase, matching, SNAPSHOTS_REFUSED } from '../../model/parameters/parameters';
import { parameterTable } from '../../model/parameters/table';
import { asText, commaList, secret } from '../../model/parameters/value-types';
import { onDeleteRow } from '../../model/parameters/on-delete';
import { CONTROLLER_SOURCE } from './names';
import { containedPath, fitsVolumeId, NO_SEPARATOR, octalMode, subDirRow } from '../../model/parameters/path-values';

const exportPath = absolutePath.refine(fitsVolumeId, NO_SEPARATOR);

export const classTable = parameterTable({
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

export const snapshotTable = parameterTable({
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
