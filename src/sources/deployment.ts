import { isNamespaced } from '../kubernetes/names';
import { placeOfField, type FieldPath, type KubeObject, type Manifest, type Place } from '../kubernetes/object';
import { withSyncPolicy, type SyncPolicy } from '../kubernetes/sync-policy';
import type { FolderRecord } from './folder-record';
import { standInForRelease } from './releases/release';
import type { Build, Input, Rendered, Variables } from './render/build';
import { digest } from './render/renderer';
import type { Repository } from './repository';
import type { Skipped } from './skipped';

/** What a Flux or Argo CD object, or the lack of one, says about a build. */
export interface Delivery {
  /** The same at every revision. */
  readonly id: string;
  readonly build: Build;
  /** The folder whose files are its business, so that one which it leaves out is not deployed. */
  readonly governs?: string;
  /** Another cluster than that of the object which asks for it. */
  readonly destination?: string;
  /** For the objects that name none. */
  readonly namespace?: string;
  readonly sync?: SyncPolicy;
  /** Whether its objects are deleted along with the Flux or Argo CD object. */
  readonly cascades?: boolean;
  /** Asked for late, when the ConfigMaps that hold them have been rendered. */
  readonly variables?: () => (Variables & { readonly digest: string }) | undefined;
  /** How many of its templates or generators gave nothing, because they were set aside. */
  readonly gaps?: number;
  readonly skipped?: readonly Skipped[];
  readonly generated?: readonly GeneratedFolder[];
}

export interface GeneratedFolder {
  readonly record: FolderRecord;
  /** The text of each file that is no manifest, by its path in the folder. */
  companions(): ReadonlyMap<string, Input>;
}

/** Objects that are applied together: by a Flux Kustomization, an Argo CD Application, a release, or by hand. */
export class Deployment {
  /** Its Flux and Argo CD objects whose every source is a deployment in turn, and so need no judging themselves. */
  readonly followed = new Set<KubeObject>();

  private rendered?: Promise<Rendered>;
  private known?: string;

  constructor(
    readonly delivery: Delivery,
    readonly parent?: Deployment,
  ) {}

  get id(): string {
    return this.delivery.id;
  }

  get build(): Build {
    return this.delivery.build;
  }

  get destination(): string | undefined {
    return this.delivery.destination ?? this.parent?.destination;
  }

  get skipped(): readonly Skipped[] {
    return [...this.build.skipped, ...(this.delivery.skipped ?? [])];
  }

  /** Equal where two revisions apply the same objects in the same way. */
  get digest(): string {
    if (this.known) return this.known;
    const { build, namespace, sync, variables, generated = [] } = this.delivery;
    const folders = generated.map(({ record, companions }) => [
      record,
      [...companions()].map(([name, { text }]) => [name, text]),
    ]);
    const releases = build.releases?.map(({ place, values, ...rest }) => [rest, values.map(({ value }) => value)]);
    const settings = [
      namespace,
      sync,
      folders,
      releases,
      this.delivery.gaps,
      variables?.()?.digest,
      this.skipped.map(({ subject }) => subject),
    ];
    return (this.known = digest(build.digest(), JSON.stringify(settings)));
  }

  get isRendered(): boolean {
    return this.rendered !== undefined;
  }

  render(): Promise<Rendered> {
    const { build, namespace, sync, variables } = this.delivery;
    const place = (object: KubeObject): KubeObject =>
      namespace && !object.metadata.namespace && isNamespaced(object.kind)
        ? { ...object, metadata: { ...object.metadata, namespace } }
        : object;
    const applied = (manifests: readonly Manifest[]): readonly Manifest[] =>
      sync
        ? manifests.map(({ object, source }) => ({ object: withSyncPolicy(place(object), sync), source }))
        : manifests;
    return (this.rendered ??= build.render(variables?.()).then(({ manifests, failure }) => ({
      manifests: applied(manifests.concat((build.releases ?? []).map(standInForRelease))),
      failure: failure && { ...failure, unrendered: failure.unrendered.map(place) },
    })));
  }
}

/** Flux or Argo CD: software whose objects say what else is deployed. */
export interface Deployer {
  /** Matches any text from which one of its objects could be rendered. */
  readonly mark: RegExp;
  readonly owns: (object: KubeObject) => boolean;
  /** The folders that an object names outright, each with the repository that it names. */
  targetsOf(object: KubeObject, repository: Repository): Target[];
  /** What a rendered object deploys. Empty for one that is not this software's. */
  deliveriesOf(manifest: Manifest, context: DeployerContext): Delivery[];
}

export interface Target {
  /** A URL, or the name of a Flux source whose URL is not in the repository. */
  readonly source: string;
  readonly path: string;
}

export interface DeployerContext {
  readonly repository: Repository;
  /** The file or folder of this repository that a target stands for. Undefined if it lies elsewhere, or is missing. */
  find(target: Target): string | undefined;
  /** Where a source of this repository starts. Undefined for another repository. */
  rootOf(source: string): string | undefined;
  /** A ConfigMap or a Secret of the cluster. */
  settings(kind: string, name: string, namespace: string | undefined): Manifest | undefined;
  setAside(skipped: Skipped): void;
  /** The folders of this repository in or below which targets lie, though their paths or sources may be templates. */
  foldersAround(targets: readonly Target[]): string[];
}

export function placeIn({ source }: Manifest, field: FieldPath = []): Place {
  return { file: '', ...placeOfField(source, field) };
}
