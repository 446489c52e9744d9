import { GiB } from '../../../kubernetes/quantity';
import { ACCESS_MODES, ONE_NODE } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { adoptDisk } from '../../../model/tiers/disk-volumes';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { hasVariable } from '../../../text/placeholder';
import { DISK_DRIVER } from '../names';
import { skuOf } from '../parameters';
import { sharedNameOf } from '../shared-names';
import { DEFAULT_SKU, diskAttributes, diskSnapshotTable, diskTable } from './parameters';
import { azureDiskTier } from './tier';

/** From the driver's `pkg/optimization/azure_skus_map.go`. */
function largestDisk(sku: string): number {
  return (/^(?:Standard|StandardSSD|Premium)_/.test(sku) ? 32_767 : 65_536) * GiB;
}

export const azureDiskDriver: Driver = {
  system: 'azure',
  title: 'Azure Disk',
  since: 2,
  serves: (name) => name === DISK_DRIVER,
  csi: true,
  managedBy: {
    name: 'AKS',
    classes: ['default', 'managed-csi', 'managed-csi-premium', 'managed-csi-premium-v2', 'managed', 'managed-premium'],
    defaultClass: 'default',
  },
  parameters: [diskTable],
  snapshotParameters: [diskSnapshotTable],
  attributes: diskAttributes,
  tier: azureDiskTier,
  adoptVolume: adoptDisk,

  capabilities(storageClass) {
    const { parameters } = storageClass;
    const sku = skuOf(parameters) ?? DEFAULT_SKU;
    const isShared = Number(anyCase(parameters, 'maxShares') ?? 1) !== 1;
    const isZonal = sku.endsWith('_LRS');
    const unshared = { because: 'its maxShares is 1', instead: 'a class with maxShares of 2 or more' };
    return {
      accessModes: { Filesystem: ONE_NODE, Block: isShared ? ACCESS_MODES : ONE_NODE },
      expansion: true,
      snapshots: true,
      modification: true,
      restore: 'at least',
      // A snapshot of an Ultra or Premium v2 disk restores only to those two.
      portableSnapshots: /^(?:Standard|StandardSSD|Premium)_/.test(sku),
      clone: 'at least',
      size: { step: GiB, max: largestDisk(sku) },
      // A ZRS disk reaches the zones of one region, which need not be all of the cluster.
      reach: isZonal ? 'zone' : undefined,
      topologyKeys: [ZONE, 'topology.disk.csi.azure.com/zone'],
      fsGroupPolicy: 'File',
      worldWritable: false,
      encrypted: true,
      survives: sku.endsWith('_ZRS') ? 'zone' : 'node',
      maySurviveMore: hasVariable(sku),
      sharedData: !!sharedNameOf(storageClass),
      limitedBy: {
        'ReadWriteMany Filesystem': { because: 'its volumes are disks', instead: 'an Azure Files class' },
        ...(!isShared && { 'ReadWriteMany Block': unshared, 'ReadOnlyMany Block': unshared }),
        ...(isZonal && {
          survives: { because: `its disks are ${sku}`, instead: 'skuName StandardSSD_ZRS or Premium_ZRS' },
        }),
      },
    };
  },

  describe({ parameters }) {
    const sku = skuOf(parameters) ?? DEFAULT_SKU;
    const key = anyCase(parameters, 'diskEncryptionSetID') ? 'your own key' : 'a key that Azure manages';
    return {
      what: `Azure managed disk, ${sku}`,
      where: sku.endsWith('_ZRS') ? 'Three zones of the region' : 'One zone',
      details: [`Encrypted at rest with ${key}.`],
    };
  },
};
