import { changesIn, diffOf } from '../../support/diff';
import { synthesizeFile } from '../../support/synth';
import { cephCluster, CODED, filesystem, pool, rbdClass, store, THREE } from './fixtures';

const cephChanges = (before: object[], after: object[]) =>
  changesIn(before, after).flatMap((each) => /^(\w+) \S+ ceph\/(\S+)/.exec(each)?.slice(1).join(' ') ?? []);
const TWO = { replicated: { size: 2 } };
const other = pool(THREE, 'other', { namespace: 'elsewhere' });
const kept = (annotations: object) => pool(THREE, 'blocks', { annotations });

test.each<[string, object, string]>([
  ['a pool', pool(), 'error'],
  ['a pool that Argo CD keeps', kept({ 'argocd.argoproj.io/sync-options': 'Prune=false' }), 'warning'],
  ['a pool that Flux keeps', kept({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }), 'warning'],
  [
    'a pool that is kept only when its app is deleted',
    kept({ 'argocd.argoproj.io/sync-options': 'Delete=false' }),
    'error',
  ],
  ['a filesystem', filesystem({ preserveFilesystemOnDelete: false }), 'error'],
  ['a preserved filesystem', filesystem(), 'warning'],
  ['a store', store(), 'error'],
  ['a preserved store', store({ preservePoolsOnDelete: true }), 'warning'],
  ['a store on shared pools', store({ dataPool: undefined, sharedPools: { dataPoolName: 'a' } }), 'error'],
  ['a cluster', cephCluster(), 'error'],
  ['an external cluster', cephCluster({ external: { enable: true } }), 'warning'],
])('removing %s', (_, object, severity) => {
  expect(cephChanges([object, other], [other])).toEqual([`${severity} backend-removed`]);
});

test('a rename names the empty successor and the classes left behind', () => {
  const [change] = diffOf([pool(), rbdClass()], [pool(THREE, 'fast'), rbdClass()]).changes;
  expect(change).toMatchObject({ rule: 'ceph/backend-removed', severity: 'error', effect: 'data-at-risk' });
  expect(change!.message).toMatch(/rook-ceph\/fast is its new name.*still used by StorageClass\/block/);
});

test('retiring is advised only for a pool that had a class', () => {
  const adviceFor = (...before: object[]) =>
    JSON.stringify(diffOf(before, []).changes.find(({ rule }) => rule === 'ceph/backend-removed'));
  expect(adviceFor(pool(), rbdClass())).toContain('retired: true');
  expect(adviceFor(pool())).not.toContain('retired');
});

const pools = (...dataPools: object[]) => filesystem({ dataPools });
const [a, b] = [
  { name: 'a', ...THREE },
  { name: 'b', ...CODED },
];

test.each<[string, object, object, string[]]>([
  ['replicas cannot become chunks', pool(), pool(CODED), ['error pool-layout-changed']],
  ['chunks cannot become replicas', store({ dataPool: CODED }), store(), ['error pool-layout-changed']],
  [
    'chunks cannot change',
    pools(a, b),
    pools(a, { name: 'b', erasureCoded: { dataChunks: 4, codingChunks: 2 } }),
    ['error pool-layout-changed'],
  ],
  ['fewer replicas are a risk', filesystem(), filesystem({ metadataPool: TWO }), ['warning replicas-lowered']],
  ['more replicas are not', pool(TWO), pool(), []],
  [
    'another device class moves data',
    pool(),
    pool({ ...THREE, deviceClass: 'ssd' }),
    ['warning pool-placement-changed'],
  ],
  ['a spelled-out failure domain does not', pool(), pool({ ...THREE, failureDomain: 'host' }), []],
  ['a removed data pool is orphaned', pools(a, b), pools(a), ['warning data-pool-moved']],
  ['naming a data pool renames it', pools(THREE), pools(a), ['warning data-pool-moved']],
  ['an unnamed data pool must not shift', pools(THREE), pools(a, THREE), ['error data-pool-moved']],
  ['appending is safe', pools(THREE), pools(THREE, THREE), []],
  ['named pools may change places', pools(a, { ...a, name: 'c' }, b), pools(a, b, { ...a, name: 'c' }), []],
  [
    'a dropped filesystem flag is a risk',
    filesystem(),
    filesystem({ preserveFilesystemOnDelete: undefined }),
    ['warning preservation-dropped'],
  ],
  [
    'so is a dropped store flag',
    store({ preservePoolsOnDelete: true }),
    store({ preservePoolsOnDelete: false }),
    ['warning preservation-dropped'],
  ],
  ['setting one is not', store(), store({ preservePoolsOnDelete: true }), []],
  [
    'a confirmed cleanup is a risk',
    cephCluster(),
    cephCluster({ cleanupPolicy: { confirmation: 'yes-really-destroy-data' } }),
    ['warning preservation-dropped'],
  ],
])('%s', (_, before, after, expected) => {
  expect(cephChanges([before], [after])).toEqual(expected);
});

test.each(['ceph-rbd', 'cephfs', 'ceph-bucket'])('retiring a %s tier leaves its data alone', (type) => {
  const render = (retired: boolean) =>
    synthesizeFile(`version: 1\ncluster: a\ntiers: { t: { type: ${type}, retired: ${retired} } }`).objects;
  expect(cephChanges(render(false), render(true))).toEqual([]);
});

test.each([
  [undefined, { maxSize: '1Ti' }, ['warning pool-quota-lowered']],
  [{ maxObjects: 1000 }, { maxObjects: 999 }, ['warning pool-quota-lowered']],
  [{ maxSize: '900Gi' }, { maxSize: '1Ti' }, []],
  [{ maxSize: '1Ti' }, { maxSize: '0' }, []],
])('a quota that goes from %j to %j gives %j', (from, to, expected) => {
  expect(cephChanges([pool({ ...THREE, quotas: from })], [pool({ ...THREE, quotas: to })])).toEqual(expected);
});
