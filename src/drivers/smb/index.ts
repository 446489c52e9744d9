import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { VOLUME, whoShares } from '../../model/parameters/claim-tokens';
import { DELETE_OUTCOMES } from '../../model/parameters/on-delete';
import { anyCase } from '../../model/parameters/parameters';
import { deletePolicyOf, makesDirectories } from './directories';
import { SMB_DRIVER } from './names';
import { classTable } from './parameters';
import { smbRules } from './rules';
import { adoptShare, smbTier } from './tier';

const smbDriver: Driver = {
  system: 'smb',
  title: 'SMB CSI',
  since: 2,
  serves: (name) => name === SMB_DRIVER,
  csi: true,
  parameters: [classTable],
  rules: smbRules,
  tier: smbTier,
  adoptVolume: adoptShare,

  capabilities: (storageClass) => ({
    accessModes: { Filesystem: ACCESS_MODES, Block: [] },
    expansion: true,
    snapshots: false,
    modification: false,
    restore: false,
    clone: 'at least',
    reach: 'cluster',
    exclusive: false,
    // The driver has no topology, so only the scheduler reads the class's.
    topologyKeys: ['*'],
    sharedData: !makesDirectories(storageClass) || !!whoShares(anyCase(storageClass.parameters, 'subDir') ?? ''),
  }),

  describe(storageClass, cluster) {
    const [source = '?', subDir] = ['source', 'subDir'].map((key) => anyCase(storageClass.parameters, key));
    return {
      what: 'Directory on an SMB share, with no size limit',
      where: source,
      details: [
        makesDirectories(storageClass)
          ? `Each claim gets the directory ${subDir || VOLUME}, which is ${DELETE_OUTCOMES[deletePolicyOf(storageClass, cluster)]} when the claim is deleted.`
          : 'Every claim gets the whole share.',
      ],
    };
  },
};

export const smbDrivers: readonly Driver[] = [smbDriver];
