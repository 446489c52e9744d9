import { judge } from '../../src/rules/engine';
import { malformedObject } from '../../src/rules/malformed';
import { cli } from '../support/cli';
import { folderWith } from '../support/files';
import { toYamlStream } from '../../src/manifests/write';
import { brief, clusterOf, faultsIn } from '../support/judge';
import { claim, pod, storageClass } from '../support/objects';

const whole = storageClass('disk', 'disk.csi.example.com');
const half = { ...whole, provisioner: undefined, allowVolumeExpansion: true };
const MALFORMED = ['error object/malformed StorageClass/disk'];

test('a patch may leave a field out', () => {
  expect(faultsIn([whole, half])).toEqual([]);
  expect(faultsIn([{ ...claim('data', 'disk'), spec: undefined, $patch: 'delete' }])).toEqual([]);
});

test.each([
  ['its provisioner', half],
  ["its driver's parameters and Secrets", storageClass('disk', 'rook-ceph.rbd.csi.ceph.com')],
  ['its encryption Secret', storageClass('disk', 'driver.longhorn.io', { parameters: { encrypted: 'true' } })],
])('a class that a Kustomization lists as a patch may lack %s', async (_, patch) => {
  const folder = folderWith({
    'kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\npatches: [{ path: a.yaml }]',
    'a.yaml': toYamlStream([patch]),
  });
  expect((await cli(['check', folder])).code).toBe(0);
  expect((await cli(['check', `${folder}/a.yaml`])).code).toBe(1);
});

test('a wrong type in a patch is an error', () => {
  expect(faultsIn([whole, { ...half, allowVolumeExpansion: 'always' }])).toEqual(MALFORMED);
});

test('a class that patches nothing needs its provisioner', () => expect(faultsIn([half])).toEqual(MALFORMED));

test.each([
  pod('a', 'data', { volumes: 'data' }),
  { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: 'a' }, spec: { accessModes: 'ReadWriteOnce' } },
  { apiVersion: 'storage.k8s.io/v1', kind: 'CSIDriver', metadata: { name: 'a' }, spec: { attachRequired: 'never' } },
])('a malformed $kind is found although no other rule looks', (object) => {
  const { findings } = judge(clusterOf([object]), { rules: [malformedObject] });
  expect(findings.map(brief)).toEqual([`error object/malformed ${object.kind}/a`]);
});
