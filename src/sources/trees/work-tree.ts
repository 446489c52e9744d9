import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { refuseOversize } from '../../formats/yaml/decode';
import { fileError } from '../../text/input-error';
import { byText } from '../../text/order';
import { remotesAt, trackedFiles } from './git';
import { isWithin, type Tree } from './tree';

/** The Git work tree that a folder lies in. */
export function gitRootOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : gitRootOf(dirname(folder));
}

interface Known {
  readonly entry?: 'file' | 'folder';
  readonly real: string;
}

/** The files on disk below `root`, which is a real path. `given` are the folders as the user spelt them. */
export class WorkTree implements Tree {
  private readonly spellings: readonly { given: string; path: string }[];
  private readonly known = new Map<string, Known>();

  constructor(
    readonly root: string,
    given: readonly string[],
  ) {
    this.spellings = given.map((each) => ({ given: each, path: this.pathOf(each) }));
  }

  /** A path of the user's as a path in this tree. */
  pathOf(given: string): string {
    return relative(this.root, realpathSync.native(given)).replaceAll(sep, '/') || '.';
  }

  entry(path: string): 'file' | 'folder' | undefined {
    return this.look(path).entry;
  }

  names(folder: string): string[] {
    return this.reading(folder, (place) => readdirSync(place).sort(byText));
  }

  bytes(file: string): Buffer {
    return this.reading(file, (place) => {
      refuseOversize(statSync(place).size, this.label(file));
      return readFileSync(place);
    });
  }

  realPath(path: string): string {
    return this.look(path).real;
  }

  label(path: string): string {
    const near = this.spellings.find((each) => isWithin(path, each.path)) ?? this.spellings[0];
    return near ? join(near.given, posix.relative(`/${near.path}`, `/${path}`)) : path;
  }

  remotes(): string[] {
    return remotesAt(this.root);
  }

  committedBelow(folders: readonly string[]): string[] {
    return trackedFiles(this.root, folders);
  }

  private look(path: string): Known {
    const known =
      this.known.get(path) ??
      this.reading(path, (place): Known => {
        if (!existsSync(place)) return { real: path };
        const stats = statSync(place);
        return {
          entry: stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined,
          real: this.pathOf(place),
        };
      });
    this.known.set(path, known);
    return known;
  }

  private reading<T>(path: string, read: (place: string) => T): T {
    try {
      return read(join(this.root, path));
    } catch (error) {
      throw fileError('read', this.label(path), error);
    }
  }
}
