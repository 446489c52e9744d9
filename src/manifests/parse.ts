import type { Driver } from '../drivers/driver';
import { isRecord, type FieldPath, type KubeObject, type Manifest } from '../kubernetes/object';
import { parseDocuments } from './documents';
import { KUBERNETES_SCALARS } from './scalars';

/** The objects in one file's text, with lists unpacked. Documents that are not objects are passed over. */
export function parseManifests(text: string, file: string, drivers: readonly Driver[]): Manifest[] {
  const manifests: Manifest[] = [];

  for (const { value, lineOf } of parseDocuments(text, file, {
    scalars: KUBERNETES_SCALARS,
    repeatedKeys: 'last wins',
  })) {
    const add = (object: KubeObject, locate: (field: FieldPath) => FieldPath): void => {
      manifests.push({ object, source: { file, lineOf: (field) => lineOf(locate(field)) } });
    };
    const visit = (node: unknown, at: FieldPath, inherited?: Record<string, unknown>): void => {
      if (Array.isArray(node)) return node.forEach((item, index) => visit(item, [...at, index], inherited));
      if (!isRecord(node)) return;
      const { apiVersion, kind, items } = node;
      if (typeof kind === 'string' && kind.endsWith('List') && 'items' in node) {
        // The API server leaves kind and apiVersion off the items of a typed list.
        return visit(items, [...at, 'items'], kind === 'List' ? undefined : { apiVersion, kind: kind.slice(0, -4) });
      }
      const object = toObject(inherited ? { ...inherited, ...node } : node);
      if (object) return add(object, (field) => [...at, ...field]);
      for (const driver of drivers) {
        const native = driver.readNative?.(node, file);
        // The file's root is the object's spec.
        if (native) return add(withoutNulls(native) as KubeObject, (field) => [...at, ...field.slice(1)]);
      }
    };
    visit(value, []);
  }
  return manifests;
}

/** The value as an object that rules can read, with nulls dropped; undefined if it does not claim to be one. */
export function toObject(value: unknown): KubeObject | undefined {
  if (!isRecord(value) || typeof value.kind !== 'string') return undefined;
  if (typeof value.apiVersion !== 'string' && !isRecord(value.metadata)) return undefined;
  const object = withoutNulls(value) as Record<string, unknown>;
  if (typeof object.apiVersion === 'string' && isRecord(object.metadata)) return object as KubeObject;
  return {
    ...object,
    apiVersion: typeof object.apiVersion === 'string' ? object.apiVersion : '',
    metadata: isRecord(object.metadata) ? object.metadata : {},
  } as KubeObject;
}

// Kubernetes reads a null field as an absent one. Copies only what holds a null.
function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !holdsNull(value)) return value;
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  const entries = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(entries.map(([key, child]) => [key, withoutNulls(child)]));
}

function holdsNull(value: object): boolean {
  for (const key in value) {
    const child = (value as Record<string, unknown>)[key];
    if (child === null || (typeof child === 'object' && holdsNull(child))) return true;
  }
  return false;
}
