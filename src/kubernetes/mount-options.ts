/** Mount takes one comma-joined list, so an entry may hold several options. A quoted SELinux context keeps its commas. */
export function splitMountOptions(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => entry.match(/(?:"[^"]*"|[^,])+/g) ?? []);
}

const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^(?:vers|nfsvers|minorversion|v[234](?:\.\d)?)$/, 'vers'],
  [/^(?:hard|soft|softerr)$/, 'hard'],
  [/^(?:proto|tcp|udp|rdma)$/, 'proto'],
  [/^(?:atime|noatime|relatime|norelatime|strictatime)$/, 'atime'],
  [/^(?:ro|rw)$/, 'rw'],
  [/^a?sync$/, 'sync'],
  [/^[bf]g$/, 'fg'],
];

/** Options of one family set the same thing: `vers` and `nfsvers`, `hard` and `soft`, `lock` and `nolock`. */
export function familyOf(option: string): string {
  const name = option.trim().replace(/=.*/s, '');
  return FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? name.replace(/^no/, '');
}
