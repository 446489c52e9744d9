import type { FieldPath, KubeObject, Metadata } from '../../../kubernetes/object';
import type { ClaimSpec } from '../../../kubernetes/storage-kinds';
import type { PodSpec } from '../../../kubernetes/workload-kinds';
import type { ClaimReference, ClaimSource, Operator, PodSource } from '../../operator';
import type { Scope } from './paths';

/** A custom resource, with the claims and the pods that it stands for. */
export interface Resource {
  readonly object: KubeObject;
  /** Absent when its kind is not described, and all this is inferred from its shape. */
  readonly operator?: Operator;
  readonly claims: readonly OperatorClaim[];
  readonly pods: readonly OperatorPod[];
  /** Those of its pods too. */
  readonly references: readonly NamedClaim[];
  /** The fields of the wrong shape. What they would have said is left out. */
  readonly misshapen: readonly FieldPath[];
  readonly unfollowed: readonly { readonly field: FieldPath; readonly effect: string }[];
}

/** A spec that is put together from a resource's fields. */
export interface Assembled<Spec> {
  readonly scope: Scope;
  /** Where rules take the spec to be. If no one field holds it, `moves` says where its parts are written. */
  readonly field: FieldPath;
  /** The most specific first. */
  readonly moves: readonly (readonly [taken: FieldPath, written: FieldPath])[];
  readonly metadata: Metadata;
  readonly spec: Spec;
}

export interface OperatorClaim extends Assembled<ClaimSpec> {
  readonly source: ClaimSource;
  readonly operator?: Operator;
  /** Undefined if the field holds a variable. */
  readonly count?: number;
  /** With `ORDINAL` where the replicas' names differ. */
  readonly name?: string;
}

export interface OperatorPod extends Assembled<PodSpec> {
  readonly source: PodSource;
  readonly count?: number;
  readonly claims: readonly OperatorClaim[];
  readonly references: readonly NamedClaim[];
}

export interface NamedClaim {
  readonly source: ClaimReference;
  /** Its `at` is the field that holds the name. */
  readonly scope: Scope;
  readonly name: string;
}
