import type { Cluster } from '../cluster/cluster';
import type { Edit } from './edit';
import type { FieldPath, KubeObject, ObjectRef } from '../../kubernetes/object';

/** An error will certainly break. A warning is a hazard. */
export type Severity = 'error' | 'warning' | 'info';

/** What `explain` and the rule reference say about a rule, in whole sentences. */
export interface RuleInfo {
  /** `<system>/<fault>`. */
  readonly id: string;
  /** The worst that it reports, and the default for its problems. */
  readonly severity: Severity;
  /**
   * The ruleset from which it can stop a synth. Stated, it holds even for a finding that rests on a later driver.
   * @default 1
   */
  readonly since?: number;
  readonly symptom: string;
  readonly cause: string;
  readonly fix: string;
  /** The upstream repository and file, or the document, that makes it so. */
  readonly source: string;
}

/** Judges the objects of one cluster. */
export interface Rule extends RuleInfo {
  check(cluster: Cluster, report: Report): void;
}

/** How a rule of any type answers. Silence means that it passes, or does not apply. */
export interface Report<P extends Problem = Problem> {
  problem(problem: P): void;
  /** Says that the input does not settle the question, which is not the same as passing. */
  unchecked(object: KubeObject, reason: string): void;
}

export interface Problem {
  /** The object to change, as the cluster returned it. */
  readonly object: KubeObject;
  /** Gives the finding its line. */
  readonly field?: FieldPath;
  /** The fault holds whatever the field's value is. Otherwise an error on a `${VARIABLE}` is left unchecked. */
  readonly anyValue?: boolean;
  readonly severity?: Severity;
  /** In place of the rule's. */
  readonly since?: number;
  /** What is wrong and what will happen, in sentences. */
  readonly message: string;
  /** What to change. It follows "Fix: ", so it starts in lower case. */
  readonly fix: string;
  /** For `check --fix`, where the fault has exactly one right answer. */
  readonly edit?: Edit;
}

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
  readonly object: ObjectRef;
  readonly cluster?: string;
  /** In place of `cluster`, where several clusters take the same fault from one place. */
  readonly clusters?: readonly string[];
  readonly file?: string;
  readonly line?: number;
  /** The construct's path, where the object comes from a cdk8s app. */
  readonly construct?: string;
}

export interface Unchecked {
  readonly object: ObjectRef;
  readonly reason: string;
  readonly cluster?: string;
}

export interface Verdict {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

export function isError(rule: RuleInfo, { severity = rule.severity }: Pick<Problem, 'severity'>): boolean {
  return severity === 'error';
}
