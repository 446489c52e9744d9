import { GiB } from '../../../kubernetes/quantity';
import { ACCESS_MODES } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { hasVariable } from '../../../text/placeholder';
import { FILE_DRIVER } from '../names';
import { sharedNameOf } from '../shared-names';
import { fileAttributes, fileSkuOf, fileSnapshotTable, fileTable, isNfs } from './parameters';
import { adoptShare, azureFileTier } from './tier';

export const azureFileDriver: Driver = {
  system: 'azure',
  title: 'Azure Files',
  since: 2,
  serves: (name) => name === FILE_DRIVER,
  csi: true,
  managedBy: { name: 'AKS', classes: ['azurefile-csi', 'azurefile-csi-premium', 'azurefile', 'azurefile-premium'] },
  parameters: [fileTable],
  snapshotParameters: [fileSnapshotTable],
  attributes: fileAttributes,
  tier: azureFileTier,
  adoptVolume: adoptShare,

  capabilities(storageClass) {
    const { parameters } = storageClass;
    const sku = fileSkuOf(parameters) ?? '';
    // An account that exists keeps its own SKU, whatever the class says.
    const isSettled = !anyCase(parameters, 'storageAccount') && !hasVariable(sku);
    return {
      accessModes: { Filesystem: ACCESS_MODES, Block: [] },
      expansion: true,
      snapshots: true,
      modification: isSettled ? /v2/i.test(sku) : undefined,
      restore: 'at least',
      clone: 'at least',
      // ShareQuota in Azure's SDK, which states no limit for the v2 SKUs.
      size: { step: GiB, max: isSettled && !/v2/i.test(sku) ? 102_400 * GiB : undefined },
      reach: 'cluster',
      exclusive: false,
      // The driver has no topology, so only the scheduler reads the class's.
      topologyKeys: ['*'],
      nfs: isNfs(parameters),
      encrypted: true,
      survives: isSettled && /ZRS$/i.test(sku) ? 'zone' : 'node',
      maySurviveMore: !isSettled || /GRS$/i.test(sku),
      sharedData: !!sharedNameOf(storageClass),
      limitedBy: { survives: { because: `its accounts are ${sku}`, instead: 'a skuName that ends in ZRS' } },
    };
  },

  describe({ parameters }) {
    const [sku, account] = [fileSkuOf(parameters), anyCase(parameters, 'storageAccount')];
    return {
      what: `Azure file share over ${isNfs(parameters) ? 'NFS' : 'SMB'}${sku ? `, ${sku}` : ''}`,
      where: account ? `Storage account ${account}` : 'A storage account that the driver finds or makes',
    };
  },
};
