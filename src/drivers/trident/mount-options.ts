import { familyOf, splitMountOptions } from '../../kubernetes/mount-options';
import type { Backend } from './backend';

/** The backend's `nfsMountOptions` that a class with these options of its own would lose. */
export function lostMountOptions({ config, protocol }: Backend, classOptions: readonly string[]): string[] {
  if (protocol !== 'nfs') return [];
  const overridden = new Set(splitMountOptions(classOptions).map(familyOf));
  return splitMountOptions([(config.nfsMountOptions ?? '').replace(/^\s*-o /, '')])
    .map((option) => option.trim())
    .filter((option) => option !== '' && !overridden.has(familyOf(option)));
}
