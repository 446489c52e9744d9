import { LvmTier, type LvmTierProps } from 'cdk8s-storage';
import { lvmTier } from '../../../src/drivers/openebs/lvm/tier';
import { snapshotClass } from '../../support/objects';
import { synthesize } from '../../support/synth';
import { adopted, capabilitiesOf, lvm, ownFaults, summaryOf } from './support';

const synth = (props: LvmTierProps) => synthesize((platform) => new LvmTier(platform, 'tier', props));
const rendered = (props: LvmTierProps) => synth(props).get('StorageClass', 'tier');

describe('LvmTier', () => {
  const props: LvmTierProps = {
    volumeGroup: 'vg_data',
    thinProvision: true,
    shared: false,
    scheduler: 'VolumeWeighted',
    fsType: 'xfs',
    formatOptions: '-b size=4096',
  };

  test('spells its props as the driver does, binds late and expands', () => {
    expect(rendered(props)).toMatchObject({ volumeBindingMode: 'WaitForFirstConsumer', allowVolumeExpansion: true });
    expect(rendered(props).parameters).toEqual({
      volgroup: 'vg_data',
      thinProvision: 'yes',
      shared: 'no',
      scheduler: 'VolumeWeighted',
      fsType: 'xfs',
      formatOptions: '-b size=4096',
    });
  });

  test("escapes a group's name, which the driver reads as a pattern", () => {
    expect(rendered({ volumeGroup: 'ssd+.a' }).parameters).toEqual({ volgroup: 'ssd\\+\\.a' });
  });

  test('puts snapSize on the snapshot class', () => {
    const { get } = synth({ volumeGroup: 'vg', snapshots: { snapSize: '50%' } });
    expect(get('VolumeSnapshotClass', 'tier').parameters).toEqual({ snapSize: '50%' });
  });

  test('derives its topology only from the key that every node plugin reports', () => {
    const nodes = { labels: { 'openebs.io/nodename': 'worker-1', rack: 'a' } };
    expect(rendered({ volumeGroup: 'vg', nodes }).allowedTopologies).toEqual([
      { matchLabelExpressions: [{ key: 'openebs.io/nodename', values: ['worker-1'] }] },
    ]);
  });

  test.each([props, { volumeGroup: 'a+b' }, { volumeGroupPattern: '^vg.*' }])(
    'adopts the class that %j renders',
    (each) => expect(adopted(lvmTier, rendered(each))).toEqual(each),
  );

  test.each<[LvmTierProps, RegExp]>([
    [{}, /volumeGroup is required/],
    [{ volumeGroup: 'a', volumeGroupPattern: 'b' }, /no effect beside/],
    [{ volumeGroupPattern: 'vg(?=1)' }, /regular expression that Go accepts/],
    [{ volumeGroup: 'a', snapshots: { snapSize: '0%' } }, /snapSize must be a percentage/],
  ])('refuses %j', (each, reason) => expect(() => synth(each)).toThrow(reason));
});

describe('the LVM driver', () => {
  test.each([
    [{ thinProvision: 'true' }, 'error invalid-parameter'],
    [{ scheduler: 'Random' }, 'warning invalid-parameter'],
    [{ volgroup: undefined, vgpattern: '*' }, 'error invalid-parameter'],
    [{ vgpattern: 'vg.*' }, 'warning ignored-parameter'],
    [{ volgroup: undefined }, 'warning missing-parameter'],
    [{ thin: 'yes' }, 'warning unknown-parameter'],
  ])('judges %j: %s', (parameters, fault) => {
    expect(ownFaults([lvm(parameters)])).toEqual([`${fault} StorageClass/tier`]);
  });

  test('takes keys in any case, and the "storage" of upstream samples', () => {
    expect(ownFaults([lvm({ storage: 'lvm', THINPROVISION: 'yes', fstype: 'xfs' })])).toEqual([]);
  });

  test("judges a snapshot class's size", () => {
    const sized = (snapsize: string) => [snapshotClass('snap', 'local.csi.openebs.io', { parameters: { snapsize } })];
    expect(ownFaults(sized('150%'))).toEqual(['error invalid-parameter VolumeSnapshotClass/snap']);
    expect(ownFaults(sized('10G'))).toEqual([]);
  });

  test('restores thin volumes only', () => {
    expect(capabilitiesOf(lvm()).restore).toBe(false);
    expect(capabilitiesOf(lvm({ thinProvision: 'yes' })).restore).toBe('equal');
  });

  test('says where the data lives', () => expect(summaryOf(lvm()).where).toBe('One node, in volume group vg'));

  describe('topology', () => {
    const on = (key: string) =>
      lvm({}, 'tier', { allowedTopologies: [{ matchLabelExpressions: [{ key, values: ['a'] }] }] });

    test('warns of a key that the node plugin may not report', () => {
      expect(ownFaults([on('rack')])).toEqual(['warning unreported-topology-key StorageClass/tier']);
      expect(ownFaults([on('openebs.io/nodename')])).toEqual([]);
    });

    test('takes the keys from CSINodes where there are some', () => {
      const node = {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'CSINode',
        metadata: { name: 'worker-1' },
        spec: { drivers: [{ name: 'local.csi.openebs.io', topologyKeys: ['openebs.io/nodename', 'rack'] }] },
      };
      expect(ownFaults([on('rack'), node])).toEqual([]);
      expect(capabilitiesOf(on('rack'), node).topologyKeys).toEqual(['openebs.io/nodename', 'rack']);
    });
  });
});

test('a volume group is described by its name, without the escapes', () => {
  expect(summaryOf(lvm({ volgroup: 'vg\\.data' })).where).toBe('One node, in volume group vg.data');
});
