import { GiB } from '../../../kubernetes/quantity';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../driver';
import { anyCase } from '../../parameters';
import { incompatibleSource } from '../copy-rule';
import { LVM } from '../names';
import { sharingOf, volumeNotShared } from '../sharing';
import { topologyKeysOf, unreportedTopologyKey } from '../topology';
import { lvmParameters, lvmSnapshotParameters } from './parameters';
import { lvmTier } from './tier';

// The sidecar presents ReadWriteOncePod as ReadWriteOnce to a driver that does not tell them apart.
const MODES = ['ReadWriteOnce', 'ReadWriteOncePod'] as const;

export const lvmDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS LocalPV LVM',
  serves: (name) => name === LVM,
  csi: true,
  parameters: [lvmParameters],
  snapshotParameters: [lvmSnapshotParameters],
  capabilities: (storageClass, cluster) => ({
    accessModes: { Filesystem: MODES, Block: MODES },
    expansion: true,
    snapshots: true,
    restore: isThin(storageClass) && 'equal',
    clone: false,
    size: { step: GiB },
    reach: 'node',
    topologyKeys: topologyKeysOf(LVM, cluster),
    worldWritable: false,
  }),
  describe(storageClass) {
    const [group, pattern] = ['volgroup', 'vgpattern'].map((key) => anyCase(storageClass.parameters, key));
    const groups = pattern === undefined ? 'any volume group' : `a volume group that matches ${pattern}`;
    return {
      what: `OpenEBS ${isThin(storageClass) ? 'thin ' : ''}LVM logical volume`,
      where: `one node, in ${group === undefined ? groups : `volume group ${group}`}`,
      details: [sharingOf(storageClass), 'Only thin volumes can be restored from a snapshot, from OpenEBS 4.4.'],
    };
  },
  rules: [volumeNotShared, incompatibleSource, unreportedTopologyKey],
  dataKinds: { 'local.openebs.io': ['LVMVolume'] },
  tier: lvmTier,
};

function isThin({ parameters }: StorageClass): boolean {
  return anyCase(parameters, 'thinProvision') === 'yes';
}
