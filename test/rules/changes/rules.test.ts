import { ARGO_OPTIONS, FLUX_FORCE, FLUX_PRUNE } from '../../../src/kubernetes/gitops-annotations';
import { DEFAULT_CLASS } from '../../../src/kubernetes/storage-kinds';
import { annotated, changesIn, diffOf, edited, statefulSet, volume } from '../../support/diff';
import { claim, snapshotClass, storageClass, volcanoScheduler } from '../../support/objects';
import { application, repository } from '../../support/repository';

const DRIVER = 'disk.example.com';
const disk = storageClass('disk', DRIVER, { parameters: { type: 'ssd' } });
const growing = { ...disk, allowVolumeExpansion: true };
const retaining = { ...disk, reclaimPolicy: 'Retain' };
const data = claim('data', 'disk');
const sized = (size: string) => claim('data', 'disk', { size });
const db = statefulSet('db', 'disk');
const forced = (object: object) => annotated(object, FLUX_FORCE, 'enabled');
const kept = (object: object) => annotated(object, ARGO_OPTIONS, 'Prune=false');
const byDefault = (object: object) => annotated(object, DEFAULT_CLASS, 'true');
const retention = (policy: object, replicas = 3) =>
  statefulSet('db', 'disk', { replicas, persistentVolumeClaimRetentionPolicy: policy });
const object = (apiVersion: string, kind: string, spec: object) => ({
  apiVersion,
  kind,
  metadata: { name: 'apps' },
  spec,
});
const quota = (hard: object) => object('v1', 'ResourceQuota', { hard });
const range = (storage: string) =>
  object('v1', 'LimitRange', { limits: [{ type: 'PersistentVolumeClaim', max: { storage } }] });
const release = (list: string) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', { values: { custom: { ignored_provisioners: list } } });
const csiDriver = (spec: object) => object('storage.k8s.io/v1', 'CSIDriver', spec);
const namespace = object('v1', 'Namespace', {});
const bucket = object('objectbucket.io/v1alpha1', 'ObjectBucketClaim', {});
const hdd = edited(disk, 'parameters.type', 'hdd');
const template = (base: object) => edited(base, 'spec.volumeClaimTemplates.0.spec.resources.requests.storage', '20Gi');

test.each<[string, object[], object[], ...string[]]>([
  ['a parameter', [disk], [hdd], 'error refused change/class-immutable'],
  [
    'empty parameters',
    [storageClass('c', DRIVER)],
    [storageClass('c', DRIVER, { parameters: {} })],
    'error refused change/class-immutable',
  ],
  ['a class that Flux recreates', [disk], [forced(hdd)], 'info new-volumes-only change/class-immutable'],
  [
    'a class that Argo CD recreates',
    [disk],
    [annotated(hdd, ARGO_OPTIONS, 'Force=true,Replace=true')],
    'info new-volumes-only change/class-immutable',
  ],
  [
    'a class that Argo CD only replaces',
    [disk],
    [annotated(hdd, ARGO_OPTIONS, 'Replace=true')],
    'error refused change/class-immutable',
  ],
  ['mount options', [disk], [{ ...disk, mountOptions: ['noatime'] }], 'info new-volumes-only change/class-edited'],
  ['expansion turned on', [disk], [growing], 'info safe changed'],
  ['expansion turned off', [growing], [disk], 'info safe change/class-edited'],
  ['a removed class', [disk], [], 'warning new-volumes-only change/class-removed'],
  ['a protected class that is removed', [kept(disk)], [], 'info safe change/data-object-removed'],
  ['a first default class', [disk], [byDefault(disk)], 'info new-volumes-only change/default-class'],
  ['no more default class', [byDefault(disk)], [disk], 'warning new-volumes-only change/default-class'],
  ['a removed snapshot class', [snapshotClass('s', DRIVER)], [], 'warning new-volumes-only change/snapshot-class'],
  [
    'snapshots that are now retained',
    [snapshotClass('s', DRIVER)],
    [snapshotClass('s', DRIVER, { deletionPolicy: 'Retain' })],
    'info new-volumes-only change/snapshot-class',
  ],
  [
    'attachRequired',
    [csiDriver({})],
    [csiDriver({ attachRequired: false })],
    'error refused change/driver-setting-immutable',
  ],
  ['fsGroupPolicy', [csiDriver({})], [csiDriver({ fsGroupPolicy: 'File' })], 'warning unknown change/not-judged'],

  ["a claim's class", [data], [claim('data', 'other')], 'error refused change/claim-immutable'],
  ["a forced claim's class", [data], [forced(claim('data', 'other'))], 'error data-at-risk change/claim-immutable'],
  ['the default class, spelled out', [byDefault(disk), claim('data', undefined)], [byDefault(disk), data]],
  [
    'another class than the default',
    [byDefault(disk), claim('data', undefined)],
    [byDefault(disk), claim('data', 'other')],
    'error refused change/claim-immutable',
  ],
  ['shrinking', [growing, data], [growing, sized('5Gi')], 'error refused change/claim-shrunk'],
  ['growing without expansion', [disk, data], [disk, sized('20Gi')], 'error refused change/claim-grown'],
  [
    'growing as expansion is turned on',
    [disk, data],
    [growing, sized('20Gi')],
    'info safe change/claim-grown',
    'info safe changed',
  ],
  [
    'growing before it is bound',
    [growing, { ...data, status: { phase: 'Pending' } }],
    [growing, sized('20Gi')],
    'error refused change/claim-immutable',
  ],
  ['a removed claim', [disk, data], [disk], 'error data-at-risk change/claim-removed'],
  ['a removed claim whose class retains', [retaining, data], [retaining], 'info safe change/claim-removed'],
  [
    'a removed claim whose volume is retained',
    [disk, volume('v'), claim('data', 'disk', { volumeName: 'v' })],
    [disk, volume('v')],
    'info safe change/claim-removed',
  ],
  [
    'a renamed claim whose class retains',
    [retaining, data],
    [retaining, claim('store', 'disk')],
    'warning data-at-risk change/claim-removed',
    'info safe added',
  ],
  ['a protected claim that is removed', [disk, kept(data)], [disk], 'info safe change/data-object-removed'],

  [
    "a volume's handle",
    [volume('v')],
    [edited(volume('v'), 'spec.csi.volumeHandle', 'w')],
    'error refused change/volume-immutable',
  ],
  [
    'a volume that is no longer retained',
    [volume('v')],
    [volume('v', { persistentVolumeReclaimPolicy: 'Delete' })],
    'warning data-at-risk change/volume-not-retained',
  ],
  ['a retained volume that is removed', [volume('v')], [], 'info safe change/volume-not-retained'],

  ['a template', [db], [template(db)], 'error refused change/statefulset-immutable'],
  ['a forced template', [db], [forced(template(db))], 'warning data-at-risk change/statefulset-immutable'],
  ['scaling down', [db], [edited(db, 'spec.replicas', 1)], 'info safe changed'],
  [
    'scaling down with whenScaled: Delete',
    [disk, retention({ whenScaled: 'Delete' })],
    [disk, retention({ whenScaled: 'Delete' }, 1)],
    'error data-at-risk change/statefulset-deletes-claims',
  ],
  [
    'the same on a class that retains',
    [retaining, retention({ whenScaled: 'Delete' })],
    [retaining, retention({ whenScaled: 'Delete' }, 1)],
    'warning data-at-risk change/statefulset-deletes-claims',
  ],
  [
    'removal with whenDeleted: Delete',
    [retention({ whenDeleted: 'Delete' })],
    [],
    'warning data-at-risk change/statefulset-deletes-claims',
  ],

  [
    'a lowered quota',
    [quota({ 'requests.storage': '1Ti' })],
    [quota({ 'requests.storage': '500Gi' })],
    'warning new-volumes-only change/quota-lowered',
  ],
  [
    'a raised quota',
    [quota({ 'requests.storage': '1Ti' })],
    [quota({ 'requests.storage': '2Ti' })],
    'info safe changed',
  ],
  ['a lowered CPU quota', [quota({ cpu: 4 })], [quota({ cpu: 2 })]],
  ['a lowered claim size', [range('1Ti')], [range('1Gi')], 'warning new-volumes-only change/quota-lowered'],

  [
    'protection taken away',
    [annotated(data, FLUX_PRUNE, 'disabled')],
    [data],
    'warning data-at-risk change/protection-removed',
  ],
  ['protection that asks instead', [kept(data)], [annotated(data, ARGO_OPTIONS, 'Prune=confirm')], 'info safe changed'],
  [
    "a protected claim's namespace",
    [namespace, kept(data)],
    [kept(data)],
    'warning data-at-risk change/namespace-removed',
  ],
  ['an empty namespace', [namespace], []],
  ['a removed bucket', [bucket], [], 'warning data-at-risk change/data-object-removed'],

  [
    "the scheduler's list",
    [volcanoScheduler()],
    [volcanoScheduler(['--ignored-provisioners=a/b'])],
    'info safe change/volcano-list',
  ],
  ["a HelmRelease's list", [release('a/b')], [release('a/b,c/d')], 'info safe change/volcano-list'],
  ['the order of that list', [release('c/d,a/b')], [release('a/b,c/d')]],
])('%s', (_, before, after, ...expected) => {
  expect(changesIn(before, after).map((change) => change.replace(/ \S+$/, ''))).toEqual(expected);
});

test('a removed class names what still uses it, and its likely successor', () => {
  const [change] = diffOf([disk, db], [edited(disk, 'metadata.name', 'fast'), db]).changes;
  expect(change!.message).toMatch(/"fast" does not take over.*StatefulSet\/apps\/db/);
});

test('a changed default is reported once, on the class that gains it', () => {
  const fast = storageClass('fast', DRIVER);
  expect(diffOf([byDefault(disk), fast], [disk, byDefault(fast)]).findings).toMatchObject([
    {
      rule: 'change/default-class',
      object: { name: 'fast' },
      message: expect.stringContaining('from "disk" to "fast"'),
    },
  ]);
});

test('growing on a class that is not in the input is unknown, unless the input is complete', () => {
  expect(diffOf([data], [sized('20Gi')])).toMatchObject({
    changes: [{ rule: 'change/claim-grown', effect: 'unknown', severity: 'warning' }],
    unchecked: [{ object: { name: 'data' } }],
  });
  expect(changesIn([data], [sized('20Gi')], { complete: true })).toEqual([
    'error refused change/claim-grown PersistentVolumeClaim/data',
  ]);
});

test('a driver says which of its kinds hold data', () => {
  const dataKinds = { 'array.example.com': ['Shelf'] };
  const drivers = [
    { system: 'array', title: 'Array', csi: true, serves: () => false, capabilities: () => ({}), dataKinds },
  ];
  const objects = [
    object('array.example.com/v1', 'Shelf', {}),
    object('array.example.com/v1', 'WorkerPool', {}),
    object('nfs.example.com/v1', 'NodePool', {}),
  ];
  expect(changesIn(objects, [], { drivers })).toEqual([
    'warning data-at-risk change/data-object-removed Shelf/apps',
    'warning unknown change/not-judged WorkerPool/apps',
  ]);
});

test('an object that stays is called protected only if it has a mark', async () => {
  const messageOn = async (old: object) => {
    const { diff } = repository({
      'app.yaml': application('apps', { path: 'apps' }, { syncPolicy: { automated: {} } }),
      'apps/all.yaml': [disk, old],
    });
    return (await diff({ 'apps/all.yaml': [disk] })).changes[0].message;
  };
  expect(await messageOn(data)).toBe(
    'It leaves Git, but is not pruned, so it stays in the cluster. Application/argocd/apps does not prune by itself, though a sync by hand can.',
  );
  expect(await messageOn(kept(data))).toBe('It leaves Git, but is protected from pruning, so it stays in the cluster.');
});
