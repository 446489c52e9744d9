import { z } from 'zod';
import { text } from '../../formats/props/fields';
import type { StringMap } from '../../kubernetes/object';
import { anyCase, oneOfAnyCase, type Conflict, type Outcome } from '../../model/parameters/parameters';
import { asText, structured, toggle, type ValueType } from '../../model/parameters/value-types';
import { sortedEntries } from '../../text/order';
import { hasVariable } from '../../text/placeholder';

export const anyText = asText(text);

/** For a boolean that the driver compares with one word, and so never refuses. */
export function lenientBoolean(fallback: boolean): { type: ValueType<boolean>; default: string; otherwise: Outcome } {
  return {
    type: toggle('true', 'false', oneOfAnyCase('true', 'false')),
    default: String(fallback),
    otherwise: { severity: 'warning', consequence: `The driver takes it for ${fallback}, and reports nothing.` },
  };
}

export function skuOf(parameters: StringMap | undefined): string | undefined {
  return anyCase(parameters, 'skuName') || anyCase(parameters, 'storageAccountType') || undefined;
}

/** Whether the SKU is of this kind, or is yet to be filled in. */
export function skuMayBe(kind: RegExp, parameters: StringMap): boolean {
  const sku = skuOf(parameters) ?? '';
  return kind.test(sku) || hasVariable(sku);
}

export const keyValuePairs = structured(
  z.record(
    text.regex(/^[^<>%&?\\/=,]+$/, 'must hold none of < > % & ? \\ / = and ","'),
    text.regex(/^[^,]*$/, 'must not hold ",", at which the driver starts another pair'),
  ),
  {
    write: (pairs) =>
      sortedEntries(pairs)
        .map((pair) => pair.join('='))
        .join(',') || undefined,
    read: (written) => Object.fromEntries(written.split(',').map((pair) => pair.split(/=(.*)/, 2))),
  },
);

/** Where the disk or the storage account is made. */
export const placementRows = {
  location: { type: anyText, meaning: 'The Azure region, such as `eastus2`.', default: "the cluster's" },
  resourceGroup: { type: anyText, meaning: 'A resource group that exists.', default: "that of the cluster's nodes" },
  subscriptionID: {
    type: anyText,
    meaning: "The subscription. Another than the cluster's needs `resourceGroup`.",
    default: "the cluster's",
  },
  tags: { type: keyValuePairs, meaning: 'Azure tags, by name.' },
} as const;

/** The conflicts that both drivers have. `badKey` finds what one of them refuses in a tag's name. */
export function* commonConflicts(parameters: StringMap, badKey?: RegExp): Generator<Conflict> {
  const [sku, alias, tags, delimiter] = ['skuName', 'storageAccountType', 'tags', 'tagValueDelimiter'].map((key) =>
    anyCase(parameters, key),
  );
  if (sku && alias && sku !== alias) {
    yield {
      key: 'skuName',
      reason: 'and "storageAccountType" are one setting, with two values',
      fix: 'keep one of them.',
      outcome: { severity: 'warning', consequence: 'Each volume gets either at random.' },
    };
  }
  if (!tags || hasVariable(tags)) return;
  const names = tags.split(delimiter || ',').map((tag) => /^([^=]*)=/.exec(tag)?.[1]?.trim());
  if (!names.every(Boolean))
    yield { key: 'tags', reason: 'is not a list of pairs', fix: `write "a=1${delimiter || ','}b=2".` };
  else if (badKey?.test(names.join('')))
    yield { key: 'tags', reason: 'has a name with one of < > % & ? \\ /', fix: 'rename the tag.' };
}
