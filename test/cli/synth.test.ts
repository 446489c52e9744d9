import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from '../support/cli';
import { folderWith, readTree } from '../support/files';

const TIERS = 'tiers:\n  scratch: { type: localpv }\n';
const WITH_VOLCANO = `version: 1\ncluster: prod\nvolcano: { version: 1.15.1 }\n${TIERS}`;
const WITHOUT = `version: 1\ncluster: prod\n${TIERS}  more: { type: localpv }\n`;

const synth = (text: string, out: string, ...flags: string[]) =>
  cli(['synth', '-', '-o', out, ...flags], { stdin: text });
async function written(text = WITH_VOLCANO) {
  const out = folderWith();
  expect(await synth(text, out)).toMatchObject({ code: 0, stderr: '' });
  return { out, before: readTree(out) };
}
afterEach(() => jest.restoreAllMocks());

test('removes the files that it no longer writes, and no others', async () => {
  const { out } = await written();
  fs.writeFileSync(join(out, 'prod/notes.yaml'), 'mine');
  await synth(WITHOUT, out);
  expect(fs.readdirSync(join(out, 'prod'))).toEqual([
    '.cdk8s-storage',
    'Kustomization',
    'README.md',
    'notes.yaml',
    'storage.k8s.yaml',
  ]);
});

test("refuses to replace a file of the user's", async () => {
  const out = folderWith({ 'prod/README.md': 'mine' });
  expect(await synth(WITHOUT, out)).toMatchObject({ code: 2, stderr: expect.stringContaining('did not write this') });
  expect(readTree(out)).toEqual({ 'prod/README.md': 'mine' });
});

test('neither a record nor a link can lead outside the folder', async () => {
  const out = folderWith({ victim: 'mine', 'prod/.cdk8s-storage': '{"version": 1, "files": ["../victim"]}' });
  expect((await synth(WITHOUT, out)).code).toBe(2);
  expect(readTree(out).victim).toBe('mine');

  const [linked, outside] = [folderWith({ 'prod/keep': '' }), folderWith()];
  fs.symlinkSync(outside, join(linked, 'prod/volcano'));
  expect(await synth(WITH_VOLCANO, linked)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('symbolic link'),
  });
  expect(readTree(outside)).toEqual({});
});

test('--check writes nothing, and exits 1 only when the output is stale', async () => {
  const { out, before } = await written();
  expect((await synth(WITH_VOLCANO, out, '--check')).code).toBe(0);
  const { code, stdout } = await synth(WITHOUT, out, '--check');
  expect(code).toBe(1);
  expect(stdout).toMatch(/stale +\S+storage.k8s.yaml\nextra +\S+volcano/);
  expect(readTree(out)).toEqual(before);
});

test("only --prune removes a cluster's folder", async () => {
  const fleet = (names: string) => `version: 1\n${TIERS}clusters: { ${names} }`;
  const { out } = await written(fleet('a: {}, b: {}'));
  fs.mkdirSync(join(out, 'mine'));
  expect((await synth(fleet('a: {}'), out)).stderr).toContain('--prune removes it');
  expect(fs.readdirSync(out)).toEqual(['a', 'b', 'mine']);
  await synth(fleet('a: {}'), out, '--prune');
  expect(fs.readdirSync(out)).toEqual(['a', 'mine']);
});

test.each([
  ['bad props', `${WITHOUT}  bad: { type: nope }`, 2],
  ['an error', `${WITHOUT}  bad: { type: custom, provisioner: openebs.io/local, volumeBindingMode: Immediate }`, 1],
])('%s leaves the output whole, and shows no stack', async (_, text, code) => {
  const { out, before } = await written();
  const result = await synth(text, out);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining('(standard input):6') });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(readTree(out)).toEqual(before);
});

test.each([
  ['writeFileSync', 'ENOSPC', 'the disk is full'],
  ['mkdirSync', 'EROFS', 'read-only'],
  ['renameSync', 'EACCES', 'permission denied'],
  ['unlinkSync', 'EACCES', 'permission denied'],
] as const)('a failure of %s at any step leaves the output whole', async (call, code, cause) => {
  const { out, before } = await written();
  const real = fs[call] as (...args: unknown[]) => unknown;
  let failures = 0;
  for (let failAt = 0; ; failAt++) {
    let calls = 0;
    jest.spyOn(fs, call).mockImplementation(((...args: unknown[]) => {
      if (calls++ === failAt) throw Object.assign(new Error(code), { code });
      return real(...args);
    }) as never);
    const result = await synth(WITHOUT, out);
    jest.restoreAllMocks();
    if (result.code === 0) break;
    failures++;
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    expect(readTree(out)).toEqual(before);
  }
  expect(failures).toBeGreaterThan(0);
});

test('Ctrl-C while files are staged leaves the output whole', async () => {
  const { out, before } = await written();
  const real = fs.writeFileSync;
  jest.spyOn(fs, 'writeFileSync').mockImplementation((...args) => {
    process.emit('SIGINT', 'SIGINT');
    real(...args);
  });
  expect(await synth(WITHOUT, out)).toMatchObject({ code: 130, stderr: 'Interrupted, so nothing was written.\n' });
  expect(readTree(out)).toEqual(before);
});

test('a missing file and a wrong flag exit 2', async () => {
  expect(await cli(['synth', 'absent.yaml'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('absent.yaml: cannot read it: no such file'),
  });
  expect(await cli(['synth', 'a.yaml', '--chek'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean --check?'),
  });
});
