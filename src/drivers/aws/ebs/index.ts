import { GiB } from '../../../kubernetes/quantity';
import { ONE_NODE, type StorageClass } from '../../../kubernetes/storage-kinds';
import type { Capabilities, Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { adoptDisk } from '../../../model/tiers/disk-volumes';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { inTreeDriver } from '../../../rules/classes/in-tree';
import { attributes } from './attributes';
import { AUTO_MODE_DRIVER, EBS_DRIVER, IN_TREE_NAME } from './names';
import { autoModeSchema, classTable, isOn, snapshotTable } from './parameters';
import { ebsRules } from './rules';
import { ebsTier } from './tier';
import { limitsOf, volumeTypeOf } from './volume-types';

/** What follows from EBS itself, whichever driver asks for the volume. */
function volumeCapabilities({ parameters }: StorageClass): Capabilities {
  const [type, limits] = [volumeTypeOf(parameters), limitsOf(parameters)];
  return {
    accessModes: { Filesystem: ONE_NODE, Block: type === 'io2' ? [...ONE_NODE, 'ReadWriteMany'] : ONE_NODE },
    undecidedModes: limits ? undefined : { Block: ['ReadWriteMany'] },
    expansion: true,
    snapshots: true,
    portableSnapshots: true,
    restore: 'at least',
    // The driver rounds a request up to whole GiB.
    size: {
      step: GiB,
      ...(limits && { min: limits.minGiB * GiB, max: limits.maxGiB * GiB }),
    },
    reach: 'zone',
    survives: 'node',
    // Otherwise the account's "encryption by default" decides.
    encrypted: isOn(parameters, 'encrypted') || anyCase(parameters, 'kmsKeyId') ? true : undefined,
    worldWritable: false,
    limitedBy: {
      'ReadWriteMany Filesystem': { because: 'its volumes are disks', instead: 'an EFS class' },
      survives: { because: 'each of its volumes is in one zone', instead: 'a class on a Regional EFS file system' },
      'ReadWriteMany Block': { because: `its volumes are ${type}`, instead: 'a class of io2 volumes' },
    },
  };
}

const ebs: Driver = {
  system: 'ebs',
  title: 'Amazon EBS',
  since: 2,
  serves: (name) => name === EBS_DRIVER,
  csi: true,
  managedBy: { name: 'EKS' },
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  attributes,
  rules: ebsRules,
  tier: ebsTier,
  adoptVolume: adoptDisk,
  capabilities: (storageClass) => ({
    ...volumeCapabilities(storageClass),
    clone: 'at least',
    modification: true,
    topologyKeys: [ZONE, 'topology.ebs.csi.aws.com/*', 'topology.k8s.aws/zone-id', 'kubernetes.io/os'],
  }),
  describe: ({ parameters }) => ({ what: `EBS ${volumeTypeOf(parameters)} volume`, where: 'One availability zone' }),
};

export const ebsDrivers: readonly Driver[] = [
  ebs,
  {
    ...ebs,
    title: 'Amazon EBS in EKS Auto Mode',
    serves: (name) => name === AUTO_MODE_DRIVER,
    parameters: [autoModeSchema],
    snapshotParameters: undefined,
    attributes: undefined,
    capabilities: volumeCapabilities,
  },
  inTreeDriver(ebs, {
    name: IN_TREE_NAME,
    fsType: true,
    zones: true,
    translate: (parameters) =>
      anyCase(parameters, 'iopsPerGB') ? { allowAutoIOPSPerGBIncrease: 'true', ...parameters } : parameters,
    managedBy: { name: 'EKS', classes: ['gp2'] },
  }),
];
