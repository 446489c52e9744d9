import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, posix, relative, resolve, sep } from 'node:path';
import { refuseOversize } from '../../formats/yaml/decode';
import { InputError } from '../../text/input-error';
import { byText } from '../../text/order';
import { remotesAt } from './git';
import { isOutside, joined, type Tree } from './tree';

const MAX_LINKS = 40;

/** A repository as a revision has it. It reads Git's objects alone, so the work tree and the index stay as they are. */
export class RevisionTree implements Tree {
  /** Where the user's path lies in the tree. It need not exist, then or now. */
  readonly start: string;

  private readonly cwd: string;
  private readonly blobs = new Map<string, { readonly id: string; readonly isLink: boolean }>();
  private readonly folders = new Map<string, string[]>([['.', []]]);
  private readonly contents = new Map<string, Buffer>();
  private readonly absent = new Set<string>();

  constructor(
    private readonly revision: string,
    private readonly given: string,
  ) {
    let folder = resolve(given);
    while (!existsSync(folder) || !statSync(folder).isDirectory()) folder = dirname(folder);
    this.cwd = realpathSync(folder);
    const [prefix = '', tree = ''] = this.git([
      'rev-parse',
      '--show-prefix',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${revision}^{tree}`,
    ])
      .toString()
      .split('\n');
    this.start = joined('.', prefix, relative(folder, resolve(given)).replaceAll(sep, '/'));

    for (const line of this.git(['ls-tree', '-r', '-t', '-z', '--full-tree', tree]).toString().split('\0')) {
      const [, mode, type, id = '', path = ''] = /^(\d+) (blob|tree) (\S+)\t(.*)$/s.exec(line) ?? [];
      if (type === undefined) continue;
      this.folders.get(posix.dirname(path))?.push(posix.basename(path));
      if (type === 'tree') this.folders.set(path, []);
      else this.blobs.set(path, { id, isLink: mode === '120000' });
    }
    this.load([...this.blobs.values()].flatMap(({ id, isLink }) => (isLink ? id : [])));
  }

  entry(path: string): 'file' | 'folder' | undefined {
    const real = this.realPath(path);
    if (this.folders.has(real)) return 'folder';
    const blob = this.blobs.get(real);
    // A copy of a repository may lack its large files. Without a manifest, though, there is nothing to compare with.
    return blob?.isLink === false && (!this.absent.has(blob.id) || /\.ya?ml$/i.test(real)) ? 'file' : undefined;
  }

  names(folder: string): string[] {
    return (this.folders.get(this.realPath(folder)) ?? []).toSorted(byText);
  }

  bytes(file: string): Buffer {
    this.prefetch([file]);
    const bytes = this.contents.get(this.blobs.get(this.realPath(file))?.id ?? '');
    if (!bytes)
      throw new InputError(`${this.label(file)}: git does not have this file's content. Fetch the revision in full.`);
    refuseOversize(bytes.length, this.label(file));
    return bytes;
  }

  realPath(path: string, links = 0): string {
    if (this.folders.has(path) || isOutside(path)) return path;
    const real = joined(this.realPath(posix.dirname(path), links), posix.basename(path));
    const blob = this.blobs.get(real);
    if (!blob?.isLink || links > MAX_LINKS) return real;
    const target = String(this.contents.get(blob.id));
    return posix.isAbsolute(target) ? target : this.realPath(joined(posix.dirname(real), target), links + 1);
  }

  /** As git names it, `REVISION:path`. */
  label(path: string): string {
    const place = joined(this.given.replaceAll(sep, '/'), posix.relative(`/${this.start}`, `/${path}`));
    return `${this.revision}:${place.includes('/') || this.folders.has(path) ? place : `./${place}`}`;
  }

  remotes(): string[] {
    return remotesAt(this.cwd);
  }

  prefetch(files: readonly string[]): void {
    this.load(files.flatMap((file) => this.blobs.get(this.realPath(file))?.id ?? []));
  }

  // One process for them all. Each answer is "<id> blob <size>", the bytes and a line end, or else "<id> missing".
  private load(wanted: readonly string[]): void {
    const ids = [...new Set(wanted)].filter((id) => !this.contents.has(id));
    if (ids.length === 0) return;
    const output = this.git(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', at) + 1;
      const size = output.toString('latin1', at, start).split(' ')[2];
      at = size === undefined ? start : start + Number(size) + 1;
      if (size === undefined) this.absent.add(id);
      else this.contents.set(id, output.subarray(start, at - 1));
    }
  }

  private git(args: readonly string[], input?: string): Buffer {
    const { status, stdout, stderr, error } = spawnSync('git', args, { cwd: this.cwd, input, maxBuffer: Infinity });
    if (status === 0) return stdout;
    const said = error ? `git could not run (${error.message})` : stderr.toString().split('\n')[0];
    const hint = said ? `${said}.` : 'Check the name. In a shallow clone, fetch the revision first.';
    throw new InputError(`${this.revision}: neither a file or folder, nor a git revision of "${this.given}". ${hint}`);
  }
}
