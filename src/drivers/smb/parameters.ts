import { text } from '../../formats/props/fields';
import { onDeleteRow } from '../../model/parameters/on-delete';
import { CLAIMS_REFUSED, lowerCase, type ValueCheck } from '../../model/parameters/parameters';
import { containedPath, fitsVolumeId, NO_SEPARATOR, subDirRow } from '../../model/parameters/path-values';
import { parameterTable } from '../../model/parameters/table';
import { asText, secret } from '../../model/parameters/value-types';
import { SOURCE } from './names';

/** What mount.cifs takes for a share, with either kind of slash. */
export const sharePath: ValueCheck = {
  expected: 'a share written as //server/share, with no ".." in it',
  accepts: (path) => /^[/\\]{2}[^/\\]/.test(path) && containedPath.accepts(path),
};

export const sourceType = asText(
  text
    .regex(/^\/\/[^/]+\/[^/]/, 'must be a share, such as "//files.example.com/share"')
    .refine(fitsVolumeId, NO_SEPARATOR)
    .refine(containedPath.accepts, `must be ${containedPath.expected}`),
  sharePath,
);

export const classTable = parameterTable({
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
