// Writes the files that are derived from the source. With --check, it names the stale ones instead and exits 1.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { clusterRole } from '../src/commands/doctor/cluster-role';
import { driversWith } from '../src/registry/drivers';
import { toJson } from '../src/formats/json';
import { toYamlStream } from '../src/formats/yaml/write';
import { platformJsonSchema } from './json-schema';
import { propReference } from './prop-reference';
import { propSchemas } from './prop-schemas';
import { PROPS_FOLDER, propTypeFiles } from './prop-types';
import { ruleReference } from './rule-reference';

const ROOT = join(__dirname, '..');

async function generate(): Promise<void> {
  const schemas = propSchemas();
  mkdirSync(join(ROOT, PROPS_FOLDER), { recursive: true });
  const files: Record<string, string | undefined> = {
    // The file of a system that is gone stays undefined, and is removed.
    ...Object.fromEntries(readdirSync(join(ROOT, PROPS_FOLDER)).map((name) => [`${PROPS_FOLDER}/${name}`, undefined])),
    ...propTypeFiles(),
    'schema/platform.schema.json': toJson(platformJsonSchema(schemas)),
    'docs/props.md': propReference(schemas),
    'docs/rules.md': ruleReference(),
    'rbac/doctor.yaml': toYamlStream([clusterRole(driversWith())]),
  };

  for (const [name, text] of Object.entries(files)) {
    const path = join(ROOT, name);
    const content =
      text && name.endsWith('.ts') ? await format(text, { ...(await resolveConfig(path)), filepath: path }) : text;
    if (content === (existsSync(path) ? readFileSync(path, 'utf8') : undefined)) continue;
    if (process.argv.includes('--check')) {
      console.error(`${name} is stale. Run "npm run generate".`);
      process.exitCode = 1;
    } else if (content === undefined) rmSync(path);
    else writeFileSync(path, content);
  }
}

void generate();
