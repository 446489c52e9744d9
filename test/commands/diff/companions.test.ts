import { join } from 'node:path';
import type { Change } from '../../../src/commands/diff/change';
import { cli } from '../../support/cli';
import { folderWith } from '../../support/files';

async function synthesized(rest: string) {
  const folder = folderWith({ 'platform.yaml': `version: 1\ncluster: prod\n${rest}` });
  expect(await cli(['synth', join(folder, 'platform.yaml'), '-o', folder])).toMatchObject({ code: 0 });
  return join(folder, 'prod');
}

async function changesBetween(old: string, now: string): Promise<Change[]> {
  const { stdout } = await cli(['diff', await synthesized(old), await synthesized(now), '--format', 'json']);
  return JSON.parse(stdout).changes;
}

const NAS = `backends:
  nas: { type: trident, driver: ontap-nas, managementLIF: 192.0.2.1, dataLIF: 192.0.2.2, svm: a, credentials: { name: login }, autoExportCIDRs: [192.0.2.0/24] }
`;
const GOLD = 'gold: { type: trident, backend: nas }';
const trident = (registry: string) => `${NAS}tiers: { ${GOLD} }\ntrident: { imageRegistry: ${registry} }`;
const volcano = (version: string, more = '') =>
  `volcano: { version: ${version} }\ntiers: { a: { type: localpv }${more} }`;
const everest = (version: string) =>
  `everest: { version: ${version} }\ntiers: { a: { type: everest, storage: evs, diskType: SSD } }`;

test.each([
  [
    "Trident's install values",
    trident('a.example'),
    trident('b.example'),
    'trident/values.yml',
    { old: 'a.example', new: 'b.example' },
  ],
  ["Volcano's version", volcano('1.14.0'), volcano('1.15.1'), 'README.md', { old: '1.14.0', new: '1.15.1' }],
  [
    "Volcano's version, beside a new tier",
    volcano('1.14.0'),
    volcano('1.15.1', ', b: { type: longhorn }'),
    'README.md',
    {},
  ],
  ["Everest's add-on", everest('2.4.134'), everest('2.4.161'), 'everest/addon.json', { field: 'spec.version' }],
])('a change to %s is unknown, with its values', async (_, old, now, name, value) => {
  expect((await changesBetween(old, now)).find(({ object }) => object.name === name)).toMatchObject({
    rule: 'change/companion-file',
    effect: 'unknown',
    severity: 'warning',
    values: expect.arrayContaining([expect.objectContaining(value)]),
  });
});

test.each([
  ['a Trident tier', `${NAS}tiers: { ${GOLD} }`, `${NAS}tiers: { ${GOLD}, silver: { type: trident, backend: nas } }`],
  [
    "a tier that joins Volcano's list",
    'gitops: flux\nvolcano: { version: 1.15.1 }\ntiers: { b: { type: longhorn } }',
    `gitops: flux\n${volcano('1.15.1', ', b: { type: longhorn }')}`,
  ],
])('the files that follow from %s raise no warning', async (_, old, now) => {
  expect(new Set((await changesBetween(old, now)).map(({ effect }) => effect))).toEqual(new Set(['safe']));
});

test("under Kustomize, Volcano's version is a change only where it changes the Component", async () => {
  const at = (version: string) => volcano(`${version}, install: kustomize`);
  expect(await changesBetween(at('1.14.0'), at('1.15.1'))).toEqual([]);
  expect(await changesBetween(at('1.8.1'), at('1.15.1'))).toMatchObject([{ rule: 'change/volcano-list' }]);
});
