import { z } from 'zod';
import { matching, type Parameter } from '../../../model/parameters/parameters';
import type { CompoundType } from '../../../model/parameters/value-types';
import { sortedEntries } from '../../../text/order';

const PREFIX = 'tagSpecification';

/** Every key that starts with the prefix, in exactly that case, is a tag. */
export function asTagKey(key: string): string | undefined {
  return key.startsWith(PREFIX) ? PREFIX : undefined;
}

export const TAG_KEYS: Record<string, Parameter> = { [`${PREFIX}_1`]: { value: matching(/=/, '"key=value"') } };

/** Numbered in the order of their keys, so that reordering the map does not change an immutable class. */
export const tags: CompoundType<Record<string, string>> = {
  schema: z.record(z.string().regex(/^[^=]+$/, 'must not be empty or hold "="'), z.string()),
  writeAll: (map) =>
    Object.fromEntries(sortedEntries(map).map(([key, value], index) => [`${PREFIX}_${index + 1}`, `${key}=${value}`])),
  readAll: (parameters) =>
    Object.fromEntries(
      Object.entries(parameters)
        .filter(([key]) => asTagKey(key))
        .map(([, tag = '']) => tag.split(/=(.*)/s, 2) as [string, string]),
    ),
};
