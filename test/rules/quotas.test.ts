import { claim, claimSpec, deployment, podSpec } from '../support/objects';
import { advice, ephemeral, faults, LIVE, namespaced, statefulSet } from './fixtures';

describe('quota/exceeded', () => {
  const quota = (hard: object, rest: object = {}) => namespaced('v1', 'ResourceQuota', 'budget', { hard, ...rest });
  const claims = [statefulSet(3), claim('logs', 'other'), claim('elsewhere', 'disk', {}, { namespace: 'other' })];
  const exceeded = ['error quota/exceeded ResourceQuota/budget'];

  test.each([
    ['requests.storage', '40Gi', '39Gi'],
    ['persistentvolumeclaims', 4, 3],
    ['count/persistentvolumeclaims', '4', '3'],
    ['disk.storageclass.storage.k8s.io/requests.storage', '30Gi', '29Gi'],
    ['other.storageclass.storage.k8s.io/persistentvolumeclaims', 1, 0],
  ])('%s may be %s, but not %s', (key, enough, short) => {
    expect(faults([quota({ [key]: enough }), ...claims])).toEqual([]);
    expect(faults([quota({ [key]: short }), ...claims])).toEqual(exceeded);
    expect(advice([quota({ [key]: short }), ...claims])).toContain(`raise it to at least ${enough}`);
  });

  test('counts once a claim that a template has made, and also one left over from a scale-down', () => {
    const objects = [quota({ persistentvolumeclaims: 3 }), statefulSet(3), claim('data-db-0', 'disk')];
    expect(faults(objects)).toEqual([]);
    expect(faults([...objects, claim('data-db-3', 'disk')])).toEqual(exceeded);
  });

  test('counts the largest ephemeral volume of the Jobs once', () => {
    const jobs = ['a', 'b'].map((name) =>
      namespaced('batch/v1', 'Job', name, {
        parallelism: 3,
        template: { spec: podSpec('', ephemeral(claimSpec('disk'))) },
      }),
    );
    expect(faults([quota({ 'requests.storage': '10Gi' }), ...jobs])).toEqual([]);
    expect(faults([quota({ 'requests.storage': '9Gi' }), ...jobs])).toEqual(exceeded);
  });

  test('counts an ephemeral volume for each replica', () => {
    expect(
      faults([
        quota({ persistentvolumeclaims: 2 }),
        deployment('app', '', { replicas: 3 }, ephemeral(claimSpec('disk'))),
      ]),
    ).toEqual(exceeded);
  });

  test('only warns when the claims exist already', () => {
    expect(faults([quota({ 'requests.storage': '1Gi' }), claim('data', 'disk', {}, LIVE)])).toEqual([
      'warning quota/exceeded ResourceQuota/budget',
    ]);
  });

  test('leaves alone a quota with a scope', () => {
    expect(
      faults([quota({ persistentvolumeclaims: 0 }, { scopeSelector: { matchExpressions: [] } }), ...claims]),
    ).toEqual([]);
  });
});

describe('quota/outside-limit-range', () => {
  const range = namespaced('v1', 'LimitRange', 'sizes', {
    limits: [{ type: 'PersistentVolumeClaim', min: { storage: '1Gi' }, max: { storage: '10Gi' } }],
  });

  test('refuses a claim outside the bounds', () => {
    expect(advice([range, claim('data', 'disk', { size: '500Mi' })])).toContain('ask for at least 1Gi');
    expect(faults([range, statefulSet(1, claimSpec('disk', { size: '11Gi' }))])).toEqual([
      'error quota/outside-limit-range StatefulSet/db',
    ]);
  });

  test('accepts one on the bound, and one that exists already', () => {
    expect(faults([range, claim('data', 'disk'), claim('old', 'disk', { size: '1Ti' }, LIVE)])).toEqual([]);
  });
});
