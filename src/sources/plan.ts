import { sortedUnique } from '../text/order';
import { planClusters, type ClusterPlan, type PlanOptions } from './clusters';
import type { Deployment } from './deployment';
import type { Fleet } from './fleet';
import { isBuildFile } from './render/build';
import type { RepositoryOptions } from './repository';
import { survey, type Scope, type Survey } from './survey';

export type Options = RepositoryOptions & PlanOptions;

/** Some clusters, and what was looked at to find them. */
export interface Planned {
  readonly plans: readonly ClusterPlan[];
  /** One for each side. */
  readonly surveys: readonly Survey[];
}

/** The clusters in one scope, or in the two that are compared. */
export async function plan(scopes: readonly Scope[], options: Options): Promise<Planned> {
  const first = await Promise.all(scopes.map((scope) => survey(scope, options)));
  const [old, now] = first;
  const surveys = old && now ? await Promise.all([settled(old, now, false), settled(now, old, true)]) : first;
  const plans = await planClusters(
    surveys.map(({ roots }) => roots),
    options,
  );
  return { plans, surveys };
}

/**
 * A folder that drops out of a kustomization, or loses its Application, would pass for one that is applied by itself, and
 * its removal for no change. The other side shows that it is not. A base that a new overlay wraps was applied, though.
 */
function settled(side: Survey, other: Survey, isNew: boolean): Promise<Survey> | Survey {
  const ids = new Set(side.roots.flatMap(({ deployments }) => deployments.map(({ id }) => id)));
  const isHere = (deployment: Deployment | undefined): boolean =>
    !!deployment && (ids.has(deployment.id) || isHere(deployment.parent));
  const withdrawn = [...side.entries].filter((file) => {
    // It would pass for added or removed when only its neighbours change.
    if (other.idle.has(file)) return true;
    const user = other.users.get(file);
    return user && (isHere(user) || (isNew && (isBuildFile(file) || user.parent !== undefined)));
  });
  return withdrawn.length > 0 ? side.without(new Set(withdrawn)) : side;
}

/** One cluster's folder at a time, so that a large fleet is never in memory whole. */
export async function* planFleet(
  fleets: readonly Fleet[],
  options: Options,
  onCluster: (name: string, index: number, count: number) => void,
): AsyncGenerator<Planned> {
  const shared = await plan(
    fleets.map((fleet) => fleet.shared),
    { ...options, isSettled: undefined },
  );
  yield { ...shared, plans: [] };
  const names = sortedUnique(fleets.flatMap(({ clusters }) => [...clusters.keys()]));
  for (const [index, name] of names.entries()) {
    onCluster(name, index, names.length);
    const scopes = fleets.map(({ clusters }) => clusters.get(name) ?? { folders: [], files: [] });
    const { plans, surveys } = await plan(scopes, { ...options, pooled: true });
    // Shared applications may have an overlay for this very cluster.
    const own = shared.plans.filter((each) => each.name === name);
    const additions = own.length > 0 ? own : shared.plans.length > 0 ? shared.plans : [undefined];
    const combined = plans.flatMap((cluster) =>
      additions.map((added) => ({
        name: [name, cluster.name, own.length === 0 && added?.name].filter(Boolean).join('/'),
        sides: cluster.sides.map((deployments, side) =>
          deployments.length > 0 ? [...deployments, ...(added?.sides[side] ?? [])] : [],
        ),
      })),
    );
    yield { plans: combined, surveys };
  }
}
