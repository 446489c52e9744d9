import type { Capabilities } from '../driver';
import { recreatable } from '../../kubernetes/gitops-annotations';
import { couldBeCsiName } from '../../kubernetes/names';
import type { FieldPath, KubeObject, StringMap } from '../../kubernetes/object';
import {
  DEFAULT_CLASS,
  DESCRIPTION,
  type BindingMode,
  type StorageClass,
  type VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';
import { listed, quoted } from '../../text/phrases';
import { didYouMean } from '../../text/spelling';
import type { DeclaredBackend } from '../platform';
import { renderAttributeClasses } from './attribute-classes';
import { isLaterThan, rulesetOf } from '../rules/ruleset';
import { backendsNamedBy } from './backend-type';
import { guaranteesAnnotation } from './guarantees';
import { renderSnapshotClass } from './snapshot-class';
import { delegatedSchedule, SCHEDULE_MARK, type ScheduleProps } from './snapshot-schedule';
import { nodesAnnotation, topologyOf } from './tier-nodes';
import type { TierProps } from './tier-props';
import type { DerivedParameters, TierContext, TierOutput, TierType } from './tier-type';
import { nonEmpty } from '../../kubernetes/non-empty';

export interface RenderedTier {
  readonly name: string;
  readonly type: string;
  readonly props: TierProps;
  /** The ids of the backends that it rests on. */
  readonly backends: readonly string[];
  readonly driverName: string;
  readonly csi?: boolean;
  /** There even when the tier is retired and does not emit it. */
  readonly storageClass: StorageClass;
  /** The snapshot class that the tier uses, whoever creates it. */
  readonly snapshotClassName?: string;
  /** Its `snapshots.schedule`, unless the driver carries that out. */
  readonly schedule?: ScheduleProps;
  /** Everything to emit. */
  readonly objects: readonly KubeObject[];
}

/** Lays the user's explicit props over what the tier's type derives, and fills the rest from the driver. */
export function renderTier<Props extends TierProps>(
  type: TierType<Props>,
  props: Props,
  context: TierContext,
  backends: readonly DeclaredBackend[] = [],
): RenderedTier {
  const output = derivedBy(type, props, context, backends);
  const driver =
    context.drivers.find((each) => each.serves(output.provisioner)) ??
    context.drivers.find((each) => each.isInstalledAs && each.tier?.type === type.type);
  const schedule = delegatedSchedule(props, output, context);
  const draft = draftClass(props, output, context, !!schedule);
  const capabilitiesIn = (ruleset: number): Capabilities =>
    !driver || (type.anyProvisioner && isLaterThan(ruleset, driver)) ? {} : driver.capabilities(draft);
  // The binding mode and the topology are immutable, so the defaults do not move with the ruleset.
  const capabilities = capabilitiesIn(1);
  const isCsi = output.csi ?? driver?.csi ?? couldBeCsiName(output.provisioner);
  const allowedTopologies = nonEmpty(
    props.allowedTopologies ??
      output.allowedTopologies ??
      topologyOf(props.nodes, isCsi ? capabilities : { topologyKeys: ['*'], ...capabilities }),
  );
  const storageClass: StorageClass = {
    ...draft,
    allowedTopologies,
    volumeBindingMode:
      props.volumeBindingMode ?? output.volumeBindingMode ?? bindingFor(capabilities, !!allowedTopologies),
    allowVolumeExpansion: props.allowVolumeExpansion ?? output.allowVolumeExpansion ?? capabilities.expansion ?? false,
  };

  const driverName = driver?.driverName?.(storageClass) ?? output.provisioner;
  if (props.snapshots && (capabilitiesIn(rulesetOf(context.platform)).snapshots === false || !isCsi)) {
    context.refuse(
      ['snapshots'],
      `is not possible: ${driver?.title ?? driverName} takes no CSI snapshots of such volumes`,
    );
  }
  const { snapshotClassName, snapshotClass } = snapshotsOf(props, output, driverName, context);
  const classes = props.retired ? [] : [storageClass, ...(snapshotClass ? [snapshotClass] : [])];
  // A retired tier keeps them, since its claims still name them.
  const attributeClasses = renderAttributeClasses(output, { storageClass, driverName, driver }, context);
  const objects = [...(output.objects ?? []), ...classes, ...attributeClasses];
  return {
    name: context.name,
    type: type.type,
    props,
    backends: backendsNamedBy(type, props).map(({ id }) => id),
    driverName,
    csi: output.csi,
    storageClass,
    snapshotClassName,
    schedule,
    objects,
  };
}

/** What the tier's type derives from its props and its backends. Refuses a backend that is not among those declared. */
export function derivedBy<Props extends TierProps>(
  type: TierType<Props>,
  props: Props,
  context: TierContext,
  backends: readonly DeclaredBackend[],
): TierOutput {
  const { restsOn } = type;
  const declared = new Map(
    backends.filter((each) => each.type === restsOn?.backend.type).map((each) => [each.id, each.props]),
  );
  const lookUp = (id: string, field: FieldPath): object => {
    const found = declared.get(id);
    if (found) return found;
    const kind = backends.some((each) => each.id === id) ? `${restsOn?.backend.type} backend` : 'backend';
    const sentences = [
      `is ${quoted(id)}, which is no ${kind} of this platform.${didYouMean(id, declared.keys())}`,
      declared.size > 0 ? `Declared so far: ${listed(declared.keys(), 'and', 12)}.` : 'Declare it first.',
      restsOn?.adviceOn?.(id),
    ];
    return context.refuse(field, sentences.filter(Boolean).join(' '));
  };
  for (const { id, field } of backendsNamedBy(type, props)) lookUp(id, field);
  return type.render(props, { backend: (id) => lookUp(id, []), ...context });
}

function draftClass(props: TierProps, output: TierOutput, context: TierContext, isScheduled: boolean): StorageClass {
  const derived = asStrings(output.parameters);
  const { omitParameters = [] } = props;
  omitParameters.forEach((key, index) => {
    if (Object.hasOwn(derived, key)) return;
    const message = `is ${quoted(key)}, which this tier does not derive.${didYouMean(key, Object.keys(derived))}`;
    context.refuse(['omitParameters', index], message);
  });
  const parameters = {
    ...Object.fromEntries(Object.entries(derived).filter(([key]) => !omitParameters.includes(key))),
    ...props.parameters,
  };

  const storageClass: StorageClass = {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: {
      name: context.name,
      labels: { ...props.labels },
      annotations: {
        ...output.annotations,
        ...nodesAnnotation(props.nodes),
        ...guaranteesAnnotation(props.guarantees),
        ...(isScheduled && { [SCHEDULE_MARK]: context.name }),
        ...(props.default && { [DEFAULT_CLASS]: 'true' }),
        ...(props.description && { [DESCRIPTION]: props.description }),
        ...props.annotations,
      },
    },
    provisioner: output.provisioner,
    parameters: Object.keys(parameters).length > 0 ? parameters : undefined,
    reclaimPolicy: props.reclaimPolicy ?? output.reclaimPolicy ?? 'Delete',
    mountOptions: nonEmpty(output.mountOptions ?? props.mountOptions),
  };
  if (!props.recreate) return storageClass;
  const { gitops } = context.platform;
  return gitops
    ? recreatable(storageClass, gitops)
    : context.refuse(['recreate'], 'needs the platform\'s "gitops", which says whose annotation to write');
}

function bindingFor({ requiredBinding, reach }: Capabilities, hasTopology: boolean): BindingMode {
  return requiredBinding ?? (reach === 'cluster' && !hasTopology ? 'Immediate' : 'WaitForFirstConsumer');
}

function snapshotsOf(
  { snapshots }: TierProps,
  output: TierOutput,
  driver: string,
  context: TierContext,
): { snapshotClassName?: string; snapshotClass?: VolumeSnapshotClass } {
  if (!snapshots) return {};
  const {
    name: givenName,
    existing,
    schedule,
    ...options
  } = snapshots === true ? ({} as Exclude<typeof snapshots, true>) : snapshots;
  const name = typeof existing === 'string' ? existing : (givenName ?? context.name);
  if (existing) {
    const [extra] = Object.entries({ ...options, name: givenName === name ? undefined : givenName }).filter(
      ([, value]) => value !== undefined,
    );
    if (extra)
      context.refuse(
        ['snapshots', extra[0]],
        'has no effect beside "existing", which emits no class. Remove one of them',
      );
    return { snapshotClassName: name };
  }
  const parameters = { ...asStrings(output.snapshotParameters), ...options.parameters };
  // SnapScheduler deletes only the VolumeSnapshot, so under Retain the stored snapshots would pile up for ever.
  const deletionPolicy = options.deletionPolicy ?? (schedule && !output.ownSchedule ? 'Delete' : undefined);
  const snapshotClass = renderSnapshotClass(name, { ...options, deletionPolicy, driver, parameters });
  return { snapshotClassName: name, snapshotClass };
}

function asStrings(parameters: DerivedParameters = {}): StringMap {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]])),
  );
}
