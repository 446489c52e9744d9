import { formatQuantity } from '../../../kubernetes/quantity';
import { ACCESS_MODES } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { GKE_ZONE } from '../zones';
import { FILESTORE_DRIVER } from './names';
import { attributes, classTable, snapshotTable } from './parameters';
import { filestoreRules } from './rules';
import { instanceSizesOf, isMultishare, isSharePool, largestVolumeOf, serviceTierOf } from './service-tiers';
import { adoptInstance, filestoreTier } from './tier';

const GKE_CLASSES = ['standard-rwx', 'premium-rwx', 'zonal-rwx', 'enterprise-rwx', 'enterprise-multishare-rwx'];

function isRegional(tier: string): boolean {
  return tier === 'regional' || tier === 'enterprise';
}

export const filestoreDriver: Driver = {
  system: 'filestore',
  title: 'Google Filestore',
  since: 2,
  serves: (name) => name === FILESTORE_DRIVER,
  csi: true,
  managedBy: { name: 'GKE', classes: GKE_CLASSES },
  usualClasses: Object.fromEntries(GKE_CLASSES.map((name) => [name, FILESTORE_DRIVER])),
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  attributes,
  rules: filestoreRules,
  tier: filestoreTier,
  adoptVolume: adoptInstance,
  capabilities({ parameters }) {
    const mounted = { accessModes: { Filesystem: ACCESS_MODES, Block: [] }, exclusive: false, nfs: true };
    if (isSharePool(parameters)) return mounted;
    const tier = serviceTierOf(parameters);
    return {
      ...mounted,
      expansion: true,
      // Backups of shares are behind a flag of the driver.
      snapshots: isMultishare(parameters) ? undefined : true,
      clone: false,
      modification: tier === 'zonal' || tier === 'regional',
      size: { max: largestVolumeOf(parameters) },
      reach: 'cluster',
      topologyKeys: [GKE_ZONE],
      encrypted: true,
      survives: isRegional(tier) ? 'zone' : 'node',
      limitedBy: {
        survives: { because: `its instances are ${tier}`, instead: 'the service tier "regional" or "enterprise"' },
      },
    };
  },
  describe({ parameters }) {
    const [tier, sizes] = [serviceTierOf(parameters), instanceSizesOf(parameters)];
    return {
      what: sizes
        ? `Filestore ${tier} instance, of at least ${formatQuantity(sizes.min)} whatever the claim asks`
        : 'Filestore share',
      where: isRegional(tier) ? 'One region' : 'One zone',
    };
  },
};
