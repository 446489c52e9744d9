import type { ClusterOptions } from '../../model/cluster/cluster';
import { Deployment } from '../../sources/deployment';
import type { Loader } from '../../sources/load';
import type { Planned } from '../../sources/plan';
import { distinct, type Skipped } from '../../sources/skipped';
import { clusterOf, type LoadedCluster } from './loaded-cluster';
import { unreadSettings, unrenderedFiles } from './unread';

export interface Reading {
  readonly clusters: readonly LoadedCluster[];
  /** Each part that nothing deploys, as if it were a cluster. Only a `thorough` reading has them. */
  readonly undeployed: readonly LoadedCluster[];
  readonly skipped: readonly Skipped[];
  readonly passedOver: number;
  /** There is nothing that could be applied. */
  readonly isEmpty: boolean;
}

/** Renders what each cluster applies, as far as it can hold storage. To be `thorough` is to account for all other storage too. */
export async function readClusters(
  all: AsyncIterable<Planned>,
  loader: Loader,
  options: ClusterOptions,
  thorough = false,
): Promise<Reading> {
  const clusters: LoadedCluster[] = [];
  const undeployed: LoadedCluster[] = [];
  const skipped: (readonly Skipped[])[] = [];
  let [passedOver, isEmpty] = [0, true];
  for await (const { plans, surveys } of all) {
    const spare = thorough ? surveys.flatMap((survey) => survey.undeployed) : [];
    const [loaded, apart] = await Promise.all([
      Promise.all(plans.map(({ sides }) => loader.load(sides.flat()))),
      Promise.all(spare.map(({ delivery }) => loader.load([new Deployment(delivery)]))),
    ]);
    loaded.forEach((each, index) => {
      if (each.manifests.length + each.failures.length > 0)
        clusters.push(clusterOf(each, { ...options, name: plans[index]?.name }));
    });
    skipped.push(...[...loaded, ...surveys].map((each) => each.skipped));
    undeployed.push(...apart.map((each) => clusterOf(each, { ...options, complete: false })));
    if (thorough) {
      const deployments = plans.flatMap(({ sides }) => sides.flat());
      skipped.push(await unrenderedFiles(deployments), ...surveys.map((survey) => survey.hidden()));
    }
    passedOver += surveys[0]?.passedOver ?? 0;
    isEmpty &&= !plans.some(({ sides }) =>
      sides.flat().some(({ build }) => build.needsProgram || build.written.length > 0 || build.releases?.length),
    );
  }
  if (thorough) skipped.push(...clusters.map(({ cluster }) => unreadSettings(cluster)));
  return { clusters, undeployed, skipped: distinct(skipped.flat()), passedOver, isEmpty };
}
