import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli } from '../../support/cli';
import { annotated, changesIn } from '../../support/diff';
import { diagnosisOf, inPhase } from '../../support/dumps';
import { folderWith } from '../../support/files';
import { faultsIn, verdictOn } from '../../support/judge';
import { claim, snapshotClass, storageClass } from '../../support/objects';
import { synthesizeFile } from '../../support/synth';

const ANNOTATION = 'cdk8s-storage/guarantees';
const NFS = 'type: nfs, server: nfs.example.com, share: /export';
const TRIDENT = `backends:
  nas: { type: trident, driver: ontap-nas, managementLIF: 192.0.2.1, svm: a, credentials: { name: a }, autoExportCIDRs: [192.0.2.0/24] }`;
const APART = 'type: longhorn, numberOfReplicas: 3, replicaSoftAntiAffinity: false';

async function synth(text: string) {
  const folder = folderWith();
  writeFileSync(join(folder, 'p.yaml'), `version: 1\n${text}\n`);
  const dist = join(folder, 'dist');
  return { ...(await cli(['synth', join(folder, 'p.yaml'), '-o', dist])), dist };
}
const withTier = (tier: string, guarantees: string) =>
  synth(
    `cluster: rack-1\ntiers:\n  fast: { ${tier}, guarantees: { ${guarantees} } }\n${tier.includes('trident') ? TRIDENT : ''}`,
  );

describe('guarantees/not-kept', () => {
  test.each([
    ['type: ceph-rbd', 'accessModes: [ReadWriteMany]', 'guarantees ReadWriteMany.*\n.*a shared filesystem'],
    ['type: ebs', 'accessModes: [ReadWriteMany]', 'use an EFS class'],
    ['type: longhorn, migratable: true', 'accessModes: [ReadWriteMany]', 'it is migratable'],
    ['type: ceph-rbd', 'snapshots: true', 'give the tier "snapshots: true"'],
    ['type: localpv', 'snapshots: true', 'takes no CSI snapshots'],
    ['type: localpv', 'expansion: true', 'cannot expand'],
    ['type: cephfs, allowVolumeExpansion: false', 'expansion: true', 'set allowVolumeExpansion'],
    ['type: ceph-rbd', 'encrypted: true', 'use "encrypted: true"'],
    ['type: longhorn', 'encrypted: true', 'an encryption Secret'],
    ['type: lvm, volumeGroup: vg', 'survives: node', 'keeps a volume on one node'],
    ['type: longhorn, numberOfReplicas: 1', 'survives: node', 'one replica'],
    ['type: mayastor, replicas: 1', 'survives: node', 'one replica'],
    ['type: ceph-rbd, pool: { failureDomain: osd }', 'survives: node', 'over 3 osds'],
    ['type: cephfs', 'survives: zone', 'over 3 hosts'],
    ['type: everest, storage: evs, diskType: SSD', 'survives: zone', 'in one zone'],
  ])('{ %s } cannot keep { %s }', async (tier, guarantees, words) => {
    const { code, stderr } = await withTier(tier, guarantees);
    expect(stderr).toMatch(/p\.yaml:4 {2}error {2}guarantees\/not-kept {2}StorageClass\/fast {2}in rack-1/);
    expect(stderr).toMatch(new RegExp(words));
    expect(code).toBe(1);
  });

  test.each([
    ['type: cephfs, snapshots: true', 'accessModes: [ReadWriteMany], snapshots: true, expansion: true, survives: node'],
    ['type: ceph-rbd, snapshots: { existing: theirs }', 'snapshots: true'],
    ['type: ceph-rbd, encrypted: true, pool: { failureDomain: zone }', 'encrypted: true, survives: zone'],
    [APART, 'survives: node'],
    [`${APART}, replicaZoneSoftAntiAffinity: false`, 'survives: zone'],
    ['type: zfs, poolName: tank, encryption: "on"', 'encrypted: true'],
    ['type: trident, backend: nas, encryption: true', 'encrypted: true, survives: node'],
    ['type: localpv', 'snapshots: false'],
  ])('{ %s } keeps { %s }, and check agrees', async (tier, guarantees) => {
    const { code, stderr, dist } = await withTier(tier, guarantees);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect((await cli(['check', dist])).stdout).not.toContain('guarantees');
  });

  test.each([
    [NFS, 'encrypted: true'],
    [NFS, 'survives: node'],
    ['type: everest, storage: evs, diskType: SSD, cryptKeyId: 00000000-0000-4000-8000-000000000001', 'encrypted: true'],
    ['type: longhorn, numberOfReplicas: 3', 'survives: node'],
    ['type: ceph-rbd, pool: theirs', 'survives: node'],
    ['type: trident, backend: nas', 'survives: zone'],
    ['type: trident, backend: nas', 'encrypted: true'],
    ['type: custom, provisioner: disk.example.com, csi: true', 'accessModes: [ReadWriteOnce]'],
    ['type: custom, provisioner: disk.example.com, csi: true, snapshots: true', 'snapshots: true'],
  ])('a synth says that { %s } is not known to keep { %s }', async (tier, guarantees) => {
    const { code, stderr } = await withTier(tier, guarantees);
    expect(stderr).toMatch(/^Unchecked:\n {2}StorageClass\/fast in rack-1: It guarantees/);
    expect(code).toBe(0);
  });
});

const files = (guarantees: object | string) =>
  annotated(
    storageClass('files', 'nfs.csi.k8s.io', {
      parameters: { server: 'nfs.example.com', share: '/a' },
      allowVolumeExpansion: true,
    }),
    ANNOTATION,
    typeof guarantees === 'string' ? guarantees : JSON.stringify(guarantees),
  );
const ours = (lines: string[]) => lines.filter((line) => line.includes('guarantees/'));

describe('a hand-written class', () => {
  test('lacks a snapshot class only where the input is complete', () => {
    const objects = [files({ snapshots: true })];
    expect(ours(faultsIn(objects))).toEqual([]);
    expect(verdictOn(objects).unchecked.map(({ reason }) => reason)).toContainEqual(
      expect.stringContaining('no snapshot class'),
    );
    expect(ours(faultsIn(objects, { complete: true }))).toEqual(['error guarantees/not-kept StorageClass/files']);
    expect(ours(faultsIn([...objects, snapshotClass('a', 'nfs.csi.k8s.io')], { complete: true }))).toEqual([]);
  });

  test.each(['{"snapshot":true}', 'snapshots', '[]'])('is told that %s cannot be read', (text) => {
    expect(ours(faultsIn([files(text)]))).toEqual(['warning guarantees/not-kept StorageClass/files']);
  });

  test('is imported with the prop', async () => {
    const { stdout } = await cli(['import', '-'], { stdin: JSON.stringify(files({ expansion: true })) });
    expect(stdout).toMatch(/guarantees:\s+(\{ )?expansion: true/);
    expect(stdout).not.toContain(ANNOTATION);
  });
});

describe('guarantees/relies-on-more', () => {
  const once = files({ accessModes: ['ReadWriteOnce'] });
  const snapshot = {
    apiVersion: 'snapshot.storage.k8s.io/v1',
    kind: 'VolumeSnapshot',
    metadata: { name: 'nightly', namespace: 'apps' },
    spec: { source: { persistentVolumeClaimName: 'data' } },
  };

  test('warns of a mode that works here and is not guaranteed', () => {
    const objects = [once, claim('data', 'files'), claim('wide', 'files', { accessModes: ['ReadWriteMany'] })];
    expect(ours(faultsIn(objects))).toEqual(['warning guarantees/relies-on-more PersistentVolumeClaim/wide']);
  });

  test('warns of a snapshot, unless the class guarantees them or states nothing', () => {
    const on = (theClass: object) => ours(faultsIn([theClass, claim('data', 'files'), snapshot]));
    expect(on(once)).toEqual(['warning guarantees/relies-on-more VolumeSnapshot/nightly']);
    expect(on(files({ snapshots: true }))).toEqual([]);
    expect(on(files({}))).toEqual([]);
  });
});

describe('diff', () => {
  test.each([
    [{ expansion: true }, {}, 1],
    [{ survives: 'zone' }, { survives: 'node' }, 1],
    [{ accessModes: ['ReadWriteOnce', 'ReadWriteMany'] }, { accessModes: ['ReadWriteOnce'] }, 1],
    [{ survives: 'node' }, { survives: 'zone', expansion: true }, 0],
  ])('from %j to %j gives guarantees/withdrawn %i times', (before, after, times) => {
    const changes = changesIn([files(before)], [files(after)]).filter((each) => each.startsWith('warning'));
    expect(changes).toEqual(Array(times).fill('warning new-volumes-only guarantees/withdrawn StorageClass/files'));
  });

  test('warns of growth that is not guaranteed', () => {
    const grown = (theClass: object) =>
      ours(changesIn([theClass, claim('data', 'files')], [theClass, claim('data', 'files', { size: '20Gi' })]));
    expect(grown(files({ accessModes: ['ReadWriteOnce'] }))).toEqual([
      'warning safe guarantees/growth-not-guaranteed PersistentVolumeClaim/data',
    ]);
    expect(grown(files({ expansion: true }))).toEqual([]);
  });
});

describe('across a fleet', () => {
  const differences = (first: string, second: string) =>
    synthesizeFile(`
version: 1
clusters:
  a: { tiers: { fast: { type: cephfs, guarantees: { ${first} } } } }
  b: { tiers: { fast: { type: localpv, guarantees: { ${second} } } } }`).findings.map(({ message }) => message);

  test('fleet/class-differs compares the guarantees in place of the abilities', () => {
    const once = 'accessModes: [ReadWriteOnce]';
    expect(differences('', '')).toHaveLength(2);
    expect(differences(once, `expansion: false, ${once}`)).toEqual([]);
    expect(differences(once, '')).toEqual([
      expect.stringContaining('guarantees nothing here, but guarantees ReadWriteOnce in a'),
    ]);
  });

  test('the catalogue and the fleet table say the same', async () => {
    const { dist } = await synth(`
tiers:
  own: { type: ceph-rbd, snapshots: true, guarantees: { snapshots: true, survives: node } }
  sibling: { type: ceph-rbd }
  elsewhere: { type: cephfs, snapshots: { existing: theirs } }
  none: { type: localpv }
clusters: { a: {}, b: {} }`);
    const table = (await cli(['check', '--fleet', dist])).stdout;
    const readme = readFileSync(join(dist, 'a/README.md'), 'utf8');
    for (const [tier, snapshots, guarantees] of [
      ['own', '`own`', 'snapshots, survives a node'],
      ['sibling', 'not asked for, but possible with `own`', 'none'],
      ['elsewhere', '`theirs`', 'none'],
      ['none', 'no', 'none'],
    ]) {
      expect(readme).toMatch(
        new RegExp(`^\\| \`${tier}\` .*\\| ${guarantees} \\|.*\\| (yes|no) \\| ${snapshots} \\|`, 'm'),
      );
      expect(table).toMatch(new RegExp(`^${tier} .* ${snapshots === 'no' ? 'no' : 'yes'} +${guarantees}$`, 'm'));
    }
  });
});

test('doctor/claim-on-retired-tier lists the claims that are left, with the successor', async () => {
  const { dist } = await synth(
    `cluster: a\ntiers:\n  old: { ${NFS}, retired: true }\n  new: { ${NFS}, replaces: old }`,
  );
  const claims = ['old', 'new'].map((name) => inPhase('Bound', claim(`on-${name}`, name, { volumeName: name })));
  const { findings } = await diagnosisOf(claims, ['--against', join(dist, 'a')]);
  expect(findings.filter(({ rule }) => rule === 'doctor/claim-on-retired-tier')).toMatchObject([
    { object: { name: 'on-old' }, fix: expect.stringContaining('move it to "new"') as string },
  ]);
});
