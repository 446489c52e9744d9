import { claim, claimSpec, pod } from '../support/objects';
import { advice, disk, doubts, DRIVER, faults, statefulSet, volume, withMetadata } from './fixtures';

const STATIC = { provisions: false, complete: true };

describe('a claim that names its volume', () => {
  const named = (name = 'data', className: string | undefined = 'disk') => claim(name, className, { volumeName: 'pv' });

  test.each([
    [{ storageClassName: 'other' }, 'has the class "other"'],
    [{ capacity: { storage: '10G' } }, 'holds 10G, less than 10Gi'],
    [{ accessModes: ['ReadWriteMany'] }, 'does not list ReadWriteOnce'],
    [{ volumeMode: 'Block' }, 'has volumeMode Block'],
    [{ claimRef: { name: 'data', namespace: 'other' } }, 'is reserved for PersistentVolumeClaim/other/data'],
  ])('does not bind to one with %j', (spec, reason) => {
    expect(faults([named(), volume('pv', spec)])).toEqual(['error volume/claim-mismatch PersistentVolumeClaim/data']);
    expect(advice([named(), volume('pv', spec)])).toContain(reason);
  });

  test('gets the default class if it names none, which the volume lacks', () => {
    const standard = withMetadata(disk(), { annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } });
    const objects = [claim('data', undefined, { volumeName: 'pv' }), volume('pv', { storageClassName: undefined })];
    expect(advice([standard, ...objects])).toContain('set storageClassName to ""');
    expect(faults(objects, { complete: true })).toEqual([]);
  });

  test('binds whatever differs when the volume names it too, and stays bound while it grows', () => {
    const small = { capacity: { storage: '1Gi' } };
    expect(faults([named(), volume('pv', { ...small, claimRef: { name: 'data', namespace: 'apps' } })])).toEqual([]);
    expect(faults([{ ...named(), status: { phase: 'Bound' } }, volume('pv', small)])).toEqual([]);
  });

  test('cannot share it with another claim', () => {
    expect(faults([named('a'), named('b'), volume('pv')])).toEqual([
      'error volume/claim-mismatch PersistentVolumeClaim/b',
    ]);
  });

  test('needs it to exist, when the input is complete', () => {
    expect(faults([named()], { complete: true })).toEqual(['error volume/missing PersistentVolumeClaim/data']);
    expect(doubts([named()])).toEqual(['Its volume "pv" is not in the input.']);
  });
});

describe('volume/too-few', () => {
  const two = [disk(), volume('a'), volume('b', { capacity: { storage: '50Gi' } })];

  test('counts a claim for each replica', () => {
    expect(faults([...two, statefulSet(2)], STATIC)).toEqual([]);
    expect(advice([...two, statefulSet(3)], STATIC)).toContain('add 1 such volume');
  });

  test('gives the large volume to the claim that needs it', () => {
    const claims = [claim('small', 'disk'), claim('large', 'disk', { size: '50Gi' })];
    expect(faults([...two, ...claims], STATIC)).toEqual([]);
    expect(faults([...two, ...claims, claim('more', 'disk', { size: '20Gi' })], STATIC)).toEqual([
      'error volume/too-few PersistentVolumeClaim/more',
    ]);
  });

  test('counts neither a claim that the template made, nor a replica whose volume is reserved', () => {
    const reserved = volume('c', { claimRef: { name: 'data-db-2', namespace: 'apps' } });
    expect(faults([...two, statefulSet(2), claim('data-db-0', 'disk')], STATIC)).toEqual([]);
    expect(faults([...two, statefulSet(3), reserved], STATIC)).toEqual([]);
    expect(faults([...two, statefulSet(3), reserved, claim('data-db-2', 'disk')], STATIC)).toEqual([]);
    expect(faults([...two, statefulSet(4), reserved, claim('data-db-2', 'disk')], STATIC)).toEqual([
      'error volume/too-few StatefulSet/db',
    ]);
  });

  test('minds selectors', () => {
    const fast = claim('data', 'disk', { selector: { matchLabels: { speed: 'fast' } } });
    expect(advice([...two, fast], STATIC)).toContain('does not match the selector');
    expect(faults([...two, fast, withMetadata(volume('c'), { labels: { speed: 'fast' } })], STATIC)).toEqual([]);
  });

  test('is no error while volumes may exist elsewhere, and nothing for a class that provisions', () => {
    expect(faults([...two, statefulSet(3)], { provisions: false })).toEqual(['warning volume/too-few StatefulSet/db']);
    expect(faults([disk(), statefulSet(3, claimSpec('disk'))], { provisions: false })).toEqual([]);
    expect(faults([...two, statefulSet(3)], { complete: true })).toEqual([]);
  });
});

describe('volumes themselves', () => {
  const share = (name: string, path: string, rest: object = {}) =>
    volume(name, { csi: { driver: DRIVER, volumeHandle: 'one', volumeAttributes: { path } }, ...rest });

  test.each([
    { csi: undefined, local: { path: '/mnt/a' } },
    { accessModes: undefined },
    { accessModes: ['ReadWriteOncePod', 'ReadWriteOnce'] },
    { csi: undefined },
    { hostPath: { path: '/mnt/a' } },
    { capacity: { storage: '1TB' } },
  ])('the API server refuses %j', (spec) => {
    expect(faults([volume('pv', spec)], { complete: true })).toEqual(['error volume/invalid PersistentVolume/pv']);
  });

  test('one handle for two volumes is an error once a pod mounts both', () => {
    const claims = ['a', 'b'].map((name) => claim(name, 'disk', { volumeName: name }));
    const both = pod('app', 'a', {
      volumes: ['a', 'b'].map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
    });
    expect(faults([share('a', '/a'), share('b', '/b'), ...claims, both])).toEqual([
      'error volume/duplicate-handle PersistentVolume/b',
    ]);
    expect(faults([share('a', '/a'), share('b', '/b'), ...claims])).toEqual([
      'warning volume/duplicate-handle PersistentVolume/b',
    ]);
  });

  test('storage that is shared on purpose must be retained', () => {
    const many = { accessModes: ['ReadWriteMany'] };
    expect(faults([share('a', '/a', many), share('b', '/a', many)])).toEqual([]);
    const deleting = share('b', '/a', { ...many, persistentVolumeReclaimPolicy: 'Delete' });
    expect(faults([share('a', '/a', many), deleting])).toEqual([
      'warning volume/deletes-shared-data PersistentVolume/b',
    ]);
  });

  test('one handle for two volumes is a warning where only one node can attach it', () => {
    const [a, b] = [share('a', '/a'), share('b', '/a')];
    expect(faults([a, b])).toEqual(['warning volume/duplicate-handle PersistentVolume/b']);
    expect(advice([a, b])).toContain('Multi-Attach');
    expect(faults([a, b], { exclusive: false })).toEqual([]);
    expect(faults([a, b], { reach: 'node' })).toEqual([]);
    expect(faults([{ ...a, status: { phase: 'Released' } }, b])).toEqual([]);
  });

  test('a misspelt source is not also reported as missing', () => {
    expect(faults([volume('pv', { csi: undefined, hostpath: { path: '/a' } })], { complete: true })).toEqual([
      'error object/unknown-field PersistentVolume/pv',
    ]);
  });

  test.each([{ volumeName: 'pv' }, {}])('a claimRef whose namespace is a variable may be for the claim %j', (spec) => {
    const reserved = volume('pv', { storageClassName: '', claimRef: { name: 'data', namespace: '${NAMESPACE}' } });
    expect(faults([reserved, claim('data', '', spec)], { complete: true })).toEqual([]);
  });
});
