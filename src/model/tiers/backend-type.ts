import type { z } from 'zod';
import type { PropProblem } from '../../formats/props/validate';
import { valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import type { TierProps } from './tier-props';
import type { TierContext, TierType } from './tier-type';

/** One kind of backend: an object that is declared once, and on which any number of tiers rest. */
export interface BackendType<Props extends object = object> {
  /** Its `type` under `backends` in a platform file. */
  readonly type: string;
  /** A strict schema of plain data. The object is protected from pruning, unless a prop `protect` is false. */
  readonly props: z.ZodType<Props>;
  /** A sentence for a user whose id is no valid name of an object. */
  readonly idAdvice?: string;
  /** Called before any tier exists, and again with the tiers. They may change its fields, but add none, nor metadata. */
  render(props: Props, context: BackendContext): KubeObject;
  /** Props that are valid alone, and cannot work together. */
  conflicts?(props: Props, context: BackendContext): Iterable<PropProblem>;
}

export interface BackendContext {
  /** The name of the object. */
  readonly id: string;
  readonly platform: TierContext['platform'];
  /** The tiers that rest on it, retired or not, in the order written. */
  readonly tiers: readonly RestingTier[];
}

export interface RestingTier {
  /** The name of the class. */
  readonly name: string;
  readonly props: TierProps;
}

/** How a type of tier rests on backends. */
export interface RestsOn<BackendProps extends object = object> {
  readonly backend: BackendType<BackendProps>;
  /** The tier's prop that holds a backend's id, or a list. A program may give the construct in place of the id. */
  readonly prop: string;
  /** A sentence for a user who names a backend that the platform lacks. */
  adviceOn?(id: string): string;
}

/** The ids of the backends that a tier's props name, each with its field. Other values are the driver's affair. */
export function backendsNamedBy({ restsOn }: TierType, props: object): { id: string; field: FieldPath }[] {
  if (!restsOn) return [];
  const named = valueAt(props, [restsOn.prop]);
  return [named].flat().flatMap((id, index) => {
    const field = Array.isArray(named) ? [restsOn.prop, index] : [restsOn.prop];
    return typeof id === 'string' ? [{ id, field }] : [];
  });
}
