import { posix } from 'node:path';
import { groupBy } from '../text/order';
import type { Delivery } from './deployment';
import { RECORD_FILE } from './folder-record';
import { generatedFolderAt } from './generated';
import { chartBuild } from './render/chart';
import { KUSTOMIZATION_NAMES, layersOf, type Kustomization } from './render/kustomization';
import { readKustomization } from './render/kustomization-reader';
import { kustomizeBuild } from './render/kustomize';
import { plainBuild } from './render/plain';
import type { Repository } from './repository';
import { foldersNamedIn, targetsIn } from './targets';
import { foldersAbove, isWithin, joined } from './trees/tree';

/** Something that could be applied by itself: a kustomization or a chart that nothing includes, or a file. */
export interface Entry {
  /** The kustomization, Chart.yaml, the record of a generated folder, or the file itself. */
  readonly file: string;
  /** Absent for a plain file, which is applied along with its neighbours. */
  readonly delivery?: Delivery;
  /** It lies beside a kustomization, or among the applications of one, that does not list it. */
  readonly isUnlisted?: boolean;
  /** A Kustomize Component, which only Flux or Argo CD can still bring into use. */
  readonly isComponent?: boolean;
}

export function entriesAmong(repository: Repository): Entry[] {
  const { files } = repository;
  const named = (...names: readonly string[]): string[] => files.filter((file) => names.includes(posix.basename(file)));
  const entry = (file: string, kind: string, rest: Omit<Delivery, 'id'>): Entry => ({
    file,
    delivery: { id: `${kind} ${repository.local(posix.dirname(file))}`, ...rest },
  });

  const generated = named(RECORD_FILE).map((file) => entry(file, 'folder', generatedFolder(repository, file)));
  const charts = named('Chart.yaml').map((file) =>
    entry(file, 'chart', { build: chartBuild(repository, posix.dirname(file)) }),
  );
  const taken = new Set<string>();
  for (const { file, delivery } of [...generated, ...charts]) {
    for (const each of delivery?.build.files ?? []) if (each !== file) taken.add(each);
    for (const name of delivery?.generated?.[0]?.record.files ?? []) taken.add(joined(posix.dirname(file), name));
  }

  const kustomizations = new Map(
    named(...KUSTOMIZATION_NAMES)
      .filter(
        (file) =>
          !taken.has(file) &&
          !repository.content(file).manifests.some(({ object }) => object.apiVersion.includes('fluxcd.io')),
      )
      .map((file) => [file, readKustomization(repository, repository.tree.realPath(posix.dirname(file)))]),
  );
  for (const { path, files: own, resources, components, charts: releases } of kustomizations.values()) {
    const included = [...resources, ...components].flatMap((each) => (typeof each === 'string' ? [] : each.path));
    for (const file of [...own, ...included, ...releases.flatMap((each) => [...each.files])])
      if (file !== path) taken.add(file);
  }
  const overlays = [...kustomizations]
    .filter(([, { path }]) => !taken.has(path))
    .map(([file, { path, isComponent }]) => ({
      ...entry(file, 'kustomize', { build: kustomizeBuild(repository, posix.dirname(path)) }),
      isComponent,
    }));

  const byFolder = new Map([...kustomizations].map(([file, each]) => [posix.dirname(file), each]));
  const marks = new Set([...kustomizations.keys(), ...[...generated, ...charts].map(({ file }) => file)]);
  const plain = files
    .filter((file) => !taken.has(file) && !taken.has(repository.tree.realPath(file)) && !marks.has(file))
    .map((file) => ({ file, isUnlisted: isUnlisted(repository, file, byFolder) }));
  const isLibrary = (file: string): boolean => /^type:\s*["']?library/m.test(repository.text(file));
  return [...generated, ...overlays, ...charts.filter(({ file }) => !taken.has(file) && !isLibrary(file)), ...plain];
}

/** One delivery for the plain files of each folder. */
export function folderDeliveries(repository: Repository, files: readonly string[]): Delivery[] {
  return [...groupBy(files, posix.dirname)].map(([folder, own]) => ({
    id: `folder ${repository.local(folder)}`,
    build: plainBuild(repository, folder, own),
  }));
}

// Companion files repeat or merely resemble manifests. A manifest of the user's own is applied by `kubectl apply -f`.
function generatedFolder(repository: Repository, file: string): Omit<Delivery, 'id'> {
  const folder = posix.dirname(file);
  const generated = [generatedFolderAt(repository, folder) ?? []].flat();
  const manifests = (repository.memo(filesByFolder).get(folder) ?? []).filter((each) =>
    /\.(?:ya?ml|json)$/i.test(each),
  );
  return { build: plainBuild(repository, folder, manifests), generated };
}

function filesByFolder({ files }: Repository): Map<string, string[]> {
  return groupBy(files, posix.dirname);
}

function isUnlisted(repository: Repository, file: string, byFolder: ReadonlyMap<string, Kustomization>): boolean {
  const folder = foldersAbove(file).find((each) => byFolder.has(each));
  const kustomization = byFolder.get(folder ?? '');
  if (folder === undefined || !kustomization) return false;
  if (targetsIn(repository, file).length === 0) return folder === posix.dirname(file);
  // An object that deploys the folder around it is applied by hand. One that is left off a list of its kind is switched off.
  const listsOthers = layersOf(kustomization).some(({ resources }) =>
    resources.some((each) => typeof each === 'string' && targetsIn(repository, each).length > 0),
  );
  return listsOthers && !foldersNamedIn(repository, file).some((named) => isWithin(folder, named));
}
