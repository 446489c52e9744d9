import { z } from 'zod';
import type { StringMap } from '../../../kubernetes/object';
import { oneOf } from '../../../model/parameters/parameters';
import { parameterTable, type Condition } from '../../../model/parameters/table';
import { asText, choice, choiceOrEmpty, commaList } from '../../../model/parameters/value-types';
import { CONTROLLER } from '../names';
import { IGNORED, tags } from './value-types';

/** Whether a snapshot class makes backups, which it also does when it has no `type`. */
export function takesBackups(parameters: StringMap | undefined): boolean {
  return ['', 'bak', 'bs'].includes(parameters?.type ?? '');
}

const NOT_AN_IMAGE = 'It is read only when "type" is "bi".';
const forImages: Condition = {
  when: ({ type }) => type === 'bi',
  because: NOT_AN_IMAGE,
  refusal: 'needs "type: bi" beside it',
};

export const snapshotParameters = parameterTable({
  source: CONTROLLER,
  unknown: IGNORED,
  rows: {
    type: {
      type: choice(['snap', 'bak', 'bi'], {
        ...oneOf('snap', 'bak', 'bi'),
        accepts: (value) => ['snap', 'bak', 'bs', 'bi', ''].includes(value),
      }),
      meaning:
        '`snap` stays inside the volume and is lost with it, `bak` goes to the backup target, and `bi` makes a backing image.',
      default: '"snap"',
      // Longhorn takes a class without a type for backups.
      written: 'snap',
    },
    backupMode: {
      type: choiceOrEmpty(['incremental', 'full']),
      meaning: 'For `bak`: whether each backup uploads every block.',
      default: '"incremental"',
      applies: { when: takesBackups, because: 'It is read only for backups.', refusal: 'needs "type: bak" beside it' },
    },
    exportType: {
      key: 'export-type',
      type: asText(z.enum(['raw', 'qcow2'])),
      meaning: "For `bi`: the image's format.",
      default: '"raw"',
      applies: forImages,
    },
    diskSelector: {
      type: commaList(tags),
      meaning: 'For `bi`: tags of the disks that may hold the image.',
      applies: forImages,
    },
    nodeSelector: {
      type: commaList(tags),
      meaning: 'For `bi`: tags of the nodes that may hold the image.',
      applies: forImages,
    },
  },
  keys: { exportType: { ignored: (parameters) => (forImages.when(parameters) ? undefined : NOT_AN_IMAGE) } },
});
