import { lstatSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { appsIn } from '../constructs/platform-file/load';
import { renderFleet } from '../constructs/render';
import { ownDependency, packed } from '../src/commands/init/own-package';
import { commandsToComplete, readPackage, starterPackage } from '../src/commands/init/package-manifest';
import { ignoredIn, pathInRepository } from '../src/commands/init/repository';
import {
  PLATFORM_YAML,
  platformFileName,
  snapshotFile,
  starterFiles,
  type Language,
} from '../src/commands/init/starter';
import { workflowFile } from '../src/commands/init/workflow';
import { fileError } from '../src/text/input-error';
import { toJson } from '../src/formats/json';
import { PlatformFile } from '../src/registry/platform-file';
import { EXIT, type Terminal } from './terminal';

export function init(folder: string, { format }: { readonly format: Language }, { stdout }: Terminal): number {
  try {
    mkdirSync(folder, { recursive: true });
    // The workflow may lie above the folder, and `..` must not lead back through a symbolic link.
    const pathOf = (name: string): string =>
      name.startsWith('../') ? relative('.', join(realpathSync(folder), name)) : join(folder, name);
    const exists = (name: string): boolean => lstatSync(pathOf(name), { throwIfNoEntry: false }) !== undefined;
    const ownFolder = dirname(require.resolve('cdk8s-storage/package.json'));
    const { spec, tarball } = ownDependency(folder, ownFolder);
    const manifest = starterPackage(format, folder, ownFolder, spec);
    const existing = readPackage(folder);
    // The starter's output would be wrong beside a platform or an output of the user's own.
    const isFresh = !exists(platformFileName(format)) && !exists('dist/prod');
    const files = {
      'package.json': toJson(manifest),
      ...starterFiles(format),
      ...workflowFile(pathInRepository(folder)),
      ...(tarball && { [tarball]: packed(ownFolder) }),
      ...(isFresh && rendered(format)),
    };

    for (const [name, content] of Object.entries(files)) {
      const kept = exists(name);
      if (!kept) mkdirSync(dirname(pathOf(name)), { recursive: true });
      if (!kept) writeFileSync(pathOf(name), content, { flag: 'wx' });
      stdout.write(`${kept ? 'kept ' : 'wrote'}  ${pathOf(name)}\n`);
    }
    const ignored = ignoredIn(folder, [...Object.keys(files), 'package-lock.json']);
    const next = [
      ...(folder === '.' ? [] : [`cd ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`]),
      ...(existing ? commandsToComplete(existing, manifest) : ['npm install']),
      'npm test',
      ...(ignored.length > 0 ? [`git add --force ${ignored.join(' ')}`] : []),
    ];
    stdout.write(
      `\nNext:\n${next.map((line) => `  ${line}\n`).join('')}\nThen edit ${platformFileName(format)}, and run "npm run synth".\n`,
    );
    return EXIT.clean;
  } catch (error) {
    throw fileError('write', folder, error);
  }
}

function rendered(language: Language): Record<string, string> {
  const { folders } = renderFleet(appsIn(new PlatformFile(PLATFORM_YAML, 'platform.yaml'), { outdir: 'dist' }));
  const files = new Map(folders.flatMap((folder) => [...folder.files]));
  const output = [...files].map(([name, content]) => [`dist/prod/${name}`, content] as const);
  return { ...Object.fromEntries(output), ...snapshotFile(language, files) };
}
