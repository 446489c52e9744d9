import { clusterOf, faultsIn } from '../../support/judge';
import { claim, storageClass } from '../../support/objects';

const localPath = (rest: object = {}) =>
  storageClass('tier', 'rancher.io/local-path', { volumeBindingMode: 'WaitForFirstConsumer', ...rest });
const ownFaults = (...objects: object[]) => faultsIn(objects).filter((each) => each.includes(' local/'));

test.each([
  ['rancher.io/local-path', 'Rancher local-path'],
  ['cluster.local/edge-local-path-provisioner', 'Rancher local-path'],
])('knows %s', (name, title) => expect(clusterOf([]).driverNamed(name)).toMatchObject({ title, csi: false }));

test('ReadWriteMany is a hazard, unless the configuration has a shared filesystem', () => {
  const objects = [localPath(), claim('data', 'tier', { accessModes: ['ReadWriteMany'] })];
  const config = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'local-path-config' },
    data: { 'config.json': '{ "sharedFileSystemPath": "/mnt/shared" }' },
  };
  expect(faultsIn(objects)).toEqual(['warning local/needs-shared-filesystem PersistentVolumeClaim/data']);
  expect(faultsIn([...objects, config])).toEqual([]);
});

test('a volume type is hostPath or local, in any case', () => {
  const typed = (type: string) => [
    localPath({ metadata: { name: 'tier', annotations: { defaultVolumeType: type } } }),
    claim('data', 'tier', {}, { annotations: { volumeType: type } }),
  ];
  expect(ownFaults(...typed('nfs'))).toEqual([
    'error local/invalid-volume-type StorageClass/tier',
    'error local/invalid-volume-type PersistentVolumeClaim/data',
  ]);
  expect(ownFaults(...typed('HOSTPATH'))).toEqual([]);
});

test.each([
  [{ pathPattern: '{{ .PVC.Namespace }}/{{ .PVC.Name }}/' }, false],
  [{ pathPattern: '{{ .PVName }}' }, true],
  [{ pathPattern: '{{ .PVName }}', allowUnsafePathPattern: 'true' }, false],
  [{ pathPattern: '{{ .PVC.Name }}', allowUnsafePathPattern: 'true' }, true],
  [{ pathPattern: '{{ .PVC.Namespace }}', allowUnsafePathPattern: 'true' }, true],
])('the pattern in %j is unsafe: %s', (parameters, unsafe) => {
  expect(ownFaults(localPath({ parameters }))).toEqual(
    unsafe ? ['warning local/unsafe-path-pattern StorageClass/tier'] : [],
  );
});

test.each([
  [{ nodepath: '/data' }, 'unknown'],
  [{ allowUnsafePathPattern: 'yes' }, 'invalid'],
])('the parameters %j are a warning', (parameters, fault) => {
  expect(ownFaults(localPath({ parameters }))).toEqual([`warning local/${fault}-parameter StorageClass/tier`]);
});
