import { z } from 'zod';
import { documented, optional } from '../../../formats/props/documented';
import { labels, namespaceName, objectName, text } from '../../../formats/props/fields';
import { pruneProtected } from '../../../kubernetes/gitops-annotations';
import { nameOf } from '../../../kubernetes/object';
import { tableTier } from '../../../model/parameters/table-tier';
import { protectShape } from '../../../model/tiers/tier-props';
import type { TierContext } from '../../../model/tiers/tier-type';
import { byText } from '../../../text/order';
import { MAYASTOR } from '../names';
import { DiskPool } from './kinds';
import { classTable, snapshotTable } from './parameters';

const diskPoolProps = z.strictObject({
  name: documented(objectName, "The DiskPool's name, which is unique in the cluster."),
  node: documented(objectName, "The node that has the disk. It must run Mayastor's I/O engine."),
  disk: documented(
    text.regex(/^(?:[a-z]+:\/\/)?\/./, 'must be a device, such as "/dev/disk/by-id/nvme-eui.0025388b"'),
    'The device, under `/dev/disk/by-id/`, with an optional `aio://` or `uring://`. Its data is destroyed.',
  ),
  topologyLabels: optional(labels, 'Labels of the pool, which the pool topology props of any Mayastor tier match.'),
  maxExpansion: optional(
    z.string().regex(/^\d+(?:\.\d+)?(?:x|[KMGTP]i?B|B)$/, 'must be a factor such as "5x", or a size such as "6TiB"'),
    'How far the pool can ever grow: a factor such as "5x", or a size such as "6TiB". Fixed once the pool exists.',
    '"1x"',
  ),
  encryptionSecret: optional(
    objectName,
    "The name of the Secret, in Mayastor's namespace, that holds the key to encrypt the pool with.",
  ),
});
type DiskPoolProps = Readonly<z.input<typeof diskPoolProps>>;

const poolShape = {
  ...protectShape,
  diskPools: optional(
    z.array(diskPoolProps),
    'Pools to create. They serve every Mayastor class whose topology props allow it, not this tier alone.',
    'none: the pools are made elsewhere',
  ),
  namespace: optional(namespaceName, "Mayastor's own namespace, where its pools must be.", '"openebs"'),
  diskPoolApiVersion: optional(
    z.enum(['openebs.io/v1beta3', 'openebs.io/v1beta2']),
    'The API version of the pools. Mayastor 2.7 serves v1beta2.',
    '"openebs.io/v1beta3"',
  ),
};

export const mayastorTier = tableTier({
  type: 'mayastor',
  provisioner: MAYASTOR,
  parameters: classTable,
  fixed: { protocol: 'nvmf' },
  snapshotParameters: snapshotTable,
  props: poolShape,
  render: (props, context) => ({ objects: diskPoolsOf(props, context) }),
});

function diskPoolsOf(props: z.input<z.ZodObject<typeof poolShape>>, context: TierContext): DiskPool[] {
  const { diskPools = [], namespace = 'openebs', diskPoolApiVersion: apiVersion = 'openebs.io/v1beta3' } = props;
  const names = new Set<string>();
  diskPools.forEach((pool, index) => {
    if (names.has(pool.name))
      context.refuse(['diskPools', index, 'name'], 'is taken by an earlier pool. Give each its own');
    names.add(pool.name);
    const newer = (['maxExpansion', 'encryptionSecret'] as const).find((key) => pool[key]);
    if (newer && apiVersion === 'openebs.io/v1beta2') {
      context.refuse(['diskPools', index, newer], 'needs "diskPoolApiVersion" to be openebs.io/v1beta3');
    }
  });
  return diskPools
    .map((pool) => renderDiskPool(pool, { apiVersion, namespace, protect: props.protect }))
    .sort((a, b) => byText(nameOf(a), nameOf(b)));
}

function renderDiskPool(
  { name, node, disk, topologyLabels, maxExpansion, encryptionSecret }: DiskPoolProps,
  { apiVersion, namespace, protect }: { apiVersion: string; namespace: string; protect?: boolean },
): DiskPool {
  const spec = {
    node,
    disks: [disk],
    ...(topologyLabels && { topology: { labelled: topologyLabels } }),
    ...(maxExpansion && { maxExpansion }),
    ...(encryptionSecret && { encryptionConfig: { source: { secret: { name: encryptionSecret } } } }),
  };
  return pruneProtected({ apiVersion, kind: DiskPool.name, metadata: { name, namespace }, spec }, protect);
}
