import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { secretParameters } from '../../../src/kubernetes/csi-parameters';
import { ROOT } from '../../support/files';
import { faultsIn, verdictOn } from '../../support/judge';
import { claim, deployment, snapshotClass, storageClass } from '../../support/objects';
import {
  bucketClass,
  cephCluster,
  cephFaults,
  CEPHFS,
  CODED,
  filesystem,
  fsClass,
  pool,
  RBD,
  rbdClass,
  rook,
  secrets,
  store,
  THREE,
} from './fixtures';

type Row = [string, object[], ...string[]];
const judged = (rows: Row[], complete = false) =>
  test.each(rows.map(([name, objects, ...faults]) => [name, objects, faults] as const))('%s', (_, objects, faults) =>
    expect(cephFaults(objects, complete)).toEqual(faults),
  );
const STAGE = 'csi.storage.k8s.io/node-stage-secret';
const without = (role: string) => ({
  [`csi.storage.k8s.io/${role}-secret-name`]: undefined,
  [`csi.storage.k8s.io/${role}-secret-namespace`]: undefined,
});

describe('parameters', () =>
  judged([
    ['a typo is only a warning', [rbdClass({ imageFeature: 'layering' })], 'warning unknown-parameter'],
    [
      'a space in imageFeatures fails',
      [rbdClass({ imageFeatures: 'layering, deep-flatten' })],
      'error invalid-parameter',
    ],
    [
      'a colon in mapOptions needs a mounter',
      [rbdClass({ mapOptions: 'crush_location=zone:a' })],
      'error invalid-parameter',
    ],
    ['a mounter before the colon is fine', [rbdClass({ mapOptions: 'krbd:crush_location=zone:a;nbd:try-netlink' })]],
    ['objectSize is a power of two', [rbdClass({ objectSize: '3000' })], 'error invalid-parameter'],
    ['RBD needs a pool', [rbdClass({ pool: undefined })], 'error missing-parameter'],
    ['topology pools stand in for it', [rbdClass({ pool: undefined, topologyConstrainedPools: '[{"poolName":"a"}]' })]],
    ['newer QoS keys pass', [rbdClass({ baseReadIops: '1', writeBpsPerGiB: 'x' })]],
    ['fast-diff needs object-map', [rbdClass({ imageFeatures: 'layering,fast-diff' })], 'error conflicting-parameters'],
    [
      'journaling needs nbd',
      [rbdClass({ imageFeatures: 'exclusive-lock,journaling' })],
      'error conflicting-parameters',
    ],
    ['journaling works over nbd', [rbdClass({ imageFeatures: 'exclusive-lock,journaling', mounter: 'rbd-nbd' })]],
    ['stripe settings come in pairs', [rbdClass({ stripeUnit: '65536' })], 'error conflicting-parameters'],
    ['CephFS refuses topology pools', [fsClass({ topologyConstrainedPools: '[]' })], 'error conflicting-parameters'],
    ['a bucket class needs a store', [bucketClass({})], 'error missing-parameter'],
    ['the legacy endpoint stands in for it', [bucketClass({ endpoint: '192.0.2.1:80' })]],
    ['NFS parameters are not judged', [storageClass('nfs', 'rook-ceph.nfs.csi.ceph.com', { parameters: { a: 'b' } })]],
  ]));

describe('Secrets', () => {
  const elsewhere = rbdClass(secrets('rbd', 'operator'));
  const copy = (name: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: 'operator' } });
  const snapshotter = (namespace: string) => ({
    parameters: {
      clusterID: 'rook-ceph',
      ...secretParameters(['snapshotter'], { name: 'rook-csi-rbd-provisioner', namespace }),
    },
  });
  judged([
    ['no node-stage Secret fails', [fsClass(without('node-stage'))], 'error missing-secret'],
    [
      'expansion needs its own',
      [{ ...rbdClass(without('controller-expand')), allowVolumeExpansion: true }],
      'warning missing-secret',
    ],
    ['a class that does not expand needs none', [rbdClass(without('controller-expand'))]],
    [
      'the class-wide pair serves every role',
      [
        rbdClass({
          ...without('node-stage'),
          'csi.storage.k8s.io/secret-name': 'a',
          'csi.storage.k8s.io/secret-namespace': 'b',
        }),
      ],
    ],
    ['a snapshot class needs one', [snapshotClass('s', RBD)], 'error missing-secret'],
    [
      'a group snapshot class needs one',
      [{ ...snapshotClass('s', RBD), apiVersion: 'groupsnapshot.storage.k8s.io/v1', kind: 'VolumeGroupSnapshotClass' }],
      'error missing-secret',
    ],
    ["Rook's Secrets are beside the CephCluster", [cephCluster(), elsewhere], 'error secret-namespace'],
    ['a pool shows where the CephCluster is', [pool(), elsewhere], 'error secret-namespace'],
    [
      'one stray role is enough',
      [cephCluster(), rbdClass({ [`${STAGE}-namespace`]: 'default' })],
      'error secret-namespace',
    ],
    [
      "another cluster's Secrets do not serve",
      [cephCluster(), cephCluster({}, 'operator'), elsewhere],
      'error secret-namespace',
    ],
    [
      'snapshot classes are judged too',
      [cephCluster(), snapshotClass('s', RBD, snapshotter('operator'))],
      'error secret-namespace',
    ],
    ['a right snapshot class is quiet', [cephCluster(), snapshotClass('s', RBD, snapshotter('rook-ceph'))]],
    [
      'copies in the input are trusted',
      [cephCluster(), elsewhere, copy('rook-csi-rbd-node'), copy('rook-csi-rbd-provisioner')],
    ],
    [
      "a user's own Secret may be anywhere",
      [cephCluster(), rbdClass({ [`${STAGE}-name`]: 'mine', [`${STAGE}-namespace`]: 'apps' })],
    ],
    [
      "the other driver's Secret is suspect",
      [rbdClass({ [`${STAGE}-name`]: 'rook-csi-cephfs-node' })],
      'warning wrong-secret',
    ],
  ]);

  test('without a sign of the CephCluster, the namespace is unchecked', () => {
    const { findings, unchecked } = verdictOn([elsewhere]);
    expect(findings).toEqual([]);
    expect(unchecked.map(({ reason }) => reason)).toContainEqual(expect.stringContaining('are in operator'));
  });
});

describe('names', () => {
  const operator = (namespace: string) => ({
    ...deployment('rook-ceph-operator', 'a'),
    metadata: { name: 'rook-ceph-operator', namespace },
  });
  const registered = { apiVersion: 'storage.k8s.io/v1', kind: 'CSIDriver', metadata: { name: RBD } };
  judged([
    [
      "clusterID is not the cluster's name",
      [cephCluster(), rbdClass({ clusterID: 'ceph' })],
      'warning unknown-cluster-id',
    ],
    ["a RADOS namespace's hash is an id", [cephCluster(), rbdClass({ clusterID: '80fc4f4bacc064be641633e6ed25ba7e' })]],
    [
      'a subvolume group may choose its id',
      [cephCluster(), rook('CephFilesystemSubVolumeGroup', 'g', {}), fsClass({ clusterID: 'g' })],
    ],
    ["the prefix is the operator's namespace", [operator('storage'), rbdClass()], 'warning provisioner-prefix'],
    ['a matching operator is quiet', [operator('rook-ceph'), rbdClass()]],
    ['a registered driver overrides it', [operator('storage'), registered, rbdClass()]],
  ]);
});

describe('references', () => {
  const bucketClaim = (storageClassName: string) => ({
    apiVersion: 'objectbucket.io/v1alpha1',
    kind: 'ObjectBucketClaim',
    metadata: { name: 'b' },
    spec: { storageClassName },
  });
  judged(
    [
      [
        'a whole cluster is quiet',
        [
          cephCluster(),
          pool(),
          filesystem(),
          store(),
          rbdClass(),
          fsClass({ pool: 'fs-main' }),
          bucketClass(),
          bucketClaim('buckets'),
        ],
      ],
      ['a pool must exist', [cephCluster(), pool(THREE, 'block'), rbdClass()], 'error missing-backend'],
      [
        "it must be in the class's cluster",
        [cephCluster(), pool(THREE, 'blocks', { namespace: 'other' }), rbdClass()],
        'error missing-backend',
      ],
      [
        'a filesystem and a store must exist',
        [cephCluster(), fsClass(), bucketClass()],
        'error missing-backend',
        'error missing-backend',
      ],
      ['an external cluster has no pool objects', [cephCluster({ external: { enable: true } }), rbdClass(), fsClass()]],
      ['nor has a cluster without Rook', [rbdClass()]],
      [
        "buckets take the cluster's namespace",
        [cephCluster(), store(), bucketClass({ objectStoreName: 's3', objectStoreNamespace: 'rook-ceph' }, 'operator')],
        'warning provisioner-prefix',
      ],
      ["a bucket claim's class must exist", [bucketClaim('buckets')], 'error bucket-claim-class'],
    ],
    true,
  );
  judged([
    ['an absent pool proves nothing in part of a cluster', [cephCluster(), rbdClass()]],
    ['a CephFS pool goes by its full name', [filesystem(), fsClass({ pool: 'main' })], 'error pool-not-in-filesystem'],
    [
      'an unnamed one goes by its position',
      [filesystem({ dataPools: [{ name: 'a', ...THREE }, THREE] }), fsClass({ pool: 'fs-data1' })],
    ],
    ['preservePoolNames keeps the bare name', [filesystem({ preservePoolNames: true }), fsClass({ pool: 'main' })]],
    ['images need a replicated pool', [pool(CODED), rbdClass()], 'error erasure-coded-image-pool'],
    ['their data does not', [pool(), pool(CODED, 'ec'), rbdClass({ dataPool: 'ec' })]],
    ['a bucket claim needs a bucket class', [rbdClass(), bucketClaim('block')], 'error bucket-claim-class'],
  ]);
});

describe('pools, filesystems and stores', () => {
  const stretch = cephCluster({ mon: { stretchCluster: { zones: [{}, {}, {}] } } });
  const hosts = (count: number) =>
    cephCluster({ storage: { nodes: Array.from({ length: count }, (_, index) => ({ name: `n${index}` })) } });
  judged([
    ['two layouts fail', [pool({ ...THREE, ...CODED })], 'error invalid-pool'],
    ['no layout fails', [pool({})], 'error invalid-pool'],
    ['an overlay may leave it out', [pool(), pool({ failureDomain: 'zone' })]],
    ["a live object's zeros are no layout", [pool({ ...THREE, erasureCoded: { dataChunks: 0, codingChunks: 0 } })]],
    ['one data chunk fails', [pool({ erasureCoded: { dataChunks: 1, codingChunks: 1 } })], 'error invalid-pool'],
    [
      'a guarded size of 1 fails',
      [pool({ replicated: { size: 1, requireSafeReplicaSize: true } })],
      'error invalid-pool',
    ],
    ['an unguarded one is a hazard', [pool({ replicated: { size: 1 } })], 'warning single-replica'],
    [
      'replicas per domain divide the size',
      [pool({ replicated: { size: 3, replicasPerFailureDomain: 2 } })],
      'error invalid-pool',
    ],
    [
      'the two domains differ',
      [pool({ failureDomain: 'host', replicated: { size: 3, subFailureDomain: 'host' } })],
      'error invalid-pool',
    ],
    ['compression has four modes', [pool({ ...THREE, parameters: { compression_mode: 'lz4' } })], 'error invalid-pool'],
    [
      'metadata is replicated',
      [filesystem({ metadataPool: CODED }), store({ metadataPool: CODED })],
      'error invalid-pool',
      'error invalid-pool',
    ],
    ['a stretch cluster refuses 3 replicas', [stretch, pool()], 'error invalid-pool'],
    ['it takes 4', [stretch, pool({ replicated: { size: 4, replicasPerFailureDomain: 2 } })]],
    [
      'data pools have their own names',
      [
        filesystem({
          dataPools: [
            { name: 'a', ...THREE },
            { name: 'a', ...THREE },
          ],
        }),
      ],
      'error invalid-filesystem',
    ],
    [
      'a filesystem needs a metadata server',
      [filesystem({ metadataServer: { activeCount: 0 } })],
      'error invalid-filesystem',
    ],
    ['the first data pool stays replicated', [filesystem({ dataPools: [CODED] })], 'warning invalid-filesystem'],
    [
      'an unpreserved filesystem is a hazard',
      [filesystem({ preserveFilesystemOnDelete: undefined })],
      'warning filesystem-not-preserved',
    ],
    ['a written false is a decision', [filesystem({ preserveFilesystemOnDelete: false })]],
    ['a store needs a port', [store({ gateway: {} })], 'error invalid-store'],
    ['39 characters are too many', [store({}, 'a'.repeat(39))], 'error invalid-store'],
    ['38 are not', [store({}, 'a'.repeat(38))]],
    ['2+1 needs three hosts', [hosts(2), pool(CODED)], 'warning too-few-hosts'],
    ['three hosts suffice', [hosts(3), pool(CODED)]],
    [
      'one device class calls for all',
      [pool({ ...THREE, deviceClass: 'ssd' }), pool(THREE, 'b')],
      'warning mixed-device-classes',
    ],
    ['they may differ', [pool({ ...THREE, deviceClass: 'ssd' }), pool({ ...THREE, deviceClass: 'hdd' }, 'b')]],
  ]);

  test('an object of the wrong shape is a finding, not a crash', () => {
    expect(
      faultsIn([filesystem({ dataPools: 'main' }), fsClass({ pool: 'x' })], { complete: true }).filter((each) =>
        each.startsWith('error'),
      ),
    ).toEqual(['error object/malformed CephFilesystem/fs']);
  });
});

describe('claims', () => {
  const readOnly = { accessModes: ['ReadOnlyMany'] };
  const clone = { dataSource: { kind: 'PersistentVolumeClaim', name: 'a' } };
  const restore = { dataSource: { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 's' } };
  const snapshot = {
    apiVersion: 'snapshot.storage.k8s.io/v1',
    kind: 'VolumeSnapshot',
    metadata: { name: 's', namespace: 'apps' },
    spec: { volumeSnapshotClassName: 'snaps', source: { persistentVolumeClaimName: 'a' } },
  };
  const snaps = (clusterID: string) =>
    snapshotClass('snaps', CEPHFS, {
      parameters: { clusterID, ...secretParameters(['snapshotter'], { name: 'a', namespace: 'b' }) },
    });
  const [plain, encrypted] = [rbdClass(), rbdClass({ encrypted: 'true' }, 'secret')];
  judged([
    ['an empty read-only volume is refused', [plain, claim('a', 'block', readOnly)], 'error read-only-without-source'],
    ['a read-only clone is not', [plain, claim('b', 'block', { ...readOnly, ...clone })]],
    [
      'backingSnapshot refuses an ordinary claim',
      [fsClass({ backingSnapshot: 'true' }), claim('a', 'shared')],
      'error backing-snapshot',
    ],
    [
      'it serves a read-only restore',
      [fsClass({ backingSnapshot: 'true' }), claim('b', 'shared', { ...readOnly, ...restore })],
    ],
    [
      'a clone cannot gain encryption',
      [plain, encrypted, claim('a', 'block'), claim('b', 'secret', clone)],
      'error copy-across-classes',
    ],
    [
      'a restore cannot lose it',
      [plain, encrypted, claim('a', 'secret'), snapshot, claim('b', 'block', restore)],
      'error copy-across-classes',
    ],
    [
      'RBD clones between plain classes',
      [plain, rbdClass({}, 'other'), claim('a', 'block'), claim('b', 'other', clone)],
    ],
    [
      'CephFS should not',
      [fsClass(), fsClass({}, 'other'), claim('a', 'shared'), claim('b', 'other', clone)],
      'warning copy-across-classes',
    ],
    [
      "a CephFS snapshot needs its volume's clusterID",
      [fsClass(), snaps('other'), claim('a', 'shared'), snapshot],
      'error snapshot-cluster-id',
    ],
    ['an equal one is quiet', [fsClass(), snaps('rook-ceph'), claim('a', 'shared'), snapshot]],
  ]);

  test.each([
    ['block', 'ReadWriteMany', 'Filesystem', false],
    ['block', 'ReadWriteMany', 'Block', true],
    ['shared', 'ReadWriteMany', 'Filesystem', true],
    ['shared', 'ReadWriteOnce', 'Block', false],
    ['buckets', 'ReadWriteOnce', 'Filesystem', false],
  ])('class %s with %s as %s works: %s', (name, mode, volumeMode, works) => {
    const faults = faultsIn([
      rbdClass(),
      fsClass(),
      bucketClass(),
      claim('a', name, { accessModes: [mode], volumeMode }),
    ]);
    expect(faults.some((each) => each.startsWith('error'))).toBe(!works);
  });
});

describe('reported cases', () => {
  const read = (...path: string[]) => readFileSync(join(ROOT, 'test/cases', ...path), 'utf8');

  test.each([true, false])('Secrets in the operator namespace are found (complete: %s)', (complete) => {
    expect(faultsIn(read('rook-secret-namespace-wrong/bad.yaml'), { complete })).toContain(
      'error ceph/secret-namespace StorageClass/ceph-disk',
    );
  });

  test('no good case gets an error from Ceph or Longhorn', () => {
    const files = readdirSync(join(ROOT, 'test/cases'), { recursive: true, encoding: 'utf8' }).filter((name) =>
      /(good|before|after)\.yaml$/.test(name),
    );
    const faults = files.flatMap((file) =>
      [true, false].flatMap((complete) => faultsIn(read(file), { complete }).map((each) => `${each} in ${file}`)),
    );
    expect(files.length).toBeGreaterThan(20);
    expect(faults.filter((each) => /^error (ceph|longhorn)\//.test(each))).toEqual([]);
  });
});

describe('settings that do nothing, or are yet to be substituted', () =>
  judged([
    ['a KMS entry alone encrypts nothing', [fsClass({ encryptionKMSID: 'vault' })], 'warning ignored-parameter'],
    [
      'nor does a type beside encrypted "false"',
      [rbdClass({ encrypted: 'false', encryptionType: 'file' })],
      'warning ignored-parameter',
    ],
    [
      'both count in an encrypted class',
      [rbdClass({ encrypted: 'true', encryptionKMSID: 'vault', encryptionType: 'file' })],
    ],
    ['a compression mode may be a variable', [pool({ ...THREE, parameters: { compression_mode: '${MODE}' } })]],
  ]));

test.each([rbdClass({}, 'tier'), fsClass({}, 'tier')])('a non-root pod needs fsGroup on $provisioner', (tier) => {
  const running = (securityContext: object) =>
    faultsIn([tier, claim('data', 'tier'), deployment('app', 'data', {}, { securityContext })]);
  expect(running({ runAsUser: 1000 })).toEqual(['warning workload/cannot-write Deployment/app']);
  expect(running({ runAsUser: 1000, fsGroup: 1000 })).toEqual([]);
});
