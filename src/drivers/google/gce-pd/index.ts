import { GiB } from '../../../kubernetes/quantity';
import { ONE_NODE, type AccessMode, type StorageClass } from '../../../kubernetes/storage-kinds';
import type { Capabilities, Driver, Limit } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { adoptDisk } from '../../../model/tiers/disk-volumes';
import { inTreeDriver } from '../../../rules/classes/in-tree';
import { GKE_ZONE } from '../zones';
import { diskTypeOf, HIGH_AVAILABILITY, isRegional } from './disk-types';
import { IN_TREE_NAME, PD_DRIVER } from './names';
import { attributes, classTable, snapshotTable } from './parameters';
import { gcePdRules } from './rules';
import { gcePdTier } from './tier';

function capabilities({ parameters }: StorageClass): Capabilities {
  const type = diskTypeOf(parameters);
  const isSingle = type === 'hyperdisk-extreme' || type === 'hyperdisk-throughput';
  // `gce-pd/read-only-without-source` judges ReadOnlyMany, and the driver leaves ReadWriteMany to Compute Engine.
  const readers: AccessMode[] = isSingle || type === HIGH_AVAILABILITY ? [] : ['ReadOnlyMany'];
  const writers: AccessMode[] = isSingle ? [] : ['ReadWriteMany'];
  const byType = (instead: string): Limit => ({ because: `its disks are ${type}`, instead: `a class of ${instead}` });
  const isPooled = anyCase(parameters, 'storage-pools') !== undefined;
  const isWriteBack = anyCase(parameters, 'data-cache-mode') === 'writeback';
  return {
    accessModes: { Filesystem: ONE_NODE, Block: ONE_NODE },
    undecidedModes: { Filesystem: readers, Block: [...readers, ...writers] },
    expansion: true,
    snapshots: true,
    restore: 'at least',
    portableSnapshots: true,
    clone: isPooled ? false : 'at least',
    modification: type.startsWith('pd-') ? false : type.startsWith('hyperdisk-') || undefined,
    size: { step: GiB },
    reach: 'zone',
    encrypted: true,
    survives: isWriteBack ? 'nothing' : isRegional(parameters) ? 'zone' : 'node',
    topologyKeys: [GKE_ZONE, 'disk-type.gke.io/*'],
    worldWritable: false,
    limitedBy: {
      'ReadWriteMany Filesystem': { because: 'its volumes are disks', instead: 'a Filestore class' },
      'ReadOnlyMany Filesystem': byType('hyperdisk-ml'),
      'ReadOnlyMany Block': byType('hyperdisk-ml'),
      'ReadWriteMany Block': byType('hyperdisk-balanced'),
      clone: { because: 'its disks are in storage pools', instead: 'a class without "storage-pools"' },
      survives: isWriteBack
        ? { because: 'its cache on the node is "writeback"', instead: 'the cache mode "writethrough"' }
        : { because: 'its disks are zonal', instead: `the replication type "regional-pd", or ${HIGH_AVAILABILITY}` },
    },
  };
}

const gcePd: Driver = {
  system: 'gce-pd',
  title: 'Google Persistent Disk',
  since: 2,
  serves: (name) => name === PD_DRIVER,
  csi: true,
  managedBy: { name: 'GKE', classes: ['standard-rwo', 'premium-rwo'], defaultClass: 'standard-rwo' },
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  attributes,
  rules: gcePdRules,
  tier: gcePdTier,
  adoptVolume: adoptDisk,
  capabilities,
  describe: ({ parameters }) => ({
    what: `Compute Engine ${diskTypeOf(parameters)} disk`,
    where: isRegional(parameters) ? 'Two zones of a region' : 'One zone',
  }),
};

export const gcePdDrivers: readonly Driver[] = [
  gcePd,
  inTreeDriver(gcePd, {
    name: IN_TREE_NAME,
    fsType: true,
    zones: true,
    managedBy: { name: 'GKE', classes: ['standard'] },
  }),
];
