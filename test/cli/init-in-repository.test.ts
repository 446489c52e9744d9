import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { ownDependency } from '../../src/commands/init/own-package';
import { readPackage } from '../../src/commands/init/package-manifest';
import { cli } from '../support/cli';
import { folderWith, ROOT } from '../support/files';
import { commitAll } from '../support/git';

const dependingOn = (spec: string) => JSON.stringify({ dependencies: { 'cdk8s-storage': spec } });
const TARBALL = `vendor/cdk8s-storage-${readPackage(ROOT)!.version}.tgz`;

function repository(files: Record<string, string>) {
  const root = folderWith(files);
  commitAll(root);
  return root;
}

test('in a subfolder, the workflow goes to the top of the repository and runs in that subfolder', async () => {
  const root = repository({ '.github/workflows/storage.yml': 'mine', 'infra/tiers/package.json': dependingOn('^1') });
  await cli(['init', join(root, 'infra/tiers')]);
  expect(existsSync(join(root, 'infra/tiers/.github'))).toBe(false);
  expect(existsSync(join(root, 'infra/tiers/vendor'))).toBe(false);
  expect(load(readFileSync(join(root, '.github/workflows/cdk8s.infra.tiers.yml'), 'utf8'))).toMatchObject({
    jobs: {
      review: {
        defaults: { run: { 'working-directory': 'infra/tiers' } },
        steps: expect.arrayContaining([
          expect.objectContaining({
            with: expect.objectContaining({ 'cache-dependency-path': 'infra/tiers/package-lock.json' }),
          }),
        ]),
      },
    },
  });
});

test('a subfolder named storage does not take the name of the workflow at the top', async () => {
  const root = repository({ '.github/workflows/storage.yml': 'mine', 'storage/package.json': dependingOn('^1') });
  await cli(['init', join(root, 'storage')]);
  expect(readdirSync(join(root, '.github/workflows'))).toEqual(['cdk8s.storage.yml', 'storage.yml']);
});

test('a folder that the repository ignores is no part of it', async () => {
  const root = repository({ '.gitignore': '/scratch/', 'scratch/tiers/package.json': dependingOn('^1') });
  await cli(['init', join(root, 'scratch/tiers')]);
  expect(existsSync(join(root, '.github'))).toBe(false);
  expect(readdirSync(join(root, 'scratch/tiers/.github/workflows'))).toEqual(['storage.yml']);
});

test('a local source gives way to a built copy in the repository, though Git ignores it', async () => {
  const root = repository({ '.gitignore': '*.tgz', 'package.json': dependingOn('git+file:///home/me/clone') });
  const { stdout } = await cli(['init', root]);
  expect(stdout).toContain(`"cdk8s-storage@file:${TARBALL}"`);
  expect(stdout).toContain(`git add --force ${TARBALL}\n`);
  const read = (name: string) =>
    execFileSync('tar', ['-xzOf', join(root, TARBALL), `package/${name}`], { maxBuffer: Infinity }).toString();
  const { bin, scripts } = JSON.parse(read('package.json'));
  expect(scripts).toBeUndefined();
  expect(read(bin['cdk8s-storage'])).toMatch(/^#!\/usr\/bin\/env node/);
});

describe('the source of this package', () => {
  const specAfter = (spec: string) =>
    ownDependency(folderWith(), join(folderWith({ 'package.json': dependingOn(spec) }), 'node_modules/cdk8s-storage'));

  test.each(['^0.1.0', 'github:team/cdk8s-storage#v1', 'git+https://example.com/a.git', 'https://example.com/a.tgz'])(
    'stays %s',
    (spec) => expect(specAfter(spec)).toEqual({ spec }),
  );

  test.each(['file:../a.tgz', '../clone', '2024/clone', 'git+file:///clone', 'git+ssh://git@example.com/a.git'])(
    'is a copy in place of %s',
    (spec) => expect(specAfter(spec).spec).toMatch(/^file:vendor\//),
  );

  test('is a copy in place of a checkout', () => {
    expect(ownDependency(folderWith(), ROOT)).toEqual({ spec: `file:${TARBALL}`, tarball: TARBALL });
  });
});
