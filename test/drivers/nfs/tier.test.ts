import { NfsTier, type NfsTierProps } from 'cdk8s-storage';
import { nfsDrivers } from '../../../src/drivers/nfs';
import { nfsTier } from '../../../src/drivers/nfs/tier';
import { clusterOf } from '../../support/judge';
import { storageClass } from '../../support/objects';
import { synthesize } from '../../support/synth';

const least = { server: 'nfs.example.com', share: '/exports' };
const full = {
  ...least,
  subDir: '${pvc.metadata.namespace}/${pv.metadata.name}',
  onDelete: 'archive',
  mountPermissions: '0770',
  provisionerSecret: { name: 'options', namespace: 'kube-system' },
} as const;
const tier = (props: Partial<NfsTierProps>) =>
  synthesize((platform) => new NfsTier(platform, 'files', { ...least, ...props }));
const classWith = (parameters: object) => storageClass('files', 'nfs.csi.k8s.io', { parameters });

test('a server and a share give a class that binds at once and can grow', () => {
  const { objects, findings } = tier({});
  expect(objects).toEqual([
    { ...classWith(least), reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate', allowVolumeExpansion: true },
  ]);
  expect(findings).toEqual([]);
});

test('every prop reaches its parameter, and is adopted back', () => {
  const { parameters } = tier(full).get('StorageClass', 'files');
  expect(parameters).toEqual({
    ...least,
    subDir: full.subDir,
    onDelete: 'archive',
    mountPermissions: '0770',
    'csi.storage.k8s.io/provisioner-secret-name': 'options',
    'csi.storage.k8s.io/provisioner-secret-namespace': 'kube-system',
  });
  expect(nfsTier.adopt!(classWith(parameters!), clusterOf([]))).toEqual(full);
});

test('snapshots can go to another share', () => {
  const snapshotterSecret = { name: 'options', namespace: 'kube-system' };
  const snapshots = { server: '192.0.2.20', share: '/archive', mountOptions: ['vers=4.1', 'hard'], snapshotterSecret };
  expect(tier({ snapshots }).get('VolumeSnapshotClass', 'files').parameters).toEqual({
    server: '192.0.2.20',
    share: '/archive',
    mountOptions: 'vers=4.1,hard',
    'csi.storage.k8s.io/snapshotter-secret-name': 'options',
    'csi.storage.k8s.io/snapshotter-secret-namespace': 'kube-system',
  });
});

test.each([
  [{ server: 'nfs.example.com:/exports' }, 'server must be an IP address or a host name'],
  [{ share: 'exports' }, 'share must be an absolute path'],
  [{ share: '/a#b' }, 'share must not hold "#"'],
  [{ subDir: '../x' }, 'subDir must be a path with no ".."'],
  [{ subDir: '/' }, 'nfs/deletion-erases-other-claims'],
  [{ mountPermissions: '0888' }, 'mountPermissions must be three or four octal digits'],
  [{ mountOptions: ['vers=3', 'nfsvers=3'] }, 'mount-options/conflict'],
])('%j is refused', (props, reason) => expect(() => tier(props)).toThrow(reason));

test('adoption leaves out what no prop can say, and gives up without a server and a share', () => {
  const adopt = (parameters: object) => nfsTier.adopt!(classWith(parameters), clusterOf([]));
  expect(adopt({ ...least, subdir: 'x', onDelete: 'Retain', mountPermissions: '0' })).toEqual(least);
  expect(adopt({ server: '${NFS_SERVER}', share: '/' })).toBeUndefined();
});

test.each([
  [undefined, undefined],
  ['0', undefined],
  ['0770', false],
  ['0777', true],
])('with mountPermissions %s, worldWritable is %s', (mountPermissions, expected) => {
  const parameters = { ...least, ...(mountPermissions && { mountPermissions }) };
  expect(nfsDrivers[0]!.capabilities(classWith(parameters)).worldWritable).toBe(expected);
});

test('the description says where the data lives and what deletion does', () => {
  const summary = nfsDrivers[0]!.describe!(
    classWith({ server: '2001:db8::1', share: '/a', ondelete: 'Retain' }),
    clusterOf([]),
  );
  expect(summary.where).toBe('[2001:db8::1]:/a');
  expect(summary.details![0]).toContain('${pv.metadata.name}, which is kept');
});
