import { isRecord, type FieldPath } from '../../../kubernetes/object';
import { BACKEND, type BackendConfig, type JsonType, type Struct } from './config-fields';

export interface Decoded {
  /** Keys are in upstream's spelling. Empty strings are gone, since Trident takes them for unset. */
  readonly config: BackendConfig;
  /** Keys that Go passes over without a word, each with the keys that it reads at that place. */
  readonly dropped: readonly { readonly field: FieldPath; readonly known: readonly string[] }[];
  /** Values whose JSON type fails the whole backend. */
  readonly mistyped: readonly { readonly field: FieldPath; readonly expected: JsonType; readonly value: unknown }[];
}

/**
 * Reads a backend's spec as Go's JSON decoder does: the case of keys does not count, and unknown keys are dropped.
 * A mistyped scalar is kept in the type that it should have, so that one mistake gives one finding.
 */
export function decodeConfig(spec: Readonly<Record<string, unknown>>): Decoded {
  const dropped: Decoded['dropped'][number][] = [];
  const mistyped: Decoded['mistyped'][number][] = [];

  const struct = (value: Readonly<Record<string, unknown>>, { fields }: Struct, at: FieldPath): object => {
    const decoded: Record<string, unknown> = {};
    const known = Object.keys(fields);
    for (const [key, item] of Object.entries(value)) {
      const name = Object.hasOwn(fields, key) ? key : known.find((each) => each.toLowerCase() === key.toLowerCase());
      if (name === undefined) {
        dropped.push({ field: [...at, key], known });
        continue;
      }
      // Trident reads the prefix raw, and itself writes an unset one as {} (storage_drivers/common.go).
      if (name === 'storagePrefix' && isRecord(item) && Object.keys(item).length === 0) continue;
      const result = decode(item, fields[name] as JsonType, [...at, key]);
      if (result !== undefined && (result !== '' || name === 'storagePrefix')) decoded[name] = result;
    }
    return decoded;
  };

  const decode = (value: unknown, type: JsonType, field: FieldPath): unknown => {
    if (value === undefined || value === null) return undefined;
    if (!fits(value, type)) {
      mistyped.push({ field, expected: type, value });
      return coerced(value, type);
    }
    if (typeof type === 'string') return value;
    if ('fields' in type) return struct(value as Record<string, unknown>, type, field);
    if (isList(type))
      return (value as unknown[]).map((item, index) => decode(item, type[0], [...field, index]) ?? zero(type[0]));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        decode(item, type.values, [...field, key]) ?? zero(type.values),
      ]),
    );
  };

  return { config: struct(spec, BACKEND, []), dropped, mistyped };
}

export function isList(type: JsonType): type is readonly [JsonType] {
  return Array.isArray(type);
}

function fits(value: unknown, type: JsonType): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (typeof type === 'string') return type === 'any' || typeof value === type;
  return isList(type) ? Array.isArray(value) : isRecord(value);
}

function coerced(value: unknown, type: JsonType): unknown {
  if (typeof value === 'object') return undefined;
  if (type === 'string') return String(value);
  if (type === 'boolean') return String(value).toLowerCase() === 'true';
  return type === 'integer' ? Number(value) : undefined;
}

// A null item of a list or a map is Go's zero value, and so keeps its place.
function zero(type: JsonType): unknown {
  if (typeof type !== 'string') return {};
  return type === 'boolean' ? false : '';
}
