import { claimNamed, claimsOf, defaultClassesOf, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { nameOf } from '../../kubernetes/object';
import { PersistentVolumeClaim, StorageClass } from '../../kubernetes/storage-kinds';
import { VolcanoJob } from '../../kubernetes/workload-kinds';
import { quoted } from '../../text/phrases';
import { hasNamesake, isLive, isPatch } from '../../model/cluster/provenance';
import { distinctWorkloads, usesByClaim } from '../workloads/distinct';
import { claimNamesOf, resourceOf } from '../../model/cluster/resources';
import { indexOrdinals, ordinalsAmong, replicasOf, stemOf, type OrdinalIndex } from './ordinals';

/** The claims that someone wrote: neither a patch, nor the copy of a template in a controller's pod. */
export function writtenClaims(cluster: Cluster): readonly Claim[] {
  return cluster.memo(findWritten);
}

/** The written claims, or those `among`, whose class is in the input and passes the test. Each class is tested once. */
export function claimsOn(
  cluster: Cluster,
  isWanted: (storageClass: StorageClass) => unknown,
  among = writtenClaims(cluster),
): ClaimOnClass[] {
  const classes = new Set<StorageClass | undefined>(cluster.all(StorageClass).filter(isWanted));
  return classes.size === 0 ? [] : among.filter((claim): claim is ClaimOnClass => classes.has(claim.storageClass));
}

export type ClaimOnClass = Claim & { readonly storageClass: StorageClass };

/** Whether the claim states all that a claim must, so that what it leaves out really takes the default. */
export function isWhole({ accessModes, spec, className, operated }: Claim): boolean {
  if (operated?.source.inheritsClass && className === undefined) return false;
  if (operated?.operator && operated.source.completes) return true;
  return accessModes.length > 0 && spec.resources?.requests?.storage !== undefined;
}

/** The name of the class that the claim gets: empty for none, undefined if the input does not settle it. */
export function classNameOf(cluster: Cluster, claim: Claim): string | undefined {
  if (claim.className !== undefined || !isWhole(claim)) return claim.className;
  if (claim.storageClass) return nameOf(claim.storageClass);
  return cluster.complete && defaultClassesOf(cluster).length === 0 ? '' : undefined;
}

/** Whether a volume has yet to be found or made for it. A template whose claims all exist leaves that to them. */
export function awaitsVolume(cluster: Cluster, claim: Claim): boolean {
  if (claim.origin === 'template') return claim.dynamic && (replicasOf(claim) === 0 || copiesOf(cluster, claim) > 0);
  if (claim.operated) {
    const { count = 1, source } = claim.operated;
    const allExist = count > 0 && !source.scratch && copiesOf(cluster, claim) === 0;
    return claim.dynamic && !isLive(claim.object) && !allExist;
  }
  if (claim.origin === 'ephemeral') return claim.dynamic && !(claim.object.kind === 'Pod' && isLive(claim.object));
  return claim.dynamic && !isKnownBound(claim);
}

export function isKnownBound({ origin, object }: Claim): boolean {
  return origin === 'claim' && (object as PersistentVolumeClaim).status?.phase === 'Bound';
}

/** How many claims this one adds at the least, so that a sum never counts one twice. */
export function copiesOf(cluster: Cluster, claim: Claim): number {
  const { origin, object } = claim;
  if (origin === 'template') return replicasOf(claim) - ordinalsAmong(cluster.memo(existingOrdinals), claim).size;
  // The claims of a CronJob's or a JobTemplate's runs are in the dump themselves.
  if (origin === 'volcano-job' && object.kind !== VolcanoJob.name && isLive(object)) return 0;
  if (isPerRun(cluster, claim)) return 0;
  if (claim.operated) return isLive(object) ? 0 : (claim.operated.count ?? 1) - existingCopiesOf(cluster, claim).length;
  if (origin !== 'ephemeral') return 1;
  // The claims of running pods are in the dump themselves.
  if (isLive(object)) return 0;
  const replicas = usesByClaim(cluster).get(claim)?.[0]?.workload.replicas;
  return typeof replicas === 'number' ? replicas : 1;
}

/** Whether it is made for a run that may wait for its turn, so that it need not exist together with others. */
export function isPerRun(cluster: Cluster, { origin, object, operated }: Claim): boolean {
  if (operated) return !!operated.source.scratch;
  return origin === 'ephemeral' && (object.apiVersion.startsWith('batch/') || !!resourceOf(cluster, object));
}

/** The claims that can be added up: of several with one name, none is known to be the final one. */
export function countableClaims(cluster: Cluster): Claim[] {
  return writtenClaims(cluster).filter(({ object }) => !hasNamesake(cluster, object));
}

/** The claims in the input that the replicas of a StatefulSet or an operator use instead of new ones from this template. */
export function existingCopiesOf(cluster: Cluster, template: Claim): Claim[] {
  if (template.operated)
    return claimNamesOf(template.operated).flatMap(
      (name) => claimNamed(cluster, name, template.object.metadata.namespace) ?? [],
    );
  if (template.origin !== 'template') return [];
  const { name, namespace } = stemOf(template);
  const ordinals = ordinalsAmong(cluster.memo(existingOrdinals), template);
  return [...ordinals].flatMap((ordinal) => claimNamed(cluster, `${name}-${ordinal}`, namespace) ?? []);
}

/** How a message starts to speak of the claim. */
export function subjectOf({ origin, name, operated }: Claim): string {
  if (operated) return `The ${operated.source.role} claim`;
  if (origin === 'claim') return 'The claim';
  return `The ${origin === 'template' ? 'claim template' : origin === 'ephemeral' ? 'ephemeral volume' : 'volume at'} ${quoted(name)}`;
}

function findWritten(cluster: Cluster): Claim[] {
  const authors = new Set(distinctWorkloads(cluster).map(({ object }) => object));
  return claimsOf(cluster).filter(({ origin, object }) =>
    origin === 'ephemeral' ? authors.has(object) : !isPatch(cluster, object),
  );
}

function existingOrdinals(cluster: Cluster): OrdinalIndex {
  return indexOrdinals(cluster.all(PersistentVolumeClaim).map(({ metadata }) => metadata));
}
