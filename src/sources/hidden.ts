import { hasManifestExtension } from './read';
import type { Repository } from './repository';
import { mayHoldStorage, type Skipped } from './skipped';
import { isWithin } from './trees/tree';

const HIDDEN = 'a hidden folder with storage in it. It is judged only if you name it.';

/** Only committed files are opened, since tools keep large caches in such folders. */
export function hiddenStorage(repository: Repository): Skipped[] {
  const { tree, hiddenFolders, drivers } = repository;
  const files = hiddenFolders.length > 0 ? (tree.committedBelow?.(hiddenFolders) ?? []) : [];
  const isStorage = (file: string): boolean =>
    hasManifestExtension(file) &&
    !repository.resolve('.', file).obstacle &&
    mayHoldStorage(repository.text(file), drivers);
  return hiddenFolders
    .filter((folder) => files.some((file) => isWithin(file, folder) && tree.entry(file) === 'file' && isStorage(file)))
    .map((folder) => ({ file: tree.label(folder), reason: HIDDEN, mayHoldStorage: false }));
}
