import { nameOf } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/workload-kinds';
import type { Claim } from '../../model/cluster/claims';
import { indexByName, type Named } from '../objects/name-index';

export type OrdinalIndex = (ref: Named) => readonly { readonly ordinal: number }[];

/** Indexes names like `data-db-0` by what stands before the ordinal. */
export function indexOrdinals(refs: readonly Named[]): OrdinalIndex {
  return indexByName(
    refs.flatMap((ref) => splitOrdinal(ref) ?? []),
    (each) => each,
  );
}

/** The replicas of a StatefulSet's template whose claim names are in the index. */
export function ordinalsAmong(index: OrdinalIndex, template: Claim): Set<number> {
  const start = (template.object as StatefulSet).spec?.ordinals?.start ?? 0;
  const ordinals = index(stemOf(template)).map(({ ordinal }) => ordinal);
  return new Set(ordinals.filter((ordinal) => ordinal >= start && ordinal < start + replicasOf(template)));
}

export function replicasOf({ object }: Claim): number {
  return Math.max(0, (object as StatefulSet).spec?.replicas ?? 1);
}

/** What the names of a template's claims start with: `data-db`. */
export function stemOf({ name, object }: Claim): Named {
  return { name: `${name}-${nameOf(object)}`, namespace: object.metadata.namespace };
}

export function splitOrdinal({ name = '', namespace }: Named): (Named & { ordinal: number }) | undefined {
  const dash = name.lastIndexOf('-');
  const digits = name.slice(dash + 1);
  return dash > 0 && /^\d+$/.test(digits)
    ? { name: name.slice(0, dash), namespace, ordinal: Number(digits) }
    : undefined;
}
