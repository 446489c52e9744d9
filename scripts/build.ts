// Builds lib/: type declarations from tsc, and all code as one file, since Node takes longer to find and compile
// hundreds of modules than a synth takes to run. Each part of that file is still evaluated only when it is first used.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { emitDeclarations } from './declarations';

const ROOT = join(__dirname, '..');
const LIB = join(ROOT, 'lib');
const LIBRARIES = ['constructs/index', 'constructs/workloads/index'];
const BIN = 'cli/bin';

// zod is a hundred modules itself, so it goes into the file too. It stays a dependency for its types.
// Half of them are translations of its messages, which this package replaces with its own.
const englishOnly: Plugin = {
  name: 'english-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

async function bundle(): Promise<void> {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as Record<string, object>;
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  await build({
    stdin: {
      contents: [...LIBRARIES, BIN].map((entry) => `exports['${entry}'] = () => require('./${entry}');`).join('\n'),
      resolveDir: ROOT,
    },
    absWorkingDir: ROOT,
    outfile: join(LIB, 'bundle.js'),
    bundle: true,
    external: ['cdk8s-storage', ...packages.filter((name) => name !== 'zod')],
    plugins: [englishOnly],
    banner: { js: `/*! This file includes zod.\n\n${readFileSync(join(ROOT, 'node_modules/zod/LICENSE'), 'utf8')}*/` },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
    platform: 'node',
    target: 'node20',
  });
}

function writeEntryPoints(): void {
  const parts = createRequire(__filename)(join(LIB, 'bundle.js')) as Record<string, () => object>;
  const load = (entry: string): string =>
    `require('${'../'.repeat(entry.split('/').length - 1)}bundle.js')['${entry}']()`;
  // Named one by one, which is how Node finds them for `import { … }`.
  for (const entry of LIBRARIES) {
    const lines = Object.keys(parts[entry]?.() ?? {}).map((name) => `exports.${name} = entry.${name};\n`);
    writeFileSync(
      join(LIB, `${entry}.js`),
      `const entry = ${load(entry)};\nexports.__esModule = true;\n${lines.join('')}`,
    );
  }
  mkdirSync(join(LIB, 'cli'));
  writeFileSync(join(LIB, `${BIN}.js`), `#!/usr/bin/env node\n${load(BIN)};\n`, { mode: 0o755 });
}

rmSync(LIB, { recursive: true, force: true });
emitDeclarations(join(ROOT, 'tsconfig.build.json'));
void bundle().then(writeEntryPoints);
