import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { fileError } from '../text/input-error';
import { groupBy } from '../text/order';
import { Deployment } from './deployment';
import { discover, type Discovery, type Root } from './discover';
import { hiddenStorage } from './hidden';
import { filesAt, filesIn, type TextFile } from './read';
import { namedBuild } from './render/plain';
import { excludeMatcher, Repository, type RepositoryOptions } from './repository';
import { EXCLUDED, type Skipped } from './skipped';
import { RevisionTree } from './trees/revision-tree';
import { isOutside, type Tree } from './trees/tree';
import { gitRootOf, WorkTree } from './trees/work-tree';

/** Where to look: folders in trees, and files that the user named. */
export interface Scope {
  readonly folders: readonly { readonly tree: Tree; readonly paths: readonly string[] }[];
  readonly files: readonly TextFile[];
}

/** What a scope deploys. */
export interface Survey extends Discovery {
  /** What is excluded, is no file, or is not deployed. */
  readonly skipped: readonly Skipped[];
  /** The hidden folders that hold storage. Asking runs Git. */
  hidden(): Skipped[];
  /** How many files are plainly something other than manifests. */
  readonly passedOver: number;
  /** Looks again, knowing that these entries are not applied by themselves. */
  without(withdrawn: ReadonlySet<string>): Promise<Survey>;
}

/** A kustomization may refer to anything in its Git repository. Outside Git, the folders that are named are the limit. */
export function scopeOf(paths: readonly string[], piped: readonly TextFile[] = []): Scope {
  const folders = paths.filter(isFolder);
  const real = (folder: string): string => realpathSync.native(folder);
  const trees = [...groupBy(folders, (folder) => gitRootOf(real(folder)))].map(([root, given]) => {
    const tree = new WorkTree(root ?? given.map(real).reduce(commonFolder), given);
    return { tree, paths: given.map((each) => tree.pathOf(each)) };
  });
  const isWalked = (file: string): boolean =>
    /\.(?:ya?ml|json)$/i.test(file) &&
    folders.some((folder) => !/(?:^|\/)\./.test(relative(folder, file).replaceAll(sep, '/')));
  return {
    folders: trees,
    files: [...filesAt(paths.filter((path) => !isFolder(path))).filter(({ file }) => !isWalked(file)), ...piped],
  };
}

/** Empty if the path did not exist at that revision. */
export function scopeAtRevision(revision: string, path: string): Scope {
  const tree = new RevisionTree(revision, path);
  return tree.entry(tree.start) === 'folder'
    ? { folders: [{ tree, paths: [tree.start] }], files: [] }
    : { folders: [], files: filesIn(tree, tree.start) };
}

export async function survey(scope: Scope, options: RepositoryOptions): Promise<Survey> {
  const repositories = scope.folders.map(({ tree, paths }) => new Repository(tree, paths, options));
  const isExcluded = excludeMatcher(options.exclude ?? []);
  const { excluded = [], kept = [] } = Object.fromEntries(
    groupBy(scope.files, ({ file }) => (isExcluded(relative('.', file).replaceAll(sep, '/')) ? 'excluded' : 'kept')),
  );
  const named = kept.length > 0 ? namedBuild(kept, options.drivers, repositories.length === 0) : undefined;
  const files: Root[] = named
    ? [{ folder: '(files)', isFlux: false, deployments: [new Deployment({ id: 'files', build: named })] }]
    : [];

  const look = async (withdrawn?: ReadonlySet<string>): Promise<Survey> => {
    const found = await Promise.all(repositories.map((repository) => discover(repository, withdrawn)));
    const skipped: Skipped[] = [
      ...repositories.flatMap((each) => each.skipped),
      ...excluded.map(({ file }) => ({ file, ...EXCLUDED })),
    ];
    const undeployed = found.flatMap((each) => each.undeployed);
    return {
      roots: [...found.flatMap(({ roots }) => roots), ...files],
      undeployed,
      skipped: [...skipped, ...undeployed.map((each) => each.skipped)],
      hidden: () => repositories.flatMap(hiddenStorage),
      entries: new Set(found.flatMap(({ entries }) => [...entries])),
      idle: new Set(found.flatMap(({ idle }) => [...idle])),
      users: new Map(found.flatMap(({ users }) => [...users])),
      passedOver: repositories.reduce((sum, each) => sum + each.passedOver(), named?.passedOver ?? 0),
      without: look,
    };
  };
  return look();
}

function isFolder(path: string): boolean {
  try {
    return existsSync(path) && statSync(path).isDirectory();
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function commonFolder(first: string, second: string): string {
  return isOutside(relative(first, second).replaceAll(sep, '/')) && dirname(first) !== first
    ? commonFolder(dirname(first), second)
    : first;
}
