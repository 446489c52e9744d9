import type { Cluster } from '../cluster/cluster';
import { differingFields } from '../changes/compare';
import { authoredMetadata } from '../../kubernetes/server-fields';
import { pruneProtected } from '../../kubernetes/gitops-annotations';
import { definedFields, nameOf, type KubeObject } from '../../kubernetes/object';
import { DEFAULT_CLASS, DESCRIPTION, type StorageClass } from '../../kubernetes/storage-kinds';
import { namesakeKeyOf } from '../cluster/provenance';
import type { DeclaredBackend } from '../platform';
import { LATEST_RULESET } from '../rules/ruleset';
import { derivedBy, renderTier, type RenderedTier } from '../tiers/render-tier';
import { guaranteesOf } from '../tiers/guarantees';
import { nodesOf } from '../tiers/tier-nodes';
import type { TierContext, TierType } from '../tiers/tier-type';
import { problemsWith, PropsError } from '../../formats/props/validate';
import type { Props } from './draft';
import { fieldsOf, given, trimmed, without } from './trimming';

/** The common props that a tier works out for itself, unless they are given. */
const DERIVED = ['reclaimPolicy', 'allowedTopologies', 'mountOptions', 'volumeBindingMode', 'allowVolumeExpansion'];

/** A type of tier, on a platform that has these backends. */
export interface Candidate {
  readonly type: TierType;
  readonly backends: readonly DeclaredBackend[];
}

/** A tier that is known to render its class exactly. */
export interface Fit extends Candidate {
  readonly props: Props;
  readonly rendered: RenderedTier;
}

/**
 * Completes a tier type's own props to the shortest that give this class. It starts by stating everything, and then
 * drops what the tier derives anyway, so it needs to know nothing of how a type derives it.
 */
export function fitTier(
  candidate: Candidate,
  typed: object,
  storageClass: StorageClass,
  cluster: Cluster,
): Fit | undefined {
  const { type, backends } = candidate;
  const name = nameOf(storageClass);
  const { parameters = {} } = storageClass;
  const all = {
    ...given({ description: descriptionOf(storageClass) }),
    ...definedFields(typed),
    ...commonProps(storageClass),
  };
  // A type may have no use for one of these, as buckets have none for mount options. The class must then do without.
  const stated = problemsWith(type.props, all)
    .filter(({ field }) => DERIVED.includes(String(field[0])))
    .reduce<Props>((props, { field }) => without(props, field.slice(0, 1)), all);
  const { data } = type.props.safeParse(stated);
  const output = data && unlessRefused(() => derivedBy(type, data, contextFor(name, cluster), backends));
  if (!output) return undefined;
  const omitParameters = Object.keys(given(output.parameters ?? {})).filter((key) => !Object.hasOwn(parameters, key));
  const whole: Props = { ...stated, ...(omitParameters.length > 0 && { omitParameters }) };

  const isExact = (props: Props): boolean => {
    const rendered = tryTier(candidate, props, name, cluster);
    // Whatever else a tier emits must be in the input too: an import makes nothing new.
    return !!rendered?.objects.every((each) =>
      each.kind === storageClass.kind
        ? differingFields(storageClass, each, cluster).length === 0
        : isInInput(each, cluster),
    );
  };
  if (!isExact(whole)) return undefined;
  const optional = [
    ...fieldsOf(parameters, 'parameters'),
    ...fieldsOf(whole.annotations as object, 'annotations'),
    ...DERIVED.map((key) => [key]),
  ];
  const props = trimmed(whole, optional, isExact);

  // Typed props that a raw annotation overrides would look as if they could be edited.
  const shadowed = Object.keys(props.annotations ?? {}).some((key) => Object.hasOwn(output.annotations ?? {}, key));
  if (shadowed && Object.keys(definedFields(typed)).length > 0) return undefined;
  const rendered = tryTier(candidate, props, name, cluster);
  return rendered && { type, backends, props, rendered };
}

/** Undefined where the schema or the tier refuses the props. */
export function tryTier(
  { type, backends }: Candidate,
  props: Props,
  name: string,
  cluster: Cluster,
): RenderedTier | undefined {
  const { data } = type.props.safeParse(props);
  return data && unlessRefused(() => renderTier(type, data, contextFor(name, cluster), backends));
}

/** The object of the input that a rendered one stands for. */
export function originalOf(rendered: KubeObject, cluster: Cluster): KubeObject | undefined {
  return cluster.memo(byLabel).get(namesakeKeyOf(rendered));
}

/** The props of every tier that say all there is to say about a class. */
export function commonProps(storageClass: StorageClass): Props {
  const { labels, annotations } = authoredMetadata(storageClass.metadata);
  return given({
    default: annotations?.[DEFAULT_CLASS] === 'true' || undefined,
    reclaimPolicy: storageClass.reclaimPolicy ?? 'Delete',
    volumeBindingMode: storageClass.volumeBindingMode ?? 'Immediate',
    allowVolumeExpansion: storageClass.allowVolumeExpansion ?? false,
    mountOptions: storageClass.mountOptions ?? [],
    nodes: nodesOf(storageClass),
    guarantees: guaranteesOf(storageClass),
    allowedTopologies: storageClass.allowedTopologies ?? [],
    labels,
    annotations,
    parameters: storageClass.parameters,
  });
}

function descriptionOf({ metadata }: StorageClass): string | undefined {
  return metadata.annotations?.[DESCRIPTION] || undefined;
}

/** Whether the input has a rendered object as it is, but for prune protection. */
export function isInInput(rendered: KubeObject, cluster: Cluster): boolean {
  const original = originalOf(rendered, cluster);
  return !!original && differingFields(pruneProtected(original), pruneProtected(rendered), cluster).length === 0;
}

function byLabel({ objects }: Cluster): Map<string, KubeObject> {
  return new Map(objects.map((object) => [namesakeKeyOf(object), object]));
}

function contextFor(name: string, { drivers }: Cluster): TierContext {
  const refuse: TierContext['refuse'] = (field, message) => {
    throw new PropsError(name, [{ field, message }]);
  };
  return { name, platform: { ruleset: LATEST_RULESET }, drivers, refuse };
}

function unlessRefused<T>(render: () => T): T | undefined {
  try {
    return render();
  } catch (error) {
    if (error instanceof PropsError) return undefined;
    throw error;
  }
}
