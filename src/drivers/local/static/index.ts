import {
  ACCESS_MODES,
  type AccessMode,
  type PersistentVolume,
  type VolumeMode,
} from '../../../kubernetes/storage-kinds';
import { sortedUnique } from '../../../text/order';
import { counted, listed } from '../../../text/phrases';
import type { Capabilities, Driver } from '../../../model/driver';
import { volumeRenamed } from './change-rules';
import { staticRules } from './rules';
import { staticLocalTier } from './tier';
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
      ...(volumes && modesOf(volumes)),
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
      return { what: 'Static volume', where: 'Wherever its PersistentVolume says', details };
    }
    const where = `${counted(volumes.length, 'volume')} on ${listed(nodes, 'and', 4)}`;
    return { what: 'Static local volume', where, details };
  },
  rules: staticRules,
  changeRules: [volumeRenamed],
  tier: staticLocalTier,
};

/** What these volumes offer. No other mode is refused, since a volume that has it may be added at any time. */
function modesOf(volumes: readonly PersistentVolume[]): Pick<Capabilities, 'accessModes' | 'undecidedModes'> {
  const modes = (offered: boolean): Record<VolumeMode, AccessMode[]> => {
    const inMode = (volumeMode: VolumeMode): AccessMode[] => {
      const specs = volumes.map(({ spec }) => spec).filter((spec) => (spec.volumeMode ?? 'Filesystem') === volumeMode);
      return ACCESS_MODES.filter((mode) => specs.some((spec) => spec.accessModes?.includes(mode)) === offered);
    };
    return { Filesystem: inMode('Filesystem'), Block: inMode('Block') };
  };
  return { accessModes: modes(true), undecidedModes: modes(false) };
}
