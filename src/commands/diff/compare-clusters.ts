import type { Manifest } from '../../kubernetes/object';
import type { Cluster } from '../../model/cluster/cluster';
import { ChangeWaivers } from '../../model/rules/spent-waivers';
import type { Waiver } from '../../model/rules/waivers';
import { waiversIn } from '../../model/rules/waivers-in';
import type { Loaded, Loader } from '../../sources/load';
import { parseManifests } from '../../sources/parse';
import type { Planned } from '../../sources/plan';
import { distinct, failsRun, refuseLostStorage, type Skipped } from '../../sources/skipped';
import { Judged, type Counts } from '../check/judged';
import { clusterOf, judgeFailures } from '../check/loaded-cluster';
import { sharedOnce } from '../check/shared-findings';
import type { Policy } from '../policy/policy';
import { toDiff, type Change, type Diff } from './change';
import type { Companions } from './companions';
import { byId, isOutOfReach, loadSides, type Sides } from './deployments';
import { diff } from './engine';
import { introducedInFleet } from './introduced';
import { setAsideChanges } from './set-aside';
import { unrenderedChanges } from './unrendered';

export interface Comparison extends Diff {
  readonly judged: Counts;
  readonly skipped: readonly Skipped[];
  /** How many clusters no change reaches, so that they were not rendered. */
  readonly unreached: number;
  /** Neither side has anything that could be applied. */
  readonly isEmpty: boolean;
  readonly passedOver: number;
}

export interface CompareOptions {
  readonly complete?: boolean;
  readonly fleet?: boolean;
  /** The waivers in OLD's version of the config file. */
  readonly configured: readonly Waiver[];
}

/** Compares each cluster with itself. Throws if storage that a change reaches cannot be read. */
export async function compareClusters(
  all: AsyncIterable<Planned>,
  loader: Loader,
  policy: Policy,
  { complete, fleet, configured }: CompareOptions,
): Promise<Comparison> {
  const diffs: Omit<Diff, 'findings'>[] = [];
  const skipped: Skipped[] = [];
  const judged = new Judged();
  const [oldFleet, newFleet]: [Cluster[], Cluster[]] = [[], []];
  let [unreached, passedOver, isEmpty] = [0, 0, true];

  for await (const { plans, surveys } of all) {
    const [old, now] = surveys;
    const known = new Set(old?.skipped.map(({ subject }) => subject));
    skipped.push(...(now?.skipped ?? []).filter(({ subject }) => subject === undefined || !known.has(subject)));
    passedOver += (old?.passedOver ?? 0) + (now?.passedOver ?? 0);
    const elsewhere = byId((now?.roots ?? []).flatMap(({ deployments }) => deployments));

    for (const { name, sides: planned } of plans) {
      // The fleet's rules weigh every cluster.
      if (!fleet && isOutOfReach(planned)) {
        [unreached, isEmpty] = [unreached + 1, false];
        continue;
      }
      const sides = await loadSides(planned, elsewhere, loader);
      refuseLostStorage(distinct([...sides.before.skipped, ...sides.after.skipped]));
      skipped.push(...skippedInReach(sides));
      isEmpty &&=
        [sides.before, sides.after].every(holdsNothing) && !planned.flat().some(({ build }) => build.needsProgram);

      const options = { drivers: policy.drivers, operators: policy.operators, complete, name };
      const [from, to] = [
        clusterOf(withVolcanoList(sides.before), options),
        clusterOf(withVolcanoList(sides.after), options),
      ];
      const held = waiversIn(from.cluster);
      for (const waiver of [...configured, ...from.records.flatMap(({ waivers = [] }) => waivers)]) held.add(waiver);
      const waivers = policy.waiversFor(to.cluster, to.records);
      const broken = judgeFailures(
        { ...to, failures: to.failures.filter((each) => isNewFailure(each, sides)) },
        waivers,
      );
      const rendered = diff(from.cluster, to.cluster, waivers, {
        held,
        companions: [companionsOf(from), companionsOf(to)],
      });
      const unrendered = unrenderedChanges(sides, to.cluster, waivers);
      const said = [...rendered.changes, ...unrendered.changes];
      const unseen = setAsideChanges(sides, to.cluster, new ChangeWaivers(waivers, held), said);
      diffs.push(
        rendered,
        { ...unrendered, introduced: [] },
        { changes: unseen, introduced: broken.findings, unchecked: broken.unchecked },
      );
      judged.add(to.cluster, from.cluster);
      if (fleet) oldFleet.push(from.cluster);
      if (fleet) newFleet.push(to.cluster);
    }
  }

  const introduced = [
    ...diffs.flatMap((each) => each.introduced),
    ...introducedInFleet(oldFleet, newFleet, (cluster) => policy.waiversFor(cluster)),
  ];
  const result = toDiff({
    changes: diffs.flatMap(({ changes }) => changes.map((change) => overridden(change, policy))),
    introduced: sharedOnce(introduced.flatMap((finding) => policy.overridden(finding) ?? [])),
    unchecked: diffs.flatMap(({ unchecked }) => unchecked),
  });
  return { ...result, judged: judged.counts(), skipped: distinct(skipped), unreached, isEmpty, passedOver };
}

function holdsNothing({ manifests, generated }: Loaded): boolean {
  return manifests.length + generated.length === 0;
}

// A repository may hold a hundred remote charts, of which a change concerns one.
function skippedInReach({ before, after, changed }: Sides): Skipped[] {
  const reached = new Set(
    changed.flatMap(({ before: old, after: now }) => {
      const reasons = new Set(now?.skipped.map(({ reason }) => reason));
      return [...(old?.skipped.filter(({ reason }) => !reasons.has(reason)) ?? []), ...(now?.skipped ?? [])];
    }),
  );
  const labels = new Set(changed.map((each) => each.after?.build.label));
  const ids = new Set(changed.flatMap((each) => each.after?.id ?? []));
  const isOwn = (each: Skipped): boolean =>
    reached.has(each) || ids.has(each.deployment ?? '') || labels.has(each.file) || failsRun(each);
  return [...before.skipped.filter((each) => reached.has(each)), ...after.skipped.filter(isOwn)];
}

function isNewFailure(failure: Loaded['failures'][number], { changed }: Sides): boolean {
  const pair = changed.find(({ after }) => after?.build.label === failure.standIn.source.file);
  return !!pair && !(failure.isFault && pair.failedBefore);
}

function companionsOf({ generated }: Loaded): Companions {
  return new Map(generated.flatMap((each) => [...each.companions()]));
}

/** A generated folder keeps Volcano's list in a Component, which is no manifest and has no name. Here it counts as one. */
function withVolcanoList(loaded: Loaded): Loaded {
  const component = companionsOf(loaded).get('volcano/Kustomization');
  if (!component) return loaded;
  const added: Manifest[] = parseManifests(`${component.text}\nmetadata: { name: volcano }\n`, component.file, []);
  return { ...loaded, manifests: [...loaded.manifests, ...added] };
}

/** A change whose rule is off still happens, so it stays as a note. */
function overridden(change: Change, policy: Policy): Change {
  const { rule, severity, waived } = change;
  if (rule === undefined || waived) return change;
  return { ...change, severity: policy.overridden({ rule, severity })?.severity ?? 'info' };
}
