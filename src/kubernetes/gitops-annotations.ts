import { z } from 'zod';
import { groupOf, type KubeObject, type StringMap } from './object';
import { syncPolicyOf } from './sync-policy';

export const gitopsTool = z.enum(['argocd', 'flux']);
export type GitopsTool = z.infer<typeof gitopsTool>;

export const ARGO_OPTIONS = 'argocd.argoproj.io/sync-options';
export const ARGO_WAVE = 'argocd.argoproj.io/sync-wave';
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
export const FLUX_FORCE = 'kustomize.toolkit.fluxcd.io/force';
const FLUX_SSA = 'kustomize.toolkit.fluxcd.io/ssa';
const FLUX_RECONCILE = 'kustomize.toolkit.fluxcd.io/reconcile';
/** Flux has no annotation for order. The Kustomizations in `flux/` split the manifests by this one. */
export const STAGE = 'cdk8s-storage/stage';

// The snapshot groups also end in k8s.io, but have a longer name, and come from CRDs.
const BUILT_IN_GROUP = /^(?:[a-z]*|[a-z]+\.k8s\.io|rbac\.authorization\.k8s\.io)$/;

/** Among the objects that tiers render, those that classes rest on. The rest are classes, jobs, users and settings. */
const BACKEND_KIND =
  /(?:Pool|Backend|BackendConfig|Filesystem|SubVolumeGroup|RadosNamespace|ObjectStore|Cluster|Volume)$/;

/** Keeps the object when it leaves Git or its application is deleted, under either tool. */
export function pruneProtected<T extends KubeObject>(object: T, protect = true): T {
  return protect ? annotated(object, { [FLUX_PRUNE]: 'disabled' }, ['Prune=false', 'Delete=false']) : object;
}

/** Whether the object stays when it leaves Git: by a mark of its own, or because what applies it does not prune. */
export function isPruneProtected(object: KubeObject): boolean {
  return syncPolicyOf(object)?.prune === false || hasPruneMark(object);
}

/** Why such an object stays, to follow "It is". */
export function whyKept(object: KubeObject): string {
  return hasPruneMark(object) ? 'protected from pruning' : 'not pruned';
}

/** Where the tool is not known, Argo CD's mark counts and so does Flux's. Helm's `keep` stops neither's pruning. */
export function hasPruneMark(object: KubeObject): boolean {
  const { tool, isDeleted } = syncPolicyOf(object) ?? {};
  const says = (option: string): boolean =>
    argoOptions(object).some((each) => each === `${option}=false` || each === `${option}=confirm`);
  const marks = {
    argocd: isDeleted ? says('Delete') || isKeptByHelm(object) : says('Prune'),
    flux: fluxSays(object, FLUX_PRUNE, 'disabled') || fluxSkipMark(object, 'cluster') !== undefined,
    helm: isKeptByHelm(object),
  };
  return tool ? marks[tool] : marks.argocd || marks.flux;
}

function mayBeAppliedBy(tool: GitopsTool, object: KubeObject): boolean {
  return (syncPolicyOf(object)?.tool ?? tool) === tool;
}

/** The object's own options and its application's. Argo CD takes Force from an annotation alone (controller/sync.go). */
export function argoOptionsInForce(object: KubeObject): string[] {
  const shared = syncPolicyOf(object)?.options?.filter((option) => option !== 'Force=true') ?? [];
  return mayBeAppliedBy('argocd', object) ? [...argoOptions(object), ...shared] : [];
}

export function isKeptByHelm({ metadata }: KubeObject): boolean {
  return metadata.annotations?.['helm.sh/resource-policy'] === 'keep';
}

/** The mark that keeps Flux from updating the object. `IfNotPresent` counts only in Git (fluxcd/pkg, `ssa/manager_apply.go`). */
export function fluxSkipMark(object: KubeObject, where: 'Git' | 'cluster'): string | undefined {
  if (!mayBeAppliedBy('flux', object)) return undefined;
  if (fluxSays(object, FLUX_RECONCILE, 'disabled')) return `${FLUX_RECONCILE}: disabled`;
  if (fluxSays(object, FLUX_SSA, 'ignore')) return `${FLUX_SSA}: Ignore`;
  return where === 'Git' && fluxSays(object, FLUX_SSA, 'ifnotpresent') ? `${FLUX_SSA}: IfNotPresent` : undefined;
}

/**
 * When Argo CD or Flux deletes the object and creates it again, given its versions. Both tools also read the marks from
 * the live object, so the old version counts as much as the new one.
 */
export function recreationOf(...versions: KubeObject[]): 'on every sync' | 'on refusal' | undefined {
  const options = versions.flatMap(argoOptionsInForce);
  const force = options.includes('Force=true');
  if (force && options.includes('Replace=true')) return 'on every sync';
  // Force alone is `kubectl apply --force`, which server-side apply does not have.
  const forced = force && !options.includes('ServerSideApply=true');
  const isForcedByFlux = (each: KubeObject): boolean =>
    mayBeAppliedBy('flux', each) && (syncPolicyOf(each)?.force || fluxSays(each, FLUX_FORCE, 'enabled'));
  return forced || versions.some(isForcedByFlux) ? 'on refusal' : undefined;
}

/** Taking Force and Replace out of Git is itself a sync of an object that still has them. */
export const UNMARK_SAFELY = [
  'Turn off automated sync for the application.',
  'Take Force=true and Replace=true out of Git, and off the live object with kubectl annotate --overwrite.',
  'Sync only when neither has them.',
];

/** Flux takes these settings from a label or an annotation, in any case (fluxcd/pkg, `ssa/utils/meta.go`). */
export function fluxSays({ metadata }: KubeObject, key: string, value: string): boolean {
  const says = (map?: StringMap): boolean => map?.[key] !== undefined && String(map[key]).toLowerCase() === value;
  return says(metadata.annotations) || says(metadata.labels);
}

/** Lets the tool delete and create the object. For classes only: that changes no volume. */
export function recreatable<T extends KubeObject>(object: T, tool: GitopsTool): T {
  return tool === 'flux'
    ? annotated(object, { [FLUX_FORCE]: 'enabled' })
    : annotated(object, {}, ['Force=true', 'Replace=true']);
}

/** Adds the tool's ordering, and its option for a CRD that an operator installs later. */
export function ordered<T extends KubeObject>(object: T, tool: GitopsTool | undefined): T {
  if (tool === undefined) return object;
  const isBackend = BACKEND_KIND.test(object.kind) && groupOf(object) !== '';
  if (tool === 'flux') return isBackend ? annotated(object, { [STAGE]: 'backends' }) : object;
  // Quotas, alerts and the like stay in the default wave, where a fault in one holds no class back.
  const wave = isBackend ? '-2' : object.kind.endsWith('Class') ? '-1' : undefined;
  const options = BUILT_IN_GROUP.test(groupOf(object)) ? [] : ['SkipDryRunOnMissingResource=true'];
  return wave || options.length > 0 ? annotated(object, wave ? { [ARGO_WAVE]: wave } : {}, options) : object;
}

export function argoOptions({ metadata }: KubeObject): string[] {
  const options = metadata.annotations?.[ARGO_OPTIONS];
  if (options === undefined) return [];
  return String(options)
    .split(',')
    .map((option) => option.trim())
    .filter(Boolean);
}

// What the object already says wins, per annotation and per Argo CD option.
function annotated<T extends KubeObject>(object: T, annotations: StringMap, options: readonly string[] = []): T {
  const own = argoOptions(object);
  const key = (option: string): string | undefined => option.split('=')[0];
  const merged = [...own, ...options.filter((option) => !own.some((each) => key(each) === key(option)))];
  const argo = merged.length > own.length && { [ARGO_OPTIONS]: merged.join(',') };
  return {
    ...object,
    metadata: { ...object.metadata, annotations: { ...annotations, ...object.metadata.annotations, ...argo } },
  };
}
