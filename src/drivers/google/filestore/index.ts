import { isIP } from 'node:net';
import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { formatQuantity } from '../../../kubernetes/quantity';
import { ACCESS_MODES } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { tableTier } from '../../../model/parameters/table-tier';
import { renderReservedVolumes, reservedVolumeShape } from '../../../model/tiers/reserved-volumes';
import { GKE_ZONE, zoneTopology } from '../zones';
import { FILESTORE_DRIVER } from './names';
import { attributes, classTable, protocol, snapshotTable } from './parameters';
import { filestoreRules } from './rules';
import { instanceSizesOf, isMultishare, isSharePool, largestVolumeOf, serviceTierOf } from './service-tiers';

const GKE_CLASSES = ['standard-rwx', 'premium-rwx', 'zonal-rwx', 'enterprise-rwx', 'enterprise-multishare-rwx'];

const handlePart = z.string().regex(/^[^/\s]+$/, 'must be a name, with no "/" in it');
const volumeProps = z.strictObject({
  ...reservedVolumeShape,
  location: documented(handlePart, "The instance's zone or region."),
  instance: documented(handlePart, "The instance's name."),
  share: documented(handlePart, 'The name of its file share.'),
  ip: documented(
    z.string().refine((address) => isIP(address) !== 0, 'must be an IP address'),
    "The instance's IP address.",
  ),
  protocol: optional(protocol.schema, "The instance's NFS version.", '"NFS_V3"'),
});

const plainTier = tableTier({
  type: 'filestore',
  provisioner: FILESTORE_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  snapshotNote: 'A snapshot is a Filestore backup.',
  attributes,
  props: { volumes: optional(z.array(volumeProps), 'Static volumes, for instances that exist.') },
  render: (props, context) => ({
    // An instance is made in the zone of its first pod.
    volumeBindingMode: 'WaitForFirstConsumer',
    allowedTopologies: zoneTopology(props),
    objects: renderReservedVolumes(props, context, ({ location, instance, share, ip, protocol: fileProtocol }) => ({
      csi: {
        driver: FILESTORE_DRIVER,
        volumeHandle: `modeInstance/${location}/${instance}/${share}`,
        volumeAttributes: { ip, volume: share, ...(fileProtocol && { fileProtocol }) },
      },
    })),
  }),
});

export const filestoreTier: typeof plainTier = {
  ...plainTier,
  render(props, context) {
    const output = plainTier.render(props, context);
    return { ...output, snapshotParameters: { type: 'backup', ...output.snapshotParameters } };
  },
};

function isRegional(tier: string): boolean {
  return tier === 'regional' || tier === 'enterprise';
}

export const filestoreDriver: Driver = {
  system: 'filestore',
  title: 'Google Filestore',
  since: 2,
  serves: (name) => name === FILESTORE_DRIVER,
  csi: true,
  managedBy: { name: 'GKE', classes: GKE_CLASSES },
  usualClasses: Object.fromEntries(GKE_CLASSES.map((name) => [name, FILESTORE_DRIVER])),
  parameters: [classTable],
  snapshotParameters: [snapshotTable],
  attributes,
  rules: filestoreRules,
  tier: filestoreTier,
  adoptVolume({ volumeHandle, volumeAttributes: { ip, fileProtocol } = {} }) {
    const [, location, instance, share] = volumeHandle.split('/');
    return { location, instance, share, ip, protocol: fileProtocol };
  },
  capabilities({ parameters }) {
    const mounted = { accessModes: { Filesystem: ACCESS_MODES, Block: [] }, exclusive: false, nfs: true };
    if (isSharePool(parameters)) return mounted;
    const tier = serviceTierOf(parameters);
    return {
      ...mounted,
      expansion: true,
      // Backups of shares are behind a flag of the driver.
      snapshots: isMultishare(parameters) ? undefined : true,
      clone: false,
      modification: tier === 'zonal' || tier === 'regional',
      size: { max: largestVolumeOf(parameters) },
      reach: 'cluster',
      topologyKeys: [GKE_ZONE],
      encrypted: true,
      survives: isRegional(tier) ? 'zone' : 'node',
      limitedBy: {
        survives: { because: `its instances are ${tier}`, instead: 'the service tier "regional" or "enterprise"' },
      },
    };
  },
  describe({ parameters }) {
    const [tier, sizes] = [serviceTierOf(parameters), instanceSizesOf(parameters)];
    return {
      what: sizes
        ? `Filestore ${tier} instance, of at least ${formatQuantity(sizes.min)} whatever the claim asks`
        : 'Filestore share',
      where: isRegional(tier) ? 'One region' : 'One zone',
    };
  },
};
