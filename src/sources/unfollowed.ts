import { posix } from 'node:path';
import type { KubeObject } from '../kubernetes/object';
import { isBuildFile, storageWords } from './render/build';
import { kustomizeBuild } from './render/kustomize';
import type { Repository } from './repository';
import type { Skipped } from './skipped';
import { isWithin } from './trees/tree';

/** What is known of an object whose templates could not be filled in. `inputs` is whatever else they are filled from. */
export function unfollowed(
  repository: Repository,
  objects: readonly KubeObject[],
  mayDeploy: readonly string[],
  inputs: readonly string[] = [],
): Omit<Skipped, 'file' | 'reason'> {
  const words = storageWords(repository.drivers, repository.operators);
  const subject = JSON.stringify([objects.map(({ spec }) => spec), inputs]);
  const holdsStorage = (file: string): boolean =>
    isBuildFile(file) && !file.endsWith('Chart.yaml')
      ? kustomizeBuild(repository, posix.dirname(file)).mentions(words)
      : words.test(repository.text(file));
  const mayHoldStorage =
    words.test(subject) ||
    repository.files.some((file) => mayDeploy.some((folder) => isWithin(file, folder)) && holdsStorage(file));
  return { objects, mayDeploy, subject, mayHoldStorage };
}
