import type { FieldPath, KubeObject } from '../../kubernetes/object';
import { Cluster } from '../cluster/cluster';

/** How an object follows from the values of a chart that is not at hand. */
export interface ChartOrigin {
  /** The object that stands for the release, such as `HelmRelease/rook-ceph/cluster`. */
  readonly release: string;
  readonly chart: string;
  /** Why the real chart may make something else. It follows "since". */
  readonly doubt?: string;
  /** No description says what the chart calls it. */
  readonly isNameGuessed?: boolean;
  /** Set on a workload that is made up to carry a claim: the object that stands for the release. */
  readonly shownAs?: KubeObject;
  /** The one doubt is that the release names no version. */
  readonly isUnpinned?: boolean;
  /** Set for a chart that defines classes: the values that stop it. */
  readonly classSwitch?: string;
  /** Set on the object that stands for the release. Its `spec.values` are those that no description read. */
  readonly ignored?: readonly { readonly field: FieldPath; readonly consequence: string; readonly fix: string }[];
}

// A symbol, so that it follows the object through copies, and is never compared or written.
const ORIGIN = Symbol('chart origin');

export function withChartOrigin(object: KubeObject, origin: ChartOrigin): KubeObject {
  return { ...object, [ORIGIN]: origin };
}

export function chartOriginOf(object: KubeObject): ChartOrigin | undefined {
  return (object as { [ORIGIN]?: ChartOrigin })[ORIGIN];
}

/** The object that a finding names, and that a waiver must match. */
export function shownObjectOf(object: KubeObject): KubeObject {
  return chartOriginOf(object)?.shownAs ?? object;
}

export function standsForRelease(object: KubeObject): boolean {
  return chartOriginOf(object)?.ignored !== undefined;
}

/** Of anything but a class or a claim, a description gives only the fields that bear on storage. */
export function isOnlyOutlined(object: KubeObject): boolean {
  return chartOriginOf(object) !== undefined && !/Class$|^PersistentVolumeClaim$/.test(object.kind);
}

export function doubtAbout(object: KubeObject): string | undefined {
  return standsForRelease(object) ? undefined : chartOriginOf(object)?.doubt;
}

/** The cluster without the objects in doubt. An error that it does not show as well rests on them. */
export function withoutDoubtful(cluster: Cluster, doubt = doubtAbout): Cluster {
  const kept = cluster.objects.filter((object) => doubt(object) === undefined);
  if (kept.length === cluster.objects.length) return cluster;
  const manifests = kept.map((object) => ({ object, source: cluster.sourceOf(object) }));
  return new Cluster(manifests, { drivers: cluster.drivers, operators: cluster.operators, name: cluster.name });
}

export const RESTS_ON_DOUBT = "it rests on what a remote chart's values suggest";

/** An error that may not hold is a warning that says why. */
export function inDoubt<T extends { readonly message: string }>(problem: T, doubt: string): T {
  return { ...problem, severity: 'warning', message: `${problem.message} This is not certain, since ${doubt}.` };
}
