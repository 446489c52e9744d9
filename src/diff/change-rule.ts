import type { Cluster } from '../cluster/cluster';
import type { Kind } from '../kubernetes/kind';
import type { KubeObject } from '../kubernetes/object';
import type { Problem, RuleInfo } from '../rules/rule';

/** What a change does to the cluster. `refused` is by the API server or by the driver. */
export type Effect = 'safe' | 'new-volumes-only' | 'refused' | 'data-at-risk';

/** Judges the step from one state of a cluster to the next. */
export interface ChangeRule extends RuleInfo {
  check(transition: Transition, report: (consequence: Consequence) => void): void;
}

export interface Transition {
  readonly before: Cluster;
  readonly after: Cluster;
  /** The objects of a kind that are on both sides and differ in a way that the cluster would notice. */
  changed<T extends KubeObject>(kind: Kind<T>): readonly { readonly before: T; readonly after: T }[];
  added<T extends KubeObject>(kind: Kind<T>): readonly T[];
  removed<T extends KubeObject>(kind: Kind<T>): readonly T[];
}

/** Its `object` comes from `after`, or from `before` if it was removed. Its `fix` sums up the steps in one sentence. */
export interface Consequence extends Problem {
  readonly effect: Effect;
  /** A sentence on what happens to the volumes that exist. */
  readonly existingVolumes: string;
  /** How to make the change safely, in order. */
  readonly steps?: readonly string[];
}
