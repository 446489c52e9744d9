import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Driver } from '../drivers/driver';
import { fileError } from '../input-error';
import type { Manifest } from '../kubernetes/object';
import { byText } from '../text/order';
import { decode, readText, refuseOversize } from './decode';
import { parseManifests } from './parse';

export const STANDARD_INPUT = '-';

export interface TextFile {
  readonly file: string;
  /** Absent for a file whose name says that it is no manifest. */
  readonly read?: () => string;
}

export interface Input {
  readonly manifests: readonly Manifest[];
  /** Files that held no Kubernetes object. */
  readonly passedOver: readonly string[];
}

export function hasManifestExtension(file: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(file);
}

/** Whether a folder's entry is left unopened: version control, editors' files and installed packages. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function readManifests(files: Iterable<TextFile>, drivers: readonly Driver[]): Input {
  const manifests: Manifest[] = [];
  const passedOver: string[] = [];
  for (const { file, read } of files) {
    const found = read ? parseManifests(read(), file, drivers) : [];
    if (found.length === 0) passedOver.push(file);
    for (const manifest of found) manifests.push(manifest);
  }
  return { manifests, passedOver };
}

/** Every file at or below the paths, once each and in a fixed order. A file that is named is read whatever it is called. */
export function filesAt(paths: readonly string[]): TextFile[] {
  const files: TextFile[] = [];
  const seen = new Set<string>();
  const visit = (path: string, named: boolean): void => {
    try {
      const stats = statSync(path, { throwIfNoEntry: named });
      const wanted = named || (stats?.isFile() === true && hasManifestExtension(path));
      // A pipe, such as <(helm template), has no real path.
      const identity = stats?.isFile() || stats?.isDirectory() ? realpathSync(path) : path;
      if (!wanted && !stats?.isDirectory()) return void files.push({ file: path });
      if (seen.has(identity)) return;
      seen.add(identity);
      if (!stats?.isDirectory()) return void files.push({ file: path, read: () => readText(path) });
      for (const name of readdirSync(path).sort(byText)) if (!isHidden(name)) visit(join(path, name), false);
    } catch (error) {
      throw fileError('read', path, error);
    }
  };
  for (const path of paths) visit(path, true);
  return files;
}

export async function streamAsFile(stream: AsyncIterable<Uint8Array>, file: string): Promise<Required<TextFile>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    refuseOversize((size += chunk.length), file);
    chunks.push(chunk);
  }
  return { file, read: () => decode(Buffer.concat(chunks), file) };
}
