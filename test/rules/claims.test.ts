import { GiB } from '../../src/kubernetes/quantity';
import { faultsIn } from '../support/judge';
import { claim, claimSpec, deployment, snapshotClass, storageClass } from '../support/objects';
import {
  advice,
  disk,
  doubts,
  DRIVER,
  ephemeral,
  faults,
  LIVE,
  snapshot,
  statefulSet,
  volcanoJob,
  volume,
  withMetadata,
  type Setting,
} from './fixtures';

const BLOCK_DEVICE: Setting = {
  accessModes: { Filesystem: ['ReadWriteOnce'], Block: ['ReadWriteOnce', 'ReadWriteMany'] },
};
const MANY = { accessModes: ['ReadWriteMany'] };
const error = (rule: string, name = 'data') => [`error ${rule} PersistentVolumeClaim/${name}`];
const defaultDisk = withMetadata(disk(), { annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } });

describe('what a claim must state', () => {
  const sizeless = claim('data', 'disk', { resources: undefined });

  test('a missing field is an error, unless the object may be a patch', () => {
    expect(faults([disk(), sizeless], { complete: true })).toEqual(error('claim/incomplete'));
    expect(faults([statefulSet(1, claimSpec('disk', { accessModes: [] }))])).toEqual([
      'error claim/incomplete StatefulSet/db',
    ]);
    expect(faults([sizeless])).toEqual(['warning claim/incomplete PersistentVolumeClaim/data']);
  });

  test.each([
    ['10GB', 'error', '10Gi'],
    ['10gi', 'error', '10Gi'],
    ['0', 'error', 'such as 10Gi'],
    ['500m', 'warning', '500Mi'],
    [20, 'warning', '20Gi'],
  ])('the size %j is an %s', (size, severity, fix) => {
    expect(faults([claim('data', 'disk', { size })])).toEqual([
      `${severity} claim/invalid-size PersistentVolumeClaim/data`,
    ]);
    expect(advice([claim('data', 'disk', { size })])).toContain(fix);
  });

  test.each(['1.5Gi', '100Ki', '1e9', 1073741824, '${SIZE}'])('the size %j is in order', (size) => {
    expect(faults([claim('data', 'disk', { size })])).toEqual([]);
  });

  test('ReadWriteOncePod stands alone', () => {
    expect(faults([claim('data', 'disk', { accessModes: ['ReadWriteOncePod', 'ReadWriteOnce'] })])).toEqual(
      error('claim/access-mode'),
    );
  });
});

describe('what its class can do', () => {
  test.each([
    ['PersistentVolumeClaim/data', claim('data', 'disk', MANY)],
    ['StatefulSet/db', statefulSet(1, claimSpec('disk', MANY))],
    ['Deployment/app', deployment('app', '', {}, ephemeral(claimSpec('disk', MANY)))],
    ['Job/train', volcanoJob([{ mountPath: '/data', volumeClaim: claimSpec('disk', MANY) }])],
  ])('an access mode is judged in %s', (label, object) => {
    expect(faults([disk(), object], BLOCK_DEVICE)).toEqual([`error claim/access-mode ${label}`]);
  });

  test('the finding names the default class, and the volume mode that would work', () => {
    expect(advice([defaultDisk, claim('data', undefined, MANY)], BLOCK_DEVICE)).toContain(
      'The default class "disk" (Example Disk) offers ReadWriteMany only with volumeMode Block.',
    );
  });

  test.each<[string, Record<string, unknown>, Setting]>([
    ['claim/volume-mode', { volumeMode: 'Block' }, { accessModes: { Block: [] } }],
    ['claim/size-out-of-range', { size: '500Mi' }, { size: { min: GiB } }],
    ['claim/size-out-of-range', { size: '2Gi' }, { size: { max: GiB } }],
    ['claim/not-a-volume-class', {}, { volumes: false }],
    ['claim/selector-stops-provisioning', { selector: { matchLabels: { a: 'b' } } }, { complete: true }],
  ])('%s refuses %j', (rule, spec, setting) => {
    expect(faults([disk(), claim('data', 'disk', spec)], setting)).toEqual(error(rule));
    expect(faults([disk(), claim('data', 'disk', spec)]).filter((each) => each.startsWith('error'))).toEqual([]);
  });

  test('a mode that is undecided, or a size on the bound, is not refused', () => {
    const setting: Setting = {
      ...BLOCK_DEVICE,
      undecidedModes: { Filesystem: ['ReadWriteMany'] },
      size: { min: 10 * GiB, max: 10 * GiB },
    };
    expect(faults([disk(), claim('data', 'disk', MANY)], setting)).toEqual([]);
  });

  test('a claim that has a volume, or finds one, is no provisioning failure', () => {
    expect(faults([disk(), claim('data', 'disk', { ...MANY, volumeName: 'pv' })], BLOCK_DEVICE)).toEqual([]);
    expect(faults([disk(), claim('data', 'disk', MANY), volume('pv', MANY)], BLOCK_DEVICE)).toEqual([]);
  });

  test('nor is a template whose claims are all bound', () => {
    const bound = { ...claim('data-db-0', 'gone', { volumeName: 'pv' }, LIVE), status: { phase: 'Bound' } };
    expect(faults([statefulSet(1, claimSpec('gone')), bound], { complete: true })).toEqual([]);
    expect(faults([statefulSet(2, claimSpec('gone')), bound], { complete: true })).toEqual([
      'error claim/missing-class StatefulSet/db',
    ]);
  });
});

describe('a class that is not there', () => {
  test('is an error only when the input is complete', () => {
    const objects = [disk(), claim('data', 'disc')];
    expect(advice(objects, { complete: true })).toContain('Did you mean "disk"?');
    expect(faults(objects)).toEqual([]);
    expect(doubts(objects)).toEqual([expect.stringContaining('"disc" is not in the input')]);
  });

  test('may be carried by a volume, or come with a driver that is in use', () => {
    const setting = { complete: true, driver: { builtInClasses: ['standard'] } };
    expect(faults([claim('data', 'disk'), volume('pv')], setting)).toEqual([]);
    expect(faults([disk(), claim('data', 'standard')], setting)).toEqual([]);
    expect(faults([claim('data', 'standard')], setting)).toEqual(error('claim/missing-class'));
  });

  test('a claim without a class needs a default, or a volume without one', () => {
    const classless = claim('data', undefined);
    expect(faults([disk(), classless], { complete: true })).toEqual(error('claim/no-default-class'));
    expect(faults([disk(), classless])).toEqual([]);
    expect(faults([defaultDisk, classless], { complete: true })).toEqual([]);
    expect(faults([volume('pv', { storageClassName: undefined }), classless], { complete: true })).toEqual([]);
  });
});

describe('restores and clones', () => {
  const restore = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'nightly' };
  const clone = { kind: 'PersistentVolumeClaim', name: 'data' };
  const base = [
    disk(),
    storageClass('other', 'other.example.com'),
    claim('data', 'disk'),
    snapshotClass('snaps', DRIVER),
  ];
  const copy = (spec: Record<string, unknown>, className = 'disk') => [
    ...base,
    snapshot('snaps'),
    claim('copy', className, spec),
  ];

  describe.each([
    ['restore', restore],
    ['clone', clone],
  ] as const)('a %s', (how, dataSource) => {
    test('may be larger than its source, but not smaller', () => {
      expect(faults(copy({ dataSource, size: '20Gi' }), { complete: true })).toEqual([]);
      expect(faults(copy({ dataSource, size: '5Gi' }))).toEqual(error('claim/cannot-copy', 'copy'));
    });

    test("follows the driver's own rule", () => {
      expect(advice(copy({ dataSource, size: '20Gi' }), { [how]: 'equal' })).toContain('ask for 10Gi, and expand');
      expect(faults(copy({ dataSource, size: '11Gi' }), { [how]: 'equal', size: { step: 4 * GiB } })).toEqual([]);
      expect(faults(copy({ dataSource }), { [how]: false })).toEqual(error('claim/cannot-copy', 'copy'));
    });

    test('keeps the driver and the volume mode', () => {
      expect(faults(copy({ dataSource }, 'other'))).toEqual(error('claim/source-mismatch', 'copy'));
      expect(faults(copy({ dataSource, volumeMode: 'Block' }))).toEqual(error('claim/source-mismatch', 'copy'));
    });

    test('needs its source, until it is bound', () => {
      const gone = { dataSource: { ...dataSource, name: 'gone' } };
      expect(faults(copy(gone), { complete: true })).toEqual(error('claim/missing-source', 'copy'));
      expect(faults(copy(gone))).toEqual([]);
      expect(faults([...copy({ ...gone, volumeName: 'pv' }), volume('pv')], { complete: true })).toEqual([]);
    });
  });

  test("a snapshot's own size outweighs that of its claim, which may have grown", () => {
    const taken = { ...snapshot('snaps'), status: { readyToUse: true, restoreSize: '5Gi' } };
    expect(faults([...base, taken, claim('copy', 'disk', { dataSource: restore, size: '5Gi' })])).toEqual([]);
  });

  test('a source that Kubernetes drops or refuses is an error, and a populator is not', () => {
    const populator = { apiGroup: 'example.com', kind: 'Image', name: 'a' };
    expect(advice(copy({ dataSource: { ...restore, apiGroup: undefined } }))).toContain('the volume starts empty');
    expect(faults(copy({ dataSource: restore, dataSourceRef: clone }))).toEqual(error('claim/invalid-source', 'copy'));
    expect(faults(copy({ dataSourceRef: populator }), { complete: true })).toEqual([]);
  });

  test('a source in another namespace is a warning', () => {
    expect(faults(copy({ dataSourceRef: { ...restore, namespace: 'other' } }))).toEqual([
      'warning claim/invalid-source PersistentVolumeClaim/copy',
    ]);
  });
});

test('ReadWriteMany beside ReadWriteOnce slips past RBD, so it is a warning there', () => {
  const rbd = storageClass('rbd', 'rbd.csi.ceph.com');
  const faults = (accessModes: string[]) =>
    faultsIn([rbd, claim('data', 'rbd', { accessModes })]).filter((each) => each.includes('claim/'));
  expect(faults(['ReadWriteMany'])).toEqual(['error claim/access-mode PersistentVolumeClaim/data']);
  expect(faults(['ReadWriteOnce', 'ReadWriteMany'])).toEqual(['warning claim/access-mode PersistentVolumeClaim/data']);
});

describe('a copy with a variable', () => {
  const source = { kind: 'PersistentVolumeClaim', name: 'data' };

  test('for its driver may be on that of its source', () => {
    const copy = claim('copy', 'other', { dataSource: source });
    expect(faults([disk(), storageClass('other', '${DRIVER}'), claim('data', 'disk'), copy])).toEqual([]);
  });

  test("for its source's namespace is unchecked", () => {
    const objects = [
      disk(),
      claim('data', 'disk'),
      claim('copy', 'disk', { dataSourceRef: { ...source, namespace: '${NS}' } }),
    ];
    expect(faults(objects, { complete: true })).toEqual([]);
    expect(doubts(objects, { complete: true })).toEqual(['Its source, the claim "data", is not in the input.']);
  });
});
