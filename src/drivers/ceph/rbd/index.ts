import { ONE_NODE, type StorageClass } from '../../../kubernetes/storage-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import type { Capabilities, ClassSummary, Driver } from '../../../model/driver';
import { parseGoBool } from '../../../model/parameters/parameters';
import { listed } from '../../../text/phrases';
import { homeOf, poolsUsedBy } from '../classes';
import { CSI_CAPABILITIES } from '../csi/capabilities';
import { keepsStorage } from '../csi/static-volume';
import { safeguardsOf } from '../csi/safeguards';
import { clusterDetail, layoutNote } from '../describe';
import { serves } from '../names';
import { poolNamed } from '../pools';
import { rbdAttributes } from './attributes';
import { rbdParameters, rbdSnapshotParameters } from './parameters';
import { cephRbdTier } from './tier';

export const rbdDriver: Driver = {
  system: 'ceph',
  title: 'Ceph RBD',
  serves: (name) => serves('rbd', name),
  csi: true,
  parameters: [rbdParameters],
  snapshotParameters: [rbdSnapshotParameters],
  capabilities,
  keepsStorage,
  describe,
  attributes: rbdAttributes,
  tier: cephRbdTier,
};

function capabilities(storageClass: StorageClass, cluster?: Cluster): Capabilities {
  const { parameters } = storageClass;
  const pools =
    cluster && !parameters?.topologyConstrainedPools
      ? poolsUsedBy(storageClass).map(({ name }) => poolNamed(cluster, name, homeOf(storageClass, cluster)))
      : [];
  return {
    accessModes: {
      Filesystem: ONE_NODE,
      Block: ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany'],
    },
    ...CSI_CAPABILITIES,
    ...safeguardsOf(storageClass, pools),
    undecidedModes: { Filesystem: ['ReadOnlyMany'], Block: ['ReadOnlyMany'] },
    // ReadWriteMany beside ReadWriteOnce slips past its test (internal/rbd/controllerserver.go).
    acceptsMixedModes: true,
    // No `fsGroupPolicy`: with it, a class that leaves its filesystem to the sidecar's default would seem to have none.
    reach: parameters?.topologyConstrainedPools ? 'zone' : 'cluster',
  };
}

function describe(storageClass: StorageClass, cluster: Cluster): ClassSummary {
  const { pool, dataPool, topologyConstrainedPools, imageFeatures, encrypted } = storageClass.parameters ?? {};
  const home = homeOf(storageClass, cluster);
  const named = (name: string): string => `${name}${layoutNote(poolNamed(cluster, name, home)?.spec)}`;
  const byTopology = poolsUsedBy(storageClass).filter(({ field }) => field.includes('topologyConstrainedPools'));
  return {
    what: `${parseGoBool(encrypted) ? 'Encrypted ' : ''}Ceph RBD image`,
    where: topologyConstrainedPools
      ? `The nearest of the pools ${listed(byTopology.map(({ name }) => named(name)))}`
      : `Pool ${named(dataPool ?? pool ?? '(not named)')}`,
    details: [
      ...clusterDetail(home),
      ...(dataPool && pool ? [`Image metadata is in the pool ${named(pool)}.`] : []),
      ...(imageFeatures ? [`Image features: ${listed(imageFeatures.split(','))}.`] : []),
    ],
  };
}
