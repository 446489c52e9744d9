import { z } from 'zod';

/**
 * A prop with its meaning, and its default in words. The interfaces that users hover over, the JSON Schema and the
 * reference are all generated from these.
 */
export function documented<Schema extends z.ZodType>(schema: Schema, meaning: string, byDefault?: string): Schema {
  return schema.meta(metaOf(meaning, byDefault));
}

/** The same, for a prop that may be left out. */
export function optional<Schema extends z.ZodType>(
  schema: Schema,
  meaning: string,
  byDefault?: string,
): z.ZodOptional<Schema> {
  const prop = schema.optional();
  z.globalRegistry.add(prop, metaOf(meaning, byDefault)); // `meta` would copy it, for each of a thousand props.
  return prop;
}

function metaOf(description: string, byDefault: string | undefined): z.GlobalMeta {
  return { description, ...(byDefault !== undefined && { byDefault }) };
}
