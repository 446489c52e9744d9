import { z } from 'zod';
import { documented, optional } from '../formats/props/documented';
import { InputError } from '../text/input-error';
import { isRecord, type FieldPath } from '../kubernetes/object';
import { fileProblems, parseOwnFile } from '../formats/yaml/own-file';
import { EMPTY } from '../formats/yaml/scalars';
import { formatVersion } from '../formats/props/fields';
import { INLINE_SECRET, problemsWith, retyped, type PropProblem } from '../formats/props/validate';
import { secretsIn } from '../text/secrets';
import { didYouMean, nearest } from '../text/spelling';
import { groupBy } from '../text/order';
import { listed, quoted } from '../text/phrases';
import { ClusterEntry, type Layer } from './platform-layers';
import { clusterName, platformProps } from './platform-props';
import { removalProblems } from './platform-removals';

const entries = z.record(z.string(), z.unknown());

/** What a cluster's overlay may change. */
export const clusterBody = platformProps.extend({
  backends: optional(entries, 'Storage backends, by name.'),
  tiers: optional(entries, 'Tiers, by class name. Trident pools follow this order, so add new tiers at the end.'),
});

/** What a cluster has beside its patch. */
export const clusterHead = z.looseObject({
  use: optional(
    z.array(z.string()),
    "The profiles that it takes, applied in this order before the cluster's own keys.",
  ),
});

/** A key that is ignored, as a place for anchors: at the top of the file, of a profile or of a cluster. */
export const EXTENSION_KEY = /^x-/;

export const fileHead = z.object({
  version: documented(formatVersion, "The format's version."),
  cluster: optional(clusterName, "The cluster's name, and so its folder's."),
  clusters: optional(
    z.record(clusterName, entries),
    'Instead of `cluster`: for each cluster, a JSON merge patch over the rest of the file.',
  ),
  profiles: optional(
    z.record(z.string(), entries),
    'JSON merge patches that several clusters share, by name. A cluster takes them with `use`.',
  ),
});

/** The top-level keys whose entries are merge patches. */
const PATCHES = ['profiles', 'clusters'];

/** A problem that one cluster has. Its field starts at the root of the file. */
export interface ClusterProblem extends PropProblem {
  readonly cluster: string;
  /** A later place in the file that changes the same entry for that cluster, and so may be the cause. */
  readonly changedAt?: FieldPath;
}

export class PlatformFile {
  readonly clusters: readonly ClusterEntry[];
  readonly lineOf: (field: FieldPath) => number;

  constructor(
    text: string,
    readonly path: string,
  ) {
    const { value: written, lineOf } = parseOwnFile(text, path, 'platform file');
    const value = withoutExtensions(written);
    this.lineOf = lineOf;
    if (typeof value.kind === 'string' && 'apiVersion' in value) {
      throw new InputError(
        `${path}: a Kubernetes manifest, not a platform file. "cdk8s-storage import ${path}" makes one from it.`,
      );
    }
    this.refuse([...unusable(value, [])]);
    this.refuse(secretsIn(value, { byKey: false }).map((field) => ({ field, message: INLINE_SECRET })));
    const { version, cluster, clusters, profiles, $schema, ...shared } = value;
    const head = retyped(fileHead, { version, cluster, clusters, profiles });
    this.refuse(problemsWith(fileHead, head));

    const named = head as z.infer<typeof fileHead>;
    const overlays = Object.entries(named.clusters ?? {});
    if ((named.cluster === undefined) === (overlays.length === 0)) {
      const message = 'give either "cluster" with a name, or "clusters" with at least one entry';
      throw this.error([{ field: [], message: message + (cluster || clusters ? '' : misspeltClusterKey(shared)) }]);
    }
    if (named.cluster !== undefined && named.profiles)
      this.refuse([
        {
          field: ['profiles'],
          message: 'needs "clusters" in place of "cluster", since only its entries can "use" one',
        },
      ]);
    const base: Layer = { at: [], patch: shared };
    const byName = new Map(Object.entries(named.profiles ?? {}));
    const stacks = overlays.map(([name, overlay]) => ({ name, ...layersOf(['clusters', name], overlay, byName) }));
    this.refuse([...[...byName].flatMap(nestedUse), ...stacks.flatMap(({ problems }) => problems)]);
    this.clusters =
      named.cluster === undefined
        ? stacks.map(({ name, layers }) => new ClusterEntry(name, [base, ...layers]))
        : [new ClusterEntry(named.cluster, [base])];
    const removals = this.clusters.flatMap(({ name, layers }) =>
      removalProblems(layers).map((problem) => ({ ...problem, cluster: name })),
    );
    if (removals.length > 0) throw this.errorIn(removals);
  }

  /** Each problem once. One outside a cluster's own overlay names the clusters that have it, unless it is simply everyone's. */
  errorIn(problems: readonly ClusterProblem[]): InputError {
    const alike = groupBy(problems, ({ field, message }) => JSON.stringify([field, message]));
    return this.error(
      [...alike.values()].flatMap((same) => same.slice(0, 1).map((first) => this.attributed(first, same))),
    );
  }

  private attributed({ field, message }: PropProblem, same: readonly ClusterProblem[]): PropProblem {
    const isEveryones =
      field[0] !== 'profiles' &&
      new Set(same.map(({ cluster }) => cluster)).size === this.clusters.length &&
      same.some(({ changedAt }) => !changedAt);
    if (field[0] === 'clusters' || isEveryones) return { field, message };
    const clusters = new Set(
      same.map(({ cluster, changedAt }) =>
        changedAt
          ? `${cluster} (changed on line ${this.lineOf(changedAt)})`
          : `${cluster} (line ${this.lineOf(['clusters', cluster])})`,
      ),
    );
    const noun = clusters.size > 1 ? 'clusters' : 'cluster';
    return {
      field,
      message: `${message}${/[.?]$/.test(message) ? '' : '.'} This is in the ${noun} ${listed(clusters, 'and', 5)}`,
    };
  }

  /** The problems' fields start at the root of the file. */
  private error(problems: readonly PropProblem[]): InputError {
    return fileProblems(this.path, this.lineOf, problems);
  }

  private refuse(problems: readonly PropProblem[]): void {
    if (problems.length > 0) throw this.error(problems);
  }
}

function withoutExtensions(file: Record<string, unknown>): Record<string, unknown> {
  const stripped = (map: Record<string, unknown>): [string, unknown][] =>
    Object.entries(map).filter(([key]) => !EXTENSION_KEY.test(key));
  const inEach = (patches: Record<string, unknown>): object =>
    Object.fromEntries(
      Object.entries(patches).map(([name, patch]) => [
        name,
        isRecord(patch) ? Object.fromEntries(stripped(patch)) : patch,
      ]),
    );
  return Object.fromEntries(
    stripped(file).map(([key, value]) => [key, PATCHES.includes(key) && isRecord(value) ? inEach(value) : value]),
  );
}

/** A cluster's profiles, and then its own overlay. */
function layersOf(
  at: FieldPath,
  { use: written, ...patch }: Record<string, unknown>,
  profiles: ReadonlyMap<string, Record<string, unknown>>,
): { layers: Layer[]; problems: PropProblem[] } {
  const head = retyped(clusterHead, { use: written });
  const problems = problemsWith(clusterHead, head);
  const { use = [] } = clusterHead.safeParse(head).data ?? {};
  const layers = use.flatMap((name, index) => {
    const profile = profiles.get(name);
    const field = ['use', index];
    if (!profile)
      problems.push({
        field,
        message: `is ${quoted(name)}, which is not among the profiles.${didYouMean(name, profiles.keys())}`,
      });
    else if (use.indexOf(name) < index)
      problems.push({ field, message: `repeats ${quoted(name)}. Name each profile once` });
    return profile ? [{ at: ['profiles', name], patch: profile }] : [];
  });
  return {
    layers: [...layers, { at, patch }],
    problems: problems.map(({ field, message }) => ({ field: [...at, ...field], message })),
  };
}

function nestedUse([name, profile]: [string, object]): PropProblem[] {
  const message = 'is only for a cluster. List both profiles in the "use" of each cluster';
  return 'use' in profile ? [{ field: ['profiles', name, 'use'], message }] : [];
}

function misspeltClusterKey(shared: Record<string, unknown>): string {
  const key = Object.keys(shared).find((each) => nearest(each, ['cluster', 'clusters']));
  return key ? `. "${key}" is not a known key` : '';
}

function* unusable(value: unknown, field: FieldPath): Generator<PropProblem> {
  // zod and cdk8s would both drop this entry without a word.
  if (field.at(-1) === '__proto__') yield { field, message: 'cannot be a name or a key. Choose another' };
  else if (value === EMPTY) {
    const removal =
      PATCHES.includes(String(field[0])) && field.length > 3 ? ', or null to remove the entry from this cluster' : '';
    yield {
      field,
      message: `has no value, as when its lines are commented out. Give it one ({} for an empty map${removal}), or delete the key`,
    };
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, child] of Object.entries(value))
      yield* unusable(child, [...field, Array.isArray(value) ? Number(key) : key]);
  }
}
