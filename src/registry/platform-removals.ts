import type { PropProblem } from '../formats/props/validate';
import { isRecord, valueAt, type FieldPath } from '../kubernetes/object';
import { didYouMean } from '../text/spelling';
import { merged, type Layer } from './platform-layers';

/** Maps of named entries. One `null` on such a section would remove every tier, or all that protects them. */
const SECTIONS = ['backends', 'tiers', 'tenants', 'snapshotClasses', 'attributeClasses'];

/** Each `null` in a cluster's profiles and overlay that would remove a whole section, or nothing at all. */
export function removalProblems(layers: readonly Layer[]): PropProblem[] {
  const patches = layers.map(({ patch }) => patch);
  return layers.slice(1).flatMap(({ at, patch }, index) => {
    const below = index > 0 ? 'the shared part, with the profiles before this,' : 'the shared part';
    return [...badRemovals(patch, merged(patches.slice(0, index + 1)), at, below)];
  });
}

function* badRemovals(
  patch: Record<string, unknown>,
  target: unknown,
  base: FieldPath,
  below: string,
  field: FieldPath = [],
): Generator<PropProblem> {
  const present = isRecord(target) ? target : {};
  for (const [key, value] of Object.entries(patch)) {
    const at = [...base, ...field, key];
    if (isRecord(value)) yield* badRemovals(value, valueAt(present, [key]), base, below, [...field, key]);
    if (value !== null) continue;
    if (field.length === 0 && (SECTIONS.includes(key) || typeof present[key] === 'object')) {
      yield {
        field: at,
        message:
          'is null, which would remove the whole section. Set null on each entry to remove, or move the section to the clusters that need it',
      };
    } else if (!Object.hasOwn(present, key)) {
      yield {
        field: at,
        message: `is null, but ${below} has no such entry to remove.${didYouMean(key, Object.keys(present))}`,
      };
    }
  }
}
