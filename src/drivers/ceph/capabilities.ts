import type { StorageClass } from '../../kubernetes/storage-kinds';
import type { Capabilities } from '../driver';

const COPIES = { expansion: true, snapshots: true, restore: 'at least', clone: 'at least' } as const;

// ReadOnlyMany works only with a data source, which ceph/read-only-without-source judges.

export function rbdCapabilities({ parameters }: StorageClass): Capabilities {
  return {
    ...COPIES,
    accessModes: {
      Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod'],
      Block: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'],
    },
    undecidedModes: { Filesystem: ['ReadOnlyMany'], Block: ['ReadOnlyMany'] },
    reach: parameters?.topologyConstrainedPools ? 'zone' : 'cluster',
  };
}

export function cephFsCapabilities(): Capabilities {
  return {
    ...COPIES,
    accessModes: { Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'], Block: [] },
    undecidedModes: { Filesystem: ['ReadOnlyMany'] },
    reach: 'cluster',
  };
}

export function bucketCapabilities(): Capabilities {
  return { volumes: false, expansion: false, snapshots: false, restore: false, clone: false, reach: 'cluster' };
}
