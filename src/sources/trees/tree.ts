import { posix } from 'node:path';

/** A repository's files, on disk or at a revision. Paths start at its root, which is `.`, and have `/` between folders. */
export interface Tree {
  /** Follows links. Undefined for what is missing, or neither. */
  entry(path: string): 'file' | 'folder' | undefined;
  /** In a fixed order. */
  names(folder: string): readonly string[];
  bytes(file: string): Uint8Array;
  /** Where an entry lies once links are followed, which may be outside the root. */
  realPath(path: string): string;
  /** What findings call the path. */
  label(path: string): string;
  /** The URLs that Git knows the repository by. */
  remotes(): string[];
  /** The files below these folders that Git tracks, for a tree that also holds others. */
  committedBelow?(folders: readonly string[]): string[];
  /** Says that these files are about to be read, for a tree that reads many faster than one by one. */
  prefetch?(files: readonly string[]): void;
}

export function isOutside(path: string): boolean {
  return path === '..' || path.startsWith('../') || posix.isAbsolute(path);
}

/** Whether the path is the folder, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** The path in one spelling, with no slash at the end. */
export function joined(...parts: readonly string[]): string {
  return posix.join(...parts).replace(/(?<=.)\/$/, '');
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** Every entry below a folder that is no folder itself. One that several links lead to is given once. */
export function filesBelow(
  tree: Tree,
  folder: string,
  isWanted: (path: string) => boolean,
  seen = new Set<string>(),
): string[] {
  const files: string[] = [];
  const visit = (path: string): void => {
    const entry = tree.entry(path);
    const identity = entry ? tree.realPath(path) : path;
    if (seen.has(identity)) return;
    seen.add(identity);
    if (entry !== 'folder') return void files.push(path);
    for (const name of tree.names(path)) if (isWanted(joined(path, name))) visit(joined(path, name));
  };
  visit(folder);
  return files;
}
