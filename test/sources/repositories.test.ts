import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/files';
import { cli } from '../support/cli';
import { deployment, storageClass } from '../support/objects';
import { helmRelease } from '../support/releases';
import { application, claimText, DISK, fluxKustomization, repository } from '../support/repository';

describe('storage that is in no cluster', () => {
  const LISTED = { 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': claimText() };

  test('a file that nothing deploys is judged on its own, and never fails the run', async () => {
    const result = await repository({ ...LISTED, 'b.yaml': claimText('4GB') }).check('--complete');
    expect(result.said).toEqual([
      'error claim/missing-class PersistentVolumeClaim/data at a.yaml:7',
      'warning claim/invalid-size PersistentVolumeClaim/data at b.yaml:10',
    ]);
    expect(result.findings[1].message).toContain('Nothing in the input deploys it.');
    expect(result.skipped).toMatchObject([{ file: 'b.yaml', reason: expect.stringContaining('not deployed') }]);
  });

  test('so is a Component that nothing uses', async () => {
    const repo = repository({
      ...LISTED,
      'backup/kustomization.yaml': 'kind: Component\nresources: [cache.yaml]',
      'backup/cache.yaml': claimText('4GB', 'cache'),
    });
    expect(await repo.check()).toMatchObject({
      code: 0,
      said: ['warning claim/invalid-size PersistentVolumeClaim/cache at backup/cache.yaml:10'],
    });
  });

  test('a patch that has gone out of use is no incomplete claim', async () => {
    const patch = claimText().replace(/ {2}accessModes.*\n/, '');
    expect((await repository({ ...LISTED, 'patch.yaml': patch }).check()).said).toEqual([]);
  });

  test('an edit of it changes no claim', async () => {
    const repo = repository({ ...LISTED, 'b.yaml': claimText('4Gi', 'spare') });
    expect((await repo.diff({ 'b.yaml': claimText('1Gi', 'spare') })).said).toEqual([]);
  });

  test.each([
    ['hubs/east.values.yaml', 'db:\n  password: hunter2\n  persistence:\n    size: 4GB', true],
    ['hubs/east.yaml', 'db:\n  password: hunter2\n  persistentVolume:\n    size: 4GB', true],
    ['hosts/east.yaml', 'vm:\n  password: hunter2\n  storage:\n    size: 4GB', false],
  ])('%s is read by its shape if it looks like Helm values', async (file, text, isValues) => {
    const result = await repository({ 'a.yaml': DISK, [file]: text }).check();
    expect(result.said).toEqual(
      isValues ? [expect.stringMatching(`^warning claim/invalid-size PersistentVolumeClaim/\\S+ at ${file}:4$`)] : [],
    );
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  test('the values of a chart in another Git repository are read by their shape', async () => {
    const source = {
      repoURL: 'https://example.com/acme-helm.git',
      path: '.',
      helm: { values: 'persistence: { size: 4GB }' },
    };
    expect((await repository({ 'apps/a.yaml': application('shop', source) }).check()).said).toEqual([
      expect.stringMatching(/^warning claim\/invalid-size PersistentVolumeClaim\/shop\/shop-acme-helm at apps\/a.yaml/),
    ]);
  });

  test('what cannot be judged is named', async () => {
    const { skipped } = await repository({
      'plain/a.yaml': {
        apiVersion: 'example.com/v1',
        kind: 'Hub',
        metadata: { name: 'a' },
        spec: { nodes: [{ storageSize: '1Gi' }] },
      },
      'shop/kustomization.yaml': 'resources: [https://example.com/base]\npatches: [{ path: size.yaml }]',
      'shop/size.yaml': claimText(),
      '.archive/claim.yaml': claimText(),
      '.github/labels.yaml': 'storage: blue',
    }).check();
    expect(skipped.map(({ file }: { file: string }) => file).sort()).toEqual([
      '.archive',
      'plain/a.yaml',
      'shop/kustomization.yaml',
      'shop/size.yaml',
    ]);
  });
});

describe("OpenShift's monitoring", () => {
  const files = (
    key: string,
    size: string,
    name = 'cluster-monitoring-config',
    namespace = 'openshift-monitoring',
  ) => ({
    'class.yaml': DISK,
    'config.yaml': `apiVersion: v1
kind: ConfigMap
metadata: { name: ${name}, namespace: ${namespace} }
data:
  config.yaml: |
    ${key}:
      volumeClaimTemplate:
        spec:
          storageClassName: disk
          resources: { requests: { storage: ${size} } }
`,
  });
  const USER = ['user-workload-monitoring-config', 'openshift-user-workload-monitoring'];

  test.each([
    ['prometheusK8s', [], 'Prometheus/openshift-monitoring/k8s'],
    ['alertmanagerMain', [], 'Alertmanager/openshift-monitoring/main'],
    ['prometheus', USER, 'Prometheus/openshift-user-workload-monitoring/user-workload'],
    ['thanosRuler', USER, 'ThanosRuler/openshift-user-workload-monitoring/user-workload'],
  ])('the claim template of %s is judged at its line', async (key, names, object) => {
    const repo = repository(files(key, '4GB', ...names));
    expect((await repo.check()).said).toEqual([`error claim/invalid-size ${object} at config.yaml:10`]);
    expect((await repository(files(key, '4Gi', ...names)).diff(files(key, '8Gi', ...names))).said).toEqual([
      `warning change/operator-claim-edited ${object} at config.yaml:10`,
    ]);
  });

  test('a component that is off, and another ConfigMap, make no claim', async () => {
    expect((await repository(files('alertmanager', '4GB', ...USER)).check()).judged.claims).toBe(0);
    expect((await repository(files('prometheusK8s', '4GB', 'notes')).check()).judged.claims).toBe(0);
  });
});

describe('without kustomize and helm', () => {
  const FILES = {
    'base/kustomization.yaml': 'resources: [class.yaml, claim.yaml]',
    'base/class.yaml': DISK,
    'base/claim.yaml': claimText('SET_PER_SITE'),
    'prod/kustomization.yaml': 'namespace: shop\nresources: [../base, more.yaml]\npatches: [{ path: size.yaml }]',
    'prod/size.yaml': claimText('4Gi'),
    'prod/more.yaml': claimText('4Gi', 'more'),
    'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0',
    'chart/templates/claim.yaml': claimText('{{ .Values.size }}'),
  };

  test('whole objects are judged, and the rest is unchecked with what to install', async () => {
    const result = await repository({ ...FILES, 'prod/more.yaml': claimText('4GiB', 'more') }).check('--complete');
    expect(result.said).toEqual(['error claim/invalid-size PersistentVolumeClaim/shop/more at prod/more.yaml:10']);
    expect(result.unchecked).toEqual(
      expect.arrayContaining([
        {
          object: { kind: 'PersistentVolumeClaim', namespace: 'shop', name: 'data' },
          reason: expect.stringContaining('Install kustomize'),
        },
        { object: { kind: 'Chart', name: 'chart' }, reason: expect.stringContaining('Install helm') },
      ]),
    );
  });

  test('an edit of a patch is unknown, and one of a whole object is judged', async () => {
    expect((await repository(FILES).diff({ 'prod/size.yaml': claimText('1Gi') })).said).toEqual([
      'warning change/not-judged File/prod/size.yaml at prod/size.yaml:10',
    ]);
    expect((await repository(FILES).diff({ 'prod/more.yaml': claimText('1Gi', 'more') })).said).toEqual([
      'error change/claim-shrunk PersistentVolumeClaim/shop/more at prod/more.yaml:10',
    ]);
  });

  test('import does not exit 0 without a class that only a render would give', async () => {
    const patched = {
      'prod/size.yaml': DISK,
      'plain.yaml': storageClass('plain', 'plain.example.com'),
      'chart/templates/claim.yaml': '',
    };
    const repo = repository({ ...FILES, ...patched });
    expect(await repo.run('import', repo.root)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('it lacks StorageClass/disk'),
    });
  });

  test('a list of files needs no program, and what it leaves out is not deployed', async () => {
    const repo = repository({
      'kustomization.yaml': 'resources: [a.yaml, b.yaml]',
      'a.yaml': DISK,
      'b.yaml': claimText(),
    });
    expect(await repo.diff({ 'kustomization.yaml': 'resources: [a.yaml]' })).toMatchObject({
      said: ['error change/claim-removed PersistentVolumeClaim/data at HEAD:b.yaml:1'],
      skipped: [{ file: 'b.yaml', reason: expect.stringContaining('not deployed') }],
    });
  });

  test.each([
    ['Kustomisation', fluxKustomization('shop', './shop')],
    ['Aplication', application('shop', { path: 'shop' })],
    ['HelmRelase', helmRelease('acme', '1.0.0', { persistence: { size: '1Gi' } })],
  ])('the kind %s fails the sync, and so removes no claim', async (kind, object) => {
    const repo = repository({
      'flux/root.yaml': fluxKustomization('root', './apps'),
      'apps/kustomization.yaml': 'resources: [shop.yaml, class.yaml]',
      'apps/class.yaml': DISK,
      'apps/shop.yaml': object,
      ...(kind !== 'HelmRelase' && { 'shop/claim.yaml': claimText() }),
    });
    expect(await repo.diff({ 'apps/shop.yaml': { ...object, kind } })).toMatchObject({
      said: [],
      findings: [{ rule: 'object/api-version' }],
    });
    expect((await repo.diff({ 'apps/shop.yaml': '' })).said).toEqual([expect.stringMatching(/PersistentVolumeClaim/)]);
  });

  test("a generated folder that Flux applies brings its platform's waivers", async () => {
    const waivers = [{ rule: 'claim/invalid-size', object: 'PersistentVolumeClaim/data', reason: 'A test.' }];
    const repo = repository({
      'flux/a.yaml': fluxKustomization('a', './dist/prod'),
      'dist/prod/.cdk8s-storage': JSON.stringify({ version: 1, files: ['Kustomization', 'a.k8s.yaml'], waivers }),
      'dist/prod/Kustomization': 'resources: [a.k8s.yaml]',
      'dist/prod/a.k8s.yaml': claimText('1GiB'),
    });
    expect(await repo.check()).toMatchObject({ said: [], skipped: [], judged: { claims: 1 } });
  });
});

describe('what Flux and Argo CD deploy', () => {
  const SHOP = {
    'shop/kustomization.yaml': 'resources: [claim.yaml]',
    'shop/claim.yaml': claimText(),
    'disk.yaml': DISK,
  };

  test.each([
    ['kustomization', fluxKustomization('shop', './shop')],
    ['Helmrelease', helmRelease('acme', '1.0.0', {})],
    ['application', application('shop', { path: 'shop' })],
    ['Aplicationset', application('shop', { path: 'shop' })],
  ])('the kind %s is an error', async (kind, object) => {
    const { said } = await repository({ ...SHOP, 'sync/a.yaml': { ...object, kind } }).check();
    expect(said).toEqual([expect.stringContaining(`error object/api-version ${kind}/`)]);
  });

  test("a plugin's folder is judged, also below one that is deployed", async () => {
    const repo = repository({
      'root.yaml': application('root', { path: 'apps' }),
      'apps/kustomization.yaml': 'resources: [shop.yaml]',
      'apps/shop.yaml': application('shop', { path: 'apps/shop', plugin: { name: 'build' } }),
      'apps/shop/kustomization.yaml': 'resources: [claim.yaml]',
      'apps/shop/claim.yaml': claimText(),
    });
    expect((await repo.diff({ 'apps/shop/claim.yaml': claimText('1Gi') })).said).toEqual([
      'error change/claim-shrunk PersistentVolumeClaim/shop/data at apps/shop/claim.yaml:10',
    ]);
  });

  test("an object that both an Application and its parent's kustomization list counts once", async () => {
    const repo = repository({
      ...SHOP,
      'kustomization.yaml': 'resources: [app.yaml, disk.yaml, shop]',
      'app.yaml': application('shop', { path: 'shop' }),
      'shop/claim.yaml': claimText().replace('name: data', 'name: data\n  namespace: shop'),
    });
    expect(await repo.check()).toMatchObject({ said: [], judged: { claims: 1 } });
  });

  test("an edit of a ResourceSet's claims or of their provided inputs is unknown", async () => {
    const operated = (kind: string, spec: object) => ({
      apiVersion: 'fluxcd.controlplane.io/v1',
      kind,
      metadata: { name: 'apps', namespace: 'flux-system' },
      spec,
    });
    const set = (resourcesTemplate: string) =>
      operated('ResourceSet', { inputsFrom: [{ name: 'apps' }], resourcesTemplate });
    const provider = (name: string) =>
      operated('ResourceSetInputProvider', { type: 'Static', defaultValues: { name } });
    const files = { 'set.yaml': set(claimText('4Gi', '<< inputs.name >>')), 'inputs.yaml': provider('a') };
    const said = async (start: object, edit: Record<string, object>) =>
      (await repository({ ...files, ...start }).diff(edit)).said;
    expect(await said({}, { 'inputs.yaml': provider('b') })).toEqual([
      expect.stringContaining('warning change/not-judged ResourceSetInputProvider/'),
    ]);
    expect(await said({}, { 'set.yaml': set(claimText('1Gi', '<< inputs.name >>')) })).toEqual([
      expect.stringContaining('warning change/not-judged ResourceSet/'),
    ]);
    expect(await said({ 'set.yaml': set('kind: Service') }, { 'inputs.yaml': provider('b') })).toEqual([]);
  });

  test('a dump that was edited by hand gets only a warning', async () => {
    const dump = (mark: string) =>
      claimText().replace('name: data', `name: data\n  annotations: { count: 1 }\n  ${mark}`);
    const said = async (mark: string) => (await repository({ 'a.yaml': dump(mark) }).check()).said;
    expect(await said('uid: b468')).toEqual([expect.stringContaining('warning object/malformed')]);
    expect(await said('')).toEqual([expect.stringContaining('error object/malformed')]);
  });
});

describe('plain folders', () => {
  test('that repeat a name are each compared with their own, along with the rest of their site', async () => {
    const site = (name: string) => ({
      [`${name}/storage/class.yaml`]: DISK,
      [`${name}/apps/${name}.yaml`]: claimText('4Gi', name),
    });
    const repo = repository({
      ...site('east'),
      ...site('west'),
      'west/storage/class.yaml': DISK.replace('true', 'false'),
    });
    expect(
      (
        await repo.diff({
          'east/apps/east.yaml': claimText('8Gi', 'east'),
          'west/apps/west.yaml': claimText('8Gi', 'west'),
        })
      ).said,
    ).toEqual([
      expect.stringMatching(/^error \S+ PersistentVolumeClaim\/west .* in west$/),
      expect.stringMatching(/^info \S+ PersistentVolumeClaim\/east .* in east$/),
    ]);
  });

  test('may pass an object from one to another', async () => {
    const repo = repository({ 'a/claim.yaml': claimText(), 'a/class.yaml': DISK });
    expect((await repo.diff({ 'a/claim.yaml': null, 'b/claim.yaml': claimText() })).said).toEqual([]);
  });

  test('keep the findings that a baseline from before they were told apart holds', async () => {
    const broken = `${DISK}reclaimPolicy: Keep\n`;
    const repo = repository({ 'east/class.yaml': broken, 'west/class.yaml': broken });
    const baseline = join(repo.root, '.baseline.json');
    const entry = { object: 'StorageClass/disk', rule: 'object/malformed', severity: 'error' };
    writeFileSync(baseline, JSON.stringify({ version: 1, findings: [entry] }));
    expect((await repo.check()).said).toHaveLength(2);
    expect((await repo.check('--baseline', baseline)).said).toEqual([]);
  });
});

describe('what was judged', () => {
  test('includes a claim that is malformed', async () => {
    expect(await repository({ 'a.yaml': claimText('much') }, '').check()).toMatchObject({
      code: 1,
      judged: { claims: 1 },
    });
  });

  test('is said at the end, and so is finding no storage', async () => {
    const repo = repository({ 'a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: { name: a }' });
    expect(await repo.run('check', repo.root)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Found no storage'),
    });
    repo.edit({ 'b.yaml': `${DISK}---\n${claimText()}` });
    expect((await repo.run('check', repo.root)).stdout).toContain('Judged 1 class, 1 claim and 0 volumes.');
  });

  test.each(['samples', 'docs/samples/', './docs/**', '*.bad.yaml'])(
    'leaves out --exclude %s, and names it',
    async (glob) => {
      const repo = repository({ 'class.yaml': DISK, 'docs/samples/a.bad.yaml': claimText('1GiB') });
      expect(await repo.check('--exclude', glob)).toMatchObject({ code: 0, skipped: [{ reason: 'excluded.' }] });
      expect((await repo.diff({ 'docs/samples/a.bad.yaml': null }, '--exclude', glob)).said).toEqual([]);
    },
  );

  test.each(['import', 'explain disk'])("%s leaves out the config file's exclude too", (command) => {
    const { root } = repository({
      'class.yaml': DISK,
      'old/class.yaml': DISK.replace('ssd', 'retired'),
      '.cdk8s-storage.yaml': 'version: 1\nexclude: [old]',
    });
    const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'lib/cli/bin.js'), ...command.split(' '), '.'], {
      cwd: root,
      encoding: 'utf8',
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('old: excluded') });
  });

  test("leaves out the config file's exclude", async () => {
    const repo = repository({
      'class.yaml': DISK,
      'old/a.yaml': claimText('1GiB'),
      '.cdk8s-storage.yaml': 'version: 1\nexclude: [old]',
    });
    expect((await repo.check()).code).toBe(1);
    expect((await repo.check('--config', join(repo.root, '.cdk8s-storage.yaml'))).code).toBe(0);
  });
});

test('--fleet judges shared applications against every cluster', async () => {
  const repo = repository({
    'dist/a/class.yaml': DISK,
    'dist/b/class.yaml': DISK.replace('name: disk', 'name: other'),
    'dist/c/class.yaml': DISK.replace('name: disk', 'name: other'),
    'apps/shop/claim.yaml': claimText(),
  });
  const { stdout } = await repo.run(
    'check',
    '--fleet',
    '--complete',
    '--format',
    'json',
    join(repo.root, 'dist'),
    join(repo.root, 'apps'),
  );
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'claim/missing-class', file: 'apps/shop/claim.yaml', clusters: ['b', 'c'] },
  ]);
});

test.each(['sarif', 'github'])('a pipe gets no file name in %s', async (format) => {
  const { stdout } = await cli(['check', '-', '--format', format], { stdin: claimText('1GiB') });
  expect(stdout).toContain('claim/invalid-size');
  expect(stdout).not.toMatch(/standard|physicalLocation|file=/);
});

test.each(['$OWNER-copy', '<name>', '<your claim>'])('the name %s is a placeholder', async (name) => {
  expect((await repository({ 'a.yaml': claimText('$SIZE', name) }).check()).said).toEqual([]);
});

test("a fragment for an operator's class or claim gets no error", async () => {
  const metadata = { name: 'a', annotations: { 'example.com/mark': 'true' } };
  const fragments = [
    { ...storageClass('a', 'rook-ceph.rbd.csi.ceph.com'), metadata },
    { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata },
  ];
  expect((await repository({ 'a.yaml': fragments }).check()).code).toBe(0);
  expect((await repository({ 'a.yaml': { ...fragments[0], reclaimPolicy: 'Retain' } }).check()).code).toBe(1);
});

test("a rollout on k3s's own class is no hazard, since the new pod lands on the same node", async () => {
  const on = (name: string) =>
    repository({
      'claim.yaml': claimText('4Gi', 'data\n  namespace: apps').replace('disk', name),
      'web.yaml': deployment('web', 'data', { strategy: undefined }),
    }).check();
  expect((await on('local-path')).said).toEqual([]);
  expect((await on('unknown')).said).toEqual([expect.stringContaining('workload/rolling-update')]);
});

test("a claim template in a ConfigMap's file is unknown when it changes, and the rest of the file is no change", async () => {
  const settings = (size: string, retention: string) => ({
    'settings.yaml': `apiVersion: v1
kind: ConfigMap
metadata: { name: monitoring-settings }
data:
  config.yaml: |
    prometheusK8s:
      retention: ${retention}
      volumeClaimTemplate:
        spec: { resources: { requests: { storage: ${size} } } }
`,
  });
  const repo = repository(settings('9Gi', '7d'), '');
  expect((await repo.diff(settings('9Gi', '9d'))).said).toEqual([]);
  expect((await repo.diff(settings('4Gi', '7d'))).changes).toMatchObject([
    { effect: 'unknown', rule: 'change/not-judged' },
  ]);
});
