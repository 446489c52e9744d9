import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError, InputError } from '../input-error';
import type { ClusterFolder } from './cluster-folder';
import { readRecord, RECORD_FILE, staysInside } from './record';

/** One step from what is on disk to what should be. Without `content`, the file is removed. */
export interface FileChange {
  readonly folder: string;
  readonly path: string;
  readonly content?: string;
  readonly exists: boolean;
}

/** Works out what to write and remove, and refuses anything that would touch a file that no synth wrote. */
export function planFolder({ path: folder, files }: ClusterFolder): FileChange[] {
  try {
    refuseLink(folder);
    const ours = new Set([...(readRecord(folder)?.files ?? []), RECORD_FILE]);
    // The record comes last, so that a run that is killed leaves it naming the files that may still need removing.
    const names = [...new Set([...ours, ...files.keys()])].filter((name) => name !== RECORD_FILE).concat(RECORD_FILE);
    return names.flatMap((name): FileChange[] => {
      if (!staysInside(name)) throw new InputError(`${folder}: the file name "${name}" would lead outside the folder.`);
      for (let parent = dirname(name); parent !== '.'; parent = dirname(parent)) refuseLink(join(folder, parent));
      const path = join(folder, name);
      const content = files.get(name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (content === undefined) return stats?.isFile() ? [{ folder, path, exists: true }] : [];
      // Git may have checked the file out with CRLF.
      if (stats?.isFile() && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === content) return [];
      if (stats && !(stats.isFile() && ours.has(name))) {
        throw new InputError(
          `${path}: cdk8s-storage did not write this, and will not replace it. Move it away, or delete it.`,
        );
      }
      return [{ folder, path, content, exists: stats !== undefined }];
    });
  } catch (error) {
    throw fileError('write', folder, error);
  }
}

/** The generated folders in `outdir` that are not among `kept`. */
export function leftoverFolders(outdir: string, kept: readonly ClusterFolder[]): string[] {
  const wanted = new Set(kept.map(({ path }) => path));
  try {
    if (!lstatSync(outdir, { throwIfNoEntry: false })) return [];
    return readdirSync(outdir, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(outdir, name))
      .filter((path) => !wanted.has(path) && lstatSync(join(path, RECORD_FILE), { throwIfNoEntry: false }));
  } catch (error) {
    throw fileError('read', outdir, error);
  }
}

function refuseLink(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new InputError(
      `${path}: a symbolic link, which could lead outside the output folder. Replace it with a folder.`,
    );
  }
}
