import { edited } from '../support/diff';
import { faultsIn } from '../support/judge';
import { claim, claimSpec, pod, snapshotClass, storageClass } from '../support/objects';

const classes = [
  storageClass('local', 'openebs.io/local', { volumeBindingMode: 'WaitForFirstConsumer' }),
  storageClass('nfs', 'nfs.csi.k8s.io', { parameters: { server: 'nfs.example.com', share: '/export' } }),
  storageClass('csi', 'disk.csi.example.com'),
  snapshotClass('csi', 'disk.csi.example.com'),
];

function resource(apiVersion: string, kind: string, spec: object) {
  return { apiVersion, kind, metadata: { name: 'it', namespace: 'apps' }, spec };
}

function faults(...objects: object[]) {
  const before = faultsIn(classes, { complete: true });
  return faultsIn([...classes, ...objects], { complete: true }).filter((each) => !before.includes(each));
}

describe('KubeVirt', () => {
  const size = { resources: { requests: { storage: '10Gi' } } };
  const machine = (disk: object, instance = {}) =>
    resource('kubevirt.io/v1', 'VirtualMachine', {
      dataVolumeTemplates: [{ metadata: { name: 'root' }, spec: disk }],
      template: { spec: { volumes: [{ name: 'root', dataVolume: { name: 'root' } }], ...instance } },
    });
  const MIGRATE = { evictionStrategy: 'LiveMigrate' };

  test('live migration needs ReadWriteMany, which a StorageProfile may give', () => {
    expect(faults(machine({ pvc: claimSpec('nfs') }, MIGRATE))).toEqual([
      'warning claim/operator-demand VirtualMachine/it',
    ]);
    expect(faults(machine({ pvc: claimSpec('nfs') }))).toEqual([]);
    expect(faults(machine({ pvc: claimSpec('nfs', { accessModes: ['ReadWriteMany'] }) }, MIGRATE))).toEqual([]);
    expect(faults(machine({ storage: { storageClassName: 'nfs', ...size } }, MIGRATE))).toEqual([]);
  });

  test("a disk's class must exist and offer its mode", () => {
    expect(faults(machine({ storage: { storageClassName: 'absent' } }))).toEqual([
      'error claim/missing-class VirtualMachine/it',
    ]);
    expect(faults(machine({ pvc: claimSpec('local', { accessModes: ['ReadWriteMany'] }) }))).toEqual([
      'error claim/access-mode VirtualMachine/it',
    ]);
  });

  test("a pod can mount a DataVolume's claim", () => {
    const volume = resource('cdi.kubevirt.io/v1beta1', 'DataVolume', { storage: size });
    expect(faults(volume, pod('reader', 'it'))).toEqual([]);
  });
});

describe('Rook', () => {
  const odf = (spec: object) =>
    resource('ocs.openshift.io/v1', 'StorageCluster', {
      storageDeviceSets: [{ name: 'ssd', count: 2, replica: 3, dataPVCTemplate: { spec } }],
    });
  const BLOCK = claimSpec('csi', { volumeMode: 'Block' });
  const quota = (claims: number) => resource('v1', 'ResourceQuota', { hard: { persistentvolumeclaims: claims } });

  test('an OSD needs a raw device', () => {
    expect(faults(odf(claimSpec('csi')))).toEqual(['error claim/operator-demand StorageCluster/it']);
  });

  test('a size of 1 takes any local disk, but is one byte on a class that provisions', () => {
    const sized = (storageClassName: string) =>
      faults(odf({ ...BLOCK, storageClassName, resources: { requests: { storage: '1' } } })).filter((each) =>
        each.includes('invalid-size'),
      );
    expect(sized('local-disks')).toEqual([]);
    expect(sized('csi')).toEqual(['warning claim/invalid-size StorageCluster/it']);
  });

  test('a device set has count times replica claims', () => {
    expect(faults(odf(BLOCK), quota(6))).toEqual([]);
    expect(faults(odf(BLOCK), quota(5))).toEqual([expect.stringContaining('error quota/exceeded')]);
  });
});

describe('VolSync', () => {
  const source = (restic: object) =>
    resource('volsync.backube/v1alpha1', 'ReplicationSource', { sourcePVC: 'data', restic });
  const destination = resource('volsync.backube/v1alpha1', 'ReplicationDestination', {
    restic: { copyMethod: 'Snapshot', storageClassName: 'csi', capacity: '10Gi', accessModes: ['ReadWriteOnce'] },
  });
  const filled = claim('data', 'csi', {
    dataSourceRef: { apiGroup: 'volsync.backube', kind: 'ReplicationDestination', name: 'it' },
  });

  test('copyMethod Snapshot needs a destination that has snapshots', () => {
    expect(faults(edited(destination, 'spec.restic.storageClassName', 'local'))).toEqual([
      'error claim/operator-demand ReplicationDestination/it',
    ]);
  });

  test("the Kopia fork's source is judged like restic's", () => {
    const kopia = edited(source({}), 'spec', { sourcePVC: 'data', kopia: { copyMethod: 'Snapshot' } });
    expect(faults(claim('data', 'local'), kopia)).toEqual(['error volsync/copy-fails ReplicationSource/it']);
  });

  test("the cache's class must exist", () => {
    expect(faults(claim('data', 'csi'), source({ cacheStorageClassName: 'absent' }))).toEqual([
      'error claim/missing-class ReplicationSource/it',
    ]);
  });

  test('a read-only copy on CephFS is not taken for an empty volume', () => {
    const parameters = { backingSnapshot: 'true' };
    const shallow = storageClass('shallow', 'rook-ceph.cephfs.csi.ceph.com', { parameters });
    const copy = { storageClassName: 'shallow', accessModes: ['ReadOnlyMany'] };
    const cache = { cacheStorageClassName: 'local', cacheAccessModes: ['ReadWriteOnce'] };
    const found = faultsIn([...classes, shallow, source({ copyMethod: 'Snapshot', ...copy, ...cache })]);
    expect(found.filter((each) => each.includes('ReplicationSource'))).toEqual([]);
  });

  test('volsync/populator-source wants a destination that takes snapshots', () => {
    expect(faults(filled, destination)).toEqual([]);
    expect(faults(filled, edited(destination, 'spec.restic.copyMethod', 'Direct'))).toEqual([
      'error volsync/populator-source PersistentVolumeClaim/data',
    ]);
    expect(faults(filled)).toEqual(['warning volsync/populator-source PersistentVolumeClaim/data']);
  });
});
