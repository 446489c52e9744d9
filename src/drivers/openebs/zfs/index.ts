import { GiB } from '../../../kubernetes/quantity';
import { MANY_NODES, ONE_NODE } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { ZFS } from '../names';
import { describeSharing } from '../parameters';
import { oneNodeOnly } from '../rules/access-modes';
import { incompatibleSource } from '../rules/copies';
import { volumeNotShared } from '../rules/sharing';
import { unreportedTopologyKey } from '../rules/topology';
import { classTable, snapshotTable, isDataset } from './parameters';
import { zfsTier } from './tier';

export const zfsDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS LocalPV ZFS',
  serves: (name) => name === ZFS,
  csi: true,
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  capabilities: (storageClass) => ({
    accessModes: { Filesystem: ONE_NODE, Block: isDataset(storageClass.parameters) ? [] : ONE_NODE },
    // Such a claim binds and serves one node, which openebs/one-node-only judges.
    undecidedModes: { Filesystem: MANY_NODES, Block: isDataset(storageClass.parameters) ? [] : MANY_NODES },
    expansion: true,
    snapshots: true,
    restore: 'equal',
    clone: 'equal',
    size: { step: GiB },
    reach: 'node',
    // Without the parameter, a volume inherits from its parent dataset.
    encrypted: /^(?:on|aes-)/.test(anyCase(storageClass.parameters, 'encryption') ?? '') || undefined,
    worldWritable: false,
    ...(isDataset(storageClass.parameters) && {
      limitedBy: { Block: { because: 'its "fstype: zfs" makes datasets', instead: 'a class without "fstype: zfs"' } },
    }),
  }),
  describe(storageClass) {
    const pool = anyCase(storageClass.parameters, 'poolname');
    const dataset = isDataset(storageClass.parameters);
    return {
      what: `OpenEBS ZFS ${dataset ? 'dataset' : 'zvol'}`,
      where: `One node, in ${pool ? `pool ${pool}` : 'a ZFS pool'}`,
      details: [
        describeSharing(storageClass.parameters),
        ...(dataset ? ['A dataset is not a block device: Block claims need a class without fstype "zfs".'] : []),
      ],
    };
  },
  rules: [volumeNotShared, oneNodeOnly, incompatibleSource, unreportedTopologyKey],
  dataKinds: { 'zfs.openebs.io': ['ZFSVolume'] },
  tier: zfsTier,
};
