import { GiB } from '../../../kubernetes/quantity';
import type { Driver } from '../../driver';
import { anyCase } from '../../parameters';
import { incompatibleSource } from '../copy-rule';
import { ZFS } from '../names';
import { isShared, sharingOf, volumeNotShared } from '../sharing';
import { isDataset, zfsParameters, zfsSnapshotParameters } from './parameters';
import { zfsTier } from './tier';

const MODES = ['ReadWriteOnce', 'ReadWriteOncePod'] as const;

export const zfsDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS LocalPV ZFS',
  serves: (name) => name === ZFS,
  csi: true,
  parameters: [zfsParameters],
  snapshotParameters: [zfsSnapshotParameters],
  capabilities: (storageClass) => ({
    accessModes: { Filesystem: MODES, Block: isDataset(storageClass.parameters) ? [] : MODES },
    // CreateVolume does not look at the access mode, so on a shared class such a claim serves the pods of one node.
    undecidedModes: isShared(storageClass) ? { Filesystem: ['ReadOnlyMany', 'ReadWriteMany'] } : undefined,
    expansion: true,
    snapshots: true,
    restore: 'equal',
    clone: 'equal',
    size: { step: GiB },
    reach: 'node',
    worldWritable: false,
  }),
  describe(storageClass) {
    const pool = anyCase(storageClass.parameters, 'poolname');
    const dataset = isDataset(storageClass.parameters);
    return {
      what: `OpenEBS ZFS ${dataset ? 'dataset' : 'zvol'}`,
      where: `one node, in ${pool ? `pool ${pool}` : 'a ZFS pool'}`,
      details: [
        sharingOf(storageClass),
        ...(dataset ? ['A dataset is not a block device: Block claims need a class without fstype "zfs".'] : []),
      ],
    };
  },
  rules: [volumeNotShared, incompatibleSource],
  dataKinds: { 'zfs.openebs.io': ['ZFSVolume'] },
  tier: zfsTier,
};
