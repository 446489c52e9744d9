import { z } from 'zod';
import { parseJson } from '../../formats/json';
import { optional } from '../../formats/props/documented';
import type { StringMap } from '../../kubernetes/object';
import { ACCESS_MODES, type StorageClass } from '../../kubernetes/storage-kinds';

/** Holds a tier's `guarantees` as JSON, since rules see only objects. A hand-written class may carry it too. */
export const GUARANTEES_ANNOTATION = 'cdk8s-storage/guarantees';

export const guaranteesProps = z.strictObject({
  accessModes: optional(z.array(z.enum(ACCESS_MODES)).min(1), 'The access modes that a filesystem claim may ask for.'),
  snapshots: optional(z.boolean(), 'Its claims can be snapshotted.', 'false'),
  expansion: optional(z.boolean(), 'Its claims can grow.', 'false'),
  encrypted: optional(z.boolean(), 'Its driver or storage system encrypts each volume at rest.', 'false'),
  survives: optional(z.enum(['node', 'zone']), 'Its data outlives the loss of one node, or of one zone.'),
});
export type Guarantees = Readonly<z.input<typeof guaranteesProps>>;

/** Undefined for a class that guarantees nothing, or whose annotation cannot be read. */
export function guaranteesOf(storageClass: StorageClass): Guarantees | undefined {
  if (storageClass.metadata.annotations?.[GUARANTEES_ANNOTATION] === undefined) return undefined;
  const { data } = guaranteesProps.safeParse(writtenGuarantees(storageClass));
  return data && normalized(data);
}

/** The annotation as parsed, or as text where it is not JSON. */
export function writtenGuarantees({ metadata }: StorageClass): unknown {
  const text = metadata.annotations?.[GUARANTEES_ANNOTATION] ?? '{}';
  return parseJson(text) ?? text;
}

export function guaranteesAnnotation(guarantees: Guarantees = {}): StringMap {
  const stated = normalized(guarantees);
  return stated ? { [GUARANTEES_ANNOTATION]: JSON.stringify(stated) } : {};
}

/** A phrase for each, such as "ReadWriteOnce", "snapshots" and "survives a node". */
export function guaranteesInWords({ accessModes = [], survives, ...flags }: Guarantees = {}): string[] {
  return [
    ...accessModes,
    ...(['snapshots', 'expansion', 'encrypted'] as const).filter((flag) => flags[flag]),
    ...(survives ? [`survives a ${survives}`] : []),
  ];
}

// One spelling for one meaning, so that classes can be compared by their annotation.
function normalized({ accessModes, snapshots, expansion, encrypted, survives }: Guarantees): Guarantees | undefined {
  const stated = {
    ...(accessModes && { accessModes: ACCESS_MODES.filter((mode) => accessModes.includes(mode)) }),
    ...(snapshots && { snapshots }),
    ...(expansion && { expansion }),
    ...(encrypted && { encrypted }),
    ...(survives && { survives }),
  };
  return Object.keys(stated).length > 0 ? stated : undefined;
}
