import { posix } from 'node:path';
import picomatch from 'picomatch';
import { decode } from '../formats/yaml/decode';
import { parseDocuments, type Document } from '../formats/yaml/documents';
import { KUBERNETES_SCALARS } from '../formats/yaml/scalars';
import type { Manifest } from '../kubernetes/object';
import type { Driver } from '../model/driver';
import { readFile } from './read-file';
import { hasManifestExtension, isHidden, NOT_A_FILE } from './read';
import type { Input } from './render/build';
import type { Renderer } from './render/renderer';
import { EXCLUDED, type Skipped } from './skipped';
import { filesBelow, isOutside, joined, type Tree } from './trees/tree';
import type { Operator } from '../model/operator';

export interface RepositoryOptions {
  readonly drivers: readonly Driver[];
  readonly operators?: readonly Operator[];
  readonly renderer: Renderer;
  /** Globs, from the repository's root or from the folder that the user named. */
  readonly exclude?: readonly string[];
}

export interface FileContent {
  readonly manifests: readonly Manifest[];
  readonly skipped: readonly Skipped[];
}

/** Why a path that a file refers to is not read. */
export type Obstacle = 'remote' | 'outside' | 'missing' | 'excluded';

// What Kustomize would download or clone (api/internal/git/repospec.go).
const REMOTE = /^(?:git::|[a-z][a-z+]*:\/\/|[a-z][a-z\d-]*@|(?:github\.com|gitlab\.com|bitbucket\.org)[/:])/i;

/** A tree whose files are each read and parsed once. */
export class Repository {
  readonly drivers: readonly Driver[];
  readonly operators?: readonly Operator[];
  readonly renderer: Renderer;
  /** The folder that the user named. */
  readonly base: string;
  /** What may be a manifest, in the folders that the user named. */
  readonly files: readonly string[];
  readonly skipped: readonly Skipped[];
  readonly hiddenFolders: string[] = [];

  private readonly others: number;
  private readonly texts = new Map<string, string>();
  private readonly contents = new Map<string, FileContent>();
  private readonly cache = new Map<unknown, unknown>();
  private readonly matchesExclude: (path: string) => boolean;

  constructor(
    readonly tree: Tree,
    folders: readonly string[],
    { drivers, operators, renderer, exclude = [] }: RepositoryOptions,
  ) {
    this.drivers = drivers;
    this.operators = operators;
    this.renderer = renderer;
    this.base = folders.length === 1 ? (folders[0] ?? '.') : '.';
    this.matchesExclude = excludeMatcher(exclude);

    const excluded: string[] = [];
    const isVisited = (path: string): boolean => {
      const name = posix.basename(path);
      if (isHidden(name)) {
        if (name !== '.git' && tree.entry(path) === 'folder') this.hiddenFolders.push(path);
        return false;
      }
      if (this.isExcluded(path)) excluded.push(path);
      return excluded.at(-1) !== path;
    };
    const seen = new Set<string>();
    const all = folders.flatMap((folder) => filesBelow(tree, folder, isVisited, seen));
    const wanted = all.filter((path) => hasManifestExtension(path) || posix.basename(path) === 'Kustomization');
    tree.prefetch?.(wanted);
    this.files = wanted.filter((path) => tree.entry(path));
    this.others = all.length - wanted.length;
    this.skipped = [
      ...excluded.map((path) => ({ file: tree.label(path), ...EXCLUDED })),
      ...wanted.filter((path) => !tree.entry(path)).map((path) => ({ file: tree.label(path), ...NOT_A_FILE })),
    ];
  }

  /** How many files are plainly something other than manifests. */
  passedOver(): number {
    const empty = [...this.contents.values()].filter(
      ({ manifests, skipped }) => manifests.length + skipped.length === 0,
    );
    return this.others + empty.length;
  }

  /** The objects, as they are written, of each file that has this somewhere in its text. */
  written(pattern: RegExp): Manifest[] {
    return this.files.flatMap((file) => (pattern.test(this.text(file)) ? this.content(file).manifests : []));
  }

  inputs(files: Iterable<string>): Map<string, Input> {
    return new Map(
      [...files].map((file) => [this.local(file), { file: this.tree.label(file), text: this.text(file) }]),
    );
  }

  /** The path from `base`, which is the same on both sides of a diff. */
  local(path: string): string {
    return this.base === '.' ? path : posix.relative(`/${this.base}`, `/${path}`) || '.';
  }

  isExcluded(path: string): boolean {
    return this.matchesExclude(this.local(path)) || this.matchesExclude(path);
  }

  /** Follows a reference from a folder. Only what this allows is ever handed to a renderer. */
  resolve(folder: string, reference: string): { path: string; obstacle?: Obstacle } {
    if (REMOTE.test(reference)) return { path: reference, obstacle: 'remote' };
    const path = posix.isAbsolute(reference) ? reference : joined(folder, reference);
    if (isOutside(path)) return { path, obstacle: 'outside' };
    if (!this.tree.entry(path)) return { path, obstacle: 'missing' };
    const real = this.tree.realPath(path);
    if (isOutside(real) || real.split('/').includes('.git')) return { path, obstacle: 'outside' };
    // Kustomize follows a link to a folder before it resolves that folder's own references.
    const found = this.tree.entry(path) === 'folder' ? real : path;
    return this.isExcluded(path) ? { path, obstacle: 'excluded' } : { path: found };
  }

  text(file: string): string {
    const text = this.texts.get(file) ?? decode(this.tree.bytes(file));
    this.texts.set(file, text);
    return text;
  }

  content(file: string): FileContent {
    const content =
      this.contents.get(file) ?? readFile(this.text(file), { file: this.tree.label(file), alone: false }, this.drivers);
    this.contents.set(file, content);
    return content;
  }

  /** The documents of a file that holds something other than objects, such as a patch. Those that do not parse are left out. */
  documents(file: string): Document[] {
    return documentsIn(this.text(file), this.tree.label(file));
  }

  /** Computes something once for this repository. The function itself is the key. */
  memo<T>(compute: (repository: Repository) => T): T {
    if (!this.cache.has(compute)) this.cache.set(compute, compute(this));
    return this.cache.get(compute) as T;
  }
}

export function documentsIn(text: string, file = ''): Document[] {
  const dialect = { scalars: KUBERNETES_SCALARS, repeatedKeys: 'last wins' } as const;
  return parseDocuments(text, file, dialect, () => undefined).filter(({ value }) => (value ?? null) !== null);
}

/** As in .gitignore, a glob takes all that lies below a match, and one without a slash matches at any depth. */
export function excludeMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((written) => {
    const glob = written.replace(/\/+$/, '');
    const anchored = glob.includes('/') ? glob.replace(/^\.\//, '') : `**/${glob}`;
    return glob === '' ? [] : [anchored, `${anchored}/**`];
  });
  return patterns.length === 0 ? () => false : picomatch(patterns, { dot: true, nonegate: true });
}
