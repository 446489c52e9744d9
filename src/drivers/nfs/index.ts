import { ACCESS_MODES } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { anyCase } from '../../model/parameters/parameters';
import { DELETE_OUTCOMES, deletePolicyUnder } from '../../model/parameters/on-delete';
import { IMAGE, NFS_DRIVER } from './names';
import { classTable, snapshotTable } from './parameters';
import { nfsRules } from './rules';
import { VOLUME, whoShares } from '../../model/parameters/claim-tokens';
import { nfsTier } from './tier';

const nfsDriver: Driver = {
  system: 'nfs',
  title: 'NFS CSI',
  serves: (name) => name === NFS_DRIVER,
  csi: true,
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  rules: nfsRules,
  tier: nfsTier,

  capabilities({ parameters }) {
    const mode = parseInt(anyCase(parameters, 'mountPermissions') ?? '', 8);
    return {
      accessModes: { Filesystem: ACCESS_MODES, Block: [] },
      expansion: true,
      snapshots: true,
      modification: false,
      restore: 'at least',
      clone: 'at least',
      reach: 'cluster',
      exclusive: false,
      // The driver has no topology, so only the scheduler reads the class's.
      topologyKeys: ['*'],
      fsGroupPolicy: 'File',
      // With no mode, the driver's flags and its umask decide.
      worldWritable: mode > 0 ? (mode & 0o002) !== 0 : undefined,
      nfs: true,
      // Keeps the acceptance kit away from a directory that may hold other claims' data.
      ...(whoShares(anyCase(parameters, 'subDir') ?? '') && { sharedData: true }),
    };
  },

  describe(storageClass, cluster) {
    const [server = '?', share = '?', subDir] = ['server', 'share', 'subDir'].map((key) =>
      anyCase(storageClass.parameters, key),
    );
    return {
      what: 'Directory on an NFS share, with no size limit',
      where: `${server.includes(':') && !server.startsWith('[') ? `[${server}]` : server}:${share}`,
      details: [
        `Each claim gets the directory ${subDir || VOLUME}, which is ${DELETE_OUTCOMES[deletePolicyUnder(IMAGE, storageClass, cluster)]} when the claim is deleted.`,
        'No quota is applied, and expansion changes only the recorded size.',
        'A snapshot is a tar archive of the live directory, so it is not a point in time.',
      ],
    };
  },
};

export const nfsDrivers: readonly Driver[] = [nfsDriver];
