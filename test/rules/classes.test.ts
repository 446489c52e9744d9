import { ApiObject } from 'cdk8s';
import { claim, claimSpec, deployment, snapshotClass, storageClass } from '../support/objects';
import { synthesize } from '../support/synth';
import { advice, disk, doubts, DRIVER, faults, HOSTNAME, statefulSet, verdict, withMetadata } from './fixtures';

const ZONE = 'topology.kubernetes.io/zone';
const DEFAULT = 'storageclass.kubernetes.io/is-default-class';
const reserved = (keys: Record<string, string>) =>
  Object.fromEntries(Object.entries(keys).map(([key, value]) => [`csi.storage.k8s.io/${key}`, value]));
const secret = (name: string, namespace: string) =>
  reserved({ 'node-stage-secret-name': name, 'node-stage-secret-namespace': namespace });

describe('what the sidecars read', () => {
  test.each([
    [reserved({ fsType: 'xfs' }), 'class/reserved-parameter', 'rename it to "csi.storage.k8s.io/fstype"'],
    [reserved({ 'snapshotter-secret-name': 'a' }), 'class/reserved-parameter', 'move it to the VolumeSnapshotClass'],
    [
      reserved({ 'provisioner-secret-name': 'a' }),
      'class/secret-reference',
      'add "csi.storage.k8s.io/provisioner-secret-namespace"',
    ],
    [reserved({ 'secret-namespace': 'a' }), 'class/secret-reference', 'add "csi.storage.k8s.io/secret-name"'],
    [secret('a', '${pvc.name}'), 'class/secret-reference', 'does not expand in a namespace'],
    [secret('$name', 'a'), 'class/secret-reference', 'does not expand in a name'],
    [secret('', 'a'), 'class/secret-reference', 'is empty'],
    [{ ...secret('a', 'b'), csiNodeStageSecretName: 'a' }, 'class/secret-reference', 'two spellings'],
    [{ ...reserved({ fstype: 'xfs' }), fsType: 'xfs' }, 'class/double-fstype', 'keep one'],
  ])('%j fails every claim', (parameters, rule, words) => {
    expect(faults([disk({ parameters })])).toEqual([`error ${rule} StorageClass/disk`]);
    expect(advice([disk({ parameters })])).toContain(words);
  });

  test.each([
    secret("${pvc.annotations['example.com/key']}", '${pvc.namespace}'),
    secret('login', '${STORAGE_NAMESPACE:=storage}'),
    { csiProvisionerSecretName: 'a', ...reserved({ 'provisioner-secret-namespace': 'b', fstype: 'xfs' }) },
  ])('%j is in order', (parameters) => {
    expect(faults([disk({ parameters })])).toEqual([]);
  });

  test('a snapshot class has its own list of keys', () => {
    expect(faults([snapshotClass('snaps', DRIVER, { parameters: reserved({ fstype: 'xfs' }) })])).toEqual([
      'error class/reserved-parameter VolumeSnapshotClass/snaps',
    ]);
  });

  test('a driver with its own provisioner is exempt', () => {
    expect(faults([disk({ parameters: reserved({ other: 'a' }) })], { driver: { ownProvisioner: true } })).toEqual([]);
  });
});

describe('class/inline-secret', () => {
  test.each([
    { parameters: { adminPassword: 'Hunter2' } },
    { parameters: { url: 'https://me:Hunter2@example.com' } },
    { mountOptions: ['user=me,password=Hunter2'] },
  ])('finds %j without echoing it', (rest) => {
    expect(faults([disk(rest)])).toEqual(['warning class/inline-secret StorageClass/disk']);
    expect(JSON.stringify(verdict([disk(rest)]))).not.toContain('Hunter2');
  });

  test('a password pasted as the name of a Secret is not echoed either', () => {
    expect(advice([disk({ parameters: secret('Hunter2!', 'a') })])).not.toContain('Hunter2');
    expect(advice([disk({ parameters: secret('Pa$Hunter2', 'a') })])).not.toContain('Hunter2');
  });

  test('a switch or a variable is no secret', () => {
    expect(faults([disk({ parameters: { storeAccountKey: 'false', password: '${PASSWORD}' } })])).toEqual([]);
  });

  test('stops a synth', () => {
    const object = disk({ mountOptions: ['password=Hunter2'] });
    expect(() => synthesize((platform) => new ApiObject(platform, 'disk', object))).toThrow('class/inline-secret');
  });
});

describe('drivers that are not known', () => {
  test('are listed as unchecked, as are those without a schema', () => {
    expect(doubts([storageClass('other', 'other.example.com')])).toEqual([expect.stringContaining('is not known')]);
    expect(doubts([disk()], { driver: { parameters: undefined } })).toEqual([expect.stringContaining('are not known')]);
    expect(doubts([disk()])).toEqual([]);
  });

  test('still get a warning for a field under parameters', () => {
    expect(faults([storageClass('other', 'other.example.com', { parameters: { reclaimPolicy: 'Retain' } })])).toEqual([
      'warning class/field-in-parameters StorageClass/other',
    ]);
  });
});

describe('what the driver can do', () => {
  const delayed = disk({ volumeBindingMode: 'WaitForFirstConsumer' });
  const within = (key: string) => disk({ allowedTopologies: [{ matchLabelExpressions: [{ key, values: ['a'] }] }] });

  test('the binding mode must be the one that it needs, and the default is Immediate', () => {
    expect(faults([disk()], { requiredBinding: 'WaitForFirstConsumer' })).toEqual([
      'error class/binding-mode StorageClass/disk',
    ]);
    expect(faults([delayed], { requiredBinding: 'Immediate' })).toEqual(['error class/binding-mode StorageClass/disk']);
    expect(faults([delayed], { requiredBinding: 'WaitForFirstConsumer' })).toEqual([]);
  });

  test('expansion is a warning only where it is known to be lacking', () => {
    const growing = [disk({ allowVolumeExpansion: true })];
    expect(faults(growing, { expansion: false })).toEqual(['warning class/expansion-unsupported StorageClass/disk']);
    expect(faults(growing)).toEqual([]);
  });

  test('a topology key must be one that it reports, or that a CSINode lists', () => {
    const setting = { topologyKeys: ['topology.kubernetes.io*'] };
    const node = {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'CSINode',
      metadata: { name: 'a' },
      spec: { drivers: [{ name: DRIVER, topologyKeys: ['rack'] }] },
    };
    expect(faults([within('rack')], setting)).toEqual(['error class/topology-key StorageClass/disk']);
    expect(faults([within('rack')], { topologyKeys: [] })).toEqual(['warning class/topology-key StorageClass/disk']);
    expect(faults([within('rack'), node], setting)).toEqual([]);
    expect(faults([within(ZONE)], setting)).toEqual([]);
  });

  describe('class/immediate-binding', () => {
    const spread = statefulSet(3, claimSpec('disk'), {
      topologySpreadConstraints: [{ topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule' }],
    });
    const selecting = (key: string) => deployment('app', 'data', {}, { nodeSelector: { [key]: 'a' } });
    const warning = ['warning class/immediate-binding StorageClass/disk'];

    test('warns once when pods must spread, or choose their nodes', () => {
      expect(faults([disk(), spread, claim('data', 'disk'), selecting(ZONE)], { reach: 'zone' })).toEqual(warning);
      expect(faults([disk(), claim('data', 'disk'), selecting('gpu')], { reach: 'node' })).toEqual(warning);
    });

    test('is quiet when placement cannot conflict', () => {
      expect(faults([delayed, spread], { reach: 'zone' })).toEqual([]);
      expect(faults([disk(), spread], { reach: 'cluster' })).toEqual([]);
      expect(faults([disk(), statefulSet(3)], { reach: 'zone' })).toEqual([]);
      expect(
        faults([disk(), claim('data', 'disk', {}, { labels: { [ZONE]: 'a' } }), selecting(ZONE)], { reach: 'zone' }),
      ).toEqual([]);
      expect(
        faults([disk(), claim('data', 'disk', { volumeName: 'pv' }), selecting(HOSTNAME)], { reach: 'node' }),
      ).toEqual([]);
    });
  });
});

describe('default classes', () => {
  const marked = (name: string, annotations: object) => withMetadata(storageClass(name, DRIVER), { annotations });

  test('several are one warning', () => {
    expect(faults(['a', 'b', 'c'].map((name) => marked(name, { [DEFAULT]: 'true' })))).toEqual([
      'warning class/several-defaults StorageClass/b',
    ]);
    expect(faults([marked('a', { [DEFAULT]: 'true' }), marked('b', { [DEFAULT]: 'false' })])).toEqual([]);
  });

  test.each([
    marked('a', { [DEFAULT]: 'True' }),
    marked('a', { 'storageclass.kubernetes.io/is-default-clas': 'true' }),
    withMetadata(disk(), { labels: { [DEFAULT]: 'true' } }),
    withMetadata(snapshotClass('snaps', DRIVER), { annotations: { [DEFAULT]: 'true' } }),
  ])('a mark that does not count is a warning (%#)', (object) => {
    expect(faults([object])).toEqual([expect.stringContaining('warning class/default-annotation')]);
  });
});

test('empty parameters are a warning, and absent ones are not', () => {
  expect(faults([disk({ parameters: {} })])).toEqual([expect.stringContaining('warning class/empty-parameters')]);
  expect(faults([disk({ parameters: undefined })])).toEqual([]);
});
