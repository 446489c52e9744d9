import { z } from 'zod';
import { groupOf, type KubeObject, type StringMap } from '../kubernetes/object';

export const gitopsTool = z.enum(['argocd', 'flux']);
export type GitopsTool = z.infer<typeof gitopsTool>;

export const ARGO_OPTIONS = 'argocd.argoproj.io/sync-options';
export const ARGO_WAVE = 'argocd.argoproj.io/sync-wave';
export const FLUX_PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
export const FLUX_FORCE = 'kustomize.toolkit.fluxcd.io/force';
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

/** Whether Argo CD or Flux is told to keep the object when it leaves Git. Helm's `keep` does not stop either's pruning. */
export function isPruneProtected(object: KubeObject): boolean {
  return (
    argoOptions(object).some((option) => /^Prune=(?:false|confirm)$/.test(option)) ||
    fluxSays(object, FLUX_PRUNE, 'disabled')
  );
}

/** Whether Argo CD or Flux is told to delete and create the object when it cannot be updated. */
export function isRecreatable(object: KubeObject): boolean {
  const options = argoOptions(object);
  return (
    (options.includes('Force=true') && options.includes('Replace=true')) || fluxSays(object, FLUX_FORCE, 'enabled')
  );
}

/** Flux takes these settings from a label or an annotation, in any case (fluxcd/pkg, `ssa/utils/meta.go`). */
export function fluxSays({ metadata }: KubeObject, key: string, value: string): boolean {
  return [metadata.annotations, metadata.labels].some((map) => String(map?.[key]).toLowerCase() === value);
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
  return String(metadata.annotations?.[ARGO_OPTIONS] ?? '')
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
