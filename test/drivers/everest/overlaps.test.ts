import { faultsIn } from '../../support/judge';
import { snapshotClass, storageClass } from '../../support/objects';

const PROVISIONER = 'everest-csi-provisioner';
const classOn = (driver: string, rest = {}) =>
  storageClass('a', PROVISIONER, { parameters: { 'csi.storage.k8s.io/csi-driver-name': driver }, ...rest });
const volume = (name: string, spec = {}, annotations = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name, annotations },
  spec: {
    accessModes: ['ReadWriteMany'],
    capacity: { storage: '1Gi' },
    csi: { driver: 'nas.csi.everest.io', volumeHandle: 'share' },
    ...spec,
  },
});
const about = (pattern: RegExp, objects: object[]) => faultsIn(objects).filter((each) => pattern.test(each));

test('a snapshot class that names the provisioner gets one finding', () => {
  expect(about(/VolumeSnapshotClass/, [classOn('disk.csi.everest.io'), snapshotClass('s', PROVISIONER)])).toEqual([
    'error everest/wrong-driver-name VolumeSnapshotClass/s',
  ]);
});

test('"nolock=true" gets one finding, on a class or a volume', () => {
  const options = { mountOptions: ['nolock=true'] };
  expect(about(/mount-option/, [classOn('sfsturbo.csi.everest.io', options), volume('v', options)])).toEqual([
    'error mount-options/invalid-value StorageClass/a',
    'error mount-options/invalid-value PersistentVolume/v',
  ]);
});

test('deleting a volume erases shared storage, unless its annotation keeps that', () => {
  const deleted = { persistentVolumeReclaimPolicy: 'Delete' };
  const volumes = [
    volume('kept', deleted, { 'everest.io/reclaim-policy': 'retain-volume-only' }),
    volume('lost', deleted),
  ];
  expect(about(/shared-data/, volumes)).toEqual(['warning volume/deletes-shared-data PersistentVolume/lost']);
});
