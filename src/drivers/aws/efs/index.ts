import type { Driver } from '../../../model/driver';
import { sharingOf } from './directories';
import { EFS_DRIVER } from './names';
import { classTable, isStaticOnly } from './parameters';
import { efsRules } from './rules';
import { adoptFileSystem, efsTier } from './tier';

export const efsDriver: Driver = {
  system: 'efs',
  title: 'Amazon EFS',
  since: 2,
  serves: (name) => name === EFS_DRIVER,
  csi: true,
  managedBy: { name: 'EKS' },
  parameters: [classTable],
  rules: efsRules,
  tier: efsTier,
  adoptVolume: adoptFileSystem,
  capabilities: ({ parameters }) => ({
    accessModes: { Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'], Block: [] },
    ...(isStaticOnly(parameters) && { provisions: false }),
    expansion: false,
    snapshots: false,
    restore: false,
    clone: false,
    modification: false,
    reach: 'cluster',
    exclusive: false,
    // The class does not show whether the file system is Regional or One Zone.
    survives: 'node',
    maySurviveMore: true,
    ...(sharingOf(parameters) && { sharedData: true }),
  }),
  describe: ({ parameters = {} }) =>
    isStaticOnly(parameters)
      ? { what: 'Static volume on a shared file system', where: "The file system in the volume's handle" }
      : {
          what: 'Access point on a shared file system, with no size limit',
          where: parameters.fileSystemId ?? 'The file system that a ConfigMap or Secret names',
          details: ['Deleting a claim leaves its files, unless the driver runs with --delete-access-point-root-dir.'],
        },
};
