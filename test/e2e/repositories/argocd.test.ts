import { application, claimText, DISK, REPO_URL, repository, type Files } from '../../support/repository';
import { pathWith } from './programs';

const PATH = pathWith('kustomize', 'helm');
const FINALIZED = { finalizers: ['resources-finalizer.argocd.argoproj.io'] };
const FILES = {
  'argo/storage.yaml': application('storage', { path: 'storage' }),
  'argo/shop.yaml': application('shop', { path: 'apps/shop' }),
  'storage/class.yaml': DISK,
  'apps/shop/kustomization.yaml': 'commonAnnotations: { a: b }\nresources: [claim.yaml]',
  'apps/shop/claim.yaml': claimText(),
};
const CHART = {
  'charts/db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0',
  'charts/db/values.yaml': 'size: unset',
  'charts/db/templates/claim.yaml': claimText('{{ .Values.size }}'),
};
const REMOVED = 'PersistentVolumeClaim/shop/data at HEAD:apps/shop/claim.yaml:1';

test("Applications with one destination are one cluster, and objects get the destination's namespace", async () => {
  const repo = repository(FILES, PATH);
  expect(await repo.check('--complete')).toMatchObject({ said: [], judged: { classes: 1, claims: 1 } });
  expect((await repo.diff({ 'apps/shop/claim.yaml': claimText('8Gi') })).said).toEqual([
    'info change/claim-grown PersistentVolumeClaim/shop/data at apps/shop/claim.yaml:10',
  ]);
});

test.each<[string, object, string]>([
  ['prunes', { automated: { prune: true } }, 'error change/claim-removed'],
  ['is by hand', {}, 'error change/claim-removed'],
  ['is automated without prune', { automated: {} }, 'info change/data-object-removed'],
])('a claim that leaves Git while the sync %s', async (_, syncPolicy, verdict) => {
  const repo = repository(
    { ...FILES, 'argo/shop.yaml': application('shop', { path: 'apps/shop' }, { syncPolicy }) },
    PATH,
  );
  expect((await repo.diff({ 'apps/shop/kustomization.yaml': 'resources: []' })).said).toEqual([
    `${verdict} ${REMOVED}`,
  ]);
});

test.each<[string, object, string, string]>([
  ['takes its claim along with a finalizer', FINALIZED, '', 'error change/claim-removed'],
  ['does so in spite of Prune=false', FINALIZED, 'Prune=false', 'error change/claim-removed'],
  ['spares one with Delete=false', FINALIZED, 'Delete=false', 'info change/data-object-removed'],
  ['leaves it without a finalizer', {}, '', 'info change/data-object-removed'],
])('a deleted Application %s', async (_, metadata, option, verdict) => {
  const files: Files = {
    'argo/shop.yaml': application('shop', { path: 'apps/shop' }, {}, metadata),
    'apps/shop/claim.yaml': claimText('4Gi', `data\n  annotations: { argocd.argoproj.io/sync-options: "${option}" }`),
  };
  expect((await repository({ ...FILES, ...files }, PATH).diff({ 'argo/shop.yaml': null })).said).toEqual([
    `${verdict} ${REMOVED}`,
  ]);
});

test('Replace=true for the whole application makes any edit of a claim fail', async () => {
  const app = application('shop', { path: 'apps/shop' }, { syncPolicy: { syncOptions: ['Replace=true'] } });
  const { said } = await repository({ ...FILES, 'argo/shop.yaml': app }, PATH).diff({
    'apps/shop/claim.yaml': claimText('8Gi'),
  });
  expect(said).toEqual([expect.stringContaining('error change/claim-replaced')]);
});

test.each<[string, object, Files, string]>([
  ['a file', { valueFiles: ['/env/db.yaml'] }, { 'env/db.yaml': '\nsize: 1GiB' }, 'env/db.yaml:2'],
  ['valuesObject', { valuesObject: { size: '1GiB' } }, {}, 'argo/db.yaml:12'],
  ['values', { values: '# The claim.\nsize: 1GiB\n' }, {}, 'argo/db.yaml:13'],
  ['a parameter', { parameters: [{ name: 'size', value: '1GiB' }] }, {}, 'argo/db.yaml:13'],
])('a chart gets its values from %s', async (_, helm, files, place) => {
  const repo = repository(
    { ...FILES, ...CHART, ...files, 'argo/db.yaml': application('db', { path: 'charts/db', helm }) },
    PATH,
  );
  expect((await repo.check()).said).toEqual([`error claim/invalid-size PersistentVolumeClaim/db/data at ${place}`]);
});

test('a directory source keeps to recurse, include and exclude', async () => {
  const directory = { recurse: true, exclude: '{*.tmpl.yaml,old/*}' };
  const repo = repository(
    {
      'argo/shop.yaml': application('shop', { path: 'shop', directory }),
      'shop/deep/claim.yaml': claimText(),
      'shop/deep/a.tmpl.yaml': claimText('x', 'a'),
      'shop/old/deep/b.yaml': claimText('x', 'b'),
    },
    PATH,
  );
  expect(await repo.check()).toMatchObject({
    code: 0,
    skipped: [{ file: 'shop/deep/a.tmpl.yaml' }, { file: 'shop/old/deep/b.yaml' }],
  });
});

describe('an ApplicationSet', () => {
  const set = (generator: object, template: object, spec: object = {}) => ({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'ApplicationSet',
    metadata: { name: 'all', namespace: 'argocd' },
    spec: { generators: [generator], template, ...spec },
  });
  const clusters = { list: { elements: [{ cluster: 'east' }, { cluster: 'west' }] } };
  const folders = {
    git: { repoURL: REPO_URL, directories: [{ path: 'apps/*' }, { path: 'apps/old', exclude: true }] },
  };
  const APPS = { 'apps/a/claim.yaml': claimText('1GiB'), 'apps/b/claim.yaml': claimText() };

  test.each([
    ['plain', ['{{cluster}}', '{{path.basename}}', '{{path}}'], {}],
    ['Go', ['{{ .cluster }}', '{{ index .path.segments 1 | lower }}', '{{ .path.path }}'], { goTemplate: true }],
  ])('with a matrix and %s templates deploys each folder to each cluster', async (_, [cluster, name, path], spec) => {
    const template = application(`${cluster}-${name}`, { path }, { destination: { name: cluster, namespace: name } });
    const repo = repository(
      { ...APPS, 'argo/set.yaml': set({ matrix: { generators: [clusters, folders] } }, template, spec) },
      PATH,
    );
    expect((await repo.check()).said).toEqual([
      'error claim/invalid-size PersistentVolumeClaim/a/data at apps/a/claim.yaml:10 in east,west',
    ]);
    const { changes } = await repo.diff({ 'apps/b/claim.yaml': null });
    expect(changes.map(({ rule, cluster: where }: never) => `${rule} ${where}`)).toEqual([
      'change/claim-removed east',
      'change/claim-removed west',
    ]);
  });

  test('with Git files takes parameters from each', async () => {
    const template = application(
      'db-{{env}}',
      { path: 'charts/db', helm: { values: 'size: {{disk.size}}' } },
      { destination: { name: '{{env}}' } },
    );
    const repo = repository(
      {
        ...CHART,
        'argo/set.yaml': set({ git: { repoURL: REPO_URL, files: [{ path: 'envs/**/config.json' }] } }, template),
        'envs/a/config.json': '{"env": "a", "disk": {"size": "1Gi"}}',
        'envs/b/config.json': '{"env": "b", "disk": {"size": "1GiB"}}',
      },
      PATH,
    );
    expect((await repo.check()).said).toEqual([expect.stringMatching(/^error claim\/invalid-size .* in b$/)]);
  });

  test('whose generator needs a cluster is named, and its folders are still judged', async () => {
    const repo = repository(
      { ...APPS, 'argo/set.yaml': set({ clusters: {} }, application('{{name}}', { path: 'apps/a' })) },
      PATH,
    );
    expect(await repo.check()).toMatchObject({
      said: ['error claim/invalid-size PersistentVolumeClaim/data at apps/a/claim.yaml:10'],
      skipped: [{ file: 'argo/set.yaml', reason: expect.stringContaining('generator') }],
    });
  });
});
