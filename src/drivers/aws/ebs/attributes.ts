import type { StringMap } from '../../../kubernetes/object';
import { attributeTable } from '../../../model/parameters/attribute-table';
import { ATTRIBUTES_REFUSED, type Conflict } from '../../../model/parameters/parameters';
import { classTable, iopsRow, throughputRow, volumeTypeRow } from './parameters';
import { asTagKey, TAG_KEYS, tags } from './tags';
import { volumeTypeOf } from './volume-types';

const CHANGE_ONLY = ['iopspergb', 'allowautoiopsincreaseonmodify', 'tagDeletion'];

/** Unlike those of a StorageClass, these keys must be in exactly this case. */
const normalize = (key: string): string => asTagKey(key) ?? (key.startsWith('tagDeletion') ? 'tagDeletion' : key);

const typeIn = ({ type, volumeType }: StringMap): string | undefined => type ?? volumeType;

function conflictsOnType({ iops, throughput }: StringMap, type: string | undefined): Iterable<Conflict> {
  if (!type) return [];
  return classTable.conflicts?.({ type, ...(iops && { iops }), ...(throughput && { throughput }) }) ?? [];
}

export const attributes = attributeTable({
  source: 'kubernetes-sigs/aws-ebs-csi-driver pkg/driver/controller_modify_volume.go',
  normalize,
  unknown: ATTRIBUTES_REFUSED,
  rows: {
    volumeType: volumeTypeRow,
    iops: iopsRow,
    throughput: throughputRow,
    tags: { type: tags, meaning: 'AWS tags to add to the volume.' },
  },
  keys: {
    ...TAG_KEYS,
    volumeType: { value: volumeTypeRow.type.check, hidden: true },
    ...Object.fromEntries(CHANGE_ONLY.map((key) => [key, {}])),
  },
  conflicts: (parameters) => [
    ...Object.keys(parameters)
      .filter((key) => CHANGE_ONLY.includes(normalize(key)))
      .map((key): Conflict => ({
        key,
        reason: 'works only on a volume that exists',
        fix: 'keep this class for claims that are bound.',
        outcome: { severity: 'warning', consequence: 'A new claim that names this class stays Pending.' },
      })),
    ...conflictsOnType(parameters, typeIn(parameters)),
  ],
  conflictsOnClass: (parameters, classParameters) =>
    typeIn(parameters) ? [] : conflictsOnType(parameters, volumeTypeOf(classParameters)),
  retunes: { type: 'type', iops: 'iops', throughput: 'throughput' },
});
