import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { toJson } from '../../formats/json';
import { InputError } from '../../text/input-error';
import { readPackage } from './package-manifest';

// A version or an HTTPS source. A path exists on one machine, and SSH needs a key that CI does not have.
const PORTABLE = /^(?:[\^~<>=]*\d[^/]*$|(?:git\+)?https:|(?:github|gitlab|bitbucket|npm):)/;

export interface OwnDependency {
  readonly spec: string;
  /** Where the new repository must hold its copy of this package, if CI could not fetch one. */
  readonly tarball?: string;
}

/** How the project in `folder` gets this package, which runs from `ownFolder`, on any machine. */
export function ownDependency(folder: string, ownFolder: string): OwnDependency {
  const installer = basename(dirname(ownFolder)) === 'node_modules' ? dirname(dirname(ownFolder)) : undefined;
  const spec = specIn(folder) ?? (installer && specIn(installer));
  if (spec && PORTABLE.test(spec)) return { spec };
  const tarball = `vendor/cdk8s-storage-${readPackage(ownFolder)?.version}.tgz`;
  return { spec: `file:${tarball}`, tarball };
}

function specIn(project: string): string | undefined {
  const { dependencies, devDependencies } = readPackage(project) ?? {};
  return dependencies?.['cdk8s-storage'] ?? devDependencies?.['cdk8s-storage'];
}

/** The package at `ownFolder` as a tarball. It packs a copy without scripts, since npm would run `prepare` in place. */
export function packed(ownFolder: string): Buffer {
  const own = readPackage(ownFolder) ?? {};
  const copy = mkdtempSync(join(tmpdir(), 'cdk8s-storage-'));
  try {
    for (const name of [...(own.files ?? []), 'LICENSE', 'README.md'])
      cpSync(join(ownFolder, name), join(copy, name), { recursive: true, dereference: true });
    writeFileSync(join(copy, 'package.json'), toJson({ ...own, scripts: undefined }));
    execSync('npm pack --loglevel=error --pack-destination=.', { cwd: copy, stdio: 'pipe' });
    return readFileSync(join(copy, `${own.name}-${own.version}.tgz`));
  } catch (cause) {
    throw new InputError(`Cannot pack the copy of cdk8s-storage that CI will install: ${(cause as Error).message}`, {
      cause,
    });
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
