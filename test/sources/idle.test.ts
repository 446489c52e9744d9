import { toYaml } from '../../src/formats/yaml/write';
import { application, claimText, fluxKustomization, repository, type Files } from '../support/repository';

const folder = (path: string, size = '4Gi'): Files => ({
  [`${path}/kustomization.yaml`]: 'resources: [claim.yaml]',
  [`${path}/claim.yaml`]: claimText(size, path.replaceAll('/', '-')),
});
const deployedBy =
  (object: (name: string, path: string) => object) =>
  (...paths: string[]): Files =>
    Object.assign(
      { 'sync/all.yaml': paths.map((path, index) => object(`app-${index}`, path)) },
      ...paths.map((path) => folder(path)),
    );
const flux = deployedBy(fluxKustomization);
const argo = deployedBy((name, path) => application(name, { path }));
const commented = (object: object): Files => ({ 'sync/old.yaml': toYaml(object).replace(/^/gm, '# ') });
const severities = async (files: Files) =>
  (await repository(files).check()).said
    .filter((each: string) => each.includes('invalid-size'))
    .map((each: string) => each.split(' ')[0]);

test.each<[string, string, Files]>([
  ["beside Flux's applications", 'apps/old', flux('apps/web')],
  ["laid out like Flux's applications", 'apps/old/app', flux('apps/web/app')],
  ["among a majority of Argo CD's", 'apps/old', argo('apps/web', 'apps/db')],
  ['whose Kustomization is commented out', 'old', { ...flux('web'), ...commented(fluxKustomization('old', './old')) }],
  ['whose Application is commented out', 'old', { ...argo('web'), ...commented(application('old', { path: 'old' })) }],
])('a folder %s is not deployed', async (_, path, files) => {
  const all = { ...files, ...folder(path, '4GB') };
  expect(await severities(all)).toEqual(['warning']);
  expect(await repository({ ...files, ...folder(path) }).diff(folder(path, '1Gi'))).toMatchObject({
    said: [],
    skipped: [{ file: `${path}/kustomization.yaml`, reason: expect.stringContaining('not deployed') }],
  });
});

test('so is one without a kustomization', async () => {
  expect(await severities({ ...flux('apps/web'), 'apps/old/claim.yaml': claimText('4GB') })).toEqual(['warning']);
});

const UNFOLLOWED = {
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'ApplicationSet',
  metadata: { name: 'all' },
  spec: { generators: [{ clusters: {} }], template: application('a', { path: 'apps/{{name}}' }) },
};

test.each<[string, string, Files]>([
  ['at the top', 'manual', flux('web')],
  ['among overlays', 'db/overlays/dev', flux('db/overlays/prod')],
  ['that bootstraps', 'k8s/bootstrap', flux('k8s/apps')],
  ['whose neighbours are mostly not deployed from here', 'apps/old', { ...flux('apps/web'), ...folder('apps/db') }],
  ["beside one of Argo CD's", 'apps/old', argo('apps/web')],
  ['that a generator may deploy', 'apps/old', { ...flux('apps/web'), 'argo/set.yaml': UNFOLLOWED }],
])('a folder %s keeps its errors', async (_, path, files) => {
  expect(await severities({ ...files, ...folder(path, '4GB') })).toEqual(['error']);
});

test('an overlay of a base elsewhere keeps its errors', async () => {
  const overlay = { 'apps/dev/kustomization.yaml': 'resources: [../../base]', ...folder('base', '4GB') };
  expect(await severities({ ...flux('apps/prod'), ...overlay })).toEqual(['error']);
});

test('a folder is not removed by a new neighbour that tips the balance', async () => {
  const repo = repository({ ...flux('apps/web'), ...folder('apps/a'), ...folder('apps/b') });
  expect((await repo.diff(flux('apps/web', 'apps/db'))).said).toEqual([expect.stringMatching('^info safe .*apps-db')]);
});

test('commenting out a Kustomization still removes its claims', async () => {
  const root = { 'root/sync.yaml': fluxKustomization('root', './sync') };
  const repo = repository({ ...root, ...flux('apps/web', 'apps/old') });
  const { said } = await repo.diff({ ...flux('apps/web'), ...commented(fluxKustomization('app-1', 'apps/old')) });
  expect(said).toEqual([expect.stringMatching('change/claim-removed PersistentVolumeClaim/apps-old')]);
});
