import { CSI_DRIVER_NAME, FS_TYPE } from '../../../kubernetes/csi-parameters';
import { topologyOf, ZONE } from '../../../model/tiers/tier-nodes';
import type { DerivedParameters, TierContext, TierType } from '../../../model/tiers/tier-type';
import { adopt } from './adopt';
import { BUILT_IN_CLASSES, BUILT_IN_SNAPSHOT_CLASS } from '../built-ins';
import { EACH_CLAIM, missingBeside, recordClaimAnnotations, SFS_KEY, systemTagIn } from '../claim-annotations';
import { exceededThroughput } from '../disk-types';
import { KEEP_STORAGE, KEY, PROVISIONER } from '../names';
import { dssTable, evsTableFor, localTable, obsTable, sfsTable, turboTable } from '../parameters';
import { DRIVER_OF, isShared, type Storage } from '../storage';
import { byPlace } from '../storage-table';
import { everestTierProps, type EverestTierProps } from './props';

type PropsOf<S extends Storage> = Extract<EverestTierProps, { storage: S }>;

/** A setting goes where the manual documents it. */
interface Settings {
  readonly onClass: DerivedParameters;
  readonly onClaims: Readonly<Record<string, string | undefined>>;
}

export const everestTier: TierType<EverestTierProps> = {
  type: 'everest',
  props: everestTierProps,
  adopt,
  render(props, context) {
    refuseReservedNames(props, context);
    const { onClass, onClaims } = settingsOf(props, context);
    return {
      provisioner: PROVISIONER,
      parameters: { [CSI_DRIVER_NAME]: DRIVER_OF[props.storage], ...onClass },
      annotations: recordClaimAnnotations(onClaims),
      // Everest's topology keys are not published, so labels other than the zone steer only the workloads.
      allowedTopologies: isShared(props.storage) ? [] : (topologyOf(props.nodes, { topologyKeys: [ZONE] }) ?? []),
    };
  },
};

function refuseReservedNames({ name, snapshots }: EverestTierProps, context: TierContext): void {
  if (BUILT_IN_CLASSES.has(context.name)) {
    const reason = `"${context.name}": CCE creates a class of that name, which cannot be changed. Choose another`;
    if (name === undefined) context.refuse([], `a tier's id is its class name, and cannot be ${reason}`);
    context.refuse(['name'], `cannot be ${reason}`);
  }
  const options = snapshots === true ? {} : snapshots;
  if (options && !options.existing && (options.name ?? context.name) === BUILT_IN_SNAPSHOT_CLASS) {
    context.refuse(
      ['snapshots'],
      `cannot make the class "${BUILT_IN_SNAPSHOT_CLASS}", which CCE creates. To use it, say existing: "${BUILT_IN_SNAPSHOT_CLASS}"`,
    );
  }
}

function settingsOf(props: EverestTierProps, context: TierContext): Settings {
  switch (props.storage) {
    case 'evs':
      return evs(props, context);
    case 'dss':
      return byPlace(dssTable.render(props, context, { derived: { [FS_TYPE]: 'ext4', [KEY.passthrough]: true } }));
    case 'sfs':
      return sfs(props, context);
    case 'sfs-turbo':
      return turbo(props, context);
    case 'obs':
      return byPlace(obsTable.render(props, context));
    case 'local':
      return byPlace(
        localTable.render(props, context, { derived: { [FS_TYPE]: 'ext4', [KEY.localType]: 'persistent' } }),
      );
  }
}

function evs(props: PropsOf<'evs'>, context: TierContext): Settings {
  const settings = evsTableFor(props.diskType).render(props, context, { derived: { [KEY.passthrough]: true } });
  const most = exceededThroughput(settings);
  if (most !== undefined)
    context.refuse(['throughput'], `must be at most ${most}, a quarter of "iops", not ${props.throughput}`);
  const systemTag = systemTagIn(props.tags);
  if (systemTag) context.refuse(['tags', systemTag], 'is a tag that CCE sets on every disk. Use another key');
  return byPlace(settings);
}

function sfs(props: PropsOf<'sfs'>, context: TierContext): Settings {
  const keyProps = Object.keys(SFS_KEY) as (keyof typeof SFS_KEY)[];
  const isVersion1 = props.sfsVersion === '1.0';
  if (!isVersion1)
    refuseAny(props, ['zone', ...keyProps], 'is for SFS 1.0 only. Remove it, or set sfsVersion to "1.0"', context);
  const [lacking] = missingBeside(keyProps, props);
  if (lacking) context.refuse([lacking], 'is required: SFS needs cryptKeyId, cryptAlias and cryptDomainId together');
  const derived = { [FS_TYPE]: 'nfs', [KEY.accessLevel]: 'rw', [KEY.isPublic]: isVersion1 ? false : undefined };
  return byPlace(sfsTable.render(props, context, { derived }));
}

function turbo(props: PropsOf<'sfs-turbo'>, context: TierContext): Settings {
  const onClass = { [FS_TYPE]: 'nfs', [KEY.shareSource]: 'sfs-turbo', [KEY.vpcId]: props.vpcId };
  if (props.path !== undefined) {
    const reason = 'cannot go with "path": either the class or each claim places the directory';
    refuseAny(props, ['shareExportLocation', 'archiveOnDelete', 'zone'], reason, context);
    if (props.dirReclaimPolicy === 'delete' && props.reclaimPolicy === 'Retain')
      context.refuse(['dirReclaimPolicy'], 'has no effect under reclaimPolicy "Retain". Remove one of them');
    return {
      onClass,
      onClaims: {
        [KEY.volumeAs]: 'absolute-path',
        [KEY.shareId]: props.shareId,
        [KEY.path]: props.path.replace(/\/$/, '') + EACH_CLAIM,
        [KEY.reclaimPolicy]: props.dirReclaimPolicy ?? KEEP_STORAGE,
        [KEY.dirQuota]: props.dirQuota ? 'true' : undefined,
      },
    };
  }
  if (props.shareExportLocation === undefined) {
    context.refuse(
      ['shareExportLocation'],
      'is required, or else "path": Everest makes only subdirectories of an SFS Turbo file system',
    );
  }
  refuseAny(props, ['dirQuota', 'dirReclaimPolicy'], 'needs "path" in place of "shareExportLocation"', context);
  return byPlace(turboTable.render(props, context, { derived: { ...onClass, [KEY.volumeAs]: 'subpath' } }));
}

function refuseAny<P>(props: P, names: readonly (keyof P & string)[], message: string, context: TierContext): void {
  const given = names.find((name) => props[name] !== undefined);
  if (given) context.refuse([given], message);
}
