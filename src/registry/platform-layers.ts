import type { z } from 'zod';
import { unknownKeys } from '../formats/props/validate';
import { mergePatch } from '../kubernetes/merge-patch';
import { isRecord, valueAt, withValueAt, type FieldPath } from '../kubernetes/object';

/** A part of a platform file that a cluster takes: the shared part, a profile, or its own overlay. */
export interface Layer {
  /** Where it is in the file. */
  readonly at: FieldPath;
  readonly patch: Record<string, unknown>;
}

/** One cluster of a platform file, with its layers merged but its props not yet judged. */
export class ClusterEntry {
  readonly body: unknown;

  /** The layers start with the shared part, in the order in which they apply. */
  constructor(
    readonly name: string,
    readonly layers: readonly Layer[],
  ) {
    this.body = merged(layers.map(({ patch }) => patch));
  }

  /** Where a field of `body` is written in the file: in the last of the layers that come nearest to setting it. */
  locate(field: FieldPath): FieldPath {
    const depths = this.layers.map(({ patch }) =>
      field.findLastIndex((_, at) => valueAt(patch, field.slice(0, at + 1)) !== undefined),
    );
    return [...(this.layers[depths.lastIndexOf(Math.max(0, ...depths))]?.at ?? []), ...field];
  }

  /** Each place in the file that sets a field, in order. */
  placesOf(field: FieldPath): FieldPath[] {
    return this.layers.filter(({ patch }) => valueAt(patch, field) !== undefined).map(({ at }) => [...at, ...field]);
  }

  /**
   * A tier or backend, less what it inherited from another type and its own type lacks. A key that no earlier type
   * knew either stays, so that a misspelling is still refused.
   */
  entryAt(field: FieldPath, schemaOf: (type: string) => z.ZodType | undefined): unknown {
    const patches = this.layers.map(({ patch }) => valueAt(patch, field)).filter((patch) => patch !== undefined);
    if (patches.length === 1) return valueAt(this.body, field);
    const states = patches.map((_, at) => merged(patches.slice(0, at + 1)));
    const typeOf = (state: unknown): unknown => valueAt(state, ['type']);
    const strayIn = (state: unknown): FieldPath[] | undefined => {
      const schema = schemaOf(String(typeOf(state)));
      return schema && isRecord(state) ? unknownKeys(schema, without(state, ['type'])) : undefined;
    };

    const entry = valueAt(this.body, field);
    const changedAt =
      states.findLastIndex((state) => typeOf(state) !== undefined && typeOf(state) !== typeOf(entry)) + 1;
    if (changedAt === 0) return entry;
    const knew = (state: unknown, key: FieldPath): boolean =>
      valueAt(state, key) !== undefined && strayIn(state)?.every((stray) => String(stray) !== String(key)) === true;
    return (strayIn(entry) ?? [])
      .filter((key) => key.every((step) => typeof step === 'string'))
      .filter((key) => patches.slice(changedAt).every((patch) => valueAt(patch, key) === undefined))
      .filter((key) => states.slice(0, changedAt).some((state) => knew(state, key)))
      .reduce(without, entry);
  }
}

function without(map: unknown, key: FieldPath): unknown {
  return mergePatch(map, withValueAt({}, key, null));
}

/** The first is taken as it is, so that a `null` in it is refused and does not vanish. */
export function merged([first, ...patches]: readonly unknown[]): unknown {
  return patches.reduce(mergePatch, first);
}
