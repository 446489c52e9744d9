import type { Manifest } from '../../kubernetes/object';
import type { Driver } from '../../model/driver';
import { readWhatParses, type TextFile } from '../read';
import type { Repository } from '../repository';
import { encryptedFile, isEncrypted, type Skipped } from '../skipped';
import type { Build, Input } from './build';
import { digest } from './renderer';

/** Files that are applied as they are written. */
export function plainBuild(
  repository: Repository,
  path: string,
  files: readonly string[],
  settle: (skipped: Skipped) => Skipped = (skipped) => skipped,
): Build {
  const contents = files.map((file) =>
    isEncrypted(repository.text(file))
      ? { manifests: [], skipped: [encryptedFile(repository, file)] }
      : repository.content(file),
  );
  const isOpen = (file: string, index: number): boolean =>
    contents[index]?.skipped.some(({ mayHoldStorage }) => mayHoldStorage) ||
    (contents[index]?.manifests.length === 0 && /\.ya?ml$/i.test(file));
  return {
    ...fixedBuild(contents.flatMap(({ manifests }) => manifests)),
    path,
    label: repository.tree.label(path),
    files: new Set(files),
    skipped: contents.flatMap(({ skipped }) => skipped.map(settle)),
    digest: () => digest(...files.flatMap((file) => [repository.local(file), repository.text(file)])),
    mentions: (pattern) => files.some((file) => pattern.test(repository.text(file))),
    inputs: () => repository.inputs(files.filter(isOpen)),
  };
}

/** Objects that are at hand, such as those that a ResourceSet or an ApplicationSet makes. */
export function fixedBuild(written: readonly Manifest[]): Build {
  const text = (): string => JSON.stringify(written.map(({ object }) => object));
  return {
    path: '.',
    label: '',
    files: new Set(),
    needsProgram: false,
    isLoose: true,
    written,
    skipped: [],
    digest: () => digest(text()),
    mentions: (pattern) => pattern.test(text()),
    inputs: () => new Map(),
    render: () => Promise.resolve({ manifests: written }),
  };
}

/** Files that the user named, and standard input. They are taken as rendered already, so nothing in them is followed. */
export function namedBuild(
  files: readonly TextFile[],
  drivers: readonly Driver[],
  alone: boolean,
): Build & { passedOver: number } {
  const { manifests, skipped, passedOver } = readWhatParses(files, drivers, alone);
  const open = new Set([
    ...passedOver,
    ...skipped.filter(({ mayHoldStorage }) => mayHoldStorage).map(({ file }) => file),
  ]);
  const inputs = (): Map<string, Input> =>
    new Map(
      files.flatMap(({ file, read }, index) => (open.has(file) && read ? [[`${index}`, { file, text: read() }]] : [])),
    );
  return { ...fixedBuild(manifests), isNamed: true, skipped, inputs, passedOver: passedOver.length };
}
