import { isUnder } from '../../kubernetes/field-differences';
import { isRecord, valueAt, type FieldPath, type Manifest, type Place } from '../../kubernetes/object';
import type { Made } from '../../model/charts/chart';
import { Value } from '../../model/charts/value';
import { toObject } from '../parse';
import type { Locate } from '../render/build';

/** The object with its values filled in. Each field points back to the value that gave it, which `locate` finds. */
export function manifestOf({ from, object: template }: Made, locate: Locate): Manifest | undefined {
  const paths: [field: FieldPath, path: FieldPath][] = [];
  const fill = (node: unknown, field: FieldPath): unknown => {
    if (node instanceof Value) {
      paths.push([field, node.path]);
      return node.data ?? undefined;
    }
    if (Array.isArray(node)) return node.map((each, index) => fill(each, [...field, index]) ?? null);
    if (!isRecord(node)) return node;
    const entries = Object.entries(node)
      .map(([key, each]) => [key, fill(each, [...field, key])] as const)
      .filter(([, each]) => each !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const object = toObject(fill(template, []));
  if (!object) return undefined;

  const placeOf = (field: FieldPath): Place => {
    const [above, path] = paths.find(([each]) => isUnder(field, ...each)) ?? [];
    if (above && path) return locate([...path, ...field.slice(above.length)]);
    const below = paths.filter(
      ([each]) => field.length > 0 && isUnder(each, ...field) && valueAt(object, each) !== undefined,
    );
    return locate((below.length === 1 ? below[0]?.[1] : undefined) ?? from.path);
  };
  return { object, source: { file: placeOf([]).file, placeOf } };
}
