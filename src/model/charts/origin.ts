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
  /** Set on the object that stands for the release: each `enabled` in its values that is on, and was read. */
  readonly switchedOn?: readonly FieldPath[];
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

/** The cluster without those releases' objects that are in doubt. An error that it does not show as well rests on them. */
function withoutDoubtful(cluster: Cluster, releases: ReadonlySet<string>, doubt: typeof doubtAbout): Cluster {
  const kept = cluster.objects.filter(
    (object) => !releases.has(chartOriginOf(object)?.release ?? '') || doubt(object) === undefined,
  );
  if (kept.length === cluster.objects.length) return cluster;
  const manifests = kept.map((object) => ({ object, source: cluster.sourceOf(object) }));
  return new Cluster(manifests, { drivers: cluster.drivers, operators: cluster.operators, name: cluster.name });
}

/** Each release that has an object in doubt, with the reason to give for an error elsewhere that rests on it. */
export function doubtfulReleases(objects: readonly KubeObject[], doubt = doubtAbout): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const object of objects) {
    const [origin, why] = [chartOriginOf(object), doubt(object)];
    if (origin && why && !reasons.has(origin.release))
      reasons.set(origin.release, `it rests on the values of ${origin.release} (${origin.chart}), and ${why}`);
  }
  return reasons;
}

/**
 * Finds the release on which an error rests, and gives its reason. `errorsWhen` judges reduced clusters anew, which is
 * dear, so the releases are halved, and no answer is asked for twice.
 */
export function releaseBehindError(
  reasons: ReadonlyMap<string, string>,
  errorsWhen: (reduced: (cluster: Cluster) => Cluster) => ReadonlySet<string>,
  doubt = doubtAbout,
): (error: string) => string | undefined {
  const releases = [...reasons.keys()];
  const errors: ReadonlySet<string>[] = [];
  const remains = (error: string, count: number): boolean => {
    const leftOut = new Set(releases.slice(0, count));
    return (errors[count] ??= errorsWhen((cluster) => withoutDoubtful(cluster, leftOut, doubt))).has(error);
  };
  return (error) => {
    let [low, high] = [0, releases.length];
    if (high === 0 || remains(error, high)) return undefined;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (remains(error, middle)) low = middle;
      else high = middle;
    }
    return reasons.get(releases[low] ?? '');
  };
}

/** An error that may not hold is a warning that says why. */
export function inDoubt<T extends { readonly message: string }>(problem: T, doubt: string): T {
  return { ...problem, severity: 'warning', message: `${problem.message} This is not certain, since ${doubt}.` };
}
