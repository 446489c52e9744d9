import type { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import type { Capabilities, ClassSummary, Driver } from '../../../model/driver';
import { parseGoBool } from '../../../model/parameters/parameters';
import { homeOf } from '../classes';
import { CSI_CAPABILITIES } from '../csi/capabilities';
import { keepsStorage } from '../csi/static-volume';
import { safeguardsOf } from '../csi/safeguards';
import { clusterDetail, layoutNote } from '../describe';
import { CephFilesystem } from '../kinds';
import { serves } from '../names';
import { dataPoolsOf, poolsOfFilesystem, type Pool } from '../pools';
import { cephFsParameters, cephFsSnapshotParameters } from './parameters';
import { cephFsTier } from './tier';

export const cephFsDriver: Driver = {
  system: 'ceph',
  title: 'CephFS',
  serves: (name) => serves('cephfs', name),
  csi: true,
  parameters: [cephFsParameters],
  snapshotParameters: [cephFsSnapshotParameters],
  capabilities,
  keepsStorage,
  describe,
  tier: cephFsTier,
};

function capabilities(storageClass: StorageClass, cluster?: Cluster): Capabilities {
  return {
    ...CSI_CAPABILITIES,
    ...safeguardsOf(storageClass, cluster ? poolsNeededBy(storageClass, cluster) : []),
    accessModes: { Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'], Block: [] },
    undecidedModes: { Filesystem: ['ReadOnlyMany'] },
    reach: 'cluster',
    // Rook's CSI_CEPHFS_FSGROUPPOLICY, as shipped.
    fsGroupPolicy: 'File',
  };
}

/** The metadata pool, the first data pool, which holds every file's backtrace, and the class's own. */
function poolsNeededBy(storageClass: StorageClass, cluster: Cluster): (Pool | undefined)[] {
  const { fsName = '', pool } = storageClass.parameters ?? {};
  const filesystem = cluster.get(CephFilesystem, fsName, homeOf(storageClass, cluster));
  const pools = filesystem ? poolsOfFilesystem(filesystem) : [];
  return [...pools.slice(0, 2), ...(pool ? [pools.find(({ name }) => name === pool)] : [])];
}

function describe(storageClass: StorageClass, cluster: Cluster): ClassSummary {
  const { fsName = '(not named)', pool, encrypted } = storageClass.parameters ?? {};
  const home = homeOf(storageClass, cluster);
  const filesystem = cluster.get(CephFilesystem, fsName, home);
  const used = filesystem && dataPoolsOf(filesystem).find(({ name }) => !pool || name === pool);
  const poolName = used?.name ?? pool;
  return {
    what: `${parseGoBool(encrypted) ? 'Encrypted ' : ''}CephFS subvolume`,
    where: `Filesystem ${fsName}${poolName ? `, pool ${poolName}${layoutNote(used?.spec)}` : ''}`,
    details: clusterDetail(home),
  };
}
