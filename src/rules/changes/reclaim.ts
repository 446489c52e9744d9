import { defaultClassesOf } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isKeptByHelm } from '../../kubernetes/gitops-annotations';
import { nameOf, valueAt, type KubeObject, type StringMap } from '../../kubernetes/object';
import {
  BETA_CLASS,
  PROVISIONED_BY,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  type ClaimSpec,
} from '../../kubernetes/storage-kinds';
import { syncPolicyOf } from '../../kubernetes/sync-policy';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import { isLive } from '../../model/cluster/provenance';
import { claimNamesOf } from '../../model/cluster/resources';
import type { OperatorClaim } from '../../model/cluster/resources/resource';

export const RETAIN_FIRST = 'Set persistentVolumeReclaimPolicy: Retain on the PersistentVolume, and take a backup.';

/** A claim, or a template of one. */
export interface ClaimLike {
  readonly metadata?: KubeObject['metadata'];
  readonly spec?: ClaimSpec;
}

/** `Delete` is certain to destroy the data. Undefined where the input does not say, or the driver may keep it. */
export type Reclaim = 'Retain' | 'Delete' | undefined;

/** The class that a claim was made with: empty for none, and undefined if the input does not show the default. */
export function classNameOf({ metadata, spec }: ClaimLike, cluster: Cluster): string | undefined {
  const named = metadata?.annotations?.[BETA_CLASS] ?? spec?.storageClassName;
  const [byDefault, rival] = defaultClassesOf(cluster);
  return named ?? (byDefault && !rival ? nameOf(byDefault) : undefined);
}

/** The same for an operator's claim. One that inherits its class does not get the default. */
export function classOfOperatorClaim(claim: OperatorClaim, cluster: Cluster): string | undefined {
  return claim.source.inheritsClass ? claim.spec.storageClassName : classNameOf(claim, cluster);
}

/** A manifest does not say, and a claim that has been applied is nearly always bound. */
export function isPresumedBound({ status }: PersistentVolumeClaim): boolean {
  return (status?.phase ?? 'Bound') === 'Bound';
}

/** Helm honours its `keep`, Argo CD and Flux do not, and the input does not show which of them applies the object. */
export function mayBeKeptByHelm(object: KubeObject): boolean {
  return syncPolicyOf(object) === undefined && isKeptByHelm(object);
}

/** What happens to a claim's volume when the claim is deleted. */
export function reclaimPolicyOf(claim: ClaimLike, cluster: Cluster): Reclaim {
  const { volumeName } = claim.spec ?? {};
  const volume = volumeName
    ? cluster.get(PersistentVolume, volumeName)
    : cluster.memo(reservedVolumes).get(keyOf(claim));
  if (volume) return reclaimOfVolume(volume, cluster);
  const asObject = { apiVersion: 'v1', kind: PersistentVolumeClaim.name, metadata: {}, ...claim };
  // A volume that Git names was made by hand, with a policy of its own.
  if (volumeName && (cluster.has(PersistentVolume, volumeName) || !isLive(asObject))) return undefined;
  const storageClass = cluster.get(StorageClass, classNameOf(claim, cluster) ?? '');
  if (!storageClass) return undefined;
  if (storageClass.reclaimPolicy === 'Retain') return 'Retain';
  const mayKeep = classKeepsData(storageClass, cluster) || asksToKeep(claim.metadata?.annotations);
  return mayKeep || cluster.capabilitiesOf(storageClass).provisions === false ? undefined : 'Delete';
}

/** The same for the claims that an operator makes from one part of a resource. */
export function reclaimOfOperatorClaim(claim: OperatorClaim, cluster: Cluster): Reclaim {
  const { metadata, spec, scope, source, count } = claim;
  if (count === 0 || (source.inheritsClass && spec.storageClassName === undefined)) return undefined;
  const { namespace } = scope.object.metadata;
  const names = claimNamesOf(claim);
  const policies = (names.length > 0 ? names : [undefined]).map((name) => {
    const existing = name === undefined ? undefined : cluster.get(PersistentVolumeClaim, name, namespace);
    return reclaimPolicyOf(existing ?? { metadata: { ...metadata, name, namespace }, spec }, cluster);
  });
  return policies.includes('Delete') ? 'Delete' : policies.includes(undefined) ? undefined : 'Retain';
}

/** What happens to a volume's data once it is released. */
export function reclaimOfVolume(volume: PersistentVolume, cluster: Cluster): Reclaim {
  if (keepsData(volume)) return 'Retain';
  const { metadata, spec } = volume;
  // With no driver to delete it, such a volume only becomes Failed.
  if (!spec.csi && !metadata.annotations?.[PROVISIONED_BY]) return undefined;
  const storageClass = cluster.get(StorageClass, spec.storageClassName ?? '');
  const mayKeep =
    [spec.csi?.volumeAttributes, metadata.annotations].some(asksToKeep) ||
    cluster.driverNamed(spec.csi?.driver ?? '')?.keepsStorage?.(volume);
  return mayKeep || (storageClass && classKeepsData(storageClass, cluster)) ? undefined : 'Delete';
}

export function keepsData({ spec }: PersistentVolume): boolean {
  return (spec.persistentVolumeReclaimPolicy ?? 'Retain') === 'Retain';
}

/** Whether deleting the claims of a StatefulSet certainly destroys data. */
export function claimsAreDestroyed({ spec }: StatefulSet, cluster: Cluster): boolean {
  return (
    spec?.replicas !== 0 && !!spec?.volumeClaimTemplates?.some((each) => reclaimPolicyOf(each, cluster) === 'Delete')
  );
}

/** Whether deleting an object of any kind certainly destroys data. */
export function deletionDestroysData(object: KubeObject, cluster: Cluster): boolean {
  const [name, { namespace }] = [nameOf(object), object.metadata];
  if (object.kind === PersistentVolumeClaim.name) {
    const claim = cluster.get(PersistentVolumeClaim, name, namespace);
    return !!claim && isPresumedBound(claim) && reclaimPolicyOf(claim, cluster) === 'Delete';
  }
  if (object.kind === PersistentVolume.name) {
    const volume = cluster.get(PersistentVolume, name);
    return !!volume && reclaimOfVolume(volume, cluster) === 'Delete';
  }
  if (object.kind === StatefulSet.name) {
    const set = cluster.get(StatefulSet, name, namespace);
    const policy = valueAt(set, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted']);
    return !!set && policy === 'Delete' && claimsAreDestroyed(set, cluster);
  }
  return cluster.drivers.some(({ changeRules = [] }) => changeRules.some((rule) => rule.destroys?.(object, cluster)));
}

// Drivers of file shares, known here or not, use these words for keeping a directory when its volume goes.
const KEEP = /(?:on-?delete|reclaim-policy)=(?:retain|archive|\$)|archive-?on-?delete=(?!false)/i;
const DISCARD = /(?:^|\/)on-?delete=delete|archive-?on-?delete=false/i;

function classKeepsData(storageClass: StorageClass, cluster: Cluster): boolean {
  const { parameters } = storageClass;
  return asksToKeep(parameters) || (!!cluster.capabilitiesOf(storageClass).archives && !says(DISCARD, parameters));
}

function asksToKeep(settings: StringMap | undefined): boolean {
  return says(KEEP, settings);
}

function says(pattern: RegExp, settings: StringMap = {}): boolean {
  return Object.entries(settings).some(([key, value]) => pattern.test(`${key}=${value}`));
}

/** By the claim that each one's `claimRef` names. */
function reservedVolumes(cluster: Cluster): Map<string, PersistentVolume> {
  return new Map(
    cluster
      .all(PersistentVolume)
      .flatMap((each) => (each.spec.claimRef ? [[keyOf({ metadata: each.spec.claimRef }), each]] : [])),
  );
}

function keyOf({ metadata }: ClaimLike): string {
  return `${metadata?.namespace ?? 'default'}/${metadata?.name}`;
}
