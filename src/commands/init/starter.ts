import { toJson } from '../../formats/json';
import { LATEST_RULESET } from '../../model/rules/ruleset';
import { SCRATCH_OUTPUT } from '../output/scratch';

export type Language = 'ts' | 'yaml';

/** The starter platform. `PLATFORM_TS` must give the same bytes, since `init` renders this one for both. */
export const PLATFORM_YAML = `# yaml-language-server: $schema=./node_modules/cdk8s-storage/schema/platform.schema.json
version: 1
cluster: prod
ruleset: ${LATEST_RULESET}
# Remove this line if the cluster does not run Volcano.
volcano: { version: 1.15.1 }
tiers:
  scratch:
    type: localpv
    description: Fast node-local space that is lost with its node
  shared:
    type: nfs
    description: Files that many pods share
    server: nfs.example.com
    share: /exports/kubernetes
    reclaimPolicy: Retain
`;

const PLATFORM_TS = `import { LocalPvTier, NfsTier, StorageApp, StoragePlatform } from 'cdk8s-storage';

export function prod(): StorageApp {
  const app = new StorageApp({ cluster: 'prod' });
  // Remove \`volcano\` if the cluster does not run it.
  const platform = new StoragePlatform(app, 'storage', { ruleset: ${LATEST_RULESET}, volcano: { version: '1.15.1' } });

  new LocalPvTier(platform, 'scratch', { description: 'Fast node-local space that is lost with its node' });
  new NfsTier(platform, 'shared', {
    description: 'Files that many pods share',
    server: 'nfs.example.com',
    share: '/exports/kubernetes',
    reclaimPolicy: 'Retain',
  });
  return app;
}
`;

const MAIN_TS = `import { synthFleet } from 'cdk8s-storage';
import { prod } from './platform';

synthFleet([prod()]);
`;

const TEST_TS = `import { findingsFor } from 'cdk8s-storage';
import { prod } from './platform';

test('prod has no findings', () => {
  expect(findingsFor(prod())).toEqual([]);
});

test('prod renders as reviewed', () => {
  expect(prod().synthFiles()).toMatchSnapshot();
});
`;

const TEST_JS = `const { execFileSync } = require('node:child_process');
const { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join, sep } = require('node:path');

const out = mkdtempSync(join(tmpdir(), 'platform-'));
afterAll(() => rmSync(out, { recursive: true }));

test('prod renders as reviewed', () => {
  execFileSync('npx', ['--no', 'cdk8s-storage', 'synth', 'platform.yaml', '-o', out], { cwd: __dirname });
  const files = readdirSync(join(out, 'prod'), { recursive: true })
    .filter((name) => statSync(join(out, 'prod', name)).isFile())
    .map((name) => [name.replaceAll(sep, '/'), readFileSync(join(out, 'prod', name), 'utf8')]);
  expect(Object.fromEntries(files)).toMatchSnapshot();
});
`;

export function platformFileName(language: Language): string {
  return `platform.${language}`;
}

/** The platform, its test and their configuration. */
export function starterFiles(language: Language): Record<string, string> {
  const output = `# \`cdk8s synth\` empties its output first, so it gets a scratch folder. The app writes dist/, and a copy here.\noutput: ${SCRATCH_OUTPUT}\n`;
  const shared = { '.gitignore': `node_modules/\n${SCRATCH_OUTPUT}/\n`, 'README.md': readme(language) };
  if (language === 'yaml') {
    return {
      ...shared,
      'cdk8s.yaml': `app: npx --no cdk8s-storage synth platform.yaml\n${output}`,
      'platform.yaml': PLATFORM_YAML,
      'platform.test.js': TEST_JS,
    };
  }
  const compilerOptions = {
    target: 'ES2022',
    module: 'node16',
    strict: true,
    isolatedModules: true,
    noEmit: true,
    skipLibCheck: true,
  };
  return {
    ...shared,
    'cdk8s.yaml': `language: typescript\napp: npx --no tsx main.ts\n${output}`,
    'tsconfig.json': toJson({ compilerOptions }),
    'jest.config.json': toJson({ preset: 'ts-jest' }),
    'main.ts': MAIN_TS,
    'platform.ts': PLATFORM_TS,
    'platform.test.ts': TEST_TS,
  };
}

/** Jest writes no snapshot in CI, so the first one ships with the test. */
export function snapshotFile(language: Language, files: ReadonlyMap<string, string>): Record<string, string> {
  const entries = [...files.keys()].sort().map((path) => `  "${path}": "${files.get(path)}",\n`);
  const rendered = `{\n${entries.join('')}}`;
  const name = `__snapshots__/platform.test.${language === 'ts' ? 'ts' : 'js'}.snap`;
  const header = '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing';
  return {
    [name]: `${header}\n\nexports[\`prod renders as reviewed 1\`] = \`\n${rendered.replace(/`|\\|\$\{/g, '\\$&')}\n\`;\n`,
  };
}

function readme(language: Language): string {
  return `# Storage platform

The tiers are described in \`${platformFileName(language)}\`. \`dist/\` is generated from it and committed; point Argo CD or Flux at \`dist/prod\`, whose README lists the tiers.

| To | Run |
|---|---|
| Install | \`npm install\` |
| Regenerate \`dist/\` | \`npx cdk8s synth\`, or \`npm run synth\` |
| See what the change will do to the cluster | \`npx cdk8s-storage diff --fleet HEAD dist\` |
| Test | \`npm test\` (\`npm test -- -u\` accepts a change) |
`;
}
