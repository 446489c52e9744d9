import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { DELETE_OUTCOMES } from '../../model/parameters/on-delete';
import { exportOf, installedNames } from './installation';
import { USUAL_NAMES } from './names';
import { classTable, deletePolicyOf } from './parameters';
import { whoSharesPattern } from './path-pattern';
import { nfsSubdirRules } from './rules';
import { nfsSubdirTier } from './tier';

const nfsSubdirDriver: Driver = {
  system: 'nfs-subdir',
  title: 'NFS subdirectory provisioner',
  since: 2,
  serves: (name) => USUAL_NAMES.test(name),
  isInstalledAs: (name, cluster) => cluster.memo(installedNames).has(name),
  csi: false,
  parameters: [classTable],
  rules: nfsSubdirRules,
  tier: nfsSubdirTier,

  capabilities: ({ parameters: { pathPattern } = {} }) => ({
    accessModes: { Filesystem: ACCESS_MODES, Block: [] },
    expansion: false,
    snapshots: false,
    modification: false,
    restore: false,
    clone: false,
    reach: 'cluster',
    exclusive: false,
    topologyKeys: ['*'],
    fsGroupPolicy: 'None',
    worldWritable: true,
    archives: true,
    nfs: true,
    sharedData: pathPattern !== undefined && !!whoSharesPattern(pathPattern),
  }),

  describe: (storageClass, cluster) => ({
    what: 'Directory on an NFS export, with no size limit',
    where: exportOf(storageClass.provisioner, cluster) ?? 'The export that the provisioner was installed for',
    details: [`A claim's directory is ${DELETE_OUTCOMES[deletePolicyOf(storageClass)]} when the claim is deleted.`],
  }),
};

export const nfsSubdirDrivers: readonly Driver[] = [nfsSubdirDriver];
