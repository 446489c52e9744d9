import { changesIn, diffOf, edited, statefulSet } from '../../support/diff';
import { claim, deployment } from '../../support/objects';

const SWITCHED = 'warning data-at-risk change/claim-switched Deployment/shop';
const VOLUMES = 'spec.template.spec.volumes';
const [old, now] = [deployment('shop', 'old'), deployment('shop', 'new')];

function switches(before: object[], after: object[]) {
  return changesIn(before, after).filter((each) => each.includes('claim-switched'));
}

test('a pod that gets another claim leaves its data behind', () => {
  expect(changesIn([old], [now])).toEqual([SWITCHED]);
  expect(switches([old, claim('old', 'a')], [now, claim('old', 'a'), claim('new', 'a')])).toEqual([SWITCHED]);
});

test('so does one that gets an emptyDir', () => {
  expect(changesIn([old], [edited(old, VOLUMES, [{ name: 'data', emptyDir: {} }])])).toEqual([SWITCHED]);
});

test('a claim that is still mounted, under any name, is not left behind', () => {
  const both = [
    { name: 'data', persistentVolumeClaim: { claimName: 'new' } },
    { name: 'earlier', persistentVolumeClaim: { claimName: 'old' } },
  ];
  expect(changesIn([old], [edited(old, VOLUMES, both)])).toEqual([]);
});

test('a clone of the old claim has its data', () => {
  const clone = claim('new', 'a', { dataSource: { kind: 'PersistentVolumeClaim', name: 'old' } });
  expect(switches([old, claim('old', 'a')], [now, claim('old', 'a'), clone])).toEqual([]);
});

test('a renamed claim is reported once, as a removal', () => {
  expect(switches([old, claim('old', 'a')], [now, claim('new', 'a')])).toEqual([]);
});

test('a StatefulSet that becomes a Deployment must take its claim along', () => {
  expect(switches([statefulSet('shop', 'a')], [now])).toEqual([SWITCHED]);
  expect(switches([statefulSet('shop', 'a')], [deployment('shop', 'data-shop-0')])).toEqual([]);
});

test('a variable may stand for the same claim', () => {
  expect(changesIn([old], [deployment('shop', '${CLAIM}')])).toEqual([]);
});

describe('what a container sees at a path', () => {
  const onClaim = (name: string, claimName: string) => ({ name, persistentVolumeClaim: { claimName } });
  const at = (name: string, mountPath: string, subPath?: string) => ({ name, mountPath, subPath });
  const mounting = (volumes: object[], ...mounts: object[][]) => {
    const containers = mounts.map((volumeMounts, index) => ({ name: `c${index}`, image: 'app:1', volumeMounts }));
    return deployment('shop', 'old', {}, { volumes, containers });
  };
  const DATA = [at('data', '/data')];
  const OLD = [onClaim('data', 'old')];
  const nfs = (path: string) => mounting([{ name: 'data', nfs: { server: 'nas', path } }], DATA);
  const host = (path: string) => mounting([{ name: 'data', hostPath: { path } }], DATA);
  const BOTH = [...DATA, at('logs', '/logs')];

  test.each([
    ['another volume there', mounting(OLD, DATA), mounting([onClaim('b', 'new')], [at('b', '/data')])],
    ['no volume', mounting(OLD, DATA), mounting([], [])],
    ['no mount', mounting(OLD, DATA), mounting(OLD, [])],
    ['another subPath', mounting(OLD, DATA), mounting(OLD, [at('data', '/data', 'secret')])],
    ['a share for a claim', mounting(OLD, DATA), nfs('/secret')],
    ['another export', nfs('/a'), nfs('/secret')],
    ['another host folder', host('/srv/a'), host('/srv/secret')],
  ])('%s leaves the data behind', (_, before, after) => {
    expect(changesIn([before], [after])).toEqual([SWITCHED]);
    expect(JSON.stringify(diffOf([before], [after]))).not.toContain('secret');
  });

  test('two claims that change places are both reported', () => {
    const before = mounting([...OLD, onClaim('logs', 'new')], BOTH);
    const after = mounting([onClaim('data', 'new'), onClaim('logs', 'old')], BOTH);
    expect(changesIn([before], [after])).toEqual([SWITCHED, SWITCHED]);
  });

  test.each([
    ['another path', mounting(OLD, DATA), mounting(OLD, [at('data', '/config')])],
    ['a mount that only a sidecar keeps', mounting(OLD, DATA, DATA), mounting(OLD, [], DATA)],
  ])('%s is unknown', (_, before, after) => {
    expect(changesIn([before], [after])).toEqual(['warning unknown change/claim-switched Deployment/shop']);
  });

  test.each([
    ['a renamed volume', mounting(OLD, DATA), mounting([onClaim('b', 'old')], [at('b', '/data/')])],
    ['a sidecar that goes', mounting(OLD, DATA, [at('data', '/backup')]), mounting(OLD, DATA)],
    ["the node's socket", host('/var/run/docker.sock'), host('/run/containerd/containerd.sock')],
  ])('%s loses nothing', (_, before, after) => {
    expect(changesIn([before], [after])).toEqual([]);
  });
});
