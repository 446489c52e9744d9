export type StringMap = Readonly<Record<string, string>>;

/** The way from an object's root to one of its fields. */
export type FieldPath = readonly (string | number)[];

export interface Metadata {
  readonly name?: string;
  readonly generateName?: string;
  readonly namespace?: string;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
  readonly [field: string]: unknown;
}

/** A Kubernetes object as plain data. */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: Metadata;
  readonly [field: string]: unknown;
}

export interface ObjectRef {
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
}

/** Where an object was written: a file, a construct, or both. */
export interface Source {
  readonly file?: string;
  readonly construct?: string;
  /** The line of a field, or of its nearest ancestor that exists. Worked out only when a finding needs it. */
  readonly lineOf?: (field: FieldPath) => number | undefined;
  /** For an object that was rendered, in place of `lineOf`: a patch, a variable or a value may have set the field. */
  readonly placeOf?: (field: FieldPath) => Place;
  /** Whether values that the input lacks may be what sets this field. */
  readonly awaitsValues?: (field: FieldPath) => boolean;
}

export interface Place {
  readonly file: string;
  readonly line?: number;
}

/** Where a person would edit a field. */
export function placeOfField({ file, lineOf, placeOf }: Source, field: FieldPath = []): Partial<Place> {
  return placeOf?.(field) ?? { file, line: lineOf?.(field) };
}

export interface Manifest {
  readonly object: KubeObject;
  readonly source: Source;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The fields of all, later ones winning, less those that end up undefined. */
export function definedFields(...parts: readonly object[]): Record<string, unknown> {
  const fields: object = Object.assign(Object.create(null), ...parts);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** A field of an object that may be malformed, as text. It is empty for a map or a list. */
export function textOf(value: unknown): string {
  return typeof value === 'object' || value === undefined ? '' : String(value as string);
}

export function nameOf(object: KubeObject): string {
  return textOf(object.metadata.name ?? object.metadata.generateName);
}

export function refOf(object: KubeObject): ObjectRef {
  const namespace = textOf(object.metadata.namespace);
  return { kind: object.kind, name: nameOf(object), ...(namespace && { namespace }) };
}

/** `Kind/name`, or `Kind/namespace/name`: how reports and waivers spell an object. */
export function formatRef({ kind, namespace, name }: ObjectRef): string {
  return namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`;
}

export function labelOf(object: KubeObject): string {
  return formatRef(refOf(object));
}

/** The API group; empty for the core group. */
export function groupOf({ apiVersion }: KubeObject): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `spec.volumes[0].name`, with a key quoted where a dot would be ambiguous. */
export function formatField(field: FieldPath): string {
  return field
    .map((step, index) => {
      if (typeof step === 'number' || !/^[\w-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

export function valueAt(root: unknown, field: FieldPath): unknown {
  let value = root;
  for (const step of field) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<string | number, unknown>)[step];
  }
  return value;
}

/** A copy of `root` with one field set. What lies off that path is shared, not copied. */
export function withValueAt(root: unknown, field: FieldPath, value: unknown): unknown {
  const [step, ...rest] = field;
  if (step === undefined) return value;
  const child = withValueAt(valueAt(root, [step]), rest, value);
  return Array.isArray(root) ? root.with(Number(step), child) : { ...(isRecord(root) && root), [step]: child };
}

// These three read objects of other software, which may have any shape.

export function textAt(root: unknown, ...field: FieldPath): string {
  return textOf(valueAt(root, field));
}

export function listAt(root: unknown, ...field: FieldPath): readonly unknown[] {
  const value = valueAt(root, field);
  return Array.isArray(value) ? value : [];
}

export function entriesAt(root: unknown, ...field: FieldPath): [string, unknown][] {
  const value = valueAt(root, field);
  return isRecord(value) ? Object.entries(value) : [];
}
