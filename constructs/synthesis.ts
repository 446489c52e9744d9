import type { ApiObject } from 'cdk8s';
import { Construct, type IConstruct } from 'constructs';
import { Cluster } from '../src/model/cluster/cluster';
import { ordered } from '../src/kubernetes/gitops-annotations';
import { labelOf, withValueAt, type KubeObject, type Manifest } from '../src/kubernetes/object';
import { CSIDriver, CSINode, StorageClass } from '../src/kubernetes/storage-kinds';
import { derivedObjects, patchesOf } from '../src/registry/features';
import type { Platform } from '../src/model/platform';
import { judge, worstFirst } from '../src/registry/engine';
import { allRules, rulesFor } from '../src/registry/rules';
import type { Unchecked, Verdict } from '../src/model/rules/rule';
import { waiversIn } from '../src/model/rules/waivers-in';
import { guaranteeNotKept } from '../src/features/guarantees/rules';
import { ignoreList } from '../src/features/volcano/ignore-list';
import { asPatched, refuseRenaming } from './escape-hatch';
import type { Inventory } from './inventory';
import { manifestsUnder } from './manifests';
import { PlainObject } from './plain-object';
import { originOf } from './origins';
import { OPERATORS } from '../src/registry/operators';

const syntheses = new WeakMap<IConstruct, Synthesis>();
const DERIVED = 'derived:objects';

export interface Synthesized extends Verdict {
  readonly cluster: Cluster;
  /** The part of `unchecked` that a synth must tell: guarantees that it passes on without proof. */
  readonly unproved: readonly Unchecked[];
  /** Each object's JSON, as judged. */
  readonly manifests: ReadonlyMap<ApiObject, Manifest>;
}

/** The step between building an app and writing it: derive, patch, judge. It may run any number of times. */
export class Synthesis {
  static attach(inventory: Inventory): Synthesis {
    const synthesis = new Synthesis(inventory);
    syntheses.set(inventory.platform.node.root, synthesis);
    return synthesis;
  }

  /** Undefined while the app has no platform. */
  static of(construct: IConstruct): Synthesis | undefined {
    return syntheses.get(construct.node.root);
  }

  /** Set while a StorageApp does the judging, so that the platform's own validation stands aside. */
  managed = false;
  private readonly unpatch: (() => void)[] = [];

  private constructor(readonly inventory: Inventory) {}

  get platform(): Construct {
    return this.inventory.platform;
  }

  /** Serializes only what decides the list, since the user's workloads may be half built. */
  ignoreList(): string[] {
    const kinds = [StorageClass.name, CSIDriver.name, CSINode.name];
    return ignoreList(this.clusterOf(manifestsUnder(this.platform.node.root, ({ kind }) => kinds.includes(kind))));
  }

  run(): Synthesized {
    this.undo();
    const manifests = manifestsUnder(this.platform.node.root);
    const { tiers, backends } = this.inventory;
    for (const { construct } of [...tiers.values(), ...backends.values()]) refuseRenaming(construct, manifests);
    const written = this.clusterOf(manifests);
    const touched = [...this.derive(written), ...this.patch(written, manifests)];
    for (const each of touched)
      for (const [apiObject, manifest] of manifestsUnder(each)) manifests.set(apiObject, manifest);

    const cluster = touched.length > 0 ? this.clusterOf(manifests) : written;
    const waivers = waiversIn(cluster);
    const { findings, unchecked } = judge(cluster, { waivers });
    const unused = waivers.unused(rulesFor(cluster.drivers).rules, allRules(cluster.drivers));
    const unproved = judge(cluster, { rules: [guaranteeNotKept] }).unchecked;
    return { cluster, manifests, findings: worstFirst([...findings, ...unused]), unchecked, unproved };
  }

  /** Whether the platform made this object, as opposed to the user. */
  made(apiObject: ApiObject): boolean {
    return this.inventory.owns(apiObject) || apiObject.node.scope?.node.id === DERIVED;
  }

  private clusterOf(manifests: ReadonlyMap<ApiObject, Manifest>): Cluster {
    const { platform, props, tiers, backends, drivers } = this.inventory;
    const { cluster } = platform.node.root as { cluster?: string };
    const object: Platform = {
      apiVersion: 'cdk8s-storage/v1',
      kind: 'StoragePlatform',
      metadata: { name: platform.node.id },
      props,
      tiers: [...tiers.values()].map(({ rendered, construct }) => asPatched(rendered, construct, manifests)),
      backends: [...backends.values()].map(({ declared }) => declared),
      cluster,
    };
    return new Cluster([...manifests.values()], {
      operators: OPERATORS,
      drivers,
      name: cluster,
      platform: { object, source: originOf(platform) },
    });
  }

  private undo(): void {
    this.platform.node.tryRemoveChild(DERIVED);
    for (const restore of this.unpatch.splice(0).reverse()) restore();
  }

  private derive(cluster: Cluster): Construct[] {
    const objects = derivedObjects(cluster);
    if (objects.length === 0) return [];
    const scope = new Construct(this.platform, DERIVED);
    for (const object of objects) new PlainObject(scope, labelOf(object), ordered(object, this.inventory.props.gitops));
    return [scope];
  }

  private patch(cluster: Cluster, manifests: ReadonlyMap<ApiObject, Manifest>): Construct[] {
    return patchesOf(cluster).flatMap(({ object, field, value }) => {
      const apiObject = ownerOf(object, cluster, manifests);
      if (!apiObject) return [];
      // Not addJsonPatch, which a later run could not take back.
      const { toJson } = apiObject;
      apiObject.toJson = () => withValueAt(toJson.call(apiObject), field, structuredClone(value));
      this.unpatch.push(() => (apiObject.toJson = toJson));
      return [apiObject];
    });
  }
}

function ownerOf(
  object: KubeObject,
  cluster: Cluster,
  manifests: ReadonlyMap<ApiObject, Manifest>,
): ApiObject | undefined {
  return [...manifests].find(([, { source }]) => source === cluster.sourceOf(object))?.[0];
}
