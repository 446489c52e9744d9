// Each folder holds files as a release wrote or read them. They are never edited: a new format gets a new folder.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from '../support/cli';
import { folderWith } from '../support/files';

describe.each(readdirSync(__dirname).filter((name) => /^v\d+$/.test(name)))('files of format %s', (version) => {
  const stored = (...path: string[]) => join(__dirname, version, ...path);

  test('the platform file renders over its folder, and no manifest changes', async () => {
    const out = folderWith();
    cpSync(stored('dist'), out, { recursive: true });
    expect((await cli(['synth', stored('platform.yaml'), '-o', out])).code).toBe(0);
    expect(readFileSync(join(out, 'prod/storage.k8s.yaml'), 'utf8')).toBe(
      readFileSync(stored('dist/prod/storage.k8s.yaml'), 'utf8'),
    );
  });

  test("the folder's waivers hold", async () => {
    expect((await cli(['check', stored('dist/prod/storage.k8s.yaml')])).stdout).toContain('trident/open-export');
    expect((await cli(['check', stored('dist/prod')])).stdout).not.toContain('trident/open-export');
  });

  test('the config, the annotation and the baseline each cover their error', async () => {
    const check = (...flags: string[]) => cli(['check', stored('faulty.yaml'), ...flags]);
    expect((await check()).stdout).toContain('3 errors');
    expect((await check('--config', stored('config.yaml'), '--baseline', stored('baseline.json'))).code).toBe(0);
  });
});
