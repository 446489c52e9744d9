/** Two or three numbers, with an optional leading `v` and an optional suffix: `1.10`, `v1.15.1`, `v1.28.4-r0`. */
export const VERSION = /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:[-+][\w.+-]+)?$/;

/** Compares by number (2.4.105 is above 2.4.75) and ignores suffixes. NaN if either is not a version. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [VERSION.exec(a), VERSION.exec(b)];
  if (!left || !right) return NaN;
  return [1, 2, 3].map((part) => Number(left[part] ?? 0) - Number(right[part] ?? 0)).find(Boolean) ?? 0;
}

/** True only when `version` is known to be below `floor`. */
export function isBelow(version: string | undefined, floor: string): boolean {
  return version !== undefined && compareVersions(version, floor) < 0;
}
