import { isSame } from '../../kubernetes/field-differences';
import { labelOf, type KubeObject } from '../../kubernetes/object';
import { withSyncPolicy } from '../../kubernetes/sync-policy';
import { identityOf } from '../../model/changes/compare';
import { intendedDeployingKind } from '../../rules/objects/identity-rules';
import type { ClusterPlan } from '../../sources/clusters';
import type { Deployment } from '../../sources/deployment';
import type { Loaded, Loader } from '../../sources/load';
import type { Rendered } from '../../sources/render/build';
import { sortedUnique } from '../../text/order';
import { withUninstalls } from './releases';

/** A deployment that differs, or is on one side only. */
export interface ChangedDeployment {
  readonly before?: Deployment;
  readonly after?: Deployment;
}

export interface Sides {
  readonly before: Loaded;
  readonly after: Loaded;
  readonly changed: readonly (ChangedDeployment & {
    /** Some of what it applies is out of sight. */
    readonly isPartial: boolean;
    /** What is in sight is the same on both sides. */
    readonly looksUnchanged: boolean;
    readonly failedBefore: boolean;
  })[];
}

function changedDeployments([old = [], now = []]: ClusterPlan['sides']): ChangedDeployment[] {
  const [before, after] = [byId(old), byId(now)];
  return sortedUnique([...before.keys(), ...after.keys()])
    .map((id) => ({ before: before.get(id), after: after.get(id) }))
    .filter((each) => each.before?.digest !== each.after?.digest);
}

/** Whether no change reaches these deployments, and a look at them would cost a render. */
export function isOutOfReach(sides: ClusterPlan['sides']): boolean {
  return sides.flat().some(({ build }) => build.needsProgram) && changedDeployments(sides).length === 0;
}

/** Renders both sides of a cluster. `elsewhere` holds all of NEW's deployments, since an Application may lie in another cluster. */
export async function loadSides(
  sides: ClusterPlan['sides'],
  elsewhere: ReadonlyMap<string, Deployment>,
  loader: Loader,
): Promise<Sides> {
  const [old = [], now = []] = sides;
  const differing = changedDeployments(sides);
  for (const { before, after } of differing) for (const each of [before, after]) if (each) loader.include(each);
  const renders = await Promise.all(
    differing.map(({ before, after }) => Promise.all([before && loader.render(before), after && loader.render(after)])),
  );

  // An object that one side could not render would pass for added or removed.
  const blind = new Set<Deployment | undefined>();
  const unknown = new Set<string>();
  const changed = differing.map((each, index) => {
    const [was, is] = renders[index] ?? [];
    const [failedBefore, failsNow] = [was, is].map((rendered) => rendered?.failure?.isTotal === true);
    if (was && is && failedBefore !== failsNow) blind.add(each.before).add(each.after);
    for (const rendered of [was, is])
      for (const object of rendered?.failure?.unrendered ?? []) unknown.add(identityOf(object));
    for (const object of misspeltIn(is)) unknown.add(identityOf(object));
    if (losesSight(each.before, each.after)) {
      const kept = new Set(is?.manifests.map(({ object }) => identityOf(object)));
      for (const { object } of was?.manifests ?? []) if (!kept.has(identityOf(object))) unknown.add(identityOf(object));
    }
    const hidesStorage = [each.before, each.after].some(
      (side) =>
        side?.build.skipped.some(({ mayHoldStorage }) => mayHoldStorage) ||
        side?.build.releases?.some(({ patches }) => patches?.length),
    );
    const objects = (rendered: Rendered | undefined): KubeObject[] =>
      (rendered?.manifests ?? []).map(({ object }) => object);
    return {
      ...each,
      isPartial: hidesStorage || !!(was?.failure ?? is?.failure),
      failedBefore: was?.failure?.isFault === true,
      looksUnchanged: blind.has(each.after) || isSame(objects(was), objects(is)),
    };
  });
  for (const { before, after } of differing)
    if (before && !after && (await isOnlyOutOfSight(before, elsewhere))) blind.add(before);
  // One that is followed on one side only would pass for added or removed too.
  const unfollowed = new Set(
    differing
      .flatMap(({ before, after }) => [...(before?.skipped ?? []), ...(after?.skipped ?? [])])
      .flatMap(({ objects = [] }) => objects.map(identityOf)),
  );
  const inSight = (deployment: Deployment, rendered: Rendered): Rendered => {
    if (blind.has(deployment)) return { ...rendered, manifests: [] };
    if (unknown.size + deployment.followed.size === 0) return rendered;
    const isCompared = (object: KubeObject): boolean =>
      (!deployment.followed.has(object) || unfollowed.has(identityOf(object))) && !unknown.has(identityOf(object));
    return { ...rendered, manifests: rendered.manifests.filter(({ object }) => isCompared(object)) };
  };

  const here = byId(now);
  const successorOf = (deployment: Deployment): Deployment | undefined =>
    here.get(deployment.id) ?? (old.includes(deployment) ? undefined : elsewhere.get(deployment.id));
  const [before, after] = await Promise.all([
    loader.load(old, (each, rendered) => underNewPolicy(each, inSight(each, rendered), successorOf)),
    loader.load(now, inSight),
  ]);
  return { before: withUninstalls(before, after), after, changed };
}

/** Flux and Argo CD objects whose kind is misspelt, as they were meant. The sync fails on them, and so removes nothing. */
function misspeltIn(rendered: Rendered | undefined): KubeObject[] {
  return (rendered?.manifests ?? []).flatMap(({ object }) => {
    const kind = intendedDeployingKind(object);
    return kind ? { ...object, kind } : [];
  });
}

/** Whether more of a ResourceSet or an ApplicationSet is set aside than before, which may still make what it made. */
function losesSight(before: Deployment | undefined, after: Deployment | undefined): boolean {
  return !!before && (after?.delivery.gaps ?? 0) > (before.delivery.gaps ?? 0);
}

async function isOnlyOutOfSight(
  { parent, delivery }: Deployment,
  now: ReadonlyMap<string, Deployment>,
): Promise<boolean> {
  if (!parent) return false;
  const successor = now.get(parent.id);
  if (!successor) return isOnlyOutOfSight(parent, now);
  if (losesSight(parent, successor)) return true;
  return misspeltIn(await successor.render()).some((object) => labelOf(object) === delivery.sync?.owner);
}

/** What becomes of an old object is up to the new sync: its deployment's, or that which deletes its deployment. */
function underNewPolicy(
  deployment: Deployment,
  rendered: Rendered,
  successorOf: (deployment: Deployment) => Deployment | undefined,
): Rendered {
  const { sync } = deployment.delivery;
  if (!sync) return rendered;
  const prunes = (each: Deployment | undefined): boolean => {
    if (!each?.delivery.sync) return true;
    const successor = successorOf(each);
    return successor ? (successor.delivery.sync?.prune ?? true) : !!each.delivery.cascades && prunes(each.parent);
  };
  const policy = { ...sync, prune: prunes(deployment), force: false, options: [], isDeleted: !successorOf(deployment) };
  return {
    ...rendered,
    manifests: rendered.manifests.map(({ object, source }) => ({ object: withSyncPolicy(object, policy), source })),
  };
}

export function byId(deployments: readonly Deployment[]): Map<string, Deployment> {
  return new Map(deployments.map((each) => [each.id, each]));
}
