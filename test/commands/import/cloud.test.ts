import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LATEST_RULESET } from '../../../src/model/rules/ruleset';
import { roundTrip, roundTripOf } from './round-trip';

const storageClass = (name: string, provisioner: string, parameters?: object, metadata: object = {}) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name, ...metadata },
  provisioner,
  parameters,
});
const volume = (csi: object, spec: object = {}, metadata: object = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name: 'old', ...metadata },
  spec: { storageClassName: 'a', capacity: { storage: '100Gi' }, accessModes: ['ReadWriteOnce'], csi, ...spec },
});
const inZone = (key: string) => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: ['z1'] }] }] } },
});
const EBS = 'ebs.csi.aws.com';
const SMB = 'smb.csi.k8s.io';
const MANY = { accessModes: ['ReadWriteMany'] };
const claim = { namespace: 'apps', name: 'data' };
const login = { name: 'login', namespace: 'apps' };
const AZURE_DISK = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/disks/d';
const GCE_DISK = 'projects/p/zones/z1/disks/d';

describe('a static volume', () => {
  test.each<[string, object, object, object]>([
    [
      EBS,
      { volumeHandle: 'vol-01', fsType: 'xfs' },
      inZone('topology.kubernetes.io/zone'),
      { volumeHandle: 'vol-01', fsType: 'xfs', zones: ['z1'] },
    ],
    [
      'ebs.csi.eks.amazonaws.com',
      { volumeHandle: 'vol-01' },
      { ...inZone('example.com/zone'), volumeMode: 'Block' },
      { volumeHandle: 'vol-01', volumeMode: 'Block', zones: ['z1'], zoneLabel: 'example.com/zone' },
    ],
    [
      'pd.csi.storage.gke.io',
      { volumeHandle: GCE_DISK, readOnly: true },
      { ...inZone('topology.gke.io/zone'), claimRef: claim },
      { volumeHandle: GCE_DISK, readOnly: true, zones: ['z1'], claim },
    ],
    [
      'disk.csi.azure.com',
      { volumeHandle: AZURE_DISK, volumeAttributes: { cachingMode: 'None' } },
      {},
      { volumeHandle: AZURE_DISK, zones: [], volumeAttributes: { cachingMode: 'None' } },
    ],
    ['csi.vsphere.vmware.com', { volumeHandle: 'file:1' }, MANY, { volumeHandle: 'file:1', zones: [], ...MANY }],
    [
      'efs.csi.aws.com',
      { volumeHandle: 'efs:fs-e8a95a42::fsap-068c22f0' },
      MANY,
      { fileSystemId: 'fs-e8a95a42', fileSystemType: 'efs', accessPointId: 'fsap-068c22f0' },
    ],
    ['efs.csi.aws.com', { volumeHandle: 'fs-e8a95a42:/dir' }, MANY, { fileSystemId: 'fs-e8a95a42', path: '/dir' }],
    [
      'filestore.csi.storage.gke.io',
      { volumeHandle: 'modeInstance/z1/nas/vol1', volumeAttributes: { ip: '192.0.2.1', volume: 'vol1' } },
      MANY,
      { location: 'z1', instance: 'nas', share: 'vol1', ip: '192.0.2.1' },
    ],
    [
      'file.csi.azure.com',
      { volumeHandle: 'g#a#reports', volumeAttributes: { shareName: 'reports' }, nodeStageSecretRef: login },
      { ...MANY, mountOptions: ['nobrl'] },
      { shareName: 'reports', volumeHandle: 'g#a#reports', credentials: login, mountOptions: ['nobrl'] },
    ],
    [
      SMB,
      { volumeHandle: 'nas/share##', volumeAttributes: { source: '//nas/share' }, nodeStageSecretRef: login },
      MANY,
      { source: '//nas/share', volumeHandle: 'nas/share##', credentials: login },
    ],
  ])('of %s comes back as typed props: %j', async (driver, csi, spec, props) => {
    const parameters = driver === SMB ? { source: '//nas/k8s', subDir: '${pv.metadata.name}' } : undefined;
    const trip = await roundTripOf(storageClass('a', driver, parameters), volume({ driver, ...csi }, spec));
    expect(trip).toMatchObject({ code: 0, changed: [] });
    expect(trip.platform.tiers?.a?.volumes).toEqual([{ name: 'old', size: '100Gi', claim: 'any', ...props }]);
    expect(readFileSync(join(trip.folder, 'dist/prod/storage.k8s.yaml'), 'utf8')).toContain('kind: PersistentVolume');
    expect((await roundTrip(join(trip.folder, 'dist/prod'))).platform.tiers).toEqual(trip.platform.tiers);
  });

  const disk = { driver: EBS, volumeHandle: 'vol-01' };
  test('in a dump keeps the claim that it is bound to, and what a person wrote on it', async () => {
    const annotations = { 'pv.kubernetes.io/provisioned-by': EBS };
    const metadata = { uid: '1', annotations: { ...annotations, 'pv.kubernetes.io/bound-by-controller': 'yes' } };
    const { platform } = await roundTripOf(
      storageClass('a', EBS),
      volume(disk, { claimRef: { ...claim, uid: '2' } }, metadata),
    );
    expect(platform.tiers?.a?.volumes).toEqual([
      { name: 'old', size: '100Gi', claim, volumeHandle: 'vol-01', zones: [], annotations },
    ]);
  });

  test.each([
    [volume(disk, { persistentVolumeReclaimPolicy: 'Delete' }), 'Set its reclaim policy to Retain'],
    [volume(disk, { storageClassName: '' }), 'the platform has no such tier'],
    [volume({ ...disk, nodePublishSecretRef: login }), 'cannot give it exactly'],
    [volume(disk, { mountOptions: ['password=hunter2'] }), 'It holds a secret'],
    [
      volume({ ...disk, volumeAttributes: { 'storage.kubernetes.io/csiProvisionerIdentity': '1' } }),
      'nor a static volume',
    ],
  ])('is left out with the reason where it would change, or was provisioned: %#', async (object, reason) => {
    const { code, platform, stderr } = await roundTripOf(storageClass('a', EBS), object);
    expect([code, platform.tiers?.a?.volumes]).toEqual([0, undefined]);
    expect(stderr).toMatch(new RegExp(`PersistentVolume/old\n.*${reason}`));
  });
});

describe('a class that the cluster came with', () => {
  const mode = (value: string) => ({ 'addonmanager.kubernetes.io/mode': value });
  const applied = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const importBeside = (object: object) => roundTripOf(storageClass('mine', EBS), object);

  test.each([
    ['gp2', 'kubernetes.io/aws-ebs', { annotations: applied }, 'EKS creates it'],
    ['managed-csi', 'disk.csi.azure.com', { labels: mode('EnsureExists') }, 'AKS creates it'],
    ['standard-rwo', 'pd.csi.storage.gke.io', { labels: mode('EnsureExists') }, 'GKE creates it'],
    ['standard', 'k8s.io/minikube-hostpath', { labels: mode('EnsureExists') }, 'creates it again'],
    ['other', EBS, { labels: mode('Reconcile'), annotations: applied }, 'would undo each change'],
  ])('is left out of a dump, and named: %s', async (name, provisioner, metadata, reason) => {
    const { code, platform, stderr } = await importBeside(
      storageClass(name, provisioner, undefined, { uid: '1', ...metadata }),
    );
    expect([code, Object.keys(platform.tiers ?? {})]).toEqual([0, ['mine']]);
    expect(stderr).toMatch(new RegExp(`StorageClass/${name}\n.*${reason}`));
  });

  test.each([
    ['in a manifest', 'gp2', { labels: mode('EnsureExists') }],
    ['deployed by Flux', 'gp2', { uid: '1', labels: { 'kustomize.toolkit.fluxcd.io/name': 'storage' } }],
    ['copied with its labels', 'copy', { uid: '1', labels: mode('EnsureExists'), annotations: applied }],
  ])("is the user's own when %s", async (_, name, metadata) => {
    const { platform } = await importBeside(storageClass(name, 'kubernetes.io/aws-ebs', undefined, metadata));
    expect(Object.keys(platform.tiers ?? {})).toEqual(['mine', name]);
  });
});

test('the platform has the latest ruleset, and synthesizes although the original breaks one of its rules', async () => {
  const trip = await roundTripOf(storageClass('a', EBS, { tpye: 'gp3' }));
  expect(trip).toMatchObject({
    code: 0,
    changed: [],
    platform: { ruleset: LATEST_RULESET, waivers: [{ rule: 'ebs/unknown-parameter' }] },
  });
});
