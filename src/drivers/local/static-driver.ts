import { counted, listed } from '../../text/phrases';
import { sortedUnique } from '../../text/order';
import type { Driver } from '../driver';
import { staticRules } from './static-rules';
import { staticLocalTier } from './static-tier';
import { NO_PROVISIONER, nodesOf, volumesOf } from './volumes';

export const staticDriver: Driver = {
  system: 'local',
  title: 'Static volumes',
  serves: (name) => name === NO_PROVISIONER,
  csi: false,
  ownProvisioner: true,
  parameters: [
    {
      source: 'Kubernetes documentation, Storage Classes: Local',
      keys: {},
      unknown: { severity: 'warning', consequence: 'Nothing provisions for this class, so nothing reads it.' },
    },
  ],
  capabilities(storageClass, cluster) {
    // Such a class may also gather NFS or CSI volumes, which can do whatever their own driver can.
    const volumes = cluster && volumesOf(cluster, storageClass);
    if (volumes && (volumes.length === 0 || volumes.some(({ spec }) => !spec.local))) return { provisions: false };
    return {
      provisions: false,
      expansion: false,
      snapshots: false,
      restore: false,
      clone: false,
      reach: 'node',
      fsGroupPolicy: 'File',
    };
  },
  describe(storageClass, cluster) {
    const volumes = volumesOf(cluster, storageClass);
    const nodes = sortedUnique(volumes.flatMap(nodesOf));
    const details = ['Nothing provisions: each claim takes one whole PersistentVolume that was made beforehand.'];
    if (nodes.length === 0 || volumes.some(({ spec }) => !spec.local)) {
      return { what: 'Static volume', where: 'wherever its PersistentVolume says', details };
    }
    const where = `${counted(volumes.length, 'volume')} on ${listed(nodes, 'and', 4)}`;
    return { what: 'Static local volume', where, details };
  },
  rules: staticRules,
  tier: staticLocalTier,
};
