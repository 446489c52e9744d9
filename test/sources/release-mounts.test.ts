import { helmRelease } from '../support/releases';
import { claimText, DISK, fluxKustomization, repository } from '../support/repository';

const SWITCHED = 'warning change/claim-switched';
const NOT_JUDGED = 'warning change/not-judged';
const ONE = { existingClaim: 'one' };
const AT_DATA = { globalMounts: [{ path: '/data' }] };

async function said(chart: string, before: object, after: object) {
  const files = (values: object) => ({ 'a.yaml': helmRelease(chart, '3.7.3', values), 'b.yaml': DISK });
  return (await repository(files(before)).diff(files(after))).said.map((each) => each.split(' ', 2).join(' '));
}

describe('app-template', () => {
  const app = (persistence: object, controller: object = {}, id = 'web') => ({
    controllers: { [id]: { containers: { app: { image: { tag: '1' } } }, ...controller } },
    persistence,
  });
  const nfs = (path: string) => ({ type: 'nfs', server: 'nas', path });
  const custom = (path: string) => ({ type: 'custom', volumeSpec: { nfs: { server: 'nas', path } } });
  const advanced = (container: string) => ({ ...ONE, advancedMounts: { web: { [container]: [{ path: '/data' }] } } });

  test.each<[string, object, object]>([
    ['an emptyDir', ONE, { type: 'emptyDir' }],
    ['a ConfigMap', ONE, { type: 'configMap', name: 'a' }],
    ['a volume that is off', ONE, { ...ONE, enabled: false }],
    ['a share', ONE, nfs('/a')],
    ['a subPath', ONE, { ...ONE, globalMounts: [{ subPath: 'a' }] }],
    ['another path', ONE, { ...ONE, globalMounts: [{ path: '/config' }] }],
    ['a mount for no container', advanced('app'), advanced('main')],
    ['another export', nfs('/a'), nfs('/b')],
    ['another export in a volumeSpec', custom('/a'), custom('/b')],
    ['another host folder', { type: 'hostPath', hostPath: '/a' }, { type: 'hostPath', hostPath: '/b' }],
  ])('%s leaves the data behind', async (_, before, after) => {
    expect(await said('app-template', app({ data: before }), app({ data: after }))).toEqual([SWITCHED]);
  });

  test('so does another claim at the same path, even in a renamed controller', async () => {
    const after = app({ config: { existingClaim: 'two', ...AT_DATA } }, { nameOverride: 'other' });
    expect(await said('app-template', app({ data: ONE }), after)).toEqual([SWITCHED]);
  });

  test('so does a claim that is kept, and no longer mounted', async () => {
    const own = { accessMode: 'ReadWriteOnce', size: '1Gi', storageClass: 'disk', retain: true };
    expect(await said('app-template', app({ data: own }), app({}))).toContain(SWITCHED);
  });

  test('so does a StatefulSet that loses its claim template, unless its claim is taken over', async () => {
    const volumeClaimTemplates = [{ name: 'data', accessMode: 'ReadWriteOnce', size: '1Gi', storageClass: 'disk' }];
    const before = app({}, { type: 'statefulset', statefulset: { volumeClaimTemplates } });
    expect(await said('app-template', before, app({ data: ONE }))).toContain(SWITCHED);
    expect(await said('app-template', before, app({}, { type: 'statefulset' }))).toContain(SWITCHED);
    expect(await said('app-template', before, app({ data: { existingClaim: 'data-shop-0' } }))).not.toContain(SWITCHED);
  });

  test('a claim that no controller in sight mounts is not judged', async () => {
    const values = (existingClaim: string) => ({ persistence: { data: { existingClaim } } });
    expect(await said('app-template', values('one'), values('two'))).toEqual([NOT_JUDGED]);
  });

  const bumped = { containers: { app: { image: { tag: '2' } } } };
  const set = { type: 'statefulset' };
  test.each<[string, object, object]>([
    ['an image bump', app({ data: ONE }), app({ data: ONE }, bumped)],
    ['one in a controller with a storage word', app({}, {}, 'mapstorage'), app({}, bumped, 'mapstorage')],
    ['the default path', app({ data: { ...ONE, ...AT_DATA } }), app({ data: { ...ONE, globalMounts: [] } })],
    ['a renamed controller', app({ data: ONE }), app({ data: ONE }, { nameOverride: 'other' })],
    ['a scratch volume that comes', app({}, set), app({ tmp: { type: 'emptyDir' } }, set)],
    ['a scratch volume that goes', app({ tmp: { type: 'emptyDir' } }, set), app({}, set)],
  ])('%s is no storage change', async (_, before, after) => {
    expect(await said('app-template', before, after)).toEqual([]);
  });
});

describe('any other chart', () => {
  const on = { enabled: true, ...ONE };

  test.each<[string, object, object, string]>([
    ['no existingClaim', on, { enabled: true }, SWITCHED],
    ['a switch beside an existingClaim', on, { ...on, enabled: false }, SWITCHED],
    ['a subPath', on, { ...on, subPath: 'a' }, SWITCHED],
    ['a claim below an existingClaim', { ...on, logs: { existingClaim: 'two' } }, on, SWITCHED],
    ["a switch on the chart's default", {}, { enabled: false }, NOT_JUDGED],
  ])('%s is not safe', async (_, before, after, expected) => {
    const all = await said('acme', { persistence: before }, { persistence: after });
    expect(all.filter((each) => each !== 'info safe')).toEqual([expected]);
  });

  test('a claim that is switched on is only new', async () => {
    const values = (enabled: boolean) => ({ persistence: { enabled, size: '1Gi' } });
    expect(await said('acme', values(false), values(true))).toEqual(['info safe']);
  });
});

test.each<[string, object]>([
  ['app-template', { persistence: { init: { type: 'custom', volumeSpec: { configMap: { name: 'a' } } } } }],
  ['app-template', { controllers: { mapstorage: { annotations: { a: 'b' } } } }],
  ['descheduler', { args: { evictLocalStoragePods: true } }],
  ['acme', { persistence: { enabled: false, size: '1Gi' } }],
])('%s with %j holds no storage', async (chart, values) => {
  const { skipped } = await repository({ 'a.yaml': helmRelease(chart, '3.7.3', values) }).check();
  expect(skipped.filter(({ mayHoldStorage }) => mayHoldStorage)).toEqual([]);
});

test('a value that a variable fills is set aside at its release', async () => {
  const { skipped } = await repository({
    'flux.yaml': fluxKustomization('apps', './apps', { postBuild: { substitute: { BUCKET: 'a' } } }),
    'apps/shop.yaml': helmRelease('acme', '1.0.0', { storage: { bucket: '${BUCKET}' } }),
  }).check();
  expect(skipped.filter(({ reason }) => reason.includes('storage.bucket'))).toMatchObject([{ file: 'apps/shop.yaml' }]);
});

test('an error that rests on a release in doubt names it, among others', async () => {
  const other = (name: string) => ({
    ...helmRelease('acme', '1.0.0', { persistence: { size: '1Gi' } }),
    metadata: { name },
  });
  const repo = repository({
    'a.yaml': [
      other('a'),
      helmRelease('local-path-provisioner', '9.0.0', {
        storageClass: { name: 'disk', provisionerName: 'rancher.io/local-path' },
      }),
      other('z'),
    ],
    'b.yaml': `${claimText()}  volumeMode: Block\n`,
  });
  const named = expect.objectContaining({
    message: expect.stringContaining('rests on the values of HelmRelease/apps/shop (local-path-provisioner 9.0.0)'),
  });
  expect((await repo.check()).findings).toContainEqual(named);
  expect((await repo.diff({ 'b.yaml': null })).changes).toContainEqual(named);
});
