import type { KubeObject } from '../../kubernetes/object';
import { PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { claimNamed, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { resolveClaim } from '../../model/cluster/neighbours';
import { isPatch } from '../../model/cluster/provenance';
import { ORDINAL } from '../../model/cluster/resources/paths';
import { indexByName, type Named } from '../objects/name-index';
import { writtenClaims } from './demand';
import { splitOrdinal, stemOf } from './ordinals';

/** The claim of this name, or the template that will make it. `user` is the object that names it in its own namespace. */
export function claimOrTemplate(cluster: Cluster, ref: Named & { name: string }, user?: KubeObject): Claim | undefined {
  const claim = user ? resolveClaim(cluster, user, ref.name) : claimNamed(cluster, ref.name, ref.namespace);
  if (claim) return isPatch(cluster, claim.object) ? undefined : claim;
  const stem = splitOrdinal(ref);
  return (stem && cluster.memo(templatesByStem)(stem)[0]) ?? operatorClaimNamed(cluster, ref);
}

// Any ordinal will do: an operator that replaces a replica may give it the next one.
function operatorClaimNamed(cluster: Cluster, { name, namespace }: Named & { name: string }): Claim | undefined {
  const stems = [...name.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) => name.slice(0, index) + ORDINAL + name.slice(index + digits.length),
  );
  return [name, ...stems].flatMap((each) => cluster.memo(operatorClaimsByName)({ name: each, namespace }))[0];
}

/** Whether such a claim is in the input or will be made from it, even in a shape that cannot be judged. */
export function claimExists(cluster: Cluster, ref: Named & { name: string }): boolean {
  if (cluster.has(PersistentVolumeClaim, ref.name, ref.namespace) || claimOrTemplate(cluster, ref)) return true;
  return !ref.namespace && cluster.memo(claimsByName)(ref).length > 0;
}

function templatesByStem(cluster: Cluster): (ref: Named) => readonly Claim[] {
  return indexByName(
    writtenClaims(cluster).filter(({ origin }) => origin === 'template'),
    stemOf,
  );
}

function operatorClaimsByName(cluster: Cluster): (ref: Named) => readonly Claim[] {
  return indexByName(
    writtenClaims(cluster).filter(({ operated }) => operated?.name),
    ({ operated, object }) => ({ name: operated?.name, namespace: object.metadata.namespace }),
  );
}

function claimsByName(cluster: Cluster): (ref: Named) => readonly PersistentVolumeClaim[] {
  return indexByName(cluster.all(PersistentVolumeClaim), ({ metadata }) => metadata);
}
