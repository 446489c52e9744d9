import { valueAt } from '../../src/kubernetes/object';
import { chartOriginOf } from '../../src/model/charts/origin';
import { CHARTS } from '../../src/registry/charts';
import { readRelease } from '../../src/sources/releases/objects';
import { standInForRelease } from '../../src/sources/releases/release';

function read(chart: string, version: string, value: unknown) {
  const place = { file: 'values.yaml' };
  const release = { chart, version, name: 'shop', namespace: 'apps', place, values: [{ value, locate: () => place }] };
  const { manifests, skipped } = readRelease({ release, holder: standInForRelease(release) }, /storage/);
  const [holder, ...made] = manifests.map(({ object }) => object);
  return {
    objects: Object.fromEntries(made.map((each) => [`${each.kind}/${each.metadata.name}`, each])),
    ignored: chartOriginOf(holder)?.ignored?.map(({ field }) => field.join('.')),
    skipped: skipped.map(({ reason }) => reason),
  };
}

const DEFAULT = { metadata: { annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } } };
const DATA = { accessMode: 'ReadWriteOnce', size: '1Gi' };
const sized = (storage: string, rest = {}) => ({ spec: { resources: { requests: { storage } }, ...rest } });
const templated = (...volumeClaimTemplates: object[]) => ({ spec: { volumeClaimTemplates } });

test.each<[string, string, object, string, object]>([
  [
    'rook-ceph-cluster',
    '1.20.6',
    {},
    'StorageClass/ceph-block',
    {
      ...DEFAULT,
      provisioner: 'rook-ceph.rbd.csi.ceph.com',
      parameters: {
        pool: 'ceph-blockpool',
        clusterID: 'apps',
        'csi.storage.k8s.io/node-stage-secret-namespace': 'apps',
      },
    },
  ],
  [
    'rook-ceph-cluster',
    '1.20.6',
    {},
    'StorageClass/ceph-filesystem',
    { parameters: { pool: 'ceph-filesystem-data0' } },
  ],
  ['rook-ceph-cluster', '1.20.6', {}, 'StorageClass/ceph-bucket', { provisioner: 'apps.ceph.rook.io/bucket' }],
  [
    'rook-ceph-cluster',
    '1.20.6',
    { csiDriverNamePrefix: 'own', cephBlockPoolsVolumeSnapshotClass: { enabled: true } },
    'VolumeSnapshotClass/ceph-block',
    { driver: 'own.rbd.csi.ceph.com', deletionPolicy: 'Delete' },
  ],
  [
    'rook-ceph-cluster',
    '1.20.6',
    { cephECBlockPools: [{ name: 'ec', storageClass: { enabled: true, name: 'cold' } }] },
    'StorageClass/cold',
    { parameters: { pool: 'ec-metadata', dataPool: 'ec' } },
  ],
  [
    'openebs',
    '4.1.0',
    { 'localpv-provisioner': { hostpathClass: { isDefaultClass: true } } },
    'StorageClass/openebs-hostpath',
    { ...DEFAULT, provisioner: 'openebs.io/local' },
  ],
  [
    'longhorn',
    '1.6.0',
    { persistence: { defaultClassReplicaCount: 2 } },
    'StorageClass/longhorn',
    { ...DEFAULT, parameters: { numberOfReplicas: '2' } },
  ],
  [
    'longhorn',
    '1.9.1',
    { persistence: { volumeBindingMode: 'WaitForFirstConsumer', dataEngine: 'v2' } },
    'StorageClass/longhorn',
    { volumeBindingMode: 'WaitForFirstConsumer', parameters: { dataEngine: 'v2', backupTargetName: 'default' } },
  ],
  [
    'csi-driver-nfs',
    '4.13.4',
    { storageClasses: [{ name: 'nas' }] },
    'StorageClass/nas',
    { provisioner: 'nfs.csi.k8s.io', allowVolumeExpansion: true },
  ],
  [
    'nfs-subdir-external-provisioner',
    '4.0.18',
    {},
    'StorageClass/nfs-client',
    { provisioner: 'cluster.local/shop-nfs-subdir-external-provisioner', parameters: { archiveOnDelete: 'true' } },
  ],
  [
    'local-path-provisioner',
    '0.0.37',
    { fullnameOverride: 'disk' },
    'StorageClass/local-path',
    { provisioner: 'cluster.local/disk' },
  ],
  [
    'democratic-csi',
    '0.15.1',
    { csiDriver: { name: 'nas' }, storageClasses: [{ name: 'a', secrets: { 'node-stage-secret': null } }] },
    'StorageClass/a',
    {
      provisioner: 'nas',
      parameters: { 'csi.storage.k8s.io/node-stage-secret-name': 'node-stage-secret-a-shop-democratic-csi' },
    },
  ],
  [
    'aws-ebs-csi-driver',
    '2.63.1',
    { storageClasses: [{ name: 'gp3', parameters: { type: 'gp3' } }] },
    'StorageClass/gp3',
    { volumeBindingMode: 'WaitForFirstConsumer', parameters: { type: 'gp3' } },
  ],
  [
    'aws-efs-csi-driver',
    '4.4.1',
    { storageClasses: [{ name: 'efs' }] },
    'StorageClass/efs',
    { provisioner: 'efs.csi.aws.com' },
  ],
  [
    'kube-prometheus-stack',
    '88.5.3',
    { prometheus: { prometheusSpec: { storageSpec: { volumeClaimTemplate: sized('9Gi') } } } },
    'Prometheus/shop-kube-prometheus-stack-prometheus',
    { spec: { storage: { volumeClaimTemplate: sized('9Gi') } } },
  ],
  [
    'kube-prometheus-stack',
    '88.5.3',
    { grafana: { persistence: { enabled: true, size: '2Gi' } } },
    'PersistentVolumeClaim/shop-kube-prometheus-stack-grafana',
    sized('2Gi'),
  ],
  ['loki', '6.30.0', { deploymentMode: 'SingleBinary' }, 'StatefulSet/shop-loki', templated(sized('10Gi'))],
  ['loki', '6.30.0', {}, 'StatefulSet/loki-write', templated(sized('10Gi'))],
  [
    'victoria-logs-single',
    '0.13.9',
    { server: { persistentVolume: { storageClassName: 'a' } } },
    'StatefulSet/shop-victoria-logs-single-server',
    templated(sized('10Gi', { storageClassName: 'a' })),
  ],
  [
    'victoria-metrics-single',
    '0.45.0',
    { server: { mode: 'deployment', fullnameOverride: 'vm' } },
    'PersistentVolumeClaim/vm',
    sized('16Gi'),
  ],
  [
    'app-template',
    '2.6.0',
    { persistence: { config: { enabled: true, storageClass: '-' } } },
    'PersistentVolumeClaim/shop-config',
    sized('1Gi', { storageClassName: '' }),
  ],
  [
    'app-template',
    '3.7.3',
    { persistence: { data: { ...DATA, retain: true } } },
    'PersistentVolumeClaim/shop-data',
    { metadata: { annotations: { 'helm.sh/resource-policy': 'keep' } } },
  ],
  ['app-template', '4.1.1', { persistence: { data: DATA } }, 'PersistentVolumeClaim/shop', sized('1Gi')],
  [
    'app-template',
    '4.1.1',
    { persistence: { data: DATA, more: DATA } },
    'PersistentVolumeClaim/shop-data',
    sized('1Gi'),
  ],
  [
    'app-template',
    '5.1.0',
    { controllers: { a: {} }, persistence: { data: { existingClaim: '{{ .Release.Name }}-old' } } },
    'Deployment/shop',
    {
      spec: {
        strategy: { type: 'Recreate' },
        template: { spec: { volumes: [{ persistentVolumeClaim: { claimName: 'shop-old' } }] } },
      },
    },
  ],
  [
    'shop',
    '1.0.0',
    { db: { persistence: { size: '3Gi', accessModes: ['ReadWriteMany'] } } },
    'PersistentVolumeClaim/shop-db',
    sized('3Gi', { accessModes: ['ReadWriteMany'] }),
  ],
])('%s %s with %j makes %s', (chart, version, values, label, expected) => {
  expect(read(chart, version, values).objects[label]).toMatchObject(expected);
});

test.each<[string, object]>([
  ['a block that is off', { persistence: { enabled: false, size: '1Gi' } }],
  ['a volume that is no claim', { persistence: { cache: { type: 'emptyDir', size: '1Gi' } } }],
  ['a size of something else', { cache: { size: 100 }, config: { storage: { size: 5 } } }],
])('an unknown chart makes no claim of %s', (_, values) => {
  expect(read('shop', '1.0.0', values).objects).toEqual({});
});

test.each([
  ['1.12.2', 'a,b', undefined],
  ['1.13.0', 'a,b', ['--ignored-provisioners=a,b']],
  ['1.13.0', ['a', 'b'], ['--ignored-provisioners=[a b]']],
])("Volcano's chart %s passes %j as %j", (version, list, args) => {
  const { objects } = read('volcano', version, { custom: { ignored_provisioners: list } });
  const container = valueAt(objects['Deployment/shop-scheduler'], ['spec', 'template', 'spec', 'containers', 0]);
  expect(container).toMatchObject({ image: `volcanosh/vc-scheduler:v${version}`, args: args ?? [] });
});

test.each<[string, string, object, string]>([
  ['volcano', '1.12.2', { custom: { ignored_provisioners: 'a' } }, 'custom.ignored_provisioners'],
  [
    'kube-prometheus-stack',
    '88.5.3',
    { alertmanager: { alertmanagerSpec: { storageSpec: { a: 1 } } } },
    'alertmanager.alertmanagerSpec.storageSpec',
  ],
  [
    'kube-prometheus-stack',
    '88.5.3',
    { prometheus: { prometheusSpec: { storageSpec: sized('1Gi') } } },
    'prometheus.prometheusSpec.storageSpec.spec',
  ],
  [
    'app-template',
    '4.1.1',
    { persistence: { a: { ...DATA, storageClassName: 'a' } } },
    'persistence.a.storageClassName',
  ],
  ['loki', '6.30.0', { deploymentMode: 'SingleBinary', persistence: { size: '1Gi' } }, 'persistence'],
  [
    'victoria-logs-single',
    '0.13.9',
    { server: { persistentVolume: { storageClass: 'a' } } },
    'server.persistentVolume.storageClass',
  ],
  [
    'rook-ceph-cluster',
    '1.20.6',
    { cephBlockPools: [{ name: 'a', storageClass: { enabled: true, allowVolumeExpansion: false } }] },
    'cephBlockPools.0.storageClass.allowVolumeExpansion',
  ],
])('%s %s with %j ignores %s', (chart, version, values, path) => {
  expect(read(chart, version, values).ignored).toEqual([path]);
});

test('storage values that no description reads are named', () => {
  expect(read('longhorn', '1.6.0', { persistence: { reclaimPolicy: 'Retain', dataEngine: 'v2' } }).skipped).toEqual([
    'values of a remote chart that are not judged: persistence.dataEngine.',
  ]);
});

test.each(CHARTS.map(({ name }) => name))('%s takes values of any shape', (chart) => {
  const keys = [
    'persistence',
    'controllers',
    'storageClass',
    'storageClasses',
    'cephBlockPools',
    'server',
    'custom',
    'prometheus',
  ];
  for (const odd of [7, 'text', [null, 1, []], { a: null, b: [1], enabled: {} }, null])
    expect(() => read(chart, '', Object.fromEntries(keys.map((key) => [key, odd])))).not.toThrow();
});
