import { GcePdTier, type GcePdTierProps } from 'cdk8s-storage';
import { gcePdTier } from '../../../src/drivers/google/gce-pd/tier';
import { clusterOf, faultsIn } from '../../support/judge';
import { claim, csiVolume, pod, storageClass } from '../../support/objects';
import { synthesize } from '../../support/synth';

const PD = 'pd.csi.storage.gke.io';
const tier = (props: GcePdTierProps) =>
  synthesize((platform) => new GcePdTier(platform, 'disk', props), { ruleset: 2 });
const disk = (parameters: object, provisioner = PD) =>
  storageClass('disk', provisioner, { parameters, volumeBindingMode: 'WaitForFirstConsumer' });
const rulesOn = (...objects: object[]) => faultsIn(objects).map((each) => each.replace(/ \S+$/, ''));

test('throughput gets its unit, and is adopted back', () => {
  const props = { diskType: 'hyperdisk-balanced', throughput: 250, diskLabels: { b: '2', a: '1' } } as const;
  const expected = disk({ type: 'hyperdisk-balanced', 'provisioned-throughput-on-create': '250Mi', labels: 'a=1,b=2' });
  const { get, findings } = tier({ ...props, attributeClasses: { fast: { throughput: 500 } } });
  expect(get('StorageClass', 'disk')).toEqual({ ...expected, reclaimPolicy: 'Delete', allowVolumeExpansion: true });
  expect(get('VolumeAttributesClass', 'fast').parameters).toEqual({ throughput: '500Mi' });
  expect(findings).toEqual([]);
  expect(gcePdTier.adopt!(expected, clusterOf([]))).toEqual(props);
});

test("zones are written with the driver's own key", () => {
  expect(tier({ nodes: { zones: ['a'] } }).get('StorageClass', 'disk').allowedTopologies).toEqual([
    { matchLabelExpressions: [{ key: 'topology.gke.io/zone', values: ['a'] }] },
  ]);
});

test("a tier's other node labels stay out of its topology, where the driver needs a zone in each term", () => {
  const topology = (labels: Record<string, string>) =>
    tier({ nodes: { labels } }).get('StorageClass', 'disk').allowedTopologies;
  expect(topology({ 'disk-type.gke.io/pd-ssd': 'true' })).toBeUndefined();
  expect(topology({ 'topology.kubernetes.io/zone': 'a' })).toEqual([
    { matchLabelExpressions: [{ key: 'topology.gke.io/zone', values: ['a'] }] },
  ]);
});

test.each([
  ['none', 'disk-type.gke.io/pd-ssd', ['true'], ['warning gce-pd/too-few-zones']],
  ['regional-pd', 'topology.gke.io/zone', ['a'], ['warning gce-pd/too-few-zones']],
  ['regional-pd', 'topology.gke.io/zone', ['a', 'b'], []],
  ['none', 'topology.gke.io/zone', ['a'], []],
])('replication %s under %s in %j', (replication, key, values, expected) => {
  const allowedTopologies = [{ matchLabelExpressions: [{ key, values }] }];
  expect(rulesOn({ ...disk({ 'replication-type': replication }), allowedTopologies })).toEqual(expected);
});

test('only a regional disk keeps a guarantee to outlive a zone', () => {
  const guarantees = { survives: 'zone', encrypted: true } as const;
  expect(tier({ guarantees, replicationType: 'regional-pd' }).findings).toEqual([]);
  expect(() => tier({ guarantees })).toThrow(/regional-pd/);
});

test.each([
  [{ type: 'Hyperdisk-Balanced', 'provisioned-throughput-on-create': '250Mi' }, []],
  [
    { type: 'hyperdisk-balanced', 'provisioned-throughput-on-create': '250' },
    ['warning gce-pd/conflicting-parameters'],
  ],
  [{ type: 'pd-sdd' }, ['warning gce-pd/invalid-parameter']],
  [{ fstype: 'xfs' }, ['error gce-pd/unknown-parameter']],
  [{ labels: 'Team=a' }, ['error gce-pd/invalid-parameter']],
  [{ 'availability-class': 'regional-hard-failover' }, ['error gce-pd/conflicting-parameters']],
  [{ 'availability-class': 'regional-hard-failover', 'replication-type': 'regional-pd' }, []],
  [{ 'enable-confidential-storage': 'true' }, ['error gce-pd/conflicting-parameters']],
  [{ 'storage-pools': 'projects/p/zones/z/storagePools/s' }, ['error gce-pd/conflicting-parameters']],
  [{ 'pd-type': 'pd-ssd' }, ['error gce-pd/conflicting-parameters']],
])('the class %j gets %j', (parameters, expected) => {
  expect(rulesOn(disk(parameters))).toEqual(expected);
});

test('the in-tree name takes fstype and zone', () => {
  expect(rulesOn(disk({ fstype: 'xfs', zone: 'a' }, 'kubernetes.io/gce-pd'))).toEqual([]);
});

test.each([
  ['pd-ssd', 'ReadWriteMany', ['error claim/access-mode']],
  ['pd-ssd', 'ReadOnlyMany', ['error gce-pd/read-only-without-source']],
  ['hyperdisk-ml', 'ReadOnlyMany', []],
  ['hyperdisk-extreme', 'ReadOnlyMany', ['error claim/access-mode']],
])('on %s an empty %s claim gets %j', (type, mode, expected) => {
  expect(rulesOn(disk({ type }), claim('data', 'disk', { accessModes: [mode] }))).toEqual(expected);
});

test.each([
  ['pd-ssd', 'c4', ['warning gce-pd/machine-family']],
  ['hyperdisk-balanced', 'e2', ['warning gce-pd/machine-family']],
  ['pd-ssd', 'n2', []],
])('%s for a pod that selects %s machines gets %j', (type, family, expected) => {
  const nodeSelector = { 'cloud.google.com/machine-family': family };
  expect(rulesOn(disk({ type }), claim('data', 'disk'), pod('db', 'data', { nodeSelector }))).toEqual(expected);
});

test("a static volume needs the disk's full name and a zone", () => {
  expect(rulesOn(csiVolume(PD, 'my-disk'))).toEqual(['error gce-pd/static-volume']);
  expect(rulesOn(csiVolume(PD, 'projects/p/zones/z/disks/d'))).toEqual(['warning gce-pd/static-volume']);
});

test('a static volume is ReadWriteMany only as a block device', () => {
  const shared = (volumeMode: string) =>
    csiVolume(PD, 'projects/p/zones/z/disks/d', {}, { accessModes: ['ReadWriteMany'], volumeMode });
  expect(rulesOn(shared('Filesystem'))).toContain('error gce-pd/static-volume');
  expect(rulesOn(shared('Block'))).not.toContain('error gce-pd/static-volume');
});

test("a complete input on GKE may rely on GKE's classes and its default, but on no other", () => {
  const claims = [claim('a', 'standard-rwx'), claim('b', undefined), claim('c', 'standard-rw0')];
  expect(faultsIn([disk({ type: 'pd-ssd' }), ...claims], { complete: true })).toEqual([
    'error claim/missing-class PersistentVolumeClaim/c',
  ]);
  expect(faultsIn(claims, { complete: true })).toHaveLength(3);
});
