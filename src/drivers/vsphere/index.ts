import { fsTypeOf } from '../../kubernetes/csi-parameters';
import { MiB } from '../../kubernetes/quantity';
import { MANY_NODES, ONE_NODE } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import { anyCase } from '../../model/parameters/parameters';
import { adoptDisk } from '../../model/tiers/disk-volumes';
import { inTreeDriver } from '../../rules/classes/in-tree';
import { VSPHERE_DRIVER } from './names';
import { classTable, inTreeSchema, isSupervised, supervisedSchema } from './parameters';
import { vsphereRules } from './rules';
import { vsphereTier } from './tier';

const vsphereDriver: Driver = {
  system: 'vsphere',
  title: 'vSphere',
  since: 2,
  serves: (name) => name === VSPHERE_DRIVER,
  csi: true,
  // The driver's own manifests have no class.
  managedBy: { name: 'OpenShift on vSphere', classes: ['thin-csi'] },
  parameters: [supervisedSchema, classTable],
  rules: vsphereRules,
  tier: vsphereTier,
  adoptVolume: adoptDisk,

  capabilities(storageClass) {
    if (isSupervised(storageClass.parameters)) return {};
    const fsType = fsTypeOf(storageClass) ?? '';
    const [onlyShares, onlyDisks] = [/^nfs4?$/.test(fsType), /^(?:ext3|xfs|ntfs)$/i.test(fsType)];
    const limit = { because: `its filesystem is ${fsType}`, instead: 'a class that names no filesystem' };
    return {
      accessModes: { Filesystem: onlyShares ? MANY_NODES : ONE_NODE, Block: ONE_NODE },
      // These work only where vSAN's file service is on, which a class for NFS takes for granted.
      undecidedModes: onlyShares || onlyDisks ? undefined : { Filesystem: MANY_NODES },
      expansion: onlyShares ? undefined : true,
      snapshots: !onlyShares,
      modesWithoutSnapshots: MANY_NODES,
      // DefaultGlobalMaxSnapshotsPerBlockVolume in pkg/common/config/config.go
      maxSnapshots: onlyShares ? undefined : 3,
      modification: false,
      restore: !onlyShares && 'equal',
      clone: false,
      size: { step: MiB },
      // A datastore may be one host's own disk, so what the data survives is not known.
      nfs: onlyShares,
      limitedBy: onlyShares
        ? { 'ReadWriteOnce Filesystem': limit, snapshots: limit, restore: limit }
        : onlyDisks
          ? { 'ReadWriteMany Filesystem': limit, 'ReadOnlyMany Filesystem': limit }
          : undefined,
    };
  },

  describe(storageClass) {
    const [policy, url] = ['storagepolicyname', 'datastoreurl'].map((key) => anyCase(storageClass.parameters, key));
    return {
      what: /^nfs4?$/.test(fsTypeOf(storageClass) ?? '') ? 'vSAN file share' : 'vSphere virtual disk',
      where: url || (policy ? `A datastore that meets the policy "${policy}"` : 'A datastore that the nodes share'),
      details: ['A ReadWriteMany or ReadOnlyMany claim gets a vSAN file share, which needs the file service.'],
    };
  },
};

export const vsphereDrivers: readonly Driver[] = [
  vsphereDriver,
  inTreeDriver(
    { ...vsphereDriver, parameters: [classTable] },
    { name: 'kubernetes.io/vsphere-volume', fsType: true, schema: inTreeSchema },
  ),
];
