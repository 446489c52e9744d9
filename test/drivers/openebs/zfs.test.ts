import { ZfsTier, type ZfsTierProps } from 'cdk8s-storage';
import { zfsTier } from '../../../src/drivers/openebs/zfs/tier';
import { synthesize } from '../../support/synth';
import { adopted, capabilitiesOf, ownFaults, summaryOf, zfs } from './support';

const synth = (props: Partial<ZfsTierProps>) =>
  synthesize((platform) => new ZfsTier(platform, 'tier', { poolName: 'tank', ...props }));
const rendered = (props: Partial<ZfsTierProps>) => synth(props).get('StorageClass', 'tier');

describe('ZfsTier', () => {
  const props: ZfsTierProps = {
    poolName: 'tank/k8s',
    fsType: 'zfs',
    recordSize: '1M',
    quotaType: 'refquota',
    compression: 'zstd-19',
    dedup: false,
    thinProvision: false,
    shared: true,
    encryption: 'on',
    keyFormat: 'raw',
    keyLocation: 'file:///etc/zfs/key',
    scheduler: 'VolumeWeighted',
    wait: true,
  };

  test('spells its props as the driver does', () => {
    expect(rendered(props).parameters).toEqual({
      poolname: 'tank/k8s',
      fstype: 'zfs',
      recordsize: '1M',
      quotatype: 'refquota',
      compression: 'zstd-19',
      dedup: 'off',
      thinprovision: 'no',
      shared: 'yes',
      encryption: 'on',
      keyformat: 'raw',
      keylocation: 'file:///etc/zfs/key',
      scheduler: 'VolumeWeighted',
      wait: 'true',
    });
  });

  test('leaves out "wait" when it is false, since the key acts by being there', () => {
    const { get } = synth({ wait: false, snapshots: { wait: true } });
    expect(get('StorageClass', 'tier').parameters).toEqual({ poolname: 'tank' });
    expect(get('VolumeSnapshotClass', 'tier').parameters).toEqual({ wait: 'true' });
  });

  test.each([props, { poolName: 'tank', volBlockSize: '16k' }])('adopts the class that %j renders', (each) =>
    expect(adopted(zfsTier, rendered(each))).toEqual(each),
  );

  test('does not adopt a key that the class has no use for', () => {
    expect(adopted(zfsTier, zfs({ recordsize: '4k' }))).toEqual({ poolName: 'tank' });
  });

  test.each<[Partial<ZfsTierProps>, RegExp]>([
    [{ recordSize: '4k' }, /recordSize is for datasets/],
    [{ fsType: 'xfs', quotaType: 'quota' }, /quotaType is for datasets/],
    [{ fsType: 'zfs', volBlockSize: '4k' }, /volBlockSize is for zvols/],
    [{ volBlockSize: '12k' }, /power of two/],
    [{ encryption: 'off', keyFormat: 'hex' }, /keyFormat cannot be used/],
    [{ poolName: '/tank' }, /must be a ZFS pool/],
  ])('refuses %j', (each, reason) => expect(() => synth(each)).toThrow(reason));

  test('refuses a key in place of its location, without echoing it', () => {
    expect(() => synth({ keyLocation: 'hunter2' })).toThrow(/^(?!.*hunter2).*where the key is/s);
  });
});

describe('the ZFS driver', () => {
  test.each([
    [{ poolname: undefined }, 'error missing-parameter'],
    [{ compression: 'zstd-20' }, 'error invalid-parameter'],
    [{ dedup: 'yes' }, 'error invalid-parameter'],
    [{ volblocksize: '256' }, 'error invalid-parameter'],
    [{ recordsize: '4k' }, 'warning ignored-parameter'],
    [{ fstype: 'zfs', volblocksize: '4k' }, 'warning ignored-parameter'],
    [{ poolpattern: 'tank.*' }, 'warning ignored-parameter'],
    [{ 'csi.storage.k8s.io/fstype': 'zfs' }, 'warning invalid-parameter'],
    [{ sync: 'disabled' }, 'warning unknown-parameter'],
  ])('judges %j: %s', (parameters, fault) => {
    expect(ownFaults([zfs(parameters)])).toEqual([`${fault} StorageClass/tier`]);
  });

  test.each([
    { poolname: undefined, poolpattern: 'tank.*' },
    { fsType: 'zfs', recordSize: '128KiB' },
    { volblocksize: '512' },
  ])('accepts %j', (parameters) => expect(ownFaults([zfs(parameters)])).toEqual([]));

  test('offers Block mode on zvols, and not on datasets', () => {
    expect(capabilitiesOf(zfs()).accessModes?.Block).toContain('ReadWriteOnce');
    expect(capabilitiesOf(zfs({ fstype: 'zfs' })).accessModes?.Block).toEqual([]);
    expect([zfs(), zfs({ fstype: 'zfs' })].map((each) => summaryOf(each).what)).toEqual([
      'OpenEBS ZFS zvol',
      'OpenEBS ZFS dataset',
    ]);
  });
});

test('a mount point is not a pool', () => {
  expect(ownFaults([zfs({ poolname: '/tank' })])).toEqual(['error invalid-parameter StorageClass/tier']);
});
