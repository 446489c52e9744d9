import { valueAt } from '../../kubernetes/object';

/** The fix for a key of this map that stands for `to`. */
export function renameFix(map: unknown, to: string): string {
  return valueAt(map, [to]) === undefined ? `rename it to "${to}".` : alreadySetFix(`"${to}"`);
}

/** The fix for a key whose right place is taken, so that to rename or move it would write a key twice. */
export function alreadySetFix(place: string): string {
  return `remove it. Put the value that you mean in ${place}, which is already set.`;
}
