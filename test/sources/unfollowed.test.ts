import {
  application,
  claimText,
  DISK,
  fluxKustomization,
  REPO_URL,
  repository,
  type Files,
} from '../support/repository';

const ROOT = { 'cluster/sync.yaml': fluxKustomization('sets', './sets'), 'sets/class.yaml': DISK };
const operated = (kind: string, spec: object, name = 'my-db') => ({
  apiVersion: 'fluxcd.controlplane.io/v1',
  kind,
  metadata: { name, namespace: 'shop' },
  spec,
});
const set = (resourcesTemplate: string, spec: object = {}) => ({
  'sets/set.yaml': operated('ResourceSet', { inputs: [{ name: 'a' }], resourcesTemplate, ...spec }),
});
const said = async (files: Files, edit: Files) => (await repository({ ...ROOT, ...files }).diff(edit)).said;
const unknown = (object: string) => [expect.stringMatching(`^warning change/not-judged ${object} at `)];

describe("a ResourceSet's inline inputs", () => {
  test.each([
    ['<< inputs.provider.namespace >>-<< inputs.provider.name >>', {}, 'shop-my-db'],
    ['<< inputs.provider.kind | lower >>', { inputs: [{ provider: 'mine' }] }, 'resourceset'],
    // The Adler-32 checksum of "my_db=0".
    ['<< inputs.my_db.name >>-<< inputs.id >>', { inputStrategy: { name: 'Permute' } }, 'a-185795193'],
  ])('fill in %s', async (name, spec, filled) => {
    expect(await said(set(claimText('4Gi', name), spec), set(claimText('1Gi', name), spec))).toEqual([
      expect.stringContaining(`error change/claim-shrunk PersistentVolumeClaim/${filled} at`),
    ]);
  });

  test('have no id unless they are permuted', async () => {
    const result = await repository({ ...ROOT, ...set(claimText('4Gi', 'a-<< inputs.id >>')) }).check();
    expect(result).toMatchObject({ judged: { claims: 0 }, skipped: [{ file: 'sets/set.yaml' }] });
  });
});

describe('a ResourceSet that cannot be rendered', () => {
  const rich = (size: string, spec?: object) => set(claimText(size, '<< inputs.name | sha256sum >>'), spec);
  const deploying = (name: string) =>
    set(JSON.stringify(fluxKustomization('app', './apps/<< inputs.name | slugify >>')), { inputs: [{ name }] });

  test.each<[string, Files, Files]>([
    ['its template is edited', rich('4Gi'), rich('1Gi')],
    ['an input is edited', rich('4Gi'), rich('4Gi', { inputs: [{ name: 'b' }] })],
    ['it appears', {}, rich('4Gi')],
    ['it goes', rich('4Gi'), { 'sets/set.yaml': null }],
    ['it could be rendered before, and so removes no claim', set(claimText()), rich('4Gi')],
    ['it gives no YAML', set(claimText('[4Gi')), set(claimText('[1Gi'))],
    ['a folder that it may deploy has a claim', { ...deploying('a'), 'apps/a/a.yaml': claimText() }, deploying('b')],
  ])('is unknown when %s', async (_, files, edit) => {
    expect(await said(files, edit)).toEqual(unknown('ResourceSet/shop/my-db'));
  });

  test('is unknown when a provider chooses another folder', async () => {
    const provider = (name: string) => ({
      'sets/inputs.yaml': operated('ResourceSetInputProvider', { defaultValues: { name } }, 'apps'),
    });
    const template = JSON.stringify(fluxKustomization('app', './apps/<< inputs.name >>'));
    const files = { ...set(template, { inputs: [], inputsFrom: [{ name: 'apps' }] }), 'apps/a/a.yaml': claimText() };
    expect(await said({ ...files, ...provider('a') }, provider('b'))).toEqual(unknown('ResourceSet/shop/my-db'));
  });

  test.each<[string, Files, Files]>([
    ['its neighbour is edited', rich('4Gi'), { 'sets/b.yaml': operated('Other', {}) }],
    ['it moves', rich('4Gi'), { 'sets/set.yaml': null, 'sets/moved.yaml': rich('4Gi')['sets/set.yaml'] }],
    ['nothing in its reach is storage', deploying('a'), deploying('b')],
  ])('is no change when %s', async (_, files, edit) => expect(await said(files, edit)).toEqual([]));

  test('takes a waiver', async () => {
    const object = rich('4Gi')['sets/set.yaml'];
    const annotations = { 'waive.cdk8s-storage/change.not-judged': 'Rendered by hand.' };
    expect(await said({}, { 'sets/set.yaml': { ...object, metadata: { ...object.metadata, annotations } } })).toEqual([
      expect.stringMatching('^info change/not-judged'),
    ]);
  });
});

describe('an ApplicationSet that cannot be followed', () => {
  const generated = (generator: object, path = 'apps/a') => ({
    'argo/set.yaml': {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'ApplicationSet',
      metadata: { name: 'all' },
      spec: { generators: [generator], template: application('a', { path }) },
    },
  });
  const CLAIM = { 'apps/a/claim.yaml': claimText() };
  const ALL = generated({ clusters: {} });
  const files = { git: { repoURL: REPO_URL, files: [{ path: 'envs/{{name}}.json' }] } };

  test.each<[string, Files, Files]>([
    ['its generator is edited', ALL, generated({ clusters: { selector: { matchLabels: { env: 'prod' } } } })],
    ['it appears', {}, ALL],
    ['it goes', ALL, { 'argo/set.yaml': null }],
    ['it could be followed before, and so removes no claim', generated({ list: { elements: [{}] } }), ALL],
    [
      'a file of its parameters is edited',
      { ...generated({ matrix: { generators: [{ clusters: {} }, files] } }), 'envs/east.json': '{"size": "4Gi"}' },
      { 'envs/east.json': '{"size": "1Gi"}' },
    ],
  ])('is unknown when %s', async (_, start, edit) => {
    expect(await said({ ...CLAIM, ...start }, edit)).toEqual(unknown('ApplicationSet/all'));
  });

  test('gives no warning if its folder has no storage', async () => {
    const start = { ...CLAIM, ...generated({ clusters: {} }, 'web'), 'web/a.yaml': operated('Other', {}) };
    expect(await said(start, { 'argo/set.yaml': null })).toEqual([]);
  });
});

test('an edit of Jsonnet that has storage is unknown', async () => {
  const files = { 'argo/a.yaml': application('db', { path: 'db' }), 'db/main.jsonnet': "{ storage: '4Gi' }" };
  expect(await said(files, { 'db/main.jsonnet': "{ storage: '1Gi' }" })).toEqual(unknown('Application/argocd/db'));
});

test.each([
  ['an encrypted claim', `${claimText('ENC[AES256_GCM,data:x]')}sops: {}\n`],
  ['a template of a claim', claimText('{{ size }}').replace('spec:', '{{- if on }}\nspec:')],
])('%s that goes is unknown', async (_, text) => {
  expect(await said({ 'db/a.yaml': text }, { 'db/a.yaml': null })).toEqual(unknown('File/db/a.yaml'));
});

test('another version of a remote base is unknown', async () => {
  const base = (ref: string) => ({ 'db/kustomization.yaml': `resources: ['https://example.com/db?ref=${ref}']` });
  expect(await said(base('v1'), base('v2'))).toEqual(unknown('File/db/kustomization.yaml'));
});
