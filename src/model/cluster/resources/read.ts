import type { z } from 'zod';
import { isUnder } from '../../../kubernetes/field-differences';
import { metadataField } from '../../../kubernetes/kind';
import { definedFields, isRecord, textAt, valueAt, withValueAt } from '../../../kubernetes/object';
import type { FieldPath, KubeObject, Metadata } from '../../../kubernetes/object';
import { claimSpec } from '../../../kubernetes/storage-kinds';
import { podSpec } from '../../../kubernetes/workload-kinds';
import type { ClaimReference, ClaimSource, Operator, OperatorKind, Paths, PodSource } from '../../operator';
import { isMounted, withMountedVolumes } from './mounted';
import { countIn, fieldOf, fieldsOf, filledIn, firstSet, holds, matchesOf, scopeOf, type Scope } from './paths';
import type { Assembled, NamedClaim, OperatorClaim, OperatorPod, Resource } from './resource';

/** Where a description's field goes in a spec, unless that is under its own name. */
const PLACES: Readonly<Record<string, FieldPath>> = {
  size: ['resources', 'requests', 'storage'],
  className: ['storageClassName'],
  nodeAffinity: ['affinity', 'nodeAffinity'],
};

/** Reads a resource by the description of its kind. */
export function readResource(object: KubeObject, kind: OperatorKind, operator?: Operator): Resource {
  const misshapen: FieldPath[] = [];
  const misfit = (field: FieldPath): undefined => void misshapen.push(field);
  const root = scopeOf(object);

  const named = (sources: readonly ClaimReference[] = [], within: Scope): NamedClaim[] =>
    sources.flatMap((source) =>
      matchesOf(source, within, misfit).flatMap((scope) => {
        const name = valueAt(object, scope.at) ?? '';
        if (typeof name !== 'string') return misfit(scope.at) ?? [];
        return name === '' ? [] : { source, scope, name };
      }),
    );

  const claims = (kind.claims ?? []).flatMap((source) =>
    matchesOf(source, root, misfit).flatMap((scope): OperatorClaim | [] => {
      const read = assemble(source, scope, source.role, claimSpec, misfit, (spec) => withDefaults(spec, source));
      if (!read) return [];
      return { ...read, source, operator, count: countIn(scope, source.count), name: filledIn(scope, source.names) };
    }),
  );

  const pods = (kind.pods ?? []).flatMap((source, index) =>
    matchesOf(source, root, misfit).flatMap((scope): OperatorPod | [] => {
      const assembled = assemble(source, scope, `pod ${index}`, podSpec, misfit);
      const read = assembled && withMountedVolumes(assembled, source, misfit);
      if (!read) return [];
      const mounted = claims.filter(
        (claim) =>
          (source.mounts?.includes(claim.source.role) ?? true) &&
          agree(claim.scope, scope) &&
          isMounted(claim, source, scope),
      );
      const references = named(source.references, scope);
      const count = source.suspended?.some((each) => holds(scope, [each])) ? 0 : countIn(scope, source.count);
      return { ...read, source, count, claims: mounted, references };
    }),
  );

  const references = [...named(kind.references, root), ...pods.flatMap((pod) => pod.references)];
  const unfollowed = (kind.unfollowed ?? [])
    .filter(({ when }) => holds(root, when))
    .flatMap((part) =>
      matchesOf({ at: part.at }, root, () => undefined)
        .filter(({ at }) => part.words?.some((word) => textAt(object, ...at).includes(word)) ?? true)
        .map(({ at }) => ({ field: at, effect: part.effect })),
    );
  return { object, operator, claims, pods, references, misshapen, unfollowed };
}

/** Whether two parts are under the same item of every list or map that both are in. */
function agree(a: Scope, b: Scope): boolean {
  const parting = a.at.findIndex((step, index) => step !== b.at[index]);
  const isItem = ({ at, keys }: Scope): boolean => keys.some((key) => key === at[parting]);
  return parting < 0 || !(isItem(a) && isItem(b));
}

function assemble<Spec>(
  source: ClaimSource | PodSource,
  scope: Scope,
  label: string,
  schema: z.ZodType<Spec>,
  misfit: (field: FieldPath) => undefined,
  finish = (spec: Record<string, unknown>): unknown => spec,
): Assembled<Spec> | undefined {
  const { object, at } = scope;
  const template = source.template === undefined ? undefined : fieldOf(scope, source.template);
  const home = template ? [...template, 'spec'] : source.spec === undefined ? undefined : fieldOf(scope, source.spec);
  const own = Object.entries<Paths>(source.fields ?? {});
  const isLeaf = own.some(([, paths]) => fieldsOf(scope, paths).some((field) => isUnder(at, ...field)));
  const holders = [!isLeaf && (home || own.length > 0) ? at : undefined, template, home];
  const wrong = holders.find((field) => field && !isRecord(valueAt(object, field) ?? {}));
  if (wrong) return misfit(wrong);

  // Two sources may share an `at`, so the label keeps their fields apart.
  const field = home && own.length === 0 ? home : [...at, `(${label})`];
  const moves: [FieldPath, FieldPath][] = [];
  // Some kinds put a claim's metadata beside the fields of its spec.
  const { metadata: inline, ...written } = ((home && valueAt(object, home)) ?? {}) as Record<string, unknown>;
  let spec: unknown = written;
  for (const [name, paths] of own) {
    const place = PLACES[name] ?? [name];
    const from = firstSet(scope, paths);
    const value = from && valueAt(object, from);
    const isGiven = value !== undefined && (value !== '' || name === 'className');
    if (isGiven) spec = withValueAt(spec, place, name === 'accessModes' ? [value].flat() : value);
    if (isGiven || valueAt(written, place) === undefined)
      moves.unshift([[...field, ...place], from ?? fieldsOf(scope, paths)[0] ?? at]);
  }
  moves.push([field, home ?? at]);

  const metadata = (template ? valueAt(object, [...template, 'metadata']) : inline) ?? {};
  if (!metadataField.safeParse(metadata).success) return misfit([...(template ?? home ?? at), 'metadata']);
  spec = finish(spec as Record<string, unknown>);
  const [issue] = schema.safeParse(spec).error?.issues ?? [];
  if (issue) return misfit(moved(moves, [...field, ...(issue.path as FieldPath)]) ?? at);
  return { scope, field, moves, metadata: metadata as Metadata, spec: spec as Spec };
}

function withDefaults(written: Record<string, unknown>, { defaults = {}, emptyClassIsDefault }: ClaimSource): unknown {
  const { size, accessModes, volumeMode } = defaults;
  const hasModes = !Array.isArray(written.accessModes) || written.accessModes.length > 0;
  const spec = definedFields({
    ...written,
    accessModes: (hasModes ? written.accessModes : undefined) ?? accessModes,
    volumeMode: written.volumeMode ?? volumeMode,
    storageClassName: emptyClassIsDefault && written.storageClassName === '' ? undefined : written.storageClassName,
  });
  const place = PLACES.size as FieldPath;
  return size !== undefined && valueAt(spec, place) === undefined ? withValueAt(spec, place, size) : spec;
}

/** Where a field of an assembled spec is written; undefined for a field that is no part of it. */
export function moved(moves: Assembled<unknown>['moves'], field: FieldPath): FieldPath | undefined {
  const [taken, written] = moves.find(([each]) => isUnder(field, ...each)) ?? [];
  return taken && written && [...written, ...field.slice(taken.length)];
}
