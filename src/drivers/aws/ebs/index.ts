import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { text } from '../../../formats/props/fields';
import { GiB } from '../../../kubernetes/quantity';
import { ONE_NODE, type StorageClass } from '../../../kubernetes/storage-kinds';
import type { Capabilities, Driver } from '../../../model/driver';
import { anyCase } from '../../../model/parameters/parameters';
import { tableTier } from '../../../model/parameters/table-tier';
import { adoptDisk, diskSource, diskVolumeShape } from '../../../model/tiers/disk-volumes';
import { renderReservedVolumes } from '../../../model/tiers/reserved-volumes';
import { ZONE } from '../../../model/tiers/tier-nodes';
import { inTreeDriver } from '../../../rules/classes/in-tree';
import { attributes } from './attributes';
import { AUTO_MODE_DRIVER, EBS_DRIVER, IN_TREE_NAME } from './names';
import { autoModeSchema, classTable, isOn, snapshotTable } from './parameters';
import { ebsRules } from './rules';
import { limitsOf, volumeTypeOf } from './volume-types';

const volumeProps = z.strictObject({
  ...diskVolumeShape,
  volumeHandle: documented(
    text.regex(/^vol-/, 'must be an ID such as "vol-0123456789abcdef0"'),
    "The EBS volume's ID.",
  ),
});

const plainTier = tableTier({
  type: 'ebs',
  provisioner: EBS_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  attributes,
  props: {
    autoMode: optional(z.boolean(), `Uses the driver of EKS Auto Mode, \`${AUTO_MODE_DRIVER}\`.`, 'false'),
    volumes: optional(z.array(volumeProps), 'Static volumes, for disks that exist.'),
  },
});

export const ebsTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const provisioner = props.autoMode ? AUTO_MODE_DRIVER : EBS_DRIVER;
    const objects = renderReservedVolumes(props, context, (volume) => diskSource(volume, provisioner, ZONE));
    return { ...plainTier.render(props, context), provisioner, objects };
  },
  adopt(storageClass, cluster) {
    const props = plainTier.adopt?.(storageClass, cluster);
    return props && storageClass.provisioner === AUTO_MODE_DRIVER ? { autoMode: true, ...props } : props;
  },
};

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
