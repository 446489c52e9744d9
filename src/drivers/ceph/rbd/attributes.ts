import { secretFor } from '../../../kubernetes/csi-parameters';
import { attributeTable } from '../../../model/parameters/attribute-table';
import { integer } from '../../../model/parameters/parameters';
import { wholeNumber } from '../../../model/parameters/value-types';

const limit = {
  type: wholeNumber(1, Infinity, integer(0)),
  default: 'no limit',
  otherwise: { severity: 'warning', consequence: 'The limit may be refused, or not be enforced.' },
} as const;

export const rbdAttributes = attributeTable({
  source: 'rook/rook Documentation/Storage-Configuration/Block-Storage-RBD/rbd-qos.md',
  unknown: { severity: 'warning', consequence: 'Rook does not document it, so it may limit nothing.' },
  rows: {
    maxReadIops: { ...limit, meaning: 'The most reads per second.' },
    maxWriteIops: { ...limit, meaning: 'The most writes per second.' },
    maxReadBps: { ...limit, meaning: 'The most bytes read per second.' },
    maxWriteBps: { ...limit, meaning: 'The most bytes written per second.' },
  },
  *conflictsOnClass(attributes, classParameters) {
    const key = Object.keys(attributes).find((each) => /^max(?:Read|Write)/.test(each));
    if (key === undefined || secretFor(classParameters, 'node-publish')) return;
    yield {
      key,
      reason: 'needs the node-publish Secret, which the StorageClass does not name',
      fix: 'add the controller-modify and node-publish Secrets to the class (controllerModify: true on a tier).',
      outcome: { severity: 'warning', consequence: 'The limit may not be enforced.' },
    };
  },
});
