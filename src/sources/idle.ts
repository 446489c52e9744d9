import { posix } from 'node:path';
import type { Deployment } from './deployment';
import type { Entry } from './entries';
import { deploysMore } from './follow';
import { kustomizationFileIn } from './render/kustomization';
import { readKustomization } from './render/kustomization-reader';
import type { Repository } from './repository';
import { foldersAround, foldersNamedIn } from './targets';
import { foldersAbove, isWithin, joined } from './trees/tree';

/** Folders whose children are places to deploy to, each of which may be applied in its own way. */
const PLACES = /^(?:overlays?|envs?|environments?|clusters?|sites?|stages?)$/;
const COMMENTED_KIND = /^\s*#[# ]*kind: *(?:Kustomization|Application)\b/m;
const COMMENTED_PATH = /^ *#[# -]*path: *["']?([^\s"']+)/gm;

/**
 * Of the entries that nothing was found to deploy, those that the repository shows to be applications of Flux or Argo CD.
 * Any other may be applied by hand, or from another repository.
 */
export function idleAmong(repository: Repository, entries: readonly Entry[], all: readonly Deployment[]): Entry[] {
  const applications = new Map(
    all
      .filter(({ parent, delivery }) => parent && !deploysMore(delivery))
      .map(({ build, delivery }) => [delivery.governs ?? build.path, delivery.sync?.tool]),
  );
  if (applications.size === 0) return [];
  // What names a folder may have been out of sight, such as in a build that failed.
  const wanted = repository.files
    .flatMap((file) => foldersNamedIn(repository, file))
    .filter((folder) => folder !== '.' && folder !== repository.base);
  const unsettled = [...wanted, ...all.flatMap(({ skipped }) => skipped.flatMap(({ mayDeploy = [] }) => mayDeploy))];
  const commented = new Set(commentedOutFolders(repository));

  // Flux's objects nearly always lie in the repository that they deploy. Argo CD's often do not, so they need a majority.
  const isAmongApplications = (parent: string, below: string): boolean => {
    if (!isWithin(parent, repository.base) || parent === repository.base || PLACES.test(posix.basename(parent)))
      return false;
    const peers = repository.tree
      .names(parent)
      .filter((name) => repository.tree.entry(joined(parent, name)) === 'folder');
    const tools = peers.flatMap((name) => applications.get(joined(joined(parent, name), below)) ?? []);
    return tools.length * 2 >= peers.length + (tools.includes('flux') ? 0 : 1);
  };
  return entries.filter(({ file, delivery }) => {
    if (delivery?.generated?.length || unsettled.some((each) => isWithin(file, each))) return false;
    if (foldersAbove(file).some((each) => commented.has(each))) return true;
    const folder = posix.dirname(file);
    const [parent, name] = [posix.dirname(folder), posix.basename(folder)];
    if (name === 'bootstrap' || PLACES.test(posix.basename(parent)) || isOverlay(repository, folder)) return false;
    return isAmongApplications(parent, '.') || isAmongApplications(posix.dirname(parent), name);
  });
}

function commentedOutFolders(repository: Repository): string[] {
  const targets = repository.files
    .map((file) => repository.text(file))
    .flatMap((text) => (COMMENTED_KIND.test(text) ? [...text.matchAll(COMMENTED_PATH)] : []))
    .flatMap(([, path = '']) => (/[*{$<]/.test(path) ? [] : { source: '', path }));
  return foldersAround(repository, targets).filter((folder) => folder !== '.' && folder !== repository.base);
}

function isOverlay(repository: Repository, folder: string): boolean {
  if (!kustomizationFileIn(repository, folder)) return false;
  const real = repository.tree.realPath(folder);
  return readKustomization(repository, real).resources.some(
    (each) => !isWithin(typeof each === 'string' ? each : each.path, real),
  );
}
