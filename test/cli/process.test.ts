// The built command as a process of its own, where signals, pipes and module loading are real.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toYamlStream } from '../../src/formats/yaml/write';
import { folderWith, readTree, ROOT } from '../support/files';
import { storageClass } from '../support/objects';

const BIN = join(ROOT, 'lib/cli/bin.js');
const platform = (tier: string) => `version: 1\nclusters: { a: {}, b: {} }\ntiers: { ${tier}: { type: localpv } }`;
const faulty = toYamlStream(
  Array.from({ length: 2000 }, (_, index) => storageClass(`class-${index}`, 'openebs.io/local')),
);

test('a reader that closes the pipe changes nothing but the output', async () => {
  const child = spawn(process.execPath, [BIN, 'check', folderWith({ 'a.yaml': faulty })]);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([code, stderr.join('')]).toEqual([1, '']);
});

if (existsSync('/dev/full')) {
  test('output to a full disk exits 2, and says so', () => {
    const { status, stderr } = spawnSync(process.execPath, [BIN, 'explain'], {
      stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([2, 'Cannot write to standard output: the disk is full.\n']);
  });
}

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('%s while files are staged leaves the output whole, and the next run tidies up', (signal, status) => {
  const cwd = folderWith({
    'platform.yaml': platform('before'),
    'interrupt.js': `const fs = require('fs'), write = fs.writeFileSync;
      fs.writeFileSync = (...args) => { write(...args); process.kill(process.pid, '${signal}'); };`,
  });
  const synth = [BIN, 'synth', 'platform.yaml'];
  execFileSync(process.execPath, synth, { cwd });
  const clusters = () => ['a', 'b'].map((name) => readTree(join(cwd, 'dist', name)));
  const before = clusters();

  writeFileSync(join(cwd, 'platform.yaml'), platform('after'));
  expect(spawnSync(process.execPath, ['-r', './interrupt.js', ...synth], { cwd }).status).toBe(status);
  expect(clusters()).toEqual(before);

  execFileSync(process.execPath, synth, { cwd });
  expect(readdirSync(join(cwd, 'dist'))).toEqual(['a', 'b']);
  expect(clusters()).not.toEqual(before);
});

test.each([
  ['check', ['check', 'dist/onprem'], []],
  ['diff', ['diff', 'dist/onprem', 'dist/onprem'], []],
  ['synth', ['synth', 'examples/tenants.yaml', '-o', folderWith()], ['cdk8s', 'constructs']],
])('%s loads only what it needs', (_, args, expected) => {
  const spy = join(
    folderWith({ 'spy.js': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));" }),
    'spy.js',
  );
  const { stderr } = spawnSync(process.execPath, ['-r', spy, BIN, ...args], { cwd: ROOT, encoding: 'utf8' });
  expect(stderr).toContain('/node_modules/js-yaml/');
  expect(['cdk8s', 'constructs', 'cdk8s-plus-28'].filter((name) => stderr.includes(`/node_modules/${name}/`))).toEqual(
    expected,
  );
});

test('with CDK8S_STORAGE_DEBUG, a fault names the file that it came through', () => {
  const preload = join(
    folderWith({ 'a.js': 'Array.prototype.toSorted = () => { throw new Error("no luck"); };' }),
    'a.js',
  );
  const stderrWith = (debug: string) =>
    spawnSync(process.execPath, ['-r', preload, BIN, 'check', 'dist/onprem'], {
      cwd: ROOT,
      encoding: 'utf8',
      env: { ...process.env, CDK8S_STORAGE_DEBUG: debug },
    }).stderr;
  expect(stderrWith('')).toMatch(/^no luck\nThis is a fault/);
  expect(stderrWith('1')).toMatch(/^Error: no luck\n[^]*lib.cli.check\.js/);
});
