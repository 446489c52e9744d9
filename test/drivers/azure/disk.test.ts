import { csiVolume, rulesBrokenBy, synthesizeTier } from '../../support/drivers';
import { claim, snapshotClass, storageClass } from '../../support/objects';

const DRIVER = 'disk.csi.azure.com';
const HANDLE = '/subscriptions/1/resourceGroups/g/providers/Microsoft.Compute/disks/d';
const disks = (parameters?: object, provisioner = DRIVER) => storageClass('data', provisioner, { parameters });
const tier = (props: object) => synthesizeTier({ type: 'azure-disk', ...props });

test('a tier waits for its pod and can grow', () => {
  const { storageClass: made, findings } = tier({
    skuName: 'PremiumV2_LRS',
    diskIopsReadWrite: 5000,
    tags: { b: '2', a: '1' },
  });
  expect(made).toMatchObject({
    provisioner: DRIVER,
    volumeBindingMode: 'WaitForFirstConsumer',
    allowVolumeExpansion: true,
  });
  expect(made.parameters).toEqual({ skuName: 'PremiumV2_LRS', DiskIOPSReadWrite: '5000', tags: 'a=1,b=2' });
  expect(findings).toEqual([]);
});

test('an Ultra tier turns caching off', () => {
  expect(tier({ skuName: 'UltraSSD_LRS' }).storageClass.parameters).toEqual({
    skuName: 'UltraSSD_LRS',
    cachingMode: 'None',
  });
});

test.each([
  [{ diskIopsReadWrite: 5000 }, /only for PremiumV2_LRS/],
  [{ tags: { a: '1,b=2' } }, /starts another pair/],
  [{ attributeClasses: { peak: { diskIopsReadWrite: 9000 } } }, /does not fit this tier/],
  [{ guarantees: { survives: 'zone' } }, /StandardSSD_ZRS/],
])('a tier refuses %j', (props, message) => expect(() => tier(props)).toThrow(message));

test.each([
  [{ SKUNAME: 'Premium_LRS', 'device-setting/queue/nr_requests': '44', fsType: 'xfs' }, []],
  [{ skuName: '${SKU}', DiskIOPSReadWrite: '5000' }, []],
  [{ skuName: 'premium_lrs' }, ['error azure/invalid-parameter']],
  [{ zone: 'eastus-1' }, ['error azure/unknown-parameter']],
  [{ enableBursting: '1' }, ['warning azure/invalid-parameter']],
  [{ skuName: 'PremiumV2_LRS', cachingMode: 'ReadOnly' }, ['error azure/conflicting-parameters']],
  [{ skuName: 'UltraSSD_LRS' }, ['warning azure/conflicting-parameters']],
  [{ networkAccessPolicy: 'AllowPrivate' }, ['error azure/conflicting-parameters']],
  [{ diskEncryptionType: 'EncryptionAtRestWithCustomerKey' }, ['error azure/conflicting-parameters']],
  [{ tags: 'a=1,2' }, ['error azure/conflicting-parameters']],
  [{ tags: 'a=1,2', tagValueDelimiter: ';' }, []],
  [{ diskName: '${pvc.metadata.name}' }, ['warning azure/deletion-erases-other-claims']],
])('a class with %j gets %j', (parameters, faults) => expect(rulesBrokenBy(disks(parameters))).toEqual(faults));

test('the in-tree name takes zones, and is otherwise judged alike', () => {
  const inTree = 'kubernetes.io/azure-disk';
  expect(rulesBrokenBy(disks({ zone: 'eastus-1', kind: 'Managed' }, inTree))).toEqual([]);
  expect(rulesBrokenBy(disks({ cachingmode: 'none' }, inTree))).toEqual(['error azure/invalid-parameter']);
});

test('"False" does not turn incremental snapshots off', () => {
  const snapshots = (incremental: string) => snapshotClass('s', DRIVER, { parameters: { incremental } });
  expect(rulesBrokenBy(disks(), snapshots('False'))).toEqual(['warning azure/invalid-parameter']);
  expect(rulesBrokenBy(disks(), snapshots('false'))).toEqual([]);
});

test('only a shared disk in Block mode is ReadWriteMany', () => {
  const shared = (volumeMode: string) => claim('c', 'data', { accessModes: ['ReadWriteMany'], volumeMode });
  expect(rulesBrokenBy(disks({ maxShares: '2' }), shared('Block'))).toEqual([]);
  expect(rulesBrokenBy(disks({ maxShares: '2' }), shared('Filesystem'))).toEqual([
    expect.stringMatching(/^error claim\//),
  ]);
  expect(rulesBrokenBy(disks(), shared('Block'))).toEqual([expect.stringMatching(/^error claim\//)]);
});

test.each([
  [HANDLE, 'ReadWriteOnce', []],
  ['my-disk', 'ReadWriteOnce', ['error azure/volume-cannot-mount']],
  [HANDLE, 'ReadWriteMany', ['error azure/volume-cannot-mount']],
])('a volume with the handle %s and %s gets %j', (volumeHandle, mode, faults) => {
  expect(rulesBrokenBy(csiVolume({ driver: DRIVER, volumeHandle }, { accessModes: [mode] }))).toEqual(faults);
});

test.each([
  [DRIVER, 'Premium_LRS', '32767Gi', []],
  [DRIVER, 'Premium_LRS', '32Ti', ['error claim/size-out-of-range']],
  [DRIVER, 'PremiumV2_LRS', '64Ti', []],
  ['file.csi.azure.com', 'Premium_LRS', '101Ti', ['error claim/size-out-of-range']],
  ['file.csi.azure.com', 'PremiumV2_LRS', '101Ti', []],
])('a claim on %s, %s, of %s', (provisioner, skuName, size, expected) => {
  expect(rulesBrokenBy(disks({ skuName }, provisioner), claim('big', 'data', { size }))).toEqual(expected);
});
