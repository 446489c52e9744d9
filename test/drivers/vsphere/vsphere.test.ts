import { csiVolume, rulesBrokenBy, synthesizeTier } from '../../support/drivers';
import { claim, storageClass } from '../../support/objects';

const driver = 'csi.vsphere.vmware.com';
const inTree = 'kubernetes.io/vsphere-volume';
const ID = '0c75d40e-7576-4fe7-8aaa-a92946e2805d';
const shared = claim('c', 'data', { accessModes: ['ReadWriteMany'] });
const classWith = (parameters?: object, provisioner = driver) => storageClass('data', provisioner, { parameters });

test("a tier writes the driver's keys, waits for its pod and can grow", () => {
  expect(synthesizeTier({ type: 'vsphere', storagePolicyName: 'Gold', fsType: 'xfs' }).storageClass).toMatchObject({
    parameters: { storagepolicyname: 'Gold', 'csi.storage.k8s.io/fstype': 'xfs' },
    volumeBindingMode: 'WaitForFirstConsumer',
    allowVolumeExpansion: true,
  });
});

test("a tier refuses a datastore's name, and snapshots of shares", () => {
  expect(() => synthesizeTier({ type: 'vsphere', datastoreUrl: 'vsanDatastore' })).toThrow('ds:///');
  expect(() => synthesizeTier({ type: 'vsphere', fsType: 'nfs4', snapshots: true })).toThrow('no CSI snapshots');
});

test.each([
  [driver, { StoragePolicyName: 'Gold', fstype: 'xfs' }, []],
  [driver, { svStorageClass: 'gold' }, []],
  [driver, { diskformat: 'thin' }, ['error vsphere/unknown-parameter']],
  [driver, { 'csi.storage.k8s.io/fstype': 'btrfs' }, ['error vsphere/invalid-parameter']],
  [inTree, { diskformat: 'thin', datastore: 'a' }, []],
  [inTree, { diskformat: 'zeroedthick' }, ['error vsphere/invalid-parameter']],
  [inTree, { hostFailuresToTolerate: '1' }, ['error vsphere/invalid-parameter']],
  [inTree, { datastoreurl: 'ds:///a/' }, ['warning vsphere/unknown-parameter']],
])('%s with %j gets %j', (name, parameters, faults) =>
  expect(rulesBrokenBy(classWith(parameters, name))).toEqual(faults),
);

test('the filesystem decides between disks and shares', () => {
  const refused = [expect.stringMatching(/^error claim\//)];
  expect(rulesBrokenBy(classWith(), shared)).toEqual([]);
  expect(rulesBrokenBy(classWith({ fstype: 'xfs' }), shared)).toEqual(refused);
  expect(rulesBrokenBy(classWith({ fstype: 'nfs4' }), claim('c', 'data'))).toEqual(refused);
});

test('a share has no snapshots', () => {
  const snapshot = {
    apiVersion: 'snapshot.storage.k8s.io/v1',
    kind: 'VolumeSnapshot',
    metadata: { name: 's', namespace: 'apps' },
    spec: { source: { persistentVolumeClaimName: 'c' } },
  };
  expect(rulesBrokenBy(classWith(), shared, snapshot)).toEqual(['error vsphere/snapshot-of-file-share']);
  expect(rulesBrokenBy(classWith(), claim('c', 'data'), snapshot)).toEqual([]);
});

test.each([
  [ID, ['warning vsphere/handle-of-other-kind']],
  [`file:${ID}`, []],
])('a ReadWriteMany volume with the handle %s gets %j', (volumeHandle, faults) => {
  expect(rulesBrokenBy(csiVolume({ driver, volumeHandle }, { accessModes: ['ReadWriteMany'] }))).toEqual(faults);
});

test("only the driver's own labels go into a tier's topology", () => {
  const topology = (nodes: object) => synthesizeTier({ type: 'vsphere', nodes }).storageClass.allowedTopologies;
  const key = 'topology.csi.vmware.com/k8s-zone';
  expect(topology({ zones: ['a'] })).toBeUndefined();
  expect(topology({ labels: { [key]: 'a', pool: 'b' } })).toEqual([
    { matchLabelExpressions: [{ key, values: ['a'] }] },
  ]);
});
