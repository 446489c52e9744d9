import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart } from 'cdk8s';
import { EverestTier } from 'cdk8s-storage';
import { ROOT } from '../../support/files';
import { verdictOn } from '../../support/judge';
import { claim, pod, podSpec, snapshotClass, storageClass } from '../../support/objects';
import { synthesize } from '../../support/synth';
import { annotated, everestFaults, evs, FS_TYPE, keyed, obs, sfs, turbo, volume } from './objects';

type Row = [behaviour: string, objects: object[], fault?: string];

function cases(title: string, rows: Row[]) {
  describe(title, () => {
    for (const [behaviour, objects, fault] of rows)
      test(behaviour, () => expect(everestFaults(objects)).toEqual(fault ? [expect.stringMatching(`^${fault} `)] : []));
  });
}

const RWX = { accessModes: ['ReadWriteMany'] };
const GPSSD2 = { 'disk-volume-type': 'GPSSD2', 'disk-iops': '3000', 'disk-throughput': '125' };
const ZONE = 'failure-domain.beta.kubernetes.io/zone';
const named = (name: string, metadata: object = {}) => ({ metadata: { name, ...metadata } });

// prettier-ignore
cases('classes', [
  ['the usual ones are clean', [evs(), sfs(), turbo(), obs()]],
  ['a class needs a driver', [storageClass('a', 'everest-csi-provisioner', { parameters: keyed({ passthrough: 'true' }) })], 'error missing-parameter'],
  ['disk types are upper case', [evs({ 'disk-volume-type': 'ssd' })], 'error invalid-parameter'],
  ['an unknown key may be an undocumented one', [evs({ 'disk-charging': 'prepaid' })], 'warning unknown-parameter'],
  ['an SSD ignores IOPS', [evs({ 'disk-iops': '3000' })], 'warning ignored-parameter'],
  ['GPSSD2 has a least IOPS', [evs({ ...GPSSD2, 'disk-iops': '2999' })], 'error invalid-parameter'],
  ['ESSD2 has no known bounds', [evs({ 'disk-volume-type': 'ESSD2', 'disk-iops': '200000' })]],
  ['SFS needs a VPC', [sfs({ 'share-access-to': undefined })], 'error missing-parameter'],
  ['SFS 3.0 needs no access level', [sfs({ 'share-access-level': undefined, 'sfs-version': 'sfs3.0' })]],
  ['subdirectories need a location', [turbo({ 'volume-as': 'subpath', 'volume-id': 'fs' })], 'error missing-parameter'],
  ['SATA is retired', [evs({ 'disk-volume-type': 'SATA' })], 'warning retired-disk-type'],
  ['a driver is no provisioner', [evs({}, { provisioner: 'disk.csi.everest.io' })], 'error wrong-driver-name'],
  ['the provisioner takes no snapshots', [snapshotClass('a', 'everest-csi-provisioner')], 'error wrong-driver-name'],
  ["CCE's class cannot be changed", [evs({}, named('csi-disk'))], 'error reserved-name'],
  ["a copy of CCE's class is fine", [evs({ 'disk-volume-type': 'SAS' }, named('csi-disk'))]],
  ['a class from a cluster is what CCE made', [evs({}, named('csi-disk', { uid: 'a' }))]],
  ['the names are free on other clouds', [storageClass('csi-nas', 'nas.example.com')]],
  ['SFS has no NFSv4', [sfs({}, { mountOptions: ['hard,nfsvers=4.1'] })], 'error mount-option'],
  ['nor has a static SFS Turbo volume', [volume('a', 'sfsturbo', { mountOptions: ['vers=4'] })], 'error mount-option'],
  ['NFSv3 is fine', [sfs({}, { mountOptions: ['vers=3', 'nolock'] })]],
  ['OBS has no read-only mount', [obs({}, { mountOptions: ['ro'] })], 'warning mount-option'],
  ['a disk takes one atime option', [evs({}, { mountOptions: ['noatime', 'relatime'] })], 'warning mount-option'],
]);

// prettier-ignore
cases('disk performance', [
  ['throughput is at most a quarter of IOPS', [evs({ ...GPSSD2, 'disk-throughput': '751' })], 'error disk-performance'],
  ["a claim's throughput counts", [evs(GPSSD2), annotated({ 'disk-throughput': '751' })], 'error disk-performance'],
  ['3000 IOPS need 6Gi', [evs(GPSSD2), annotated({}, { size: '5Gi' })], 'error disk-performance'],
  ['a size is rounded up first', [evs(GPSSD2), annotated({}, { size: '5200Mi' })]],
  ["a claim's IOPS beat its class's", [evs({ ...GPSSD2, 'disk-iops': '64000' }), annotated({ 'disk-iops': '5000' })]],
  ['a class may leave IOPS to its claims', [evs({ 'disk-volume-type': 'ESSD2' }), annotated({ 'disk-iops': '500' })], 'warning disk-performance'],
  ['a claim that picks ESSD2 needs IOPS', [evs(), annotated({ 'disk-volume-type': 'ESSD2' })], 'error disk-performance'],
  ['a disk that exists is not judged', [evs(GPSSD2), annotated({}, { size: '1Gi', volumeName: 'a' })]],
]);

const recorded = named('tier', {
  annotations: { 'cdk8s-storage/claim-annotations': '{"everest.io/crypt-key-id":"key"}' },
});

// prettier-ignore
cases('annotations', [
  ['tags are JSON', [evs(), annotated({ 'disk-volume-tags': 'a=b' })], 'error invalid-annotation'],
  ['a tag of CCE is a hazard', [evs(), annotated({ 'disk-volume-tags': '{"CCE-Namespace":"a"}' })], 'warning invalid-annotation'],
  ['a prefix is lower case', [evs(), annotated({ 'csi.volume-name-prefix': 'DB' })], 'error invalid-annotation'],
  ['a DSS disk is SAS or SSD', [evs(), annotated({ 'csi.dedicated-storage-id': 'a', 'disk-volume-type': 'ESSD' })], 'error invalid-annotation'],
  ['a bucket has no ext4', [obs(), annotated({ [FS_TYPE]: 'ext4' }, RWX)], 'error invalid-annotation'],
  ['a misspelt key is lost', [evs(), annotated({ 'crypt-keyid': 'a' })], 'warning invalid-annotation'],
  ['other keys are left alone', [evs(), annotated({ 'volume-attached-at': 'a', constructor: 'a' })]],
  ['an SSD ignores IOPS', [evs(), annotated({ 'disk-iops': '3000' })], 'warning invalid-annotation'],
  ['an SFS key has three parts', [sfs(), annotated({ 'crypt-key-id': 'a' }, RWX)], 'warning invalid-annotation'],
  ["a claim without its tier's key is not encrypted", [evs({}, recorded), annotated()], 'warning missing-annotation'],
  ['a claim may bring another key', [evs({}, recorded), annotated({ 'crypt-key-id': 'other' })]],
]);

// prettier-ignore
cases("CCE's own classes", [
  ['a disk is not shared', [evs(), claim('a', 'csi-disk-topology', RWX)], 'error unsupported-request'],
  ['a name alone does not prove CCE', [claim('a', 'csi-nas')], 'warning unsupported-request'],
  ['a class of that name in the input wins', [storageClass('csi-nas', 'nas.example.com'), claim('a', 'csi-nas')]],
  ['a disk holds 32Ti', [evs(), claim('a', 'csi-disk-topology', { size: '33Ti' })], 'error unsupported-request'],
  ['csi-disk picks any zone', [evs(), claim('a', 'csi-disk')], 'warning disk-in-any-zone'],
  ['unless the claim names one', [evs(), claim('a', 'csi-disk', {}, { labels: { [ZONE]: 'a' } })]],
  ['csi-disk-dss needs a pool', [claim('a', 'csi-disk-dss')], 'warning missing-annotation'],
]);

const snapshot = (name: string) => ({
  apiVersion: 'snapshot.storage.k8s.io/v1',
  kind: 'VolumeSnapshot',
  metadata: { name, namespace: 'apps' },
  spec: { source: { persistentVolumeClaimName: 'data' } },
});
const restored = (annotations = {}) =>
  annotated(
    annotations,
    { dataSource: { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 's0' } },
    'copy',
  );
const snapshots = (count: number) => Array.from({ length: count }, (_, index) => snapshot(`s${index}`));
const XFS = { [FS_TYPE]: 'xfs' };

// prettier-ignore
cases('snapshots', [
  ['a restore keeps the disk type', [evs(), annotated({ 'disk-volume-type': 'SAS' }), ...snapshots(1), restored()], 'error restore-mismatch'],
  ['xfs is not mounted as ext4', [evs(), annotated(XFS), ...snapshots(1), restored()], 'error restore-mismatch'],
  ['xfs on the class may not be enough', [evs(XFS), annotated(), ...snapshots(1), restored()], 'warning restore-mismatch'],
  ['a restore keeps the key', [evs(), annotated({ 'crypt-key-id': 'a' }), ...snapshots(1), restored()], 'warning restore-mismatch'],
  ['a like restore of one of seven is fine', [evs(), annotated(XFS), ...snapshots(7), restored(XFS)]],
  ['an eighth is too many', [evs(), annotated(), ...snapshots(8)], 'warning too-many-snapshots'],
]);

test('a restore from an unseen source is unchecked', () => {
  expect(verdictOn([evs(), restored()]).unchecked.map(({ reason }) => reason)).toContain(
    'the EVS claim behind the snapshot "s0" is not in the input',
  );
});

const directory = (path: string, policy = 'retain-volume-only') => ({
  'volume-as': 'absolute-path',
  'sfsturbo-share-id': 'fs',
  path,
  'reclaim-policy': policy,
});
const withTemplate = ({ metadata, spec }: ReturnType<typeof annotated>) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name: 'set' },
  spec: { volumeClaimTemplates: [{ metadata, spec }] },
});

// prettier-ignore
cases('SFS Turbo', [
  ['a claim may place its directory', [turbo(), annotated(directory('/a'), RWX)]],
  ['but needs every setting', [turbo(), annotated({ ...directory('/a'), path: undefined }, RWX)], 'error turbo-without-subdirectory'],
  ["CCE's class may give the policy", [claim('a', 'csi-sfsturbo', RWX, { annotations: keyed({ ...directory('/a'), 'reclaim-policy': undefined }) })], 'warning turbo-without-subdirectory'],
  ['a static volume may exist elsewhere', [turbo(), annotated({}, RWX)], 'warning turbo-without-subdirectory'],
  ['a static volume of the class serves it', [turbo(), annotated({}, RWX), volume('a', 'sfsturbo', { storageClassName: 'tier' })]],
  ['only "true" gives a quota', [turbo(), annotated({ ...directory('/a'), 'csi.enable-sfsturbo-dir-quota': 'True' }, RWX)], 'warning invalid-annotation'],
  ['deleting a parent erases its child', [turbo(), annotated(directory('/a/', 'delete'), RWX), annotated(directory('/a/b'), RWX, 'b')], 'warning turbo-shared-directory'],
  ['but not its sibling', [turbo(), annotated(directory('/a', 'delete'), RWX), annotated(directory('/ab'), RWX, 'b')]],
  ["a template's claims share its path", [turbo(), withTemplate(annotated(directory('/a'), RWX))], 'warning turbo-shared-directory'],
]);

test('a claim for a whole SFS Turbo file system is an error in complete input', () => {
  const faults = (file: string) =>
    everestFaults(readFileSync(join(ROOT, 'test/cases/everest-sfsturbo-whole-filesystem', file), 'utf8'), {
      complete: true,
    }).filter((each) => !each.includes('ignored-parameter'));
  expect(faults('bad.yaml')).toEqual(['error turbo-without-subdirectory PersistentVolumeClaim/datasets']);
  expect(faults('good.yaml')).toEqual([]);
});

const DELETE = { persistentVolumeReclaimPolicy: 'Delete' };
const policy = (value: string) => ({ annotations: keyed({ 'reclaim-policy': value }) });

// prettier-ignore
cases('static volumes', [
  ['there are no local ones', [volume('a', 'local')], 'error static-local-volume'],
  ['a provisioned local one is fine', [volume('a', 'local', { claimRef: { name: 'data' } })]],
  ['a disk is not shared', [volume('a', 'disk', RWX)], 'warning unsupported-request'],
  ['claim and volume agree on the zone', [evs(), volume('a', 'disk', {}, { labels: { [ZONE]: 'a' } }), annotated({}, { volumeName: 'a' })], 'warning static-volume-mismatch'],
  ['a volume may keep its storage by annotation', [volume('a', 'obs', DELETE, policy('retain-volume-only'))]],
  ['a misspelt policy keeps nothing', [volume('a', 'disk', DELETE, policy('retain'))], 'warning unknown-reclaim-policy'],
]);

const requesting = (memory: string) =>
  pod('app', 'data', { containers: [{ ...podSpec('data').containers[0], resources: { requests: { memory } } }] });
const buckets = (count: number) => Array.from({ length: count }, (_, index) => annotated({}, RWX, `b${index}`));
const kata = pod('app', 'data', { runtimeClassName: 'kata' });

// prettier-ignore
cases('workloads', [
  ['an OBS mount needs 1Gi', [obs(), annotated({}, RWX), requesting('512Mi')], 'warning obs-mount'],
  ['and no more', [obs(), annotated({}, RWX), requesting('1Gi')]],
  ['it is never read-only', [obs(), annotated({}, RWX), pod('app', '', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data', readOnly: true } }] })], 'warning obs-mount'],
  ['an account has 100 buckets', [obs(), ...buckets(100)]],
  ['and no 101st', [obs(), ...buckets(101)], 'warning too-many-buckets'],
  ['Kata has no xfs', [evs(XFS), annotated(), kata], 'warning secure-container'],
  ['but has ext4', [evs(), annotated(), kata]],
]);

test('without the global key, an OBS claim needs a Secret', () => {
  const withClaim = (annotations: Record<string, string>) => () =>
    synthesize(
      (platform, app) => {
        new EverestTier(platform, 'tier', { storage: 'obs' });
        new ApiObject(new Chart(app, 'apps'), 'claim', annotated(annotations, RWX));
      },
      { everest: { version: '2.4.169', disableAutoMountSecret: true } },
    );
  expect(withClaim({})).toThrow('everest/obs-without-key');
  const secret = 'csi.storage.k8s.io/node-publish-secret';
  expect(withClaim({ [`${secret}-name`]: 'key', [`${secret}-namespace`]: 'apps' })).not.toThrow();
});
