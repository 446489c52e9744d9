import { formatField, valueAt, type FieldPath } from '../../../kubernetes/object';
import { quoted } from '../../../text/phrases';
import { holdsSecret } from '../../../text/secrets';
import { renameIn } from '../../../model/rules/edit';
import { alreadySetFix, renameFix } from '../../../rules/objects/stray-key';
import { nearest, onlySpelling } from '../../../text/spelling';
import { BACKEND, DEFAULTS_FIELDS, type JsonType } from '../backend/config-fields';
import { isList } from '../backend/decode-config';
import { BACKEND_FAILS, backendRule } from './backend-rule';

const SOURCE = 'NetApp/trident: storage_drivers/types.go';

export const unknownBackendKey = backendRule(
  {
    id: 'trident/unknown-backend-key',
    severity: 'warning',
    symptom: 'The backend comes online, and a setting has no effect.',
    cause: "The key is misspelt or at the wrong level. The CRD takes any key, and Go's JSON decoder drops it silently.",
    fix: 'Correct the spelling, or move the key to where the finding says.',
    source: SOURCE,
  },
  ({ traits, dropped, object }) =>
    (traits ? dropped : []).map(({ field, known }) => ({
      path: field,
      message: `Trident does not read ${formatField(field)}, and drops it without a word.`,
      fix: whereItBelongs(object.spec, field, known),
      edit: renameIn(
        valueAt(object.spec, field.slice(0, -1)),
        String(field.at(-1)),
        onlySpelling(String(field.at(-1)), known),
      ),
    })),
);

function whereItBelongs(spec: unknown, field: FieldPath, known: readonly string[]): string {
  const [map, key] = [valueAt(spec, field.slice(0, -1)), String(field.at(-1))];
  const among = (names: readonly string[]): string | undefined =>
    names.find((name) => name.toLowerCase() === key.toLowerCase());
  const toDefaults = (name: string, fix: string): string =>
    valueAt(map, ['defaults', name]) === undefined ? fix : alreadySetFix(`defaults.${name}`);
  const [inDefaults, atTop] = [among(DEFAULTS_FIELDS), among(Object.keys(BACKEND.fields))];
  if (inDefaults) return toDefaults(inDefaults, 'move it under "defaults".');
  if (atTop)
    return valueAt(spec, [atTop]) === undefined
      ? 'move it to the top level of the backend.'
      : alreadySetFix(`the top-level ${atTop}`);
  const match = key === 'mountOptions' ? 'nfsMountOptions' : nearest(key, known);
  if (match) return renameFix(map, match);
  const setting = key === 'snapshotDirectory' ? 'snapshotDir' : nearest(key, DEFAULTS_FIELDS);
  return setting ? toDefaults(setting, `write it as defaults.${setting}.`) : 'remove it.';
}

export const wrongBackendType = backendRule(
  {
    id: 'trident/wrong-field-type',
    severity: 'error',
    symptom: 'The backend applies cleanly, and then fails with "cannot unmarshal".',
    cause: 'A field has the wrong JSON type. Everything under "defaults" is a string, even numbers and booleans.',
    fix: 'Quote or unquote the value, as the finding says.',
    source: SOURCE,
  },
  ({ traits, mistyped }) =>
    (traits ? mistyped : []).map(({ field, expected, value }) => ({
      path: field,
      message: `${formatField(field)} is ${shown(value, field)}, but must be ${nameOfType(expected)}. ${BACKEND_FAILS}`,
      fix: howToRetype(expected, value),
      edit: expected === 'string' && typeof value !== 'object' ? { type: 'quote' } : undefined,
    })),
);

// A login, or a text where a map of logins belongs, is never quoted.
const MAY_BE_SECRET = /^(?:credentials|aws|gcnv|chap.*|username|client.*)$/i;

function shown(value: unknown, field: FieldPath): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  const text = String(value);
  const key = String(field.at(-1));
  if (field.some((step) => MAY_BE_SECRET.test(String(step))) || holdsSecret(text, key)) return `a ${typeof value}`;
  return `the ${typeof value} ${typeof value === 'string' ? quoted(text) : text}`;
}

function nameOfType(type: JsonType): string {
  if (typeof type !== 'string') return isList(type) ? 'a list' : 'a map';
  return type === 'integer' ? 'a whole number' : `a ${type}`;
}

function howToRetype(expected: JsonType, value: unknown): string {
  if (expected === 'string' && typeof value !== 'object') return 'put the value in quotes.';
  const unquote = typeof expected === 'string' && typeof value === 'string';
  return `write it as ${nameOfType(expected)}${unquote ? ', without quotes' : ''}.`;
}
