import { toYaml, toYamlStream } from '../../src/formats/yaml/write';
import { cli } from '../support/cli';
import { helmRelease } from '../support/releases';
import {
  application,
  claimText,
  DISK,
  fluxKustomization,
  REPO_URL,
  repository,
  type Files,
} from '../support/repository';

const data = (size: string, rest = {}) => ({
  persistence: { data: { accessMode: 'ReadWriteOnce', size, storageClass: 'disk', ...rest } },
});
const text = (size: string) => `persistence:\n  data:\n    accessMode: ReadWriteOnce\n    size: ${size}\n`;
const object = (apiVersion: string, kind: string, name: string, rest: object) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'apps' },
  ...rest,
});
const REMOTE = { repoURL: 'https://charts.example.com', chart: 'app-template', targetRevision: '4.1.1' };
const wrapper = (name: string, dependency: object) => ({
  apiVersion: 'v2',
  name,
  version: '1.0.0',
  dependencies: [dependency],
});
const DEPENDENCY = {
  name: 'app-template',
  alias: 'web',
  version: '4.1.1',
  repository: REMOTE.repoURL,
  condition: 'web.enabled',
};
const nested = (size: string) => `web:\n${text(size).replace(/^(?=.)/gm, '  ')}`;

const WAYS: [string, (size: string) => Files, RegExp][] = [
  ['a HelmRelease', (size) => ({ 'a.yaml': helmRelease('app-template', '4.1.1', data(size)) }), /a\.yaml:\d+$/],
  [
    'a HelmRelease with an OCIRepository and a ConfigMap',
    (size) => ({
      'a.yaml': [
        object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'shop', {
          spec: {
            chartRef: { kind: 'OCIRepository', name: 'one' },
            valuesFrom: [{ kind: 'ConfigMap', name: 'values' }],
          },
        }),
        object('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'one', {
          spec: { url: 'oci://example.com/app-template', ref: { tag: '4.1.1' } },
        }),
      ],
      'b.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: values }\ndata:\n  values.yaml: |\n${text(size).replace(/^(?=.)/gm, '    ')}`,
    }),
    /b\.yaml:9$/,
  ],
  [
    'an Application with a values file',
    (size) => ({
      'a.yaml': application(
        'shop',
        {},
        {
          sources: [
            { ...REMOTE, helm: { valueFiles: ['$git/shop/values.yaml'] } },
            { repoURL: REPO_URL, ref: 'git' },
          ],
        },
      ),
      'b.yaml': application('classes', { path: 'classes' }),
      'classes/disk.yaml': DISK,
      'shop/values.yaml': text(size),
    }),
    /shop\/values\.yaml:4$/,
  ],
  [
    'an Application with a parameter',
    (size) => ({
      'a.yaml': application('shop', {
        ...REMOTE,
        helm: { values: text('9Gi'), parameters: [{ name: 'persistence.data.size', value: size }] },
      }),
    }),
    /a\.yaml:\d+$/,
  ],
  [
    'helmCharts',
    (size) => ({
      'kustomization.yaml': {
        helmCharts: [{ name: 'app-template', version: '4.1.1', releaseName: 'shop', valuesFile: 'values.yaml' }],
      },
      'values.yaml': text(size),
    }),
    /values\.yaml:4$/,
  ],
  [
    'a HelmChart under its HelmChartConfig',
    (size) => ({
      'a.yaml': object('helm.cattle.io/v1', 'HelmChart', 'shop', {
        spec: { chart: 'bjw-s/app-template', version: '4.1.1', valuesContent: text('9Gi') },
      }),
      'b.yaml': object('helm.cattle.io/v1', 'HelmChartConfig', 'shop', { spec: { valuesContent: text(size) } }),
    }),
    /b\.yaml:\d+$/,
  ],
  [
    'a dependency of a dependency',
    (size) => ({
      'a.yaml': application('shop', { path: 'outer' }),
      'outer/Chart.yaml': wrapper('outer', { name: 'inner', version: '1.0.0', repository: 'file://../inner' }),
      'outer/values.yaml': `inner:\n${nested(size).replace(/^(?=.)/gm, '  ')}`,
      'inner/Chart.yaml': wrapper('inner', DEPENDENCY),
      'inner/values.yaml': nested('9Gi'),
    }),
    /outer\/values\.yaml:6$/,
  ],
];

describe.each(WAYS)('%s', (_, files, place) => {
  test('has its claim judged at the value', async () => {
    const { said, skipped } = await repository(files('4GiB')).check();
    expect(said).toEqual([
      expect.stringMatching(/^error claim\/invalid-size PersistentVolumeClaim\/(?:\w+\/)?shop at/),
    ]);
    expect(said[0]).toMatch(place);
    expect(skipped).toEqual([]);
  });

  test('has a shrink refused, and nothing else reported', async () => {
    const { said } = await repository(files('4Gi')).diff(files('1Gi'));
    expect(said).toEqual([expect.stringMatching(/^error change\/claim-shrunk /)]);
  });
});

test('standard input is read like a file', async () => {
  const stdin = toYamlStream([
    helmRelease('app-template', '4.1.1', data('4GiB')),
    application('web', { ...REMOTE, helm: { valuesObject: data('4GiB') } }),
  ]);
  expect((await cli(['check', '-'], { stdin })).stdout.match(/error +claim\/invalid-size/g)).toHaveLength(2);
});

test('a dependency that its condition turns off makes nothing', async () => {
  const files = {
    'Chart.yaml': wrapper('shop', DEPENDENCY),
    'values.yaml': `${nested('4GiB')}  enabled: false\n`,
    'a.yaml': DISK,
  };
  expect((await repository(files).check()).judged.claims).toBe(0);
});

test("a null removes a chart's default", async () => {
  const release = helmRelease('rook-ceph-cluster', '1.20.6', { cephFileSystems: null, cephObjectStores: null });
  expect((await repository({ 'a.yaml': release }).check()).judged.classes).toBe(1);
});

describe('what is not certain', () => {
  const DOUBTS: [string, string, string | undefined, object][] = [
    ['an unread version', 'app-template', '9.0.0', {}],
    ['a range', 'app-template', '4.x', {}],
    ['no version', 'app-template', undefined, {}],
    ['an unknown chart', 'shop', '4.1.1', {}],
    ['secret values', 'app-template', '4.1.1', { valuesFrom: [{ kind: 'Secret', name: 'a' }] }],
    ['missing values', 'app-template', '4.1.1', { valuesFrom: [{ kind: 'ConfigMap', name: 'a' }] }],
    ['a post-renderer', 'app-template', '4.1.1', { postRenderers: [{ kustomize: { patches: [{ patch: '[]' }] } }] }],
  ];

  test.each(DOUBTS)('%s gives warnings', async (_, chart, version, spec) => {
    const files = (size: string) => ({ 'a.yaml': helmRelease(chart, version, data(size), spec) });
    expect((await repository(files('4GiB')).check()).said).toEqual([
      expect.stringMatching(/^warning claim\/invalid-size/),
    ]);
    expect((await repository(files('4Gi')).diff(files('1Gi'))).said).toEqual([
      expect.stringMatching(/^warning change\/claim-shrunk/),
    ]);
  });

  test.each([
    ['2.63.1', 'error'],
    ['9.0.0', 'warning'],
  ])('a plain claim that outgrows a class of version %s is an %s', async (version, severity) => {
    const release = helmRelease('aws-ebs-csi-driver', version, { storageClasses: [{ name: 'disk' }] });
    const { said } = await repository({ 'a.yaml': release, 'b.yaml': claimText('4Gi') }).diff({
      'b.yaml': claimText('8Gi'),
    });
    expect(said).toEqual([`${severity} change/claim-grown PersistentVolumeClaim/data at b.yaml:10`]);
  });

  test.each([
    ['0.0.37', 'error'],
    ['9.0.0', 'warning'],
  ])("check weighs a plain claim's faults one by one beside a class of version %s", async (version, severity) => {
    const { said } = await repository({
      'a.yaml': helmRelease('local-path-provisioner', version, {
        storageClass: { name: 'disk', provisionerName: 'rancher.io/local-path' },
      }),
      'b.yaml': `${claimText()}  volumeMode: Block\n`,
      'c.yaml': claimText('4GiB', 'other'),
    }).check();
    expect(said).toContainEqual(expect.stringContaining(`${severity} claim/volume-mode`));
    expect(said).toContainEqual(expect.stringContaining('error claim/invalid-size'));
  });

  test('an upgrade to an unread version that seems to rename a claim is no error', async () => {
    const files = (version: string) => ({
      'a.yaml': helmRelease('app-template', version, data('4Gi')),
      'b.yaml': DISK,
    });
    const removal = async (version: string) => (await repository(files('3.7.3')).diff(files(version))).said[0];
    expect(await removal('4.1.1')).toMatch(/^error change\/claim-removed PersistentVolumeClaim\/apps\/shop-data/);
    expect(await removal('9.0.0')).toMatch(/^warning change\/claim-removed/);
  });
});

describe('diff', () => {
  test.each(['rook-ceph-cluster', 'acme-csi'])('reports a new version of %s', async (chart) => {
    const files = (version: string) => ({ 'a.yaml': helmRelease(chart, version, {}) });
    expect((await repository(files('1.20.5')).diff(files('1.20.6'))).said).toEqual([
      expect.stringMatching(/^warning change\/storage-chart HelmRelease\/apps\/shop/),
    ]);
  });

  const spec = (storageClassName: string) => ({
    accessModes: ['ReadWriteOnce'],
    storageClassName,
    resources: { requests: { storage: '1Gi' } },
  });

  test.each([
    (name: string) => ({ containerMode: { kubernetesModeWorkVolumeClaim: spec(name) } }),
    (name: string) => ({ volumes: { tmp: { ephemeral: { volumeClaimTemplate: { spec: spec(name) } } } } }),
  ])('a claim that goes with its pod has no data to lose (%#)', async (values) => {
    const files = (given: object) => ({ 'a.yaml': helmRelease('runners', '1.0.0', given), 'b.yaml': DISK });
    const repo = repository(files(values('disk')));
    expect((await repo.check()).judged.claims).toBe(1);
    expect((await repo.diff(files(values('other')))).said).toEqual([
      expect.stringMatching(/^info safe HelmRelease\/apps\/shop /),
    ]);
    expect((await repo.diff(files({}))).said).toEqual([]);
  });

  test.each([
    ['acme', { persistence: { existingClaim: 'NAME' } }, 'HelmRelease'],
    ['app-template', { controllers: { shop: {} }, persistence: { data: { existingClaim: 'NAME' } } }, 'Deployment'],
  ])('another existingClaim of %s leaves the data behind', async (chart, values, kind) => {
    const files = (name: string) => ({
      'a.yaml': helmRelease(chart, '4.1.1', JSON.parse(JSON.stringify(values).replace('NAME', name))),
    });
    expect((await repository(files('old')).diff(files('new'))).said).toEqual([
      expect.stringContaining(`warning change/claim-switched ${kind}/apps/shop at a.yaml:`),
    ]);
  });

  test.each([
    ['acme', false],
    ['app-template', true],
  ])('commands name a claim of %s only if its name is known', async (chart, isKnown) => {
    const files = (storageClass: string) => ({
      'a.yaml': helmRelease(chart, '4.1.1', data('1Gi', { storageClass })),
      'b.yaml': DISK,
    });
    const { changes } = await repository(files('old')).diff(files('disk'));
    expect(changes).toMatchObject([{ rule: 'change/claim-immutable' }]);
    expect('commands' in changes[0]).toBe(isKnown);
  });

  test("a container's ephemeral-storage is no storage value", async () => {
    const files = (size: string) => ({
      'a.yaml': helmRelease('acme', '1.0.0', { resources: { limits: { 'ephemeral-storage': size } } }),
    });
    expect((await repository(files('1Gi')).diff(files('2Gi'))).said).toEqual([]);
  });

  test('does not judge a storage value that nothing read', async () => {
    const files = (dataEngine: string) => ({
      'a.yaml': helmRelease('longhorn', '1.6.0', { persistence: { dataEngine } }),
    });
    expect((await repository(files('v1')).diff(files('v2'))).said).toEqual([
      expect.stringMatching(/^warning change\/not-judged HelmRelease/),
    ]);
  });

  test("does not hold a chart's outline of a workload against the whole one", async () => {
    const values = { server: { fullnameOverride: 'logs' } };
    const whole = object('apps/v1', 'StatefulSet', 'logs', {
      spec: {
        selector: { matchLabels: { app: 'logs' } },
        template: { spec: { containers: [{ name: 'logs' }] } },
        volumeClaimTemplates: [
          {
            metadata: { name: 'server-volume' },
            spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } },
          },
        ],
      },
    });
    const { said } = await repository({ 'a.yaml': whole }).diff({
      'a.yaml': helmRelease('victoria-logs-single', '0.13.9', values),
    });
    expect(said[0]).toMatch(/^warning change\/statefulset-immutable/);
  });

  test('knows that Longhorn makes its class anew', async () => {
    const files = (reclaimPolicy: string) => ({
      'a.yaml': helmRelease('longhorn', '1.6.0', { persistence: { reclaimPolicy } }),
    });
    const { code, changes } = await repository(files('Delete')).diff(files('Retain'));
    expect([code, changes[0].effect]).toEqual([0, 'new-volumes-only']);
  });

  test.each([
    [true, {}, 1],
    [true, { retain: true }, 0],
    [false, {}, 0],
  ])('a release that leaves a folder with prune: %s and %j exits %i', async (prune, rest, code) => {
    const { diff } = repository({
      'flux.yaml': fluxKustomization('apps', './apps', { prune }),
      'apps/disk.yaml': DISK,
      'apps/shop.yaml': helmRelease('app-template', '4.1.1', data('4Gi', rest)),
    });
    expect((await diff({ 'apps/shop.yaml': null })).code).toBe(code);
  });
});

test("a flag that a post-renderer adds keeps Volcano's list in step", async () => {
  const patch = toYaml([
    { op: 'add', path: '/spec/template/spec/containers/0/args/-', value: '--ignored-provisioners=openebs.io/local' },
  ]);
  const check = async (spec: object) =>
    (
      await repository({
        'a.yaml': helmRelease('volcano', '1.12.2', {}, spec),
        'b.yaml': { ...helmRelease('openebs', '4.1.0', {}), metadata: { name: 'openebs' } },
      }).check()
    ).said;
  expect(await check({})).toEqual([
    expect.stringContaining('volcano/provisioner-not-ignored StorageClass/openebs-hostpath'),
  ]);
  expect(await check({ postRenderers: [{ kustomize: { patches: [{ patch }] } }] })).toEqual([]);
});

test('import makes tiers of the classes, and says how to take them over', async () => {
  const { run, root } = repository({ 'a.yaml': helmRelease('rook-ceph-cluster', '1.20.6', {}) });
  const { stdout, stderr } = await run('import', root);
  expect(stdout).toMatch(/ceph-block:\n +type: ceph-rbd/);
  expect(stderr).toContain('To take over from the chart rook-ceph-cluster 1.20.6 of HelmRelease/apps/shop');
  expect(stderr).toContain('storageClass.enabled: false');
});

test('a values file that no release names is set aside', async () => {
  const { skipped } = await repository({ 'a.yaml': DISK, 'prod.values.yaml': text('4Gi') }).check();
  expect(skipped).toMatchObject([{ file: 'prod.values.yaml', reason: expect.stringContaining('no release') }]);
});

describe("the pods of a chart's values", () => {
  test('are judged by the rules on workloads', async () => {
    const values = {
      controllers: { shop: { replicas: 2 } },
      persistence: { data: { accessMode: 'ReadWriteOncePod', size: '1Gi', storageClass: 'disk' } },
    };
    const repo = repository({ 'a.yaml': helmRelease('app-template', '4.1.1', values), 'b.yaml': DISK });
    expect((await repo.check()).said).toEqual([
      expect.stringMatching(/^error workload\/replicas-share-volume Deployment\/apps\/shop /),
    ]);
  });

  test('have their per-job claims judged, under the name of the release', async () => {
    const values = { workVolumeClaim: { storageClassName: 'disk', resources: { requests: { storage: '4GB' } } } };
    const repo = repository({ 'a.yaml': helmRelease('runners', '1.0.0', values), 'b.yaml': DISK });
    expect((await repo.check()).said).toEqual([
      expect.stringMatching(/^warning claim\/invalid-size HelmRelease\/apps\/shop /),
    ]);
  });
});

test("a chart in doubt leaves an error in an operator's own field certain", async () => {
  const spec = { instances: 1, storage: { size: '4GB', storageClass: 'disk' } };
  const repo = repository({
    'a.yaml': helmRelease('acme', '1.0.0', { persistence: { size: '1Gi' } }),
    'b.yaml': { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster', metadata: { name: 'pg' }, spec },
  });
  expect((await repo.check()).said).toEqual([expect.stringMatching(/^error claim\/invalid-size Cluster\/pg /)]);
});
