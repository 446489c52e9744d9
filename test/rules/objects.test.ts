import { CustomTier } from 'cdk8s-storage';
import { ApiObject, Chart } from 'cdk8s';
import { cli } from '../support/cli';
import { folderWith } from '../support/files';
import { toYamlStream } from '../../src/formats/yaml/write';
import { claim, claimSpec, snapshotClass, storageClass } from '../support/objects';
import { synthesize } from '../support/synth';
import { advice, disk, doubts, DRIVER, faults, snapshot, statefulSet } from './fixtures';

describe('object/duplicate', () => {
  test('warns of a class defined twice with other content, and says where the first is', () => {
    const objects = [disk(), disk({ reclaimPolicy: 'Retain' })];
    expect(faults(objects)).toEqual(['warning object/duplicate StorageClass/disk']);
    expect(advice(objects)).toMatch(/input\.yaml:\d+/);
  });

  test('accepts equal copies, and one name in two namespaces', () => {
    expect(
      faults([disk(), disk(), claim('a', 'disk'), claim('a', 'disk', { size: '1Gi' }, { namespace: 'b' })]),
    ).toEqual([]);
  });

  test('stops a synth', () => {
    expect(() =>
      synthesize((platform, app) => {
        new CustomTier(platform, 'disk', { provisioner: DRIVER, csi: true });
        new ApiObject(new Chart(app, 'mine'), 'class', disk({ reclaimPolicy: 'Retain' }));
      }),
    ).toThrow('object/duplicate');
  });
});

describe('object/invalid-name', () => {
  test.each([
    ['a name', storageClass('Fast_SSD', DRIVER)],
    ['no name', { ...disk(), metadata: {} }],
    ['a namespace', claim('data', 'disk', {}, { namespace: 'a.b' })],
    ['a provisioner', storageClass('disk', 'my driver')],
  ])('refuses %s', (_, object) => {
    expect(faults([object])).toEqual([expect.stringContaining('error object/invalid-name')]);
  });

  test('accepts a generated name, and a variable that is filled in later', () => {
    expect(
      faults([claim('${APP}-data', 'disk'), claim('', 'disk', {}, { name: undefined, generateName: 'data-' })]),
    ).toEqual([]);
  });
});

describe('object/api-version', () => {
  test.each([undefined, 'v1', 'storage.k8s.io/v1beta1', 'storage.k8.io/v1'])('refuses a class at %s', (apiVersion) => {
    expect(faults([disk({ apiVersion })])).toEqual(['error object/api-version StorageClass/disk']);
  });

  test('only warns of snapshots at v1beta1, which old CRDs serve', () => {
    expect(faults([{ ...snapshot('any'), apiVersion: 'snapshot.storage.k8s.io/v1beta1' }])).toEqual([
      'warning object/api-version VolumeSnapshot/nightly',
    ]);
  });

  test('leaves alone a custom resource that reuses the name of a kind', () => {
    expect(faults([disk({ apiVersion: 'operator.example.com/v1alpha1' })])).toEqual([]);
  });
});

describe('object/unknown-field', () => {
  test.each([
    [disk({ reclaimpolicy: 'Retain' }), 'rename it to "reclaimPolicy"'],
    [disk({ provisioner: undefined, spec: { provisioner: DRIVER } }), 'a class has no spec'],
    [disk({ annotations: { a: 'b' } }), 'move it under metadata'],
    [
      snapshotClass('snaps', DRIVER, { deletionPolicy: undefined, reclaimPolicy: 'Retain' }),
      'rename it to "deletionPolicy"',
    ],
    [{ ...claim('data', undefined), storageClassName: 'disk' }, 'move it under spec'],
    [statefulSet(1, claimSpec(undefined, { storageClass: 'disk' })), 'rename it to "storageClassName"'],
  ])('says where a stray field belongs (%#)', (object, fix) => {
    expect(advice([object])).toContain(fix);
  });

  test('only warns of a field that a later Kubernetes may have, and accepts that of SOPS', () => {
    expect(faults([disk({ somethingNew: true, sops: { version: '3' } })])).toEqual([
      'warning object/unknown-field StorageClass/disk',
    ]);
  });
});

describe('Kustomize patches', () => {
  const resize = { ...claim('data', undefined), spec: { resources: { requests: { storage: '20Gi' } } } };

  test('half of a namesake is a patch, and is listed as unchecked', () => {
    const objects = [disk(), claim('data', 'disk'), resize];
    expect(faults(objects, { complete: true })).toEqual([]);
    expect(doubts(objects)).toEqual([expect.stringContaining('kustomize build')]);
  });

  test('so is a file that a Kustomization lists as one', async () => {
    const folder = folderWith({
      'prod/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\npatches: [{ path: ./size.yaml }]\n',
      'prod/size.yaml': toYamlStream([resize]),
    });
    const { stdout } = await cli(['check', folder, '--complete', '--format', 'json']);
    expect(JSON.parse(stdout).findings).toEqual([]);
  });
});
