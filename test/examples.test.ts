import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findingsFor } from 'cdk8s-storage';
import { cce } from '../examples/cce';
import { onprem } from '../examples/onprem';
import { cli } from './support/cli';
import { folderWith, readTree, ROOT } from './support/files';
import { synthesizeFile } from './support/synth';

test('dist/ is what the real cdk8s CLI synthesizes; run "npm start" if not', () => {
  const out = folderWith();
  execFileSync(join(ROOT, 'node_modules/.bin/cdk8s'), ['synth', '--output', out, '--check-upgrade=false'], {
    cwd: ROOT,
  });
  expect(readTree(out)).toEqual(readTree(join(ROOT, 'dist')));
});

test.each([onprem, cce])('%p has no findings, and renders as reviewed', (example) => {
  expect(findingsFor(example())).toEqual([]);
  expect(example().synthYaml()).toMatchSnapshot();
});

test('check agrees with synth about dist/', async () => {
  const { code, stdout } = await cli(['check', '--fleet', '--complete', '--format', 'json', join(ROOT, 'dist')]);
  expect(JSON.parse(stdout).findings).toEqual([]);
  expect(code).toBe(0);
});

test.each(readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.yaml')))(
  '%s raises no finding',
  (name) => {
    const { findings, objects } = synthesizeFile(readFileSync(join(ROOT, 'examples', name), 'utf8'));
    expect(findings).toEqual([]);
    expect(objects.length).toBeGreaterThan(0);
  },
);
