import { posix } from 'node:path';
import { groupBy } from '../text/order';
import { argocd } from './argocd';
import type { Deployer, Target } from './deployment';
import { flux } from './flux';
import { OWN_SOURCE } from './flux/sources';
import type { Repository } from './repository';
import { foldersAbove, joined } from './trees/tree';

export const DEPLOYERS: readonly Deployer[] = [flux, argocd];

/** The targets that a file's Flux and Argo CD objects name, as they are written. */
export function targetsIn(repository: Repository, file: string): Target[] {
  if (!DEPLOYERS.some(({ mark }) => mark.test(repository.text(file)))) return [];
  return repository
    .content(file)
    .manifests.flatMap(({ object }) => DEPLOYERS.flatMap((deployer) => deployer.targetsOf(object, repository)));
}

/**
 * Where a source starts in this repository, or undefined if it is another one. A fork, a mirror or an OCI artifact has
 * a URL of its own, so a source that is no Git remote counts if most of the folders that are asked of it are here.
 */
export function rootOf(repository: Repository, source: string, path?: string): string | undefined {
  const { roots, isSettled, remotes } = repository.memo(findRoots);
  const key = normalizeUrl(source);
  if (roots.has(key)) return roots.get(key);
  if (remotes.has(key) || key === OWN_SOURCE) return repository.tree.entry(path ?? '.') ? '.' : repository.base;
  return isSettled || path === undefined ? undefined : bestRoot(repository, [path], [repository.base])?.root;
}

/** The folders of this repository that a file's objects name outright. */
export function foldersNamedIn(repository: Repository, file: string): string[] {
  return targetsIn(repository, file).flatMap(({ source, path }) => {
    const root = rootOf(repository, source);
    return root === undefined || literalPart(path) !== path ? [] : joined(root, `./${path}`);
  });
}

/** The folders in or below which these lie. A source that is a template, or not known, may be this repository. */
export function foldersAround(repository: Repository, targets: readonly Target[]): string[] {
  return targets.flatMap(({ source, path }) => {
    const root = rootOf(repository, source && literalPart(source) === source ? source : OWN_SOURCE, literalPart(path));
    return root === undefined ? [] : joined(root, `./${literalPart(path)}`);
  });
}

interface Roots {
  readonly roots: ReadonlyMap<string, string | undefined>;
  readonly remotes: ReadonlySet<string>;
  /** A source is one of Git's remotes, so that the others are other repositories. */
  readonly isSettled: boolean;
}

function findRoots(repository: Repository): Roots {
  const uses = repository.files.flatMap((file) => targetsIn(repository, file).map((target) => ({ ...target, file })));
  const bySource = groupBy(uses, ({ source }) => normalizeUrl(source));
  const remotes = new Set(repository.tree.remotes().map(normalizeUrl));
  const isSettled = [...bySource.keys()].some((source) => remotes.has(source));
  const roots = new Map<string, string | undefined>();
  for (const [source, all] of bySource) {
    const paths = [...new Set(all.map(({ path }) => literalPart(path)))].filter((path) => joined('.', path) !== '.');
    // An artifact may be packed from any folder above the file that asks for it, though not from that file's own.
    const above = [repository.base, ...foldersAbove(posix.dirname(all[0]?.file ?? '.')).reverse()];
    const best = bestRoot(repository, paths, above);
    const isOwn = remotes.has(source) || source === OWN_SOURCE;
    const isForeign = isSettled && source.includes('/') && !/^oci:/.test(all[0]?.source ?? '');
    if (best && (isOwn || (!isForeign && best.found * 2 >= paths.length))) roots.set(source, best.root);
    else if (paths.length > 0 && !isOwn) roots.set(source, undefined);
  }
  return { roots, remotes, isSettled };
}

function bestRoot(
  repository: Repository,
  paths: readonly string[],
  above: readonly string[],
): { root: string; found: number } | undefined {
  const isThere = (root: string, path: string): boolean =>
    joined('.', path) !== '.' && !repository.resolve(root, `./${path}`).obstacle?.match(/missing|outside/);
  return ['.', ...above]
    .map((root) => ({ root, found: paths.filter((path) => isThere(root, path)).length }))
    .filter(({ found }) => found > 0)
    .toSorted((a, b) => b.found - a.found)[0];
}

/** The folders of a path before its first variable or glob. */
function literalPart(path: string): string {
  return path.replace(/[^/]*(?:[*?[{$]|<<).*/s, '');
}

// git@host:owner/name.git and https://host/owner/name are one repository.
function normalizeUrl(url: string): string {
  return url
    .toLowerCase()
    .replace(/^(?:[a-z+]+:\/\/)?(?:[^/@]*@)?([^/:]+)(?::\d+(?=\/))?[:/]*/, '$1/')
    .replace(/(?:\.git)?\/*$/, '');
}
