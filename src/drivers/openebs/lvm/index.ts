import { GiB } from '../../../kubernetes/quantity';
import { ONE_NODE } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { topologyKeysOf } from '../topology-keys';
import { LVM } from '../names';
import { describeSharing, isThinLvm, volumeGroupIn } from '../parameters';
import { incompatibleSource } from '../rules/copies';
import { volumeNotShared } from '../rules/sharing';
import { unreportedTopologyKey } from '../rules/topology';
import { classTable, snapshotTable } from './parameters';
import { lvmTier } from './tier';

export const lvmDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS LocalPV LVM',
  serves: (name) => name === LVM,
  csi: true,
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  capabilities: (storageClass, cluster) => ({
    accessModes: { Filesystem: ONE_NODE, Block: ONE_NODE },
    expansion: true,
    snapshots: true,
    restore: isThinLvm(storageClass.parameters) && 'equal',
    clone: false,
    size: { step: GiB },
    reach: 'node',
    topologyKeys: topologyKeysOf(LVM, cluster),
    worldWritable: false,
    ...(!isThinLvm(storageClass.parameters) && {
      limitedBy: {
        restore: { because: 'its thinProvision is not "yes"', instead: 'a class with thinProvision: "yes"' },
      },
    }),
  }),
  describe(storageClass) {
    const [group, pattern] = [volumeGroupIn(storageClass.parameters), anyCase(storageClass.parameters, 'vgpattern')];
    const groups = pattern === undefined ? 'any volume group' : `a volume group that matches ${pattern}`;
    return {
      what: `OpenEBS ${isThinLvm(storageClass.parameters) ? 'thin ' : ''}LVM logical volume`,
      where: `One node, in ${group === undefined ? groups : `volume group ${group}`}`,
      details: [
        describeSharing(storageClass.parameters),
        'Only thin volumes can be restored from a snapshot, from OpenEBS 4.4.',
      ],
    };
  },
  rules: [volumeNotShared, incompatibleSource, unreportedTopologyKey],
  dataKinds: { 'local.openebs.io': ['LVMVolume'] },
  tier: lvmTier,
};
