import { changesIn, edited } from '../../support/diff';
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

test('a variable may stand for the same claim', () => {
  expect(changesIn([old], [deployment('shop', '${CLAIM}')])).toEqual([]);
});
