import { posix } from 'node:path';
import { isSame } from '../kubernetes/field-differences';
import { labelOf, type KubeObject, type Manifest } from '../kubernetes/object';
import { syncPolicyOf } from '../kubernetes/sync-policy';
import { groupBy } from '../text/order';
import type { Driver } from '../model/driver';
import { CHARTS } from '../registry/charts';
import { placeIn, type Deployment, type GeneratedFolder } from './deployment';
import { isHelmRelease } from './flux';
import { withReleases } from './releases';
import { REMOTE_CHART } from './render/chart';
import { isBuildFile, storageWords, type Failure, type Rendered } from './render/build';
import type { Skipped } from './skipped';
import type { Operator } from '../model/operator';

/** What some deployments apply, and what is not known of that. */
export interface Loaded {
  readonly manifests: readonly Manifest[];
  readonly generated: readonly GeneratedFolder[];
  readonly skipped: readonly Skipped[];
  readonly failures: readonly (Failure & { readonly standIn: Manifest })[];
}

/** Renders only what can hold storage. */
export class Loader {
  private readonly words: RegExp;
  /** Also finds a described chart, whose defaults may make storage, and a source that says which chart a release has. */
  private readonly marks: RegExp;
  private readonly relevant = new Map<Deployment, boolean>();

  constructor(drivers: readonly Driver[], operators?: readonly Operator[]) {
    this.words = storageWords(drivers, operators);
    const charts = CHARTS.map(({ name }) => name).join('|');
    this.marks = new RegExp(`${this.words.source}|(?:chart\\W+|oci://\\S*/)(?:${charts})\\b`, 'i');
  }

  /** For a deployment that matters whatever it holds, such as one that may lose a Namespace. */
  include(deployment: Deployment): void {
    this.relevant.set(deployment, true);
  }

  render(deployment: Deployment): Promise<Rendered> {
    const { build } = deployment;
    if (!this.relevant.has(deployment))
      this.relevant.set(deployment, !build.needsProgram || !!build.releases?.length || build.mentions(this.marks));
    return this.relevant.get(deployment) || deployment.isRendered
      ? deployment.render()
      : Promise.resolve({ manifests: [] });
  }

  readonly objectsOf = async (deployment: Deployment): Promise<KubeObject[]> => {
    const { manifests, failure } = await this.render(deployment);
    return [...manifests.map(({ object }) => object), ...(failure?.unrendered ?? [])];
  };

  async load(
    deployments: readonly Deployment[],
    adjust = (_: Deployment, each: Rendered): Rendered => each,
  ): Promise<Loaded> {
    const rendered = await Promise.all(deployments.map(async (each) => adjust(each, await this.render(each))));
    const failures = deployments.flatMap((deployment, index) => {
      const failure = rendered[index]?.failure;
      return failure ? [{ ...failure, standIn: standInFor(deployment) }] : [];
    });
    const isSynced = syncedAmong(rendered.flatMap(({ manifests }) => manifests));
    const applied = deployments.map((deployment, index) => ({
      deployment,
      manifests: (rendered[index]?.manifests ?? []).filter((each) => syncPolicyOf(each.object) || !isSynced(each)),
    }));
    const { manifests, skipped: unread } = withReleases(applied, this.words);
    return {
      manifests,
      generated: deployments.flatMap(({ delivery }) => delivery.generated ?? []),
      skipped: [
        ...deployments.flatMap(({ skipped }) => skipped),
        ...unread,
        ...deployments.filter(({ isRendered }) => !isRendered).flatMap(unrenderedReleases),
        ...failures
          .filter(({ isTotal }) => isTotal)
          .map(({ standIn, reason }) => ({ file: standIn.source.file ?? '', reason, mayHoldStorage: true })),
      ],
      failures,
    };
  }
}

/** Whether Flux or Argo CD applies this very object. A kustomization above their folders often lists those once more. */
function syncedAmong(manifests: readonly Manifest[]): (manifest: Manifest) => boolean {
  const keyOf = ({ object, source }: Manifest): string => `${source.file} ${labelOf(object)}`;
  const synced = groupBy(
    manifests.filter(({ object }) => syncPolicyOf(object)),
    keyOf,
  );
  return (manifest) =>
    synced.size > 0 && !!synced.get(keyOf(manifest))?.some(({ object }) => isSame(object, manifest.object));
}

function unrenderedReleases({ build }: Deployment): Skipped[] {
  return build.written
    .filter(({ object }) => isHelmRelease(object))
    .map((each) => ({ ...placeIn(each), reason: REMOTE_CHART, mayHoldStorage: false }));
}

/** A stand-in for a kustomization or a chart, which findings can name and waivers can match. */
export function standInFor({ build: { path, label } }: Deployment): Manifest {
  const name = isBuildFile(path) ? posix.dirname(path) : path;
  const kind = path.endsWith('Chart.yaml') ? 'Chart' : 'Kustomization';
  return { object: { apiVersion: '', kind, metadata: { name: posix.basename(name) } }, source: { file: label } };
}
