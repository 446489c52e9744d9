import { join } from 'node:path';
import { claimText, DISK, repository } from '../../support/repository';
import { pathWith } from './programs';

const PATH = pathWith('kustomize', 'helm');
const BASE = {
  'base/kustomization.yaml': 'resources: [class.yaml, claim.yaml]',
  'base/class.yaml': DISK,
  'base/claim.yaml': claimText('SET_PER_SITE'),
};
const sized = (size: string, more = '') => `resources: [../../base]
namespace: shop
patches:
  - target: { kind: PersistentVolumeClaim }
    patch: |
      - op: replace
        path: /spec/resources/requests/storage
        value: ${size}
${more}`;
const SITES = {
  ...BASE,
  'sites/north/kustomization.yaml': sized('4Gi'),
  'sites/south/kustomization.yaml': sized('9Gi'),
};
const typed = (type: string) =>
  `apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: { name: disk }\nparameters:\n  type: ${type}\n`;

test.each(['kustomize', 'kubectl'])('with %s, a base is judged only as its overlays complete it', async (name) => {
  expect(await repository(SITES, pathWith(name)).check()).toMatchObject({
    code: 0,
    said: [],
    judged: { classes: 2, claims: 2, volumes: 0 },
    skipped: [],
  });
});

test('a finding points to the inline patch that set the value, in SARIF and annotations too', async () => {
  const repo = repository({ ...SITES, 'sites/north/kustomization.yaml': sized('4GiB') }, PATH);
  expect((await repo.check()).said).toEqual([
    'error claim/invalid-size PersistentVolumeClaim/shop/data at sites/north/kustomization.yaml:8 in north',
  ]);
  expect((await repo.run('check', repo.root, '--format', 'github')).stdout).toMatch(
    /file=\S*sites\/north\/kustomization.yaml,line=8/,
  );
  expect((await repo.run('check', repo.root, '--format', 'sarif')).stdout).toMatch(
    /north\/kustomization.yaml"[^]{0,80}"startLine": 8/,
  );
});

test('a fault in a base is shown once, with its clusters', async () => {
  const repo = repository({ ...SITES, 'base/class.yaml': `${DISK}reclaimPolicy: Keep\n` }, PATH);
  expect((await repo.check()).said).toEqual([
    'error object/malformed StorageClass/disk at base/class.yaml:9 in north,south',
  ]);
});

test('an edit in a patch file is refused, at that file and in that cluster alone', async () => {
  const repo = repository(
    {
      ...SITES,
      'sites/north/kustomization.yaml': sized('4Gi', '  - path: class.yaml'),
      'sites/north/class.yaml': typed('a'),
    },
    PATH,
  );
  expect(await repo.diff({ 'sites/north/class.yaml': typed('b') })).toMatchObject({
    code: 1,
    said: ['error change/class-immutable StorageClass/disk at sites/north/class.yaml:5 in north'],
    judged: { classes: 1, claims: 1 },
  });
});

test('a new overlay is no edit of another, and a moved one is no change', async () => {
  const repo = repository({ ...BASE, 'sites/north/kustomization.yaml': sized('9Gi') }, PATH);
  const added = await repo.diff({ 'sites/south/kustomization.yaml': sized('1Gi') });
  expect(added.changes.map(({ action, cluster }: never) => `${action} ${cluster}`)).toEqual([
    'added south',
    'added south',
  ]);

  const moved = { 'sites/north/kustomization.yaml': null, 'sites/n/kustomization.yaml': sized('4Gi') };
  expect((await repository(SITES, PATH).diff(moved)).said).toEqual([]);
});

test('a folder that leaves resources is removed, although it still has a kustomization', async () => {
  const listing = (more: string) => `namespace: shop\nresources: [class.yaml${more}]`;
  const repo = repository(
    {
      'prod/kustomization.yaml': listing(', ../db'),
      'prod/class.yaml': DISK,
      'db/kustomization.yaml': 'namespace: shop\nresources: [claim.yaml]',
      'db/claim.yaml': claimText(),
    },
    PATH,
  );
  expect((await repo.diff({ 'prod/kustomization.yaml': listing('') })).said).toEqual([
    'error change/claim-removed PersistentVolumeClaim/shop/data at HEAD:db/claim.yaml:1',
  ]);
});

test('components, prefixes and replacements apply, and lists merge by their keys', async () => {
  const workload = (volumes: string) => `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { a: b } }
  strategy: { type: Recreate }
  template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: a, image: a }], volumes: [${volumes}] } }
`;
  const repo = repository(
    {
      'kustomization.yaml': `namePrefix: x-
resources: [web.yaml, account.yaml, class.yaml]
components: [disk]
patches: [{ path: more.yaml }]
replacements:
  - source: { kind: ServiceAccount, fieldPath: metadata.annotations.size }
    targets: [{ select: { kind: PersistentVolumeClaim }, fieldPaths: [spec.resources.requests.storage] }]
`,
      'class.yaml': DISK,
      'account.yaml': 'apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: a, annotations: { size: 7Gi } }',
      'web.yaml': workload('{ name: a, persistentVolumeClaim: { claimName: absent } }'),
      'more.yaml': workload('{ name: b, persistentVolumeClaim: { claimName: data } }'),
      'disk/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [claim.yaml]',
      'disk/claim.yaml': claimText('unset'),
    },
    PATH,
  );
  expect((await repo.check('--complete')).said).toEqual([
    'error workload/missing-claim Deployment/x-web at web.yaml:7',
  ]);
});

test('storage that shares a file with CRDs is rendered, and keeps its line', async () => {
  const crd =
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: { name: a.example.com }\n';
  const files = {
    'kustomization.yaml': 'namePrefix: x-\nresources: [release.yaml]',
    'release.yaml': [crd, `${DISK.trimEnd()}\nreclaimPolicy: Keep\n`, crd.replace('a.', 'b.')].join('--- # next\n'),
  };
  const line = files['release.yaml'].split('\n').indexOf('reclaimPolicy: Keep') + 1;
  expect((await repository(files, PATH).check()).findings).toMatchObject([{ object: { name: 'x-disk' }, line }]);
});

test.each([PATH, ''])('a bare "off" is text to Kustomize, and so no error', async (path) => {
  const files = { 'kustomization.yaml': 'resources: [class.yaml]', 'class.yaml': DISK.replace('ssd', 'off') };
  expect((await repository(files, path).check()).said).toEqual([]);
});

test('what amends a remote base does not stop the rest', async () => {
  const kustomization = `resources: [class.yaml, "https://git.example.com/base"]
configMapGenerator: [{ name: remote, behavior: merge, literals: [a=b] }]
vars: [{ name: A, objref: { apiVersion: v1, kind: Service, name: remote } }]
replacements: [{ source: { kind: Deployment, name: remote }, targets: [{ select: { kind: Job }, fieldPaths: [metadata.name] }] }]
`;
  expect(await repository({ 'kustomization.yaml': kustomization, 'class.yaml': DISK }, PATH).check()).toMatchObject({
    judged: { classes: 1 },
    skipped: [{ line: 1 }],
  });
});

test('a build that fails is a warning, and its objects do not pass for removed', async () => {
  const repo = repository(SITES, PATH);
  const broken = {
    'sites/north/kustomization.yaml': sized('4Gi', '  - path: class.yaml'),
    'sites/north/class.yaml': typed('a').replace('disk', 'dsik'),
  };
  const { said, findings } = await repo.diff(broken);
  expect(said.filter((each: string) => each.includes('removed'))).toEqual([]);
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'repository/not-rendered', message: expect.stringContaining('dsik') }),
  );
});

test('a deployed file that does not parse fails the run, whatever it holds', async () => {
  const repo = repository(
    { ...SITES, 'base/kustomization.yaml': 'resources: [claim.yaml, map.yaml]', 'base/map.yaml': 'a: b\n c: d' },
    PATH,
  );
  expect(await repo.check()).toMatchObject({ code: 2, judged: { claims: 2 } });
});

test('import and explain take a class as its overlay renders it', async () => {
  const repo = repository(
    {
      ...SITES,
      'sites/north/kustomization.yaml': sized('4Gi', '  - path: class.yaml'),
      'sites/north/class.yaml': typed('nvme'),
    },
    PATH,
  );
  expect(await repo.run('import', repo.root)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('north and south'),
  });
  expect(await repo.run('import', repo.root, '--cluster', 'north')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('nvme'),
  });
  expect((await repo.run('explain', 'disk', repo.root)).stdout).toMatch(/in north[^]*in south/);
  expect((await repo.run('import', join(repo.root, 'sites/north'))).stdout).toContain('nvme');
});

describe('a chart in the repository', () => {
  const CHART = {
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.10.0\n',
    'chart/values.yaml': '# The claim.\nsize: 4Gi\n',
    'chart/templates/claim.yaml': claimText('{{ .Values.size }}'),
  };

  test('is rendered with its own values, to which a finding points', async () => {
    expect((await repository({ ...CHART, 'chart/values.yaml': '\n\nsize: 4GiB' }, PATH).check()).said).toEqual([
      'error claim/invalid-size PersistentVolumeClaim/data at chart/values.yaml:3',
    ]);
  });

  test('gets no error for a value that only its release would give', async () => {
    expect(await repository({ ...CHART, 'chart/values.yaml': 'size: ""' }, PATH).check()).toMatchObject({
      code: 0,
      judged: { claims: 1 },
    });
  });

  test('takes its dependencies from the repository, and names the remote ones', async () => {
    const repo = repository(
      {
        ...CHART,
        'app/Chart.yaml': `apiVersion: v2
name: app
dependencies:
  - { name: shop, version: 1.10.0, repository: "file://../chart" }
  - { name: far, version: 1.0.0, repository: "https://charts.example.com" }
version: 1.0.0
`,
        'app/values.yaml': 'shop:\n  size: 8Gi\n',
      },
      PATH,
    );
    expect(await repo.check()).toMatchObject({ judged: { claims: 1 }, skipped: [{ file: 'app/Chart.yaml', line: 5 }] });
    expect((await repo.diff({ 'app/values.yaml': 'shop:\n  size: 2Gi\n' })).said).toEqual([
      'error change/claim-shrunk PersistentVolumeClaim/data at app/values.yaml:2',
    ]);
  });

  test("is rendered for a kustomization's helmCharts", async () => {
    const files = Object.fromEntries(
      Object.entries(CHART).map(([name, text]) => [name.replace('chart', 'charts/shop'), text]),
    );
    const kustomization = 'namespace: shop\nhelmCharts:\n  - name: shop\n    valuesInline:\n      size: 1GiB\n';
    expect((await repository({ ...files, 'kustomization.yaml': kustomization }, PATH).check()).said).toEqual([
      'error claim/invalid-size PersistentVolumeClaim/shop/data at kustomization.yaml:5',
    ]);
  });
});

test('a storage patch that matches nothing is named', async () => {
  const files = (name: string) => ({
    'kustomization.yaml': `resources: [claim.yaml]\npatches: [{ path: size.yaml, target: { name: ${name} } }]`,
    'claim.yaml': claimText(),
    'size.yaml': '- op: replace\n  path: /spec/resources/requests/storage\n  value: 8Gi',
  });
  expect((await repository(files('data'), PATH).check()).skipped).toEqual([]);
  expect((await repository(files('other'), PATH).check()).skipped).toMatchObject([{ file: 'size.yaml' }]);
});

test("what nothing deploys is judged with its variables' defaults", async () => {
  const repo = repository(
    {
      'plain/class.yaml': DISK,
      'backup/kustomization.yaml': 'kind: Component\nresources: [claim.yaml]',
      'backup/claim.yaml': claimText('${SIZE:=4GB}'),
    },
    PATH,
  );
  expect((await repo.check()).said).toEqual([
    'warning claim/invalid-size PersistentVolumeClaim/data at backup/claim.yaml:10',
  ]);
});
