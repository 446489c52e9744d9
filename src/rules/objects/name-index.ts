import { groupBy } from '../../text/order';

export interface Named {
  readonly name?: string;
  readonly namespace?: string;
}

/** Finds items by name. What has no namespace may be applied to any, so it matches them all. */
export function indexByName<T>(items: readonly T[], refOf: (item: T) => Named): (ref: Named) => readonly T[] {
  if (items.length === 0) return () => items;
  const keyOf = ({ name, namespace = '' }: Named): string => `${namespace}/${name}`;
  const exact = groupBy(items, (item) => keyOf(refOf(item)));
  let anywhere: Map<string | undefined, T[]> | undefined;
  return (ref) => {
    if (ref.namespace) return exact.get(keyOf(ref)) ?? exact.get(keyOf({ name: ref.name })) ?? [];
    anywhere ??= groupBy(items, (item) => refOf(item).name);
    return anywhere.get(ref.name) ?? [];
  };
}
