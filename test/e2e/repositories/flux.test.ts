import { claimText, DISK, fluxKustomization, repository, type Files } from '../../support/repository';
import { pathWith } from './programs';

const PATH = pathWith('kustomize', 'helm');
const shop = (substitute: object = {}, spec: object = {}) =>
  fluxKustomization('shop', './apps/shop/app', {
    postBuild: {
      substitute: { APP: 'shop', ...substitute },
      substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }],
    },
    targetNamespace: 'shop',
    components: ['../../../components/disk'],
    ...spec,
  });
const settings = (data: object) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'settings', namespace: 'flux-system' },
  data,
});
const cluster = (name: string, data: object = {}, apps: object = {}): Files => ({
  [`clusters/${name}/flux-system/kustomization.yaml`]: 'resources: [gotk-sync.yaml]',
  [`clusters/${name}/flux-system/gotk-sync.yaml`]: fluxKustomization('flux-system', `./clusters/${name}`),
  [`clusters/${name}/settings.yaml`]: settings(data),
  [`clusters/${name}/apps.yaml`]: [
    fluxKustomization('apps', './apps', apps),
    fluxKustomization('storage', './storage'),
  ],
});
const FILES = {
  ...cluster('prod'),
  'storage/class.yaml': DISK,
  'apps/kustomization.yaml': 'resources: [shop/ks.yaml]',
  'apps/shop/ks.yaml': shop(),
  'apps/shop/app/kustomization.yaml': 'resources: []',
  'components/disk/kustomization.yaml':
    'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [claim.yaml]',
  'components/disk/claim.yaml': claimText('${SIZE:=4Gi}', '${APP}'),
};
const CLAIM = 'PersistentVolumeClaim/shop/shop';

test('a claim is made from a component, a target namespace, a variable and a default', async () => {
  expect(await repository(FILES, PATH).check('--complete')).toMatchObject({
    said: [],
    judged: { classes: 1, claims: 1 },
    skipped: [],
  });
});

test('a change points to the variable, in the Kustomization or in a ConfigMap', async () => {
  expect((await repository(FILES, PATH).diff({ 'apps/shop/ks.yaml': shop({ SIZE: '1Gi' }) })).said).toEqual([
    `error change/claim-shrunk ${CLAIM} at apps/shop/ks.yaml:10`,
  ]);
  expect(
    (await repository(FILES, PATH).diff({ 'clusters/prod/settings.yaml': settings({ SIZE: '1Gi' }) })).said,
  ).toEqual([`error change/claim-shrunk ${CLAIM} at clusters/prod/settings.yaml:7`]);
});

test('each root is a cluster with its own variables, and one that no change reaches is not judged', async () => {
  const repo = repository({ ...FILES, ...cluster('edge', { SIZE: '9Gi' }) }, PATH);
  expect(await repo.diff({ 'clusters/edge/settings.yaml': settings({ SIZE: '5Gi' }) })).toMatchObject({
    said: [`error change/claim-shrunk ${CLAIM} at clusters/edge/settings.yaml:7 in edge`],
    judged: { claims: 1 },
  });
});

test("a parent's patch reaches its children", async () => {
  const patch = '- { op: add, path: /spec/postBuild/substitute/SIZE, value: 1GiB }';
  const repo = repository(
    { ...FILES, ...cluster('prod', {}, { patches: [{ target: { kind: 'Kustomization' }, patch }] }) },
    PATH,
  );
  expect((await repo.check()).said).toEqual([`error claim/invalid-size ${CLAIM} at clusters/prod/apps.yaml:11`]);
});

test("a Secret's variable is never filled in, and takes no default", async () => {
  const secret = { ...settings({}), kind: 'Secret', stringData: { SIZE: 'hunter2' } };
  const ks = shop(
    {},
    { postBuild: { substitute: { APP: 'shop' }, substituteFrom: [{ kind: 'Secret', name: 'settings' }] } },
  );
  const repo = repository({ ...FILES, 'clusters/prod/secret.yaml': secret, 'apps/shop/ks.yaml': ks }, PATH);
  const result = await repo.check();
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(result.unchecked).toContainEqual(
    expect.objectContaining({ reason: expect.stringContaining('yet to be filled in') }),
  );
});

describe('an application that is taken off the list', () => {
  const OFF = { 'apps/kustomization.yaml': 'resources: []' };
  const removed = `${CLAIM} at HEAD:components/disk/claim.yaml:1`;

  test.each<[string, Files, string]>([
    ['loses its claim', {}, `error change/claim-removed ${removed}`],
    [
      'keeps it without prune',
      { 'apps/shop/ks.yaml': shop({}, { prune: false }) },
      `info change/data-object-removed ${removed}`,
    ],
    [
      'keeps it as an orphan',
      { 'apps/shop/ks.yaml': shop({}, { deletionPolicy: 'Orphan' }) },
      `info change/data-object-removed ${removed}`,
    ],
    [
      'keeps it if its parent does not prune',
      cluster('prod', {}, { prune: false }),
      `info change/data-object-removed ${removed}`,
    ],
    [
      "loses it in spite of Argo CD's mark",
      {
        'components/disk/claim.yaml': claimText(
          '4Gi',
          'shop\n  annotations: { argocd.argoproj.io/sync-options: Prune=false }',
        ),
      },
      `error change/claim-removed ${removed}`,
    ],
  ])('%s', async (_, files, expected) => {
    expect((await repository({ ...FILES, ...files }, PATH).diff(OFF)).said).toEqual([expected]);
  });

  test('is judged on its own, and is named', async () => {
    const files = {
      'apps/kustomization.yaml': 'resources: [other.yaml]',
      'apps/other.yaml': fluxKustomization('more', './more'),
      'more/map.yaml': settings({}),
    };
    const dead = {
      'apps/shop/app/kustomization.yaml': 'resources: [claim.yaml]',
      'apps/shop/app/claim.yaml': claimText('1GiB'),
    };
    expect(await repository({ ...FILES, ...files, ...dead }, PATH).check()).toMatchObject({
      said: ['warning claim/invalid-size PersistentVolumeClaim/data at apps/shop/app/claim.yaml:10'],
      skipped: ['apps/shop/app', 'components/disk'].map((folder) => ({
        file: `${folder}/kustomization.yaml`,
        reason: expect.stringContaining('not deployed'),
      })),
    });
  });
});

test('force recreates a class, and destroys a claim, whose edit is refused', async () => {
  const forced = {
    'clusters/prod/apps.yaml': [
      fluxKustomization('apps', './apps'),
      fluxKustomization('storage', './storage', { force: true }),
    ],
    'apps/shop/ks.yaml': shop({}, { force: true }),
  };
  const edits = {
    'storage/class.yaml': DISK.replace('ssd', 'hdd'),
    'apps/shop/ks.yaml': shop({ SIZE: '1Gi' }, { force: true }),
  };
  const { changes } = await repository({ ...FILES, ...forced }, PATH).diff(edits);
  expect(changes.map(({ object, effect }: never) => [object['kind'], effect])).toEqual([
    ['PersistentVolumeClaim', 'data-at-risk'],
    ['StorageClass', 'new-volumes-only'],
  ]);
  expect(changes[0].message).toContain('Kustomization/flux-system/shop has force on.');
});

test('a ResourceSet makes a Kustomization for each inline input', async () => {
  const set = (size: string) => ({
    apiVersion: 'fluxcd.controlplane.io/v1',
    kind: 'ResourceSet',
    metadata: { name: 'shops', namespace: 'flux-system' },
    spec: {
      inputs: [{ name: 'a', size }, { name: 'b' }],
      resources: [
        {
          ...shop({ APP: '<< inputs.name >>', SIZE: '<< get inputs "size" | default "4Gi" >>' }),
          metadata: { name: 'shop-<< inputs.name >>' },
        },
      ],
    },
  });
  const repo = repository({ ...FILES, 'apps/shop/ks.yaml': set('8Gi') }, PATH);
  expect((await repo.check()).judged.claims).toBe(2);
  expect((await repo.diff({ 'apps/shop/ks.yaml': set('2Gi') })).said).toEqual([
    expect.stringMatching(/^error change\/claim-shrunk PersistentVolumeClaim\/shop\/a at apps\/shop\/ks.yaml/),
  ]);
});

test("a HelmRelease gives a chart in the repository its values, and Helm's keep counts", async () => {
  const release = (size: string) => ({
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'db', namespace: 'db' },
    spec: {
      values: { size },
      chart: { spec: { chart: './charts/db', sourceRef: { kind: 'GitRepository', name: 'flux-system' } } },
    },
  });
  const files = {
    ...FILES,
    'storage/db.yaml': release('8Gi'),
    'charts/db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0',
    'charts/db/values.yaml': 'size: unset',
    'charts/db/templates/claim.yaml': claimText(
      '{{ .Values.size }}',
      '{{ .Release.Name }}\n  annotations: { helm.sh/resource-policy: keep }',
    ),
  };
  expect((await repository(files, PATH).diff({ 'storage/db.yaml': release('1Gi') })).said).toEqual([
    'error change/claim-shrunk PersistentVolumeClaim/db/db at storage/db.yaml:8',
  ]);
  expect((await repository(files, PATH).diff({ 'storage/db.yaml': null })).code).toBe(0);
});

test('a path in another repository is not taken for the folder of that name here', async () => {
  const source = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'GitRepository',
    metadata: { name: 'upstream' },
    spec: { url: 'https://git.example.com/vendor/driver' },
  };
  const remote = fluxKustomization('driver', './', { sourceRef: { kind: 'GitRepository', name: 'upstream' } });
  expect(await repository({ ...FILES, 'clusters/prod/driver.yaml': [source, remote] }, PATH).check()).toMatchObject({
    judged: { classes: 1, claims: 1 },
    skipped: [{ file: 'clusters/prod/driver.yaml', reason: expect.stringContaining('another repository') }],
  });
});
