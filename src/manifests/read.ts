import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, sep } from 'node:path';
import type { Driver } from '../drivers/driver';
import { fileError } from '../input-error';
import type { Manifest } from '../kubernetes/object';
import { parseRecord, RECORD_FILE, type FolderRecord } from '../output/record';
import { byText } from '../text/order';
import { decode, readText, refuseOversize } from './decode';
import { parseManifests } from './parse';
import { SyntaxFault } from './yaml';

export const STANDARD_INPUT = '-';

export interface TextFile {
  readonly file: string;
  /** Absent for a file whose name says that it is no manifest. */
  readonly read?: () => string;
  /** Set when the user named the file itself, and not a folder that holds it. */
  readonly named?: boolean;
}

export interface Input {
  readonly manifests: readonly Manifest[];
  /** Files that held no Kubernetes object. */
  readonly passedOver: readonly string[];
  /** The records of the generated folders among the files. */
  readonly records: readonly FolderRecord[];
}

/** Whether a file found in a folder is worth reading: YAML, JSON, or the record of a generated folder. */
export function hasManifestExtension(file: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(file) || basename(file) === RECORD_FILE;
}

/** Whether a folder's entry is left unopened: version control, editors' files and installed packages. */
export function isHidden(name: string): boolean {
  return (name.startsWith('.') && name !== RECORD_FILE) || name === 'node_modules';
}

export function readManifests(files: readonly TextFile[], drivers: readonly Driver[]): Input {
  const manifests: Manifest[] = [];
  const passedOver: string[] = [];
  const records: FolderRecord[] = [];
  // Companion files repeat or merely resemble manifests, and a chart's templates are not YAML until rendered.
  const companions = new Set<string>();
  const templates: string[] = [];
  for (const { file, read } of files) {
    if (basename(file) === 'Chart.yaml') templates.push(join(dirname(file), 'templates', sep));
    if (basename(file) !== RECORD_FILE || !read) continue;
    const record = parseRecord(read(), file);
    records.push(record);
    for (const name of record.files) if (!name.endsWith('.yaml')) companions.add(join(dirname(file), name));
  }

  for (const { file, read, named } of files) {
    if (basename(file) === RECORD_FILE) continue;
    const path = normalize(file);
    const skipped = !named && (companions.has(path) || templates.some((folder) => path.startsWith(folder)));
    const text = skipped ? undefined : read?.();
    const found = text === undefined ? [] : (named ? parseManifests : parseFound)(text, file, drivers);
    if (found.length === 0) passedOver.push(file);
    for (const manifest of found) manifests.push(manifest);
  }
  return { manifests, passedOver, records };
}

// A folder also holds templates, and files in other tools' dialects, such as tsconfig.json with its comments.
function parseFound(text: string, file: string, drivers: readonly Driver[]): Manifest[] {
  if (/\.json$/i.test(file) && !/apiVersion|"kind"|driver/i.test(text)) return [];
  try {
    return parseManifests(text, file, drivers);
  } catch (error) {
    if (error instanceof SyntaxFault && error.foreign) return [];
    throw error;
  }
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
      if (!stats?.isDirectory()) return void files.push({ file: path, read: () => readText(path), named });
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
  return { file, read: () => decode(Buffer.concat(chunks), file), named: true };
}
