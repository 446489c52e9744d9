import { ONE_NODE } from '../../../kubernetes/storage-kinds';
import { counted, quoted } from '../../../text/phrases';
import type { Driver } from '../../../model/driver';
import { topologyKeysOf } from '../topology-keys';
import { incompatibleSource } from '../rules/copies';
import { MAYASTOR } from '../names';
import { unreportedTopologyKey } from '../rules/topology';
import { mayastorChangeRules } from './change-rules';
import { DiskPool } from './kinds';
import { classTable, EXCLUSIVE_TOPOLOGY, replicasOf, snapshotTable } from './parameters';
import { mayastorRules } from './rules';
import { mayastorTier } from './tier';

export const mayastorDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS Replicated PV Mayastor',
  serves: (name) => name === MAYASTOR,
  csi: true,
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  capabilities: ({ parameters }, cluster) => ({
    accessModes: {
      Filesystem: ONE_NODE,
      Block: parameters?.rwxBlock === 'true' ? [...ONE_NODE, 'ReadWriteMany'] : ONE_NODE,
    },
    expansion: true,
    snapshots: true,
    restore: 'at least',
    clone: false,
    reach: 'cluster',
    // Each replica needs a node of its own, and the nodes may lie in several zones.
    ...(replicasOf(parameters) === 1 && { survives: 'nothing' }),
    ...(replicasOf(parameters) > 1 && { survives: 'node', maySurviveMore: true }),
    topologyKeys: topologyKeysOf(MAYASTOR, cluster),
    worldWritable: false,
    limitedBy: {
      ...(parameters?.rwxBlock !== 'true' && {
        'ReadWriteMany Block': { because: 'its rwxBlock is not "true"', instead: 'a class with rwxBlock: "true"' },
      }),
      ...(replicasOf(parameters) === 1 && {
        survives: { because: 'it keeps one replica', instead: 'several replicas' },
      }),
    },
  }),
  describe({ parameters = {} }) {
    const replicas = replicasOf(parameters) || 1;
    return {
      what: `OpenEBS Mayastor ${parameters.thin === 'true' ? 'thin ' : ''}volume over NVMe-oF`,
      where: `DiskPools on ${counted(replicas, 'node')}`,
      details: [
        ...(replicas === 1 ? ['With one replica, a volume is lost with its disk.'] : []),
        ...[...EXCLUSIVE_TOPOLOGY, 'poolAffinityTopologyKey'].flatMap((key) =>
          parameters[key] ? [`Replicas are placed by ${key}: ${quoted(parameters[key].trim())}.`] : [],
        ),
      ],
    };
  },
  rules: [...mayastorRules, incompatibleSource, unreportedTopologyKey],
  dataKinds: { [DiskPool.group]: [DiskPool.name] },
  doctor: { kinds: [DiskPool] },
  changeRules: mayastorChangeRules,
  tier: mayastorTier,
};
