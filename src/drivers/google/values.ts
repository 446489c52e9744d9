import { z } from 'zod';
import { matching, orEmpty } from '../../model/parameters/parameters';
import { checkedText, commaList, structured } from '../../model/parameters/value-types';
import { sortedEntries } from '../../text/order';

const LABEL_KEY = /^\p{Ll}[\p{Ll}\d_-]{0,62}$/u;
const LABEL_VALUE = /^[\p{Ll}\d_-]{0,63}$/u;
const LABEL_FORM = 'lower-case letters, digits, "_" and "-"';

const pairsIn = (text: string): string[][] => text.split(',').map((pair) => pair.split('=').map((each) => each.trim()));

export const resourceLabels = structured(
  z.record(
    z.string().regex(LABEL_KEY, `must start with a letter, and hold only ${LABEL_FORM}`),
    z.string().regex(LABEL_VALUE, `must hold only ${LABEL_FORM}`),
  ),
  {
    check: orEmpty({
      expected: `"key=value" pairs with commas between them, in ${LABEL_FORM}`,
      accepts: (text) =>
        pairsIn(text).every(
          ([key = '', value, ...rest]) =>
            value !== undefined && rest.length === 0 && LABEL_KEY.test(key) && LABEL_VALUE.test(value),
        ),
    }),
    write: (map) =>
      sortedEntries(map)
        .map((pair) => pair.join('='))
        .join(',') || undefined,
    read: (text): unknown => Object.fromEntries(pairsIn(text)),
  },
);

export const resourceTags = commaList(
  z.array(z.string().regex(/^[^/,]+\/[^/,]+\/[^/,]+$/, 'must be "parent/key/value"')).min(1),
);

export const kmsKey = checkedText(
  orEmpty(
    matching(
      /projects\/[^/]+\/locations\/[^/]+\/keyRings\/[^/]+\/cryptoKeys\/[^/]+/,
      'a name such as "projects/P/locations/L/keyRings/R/cryptoKeys/K"',
    ),
  ),
);
