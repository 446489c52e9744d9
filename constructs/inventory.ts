import { isDeepStrictEqual } from 'node:util';
import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import type { Driver } from '../src/model/driver';
import { ordered } from '../src/kubernetes/gitops-annotations';
import { labelOf, nameOf, type KubeObject } from '../src/kubernetes/object';
import type { DeclaredBackend } from '../src/model/platform';
import type { RenderedTier } from '../src/model/tiers/render-tier';
import { PropsError } from '../src/formats/props/validate';
import type { CommonWork } from './common-work';
import { PlainObject } from './plain-object';
import type { PlatformProps } from './props';

const inventories = new WeakMap<Construct, Inventory>();

/** What a platform's tiers and backends have declared. Kept off `StoragePlatform`, whose members are public. */
export class Inventory {
  /** The inventory of the platform that a construct is, or will be, inside. */
  static of(scope: Construct): Inventory {
    const inventory = scope?.node?.scopes.map((each) => inventories.get(each)).findLast(Boolean);
    if (inventory) return inventory;
    throw new PropsError(
      scope?.node?.path || 'app',
      'a tier or backend must be created inside a StoragePlatform. Pass the platform as its first argument',
    );
  }

  readonly tiers = new Map<string, { readonly rendered: RenderedTier; readonly construct: Construct }>();
  readonly backends = new Map<string, { readonly declared: DeclaredBackend; readonly construct: Construct }>();
  /** Set for a platform from a file. */
  common?: CommonWork;
  private readonly emitted = new Map<string, { readonly object: KubeObject; readonly apiObject: ApiObject }>();

  constructor(
    readonly platform: Construct,
    readonly props: PlatformProps,
    readonly drivers: readonly Driver[],
  ) {
    inventories.set(platform, this);
  }

  /** Adds an object to the chart. Several constructs may ask for the same one, if they agree on all of it. */
  emit(owner: Construct, object: KubeObject): ApiObject {
    const label = labelOf(object);
    const earlier = this.emitted.get(label);
    if (earlier && isDeepStrictEqual(earlier.object, object)) return earlier.apiObject;
    if (earlier) {
      const message = `${label} is also made by ${earlier.apiObject.node.scope?.node.path}, with other settings. Make the two agree, or give one another name`;
      throw new PropsError(owner.node.path, message);
    }
    const apiObject = new PlainObject(owner, idFor(owner, object), ordered(object, this.props.gitops));
    const { common, props } = this;
    const serialize = apiObject.toJson.bind(apiObject);
    if (common) apiObject.toJson = () => common.manifest(object, props.labels ?? {}, serialize);
    this.emitted.set(label, { object, apiObject });
    return apiObject;
  }

  /** The objects of this kind that the platform has added so far. */
  emittedOf(kind: string): KubeObject[] {
    return [...this.emitted.values()].flatMap(({ object }) => (object.kind === kind ? object : []));
  }

  owns(apiObject: ApiObject): boolean {
    const { kind, name, metadata } = apiObject;
    return (
      this.emitted.get(labelOf({ apiVersion: '', kind, metadata: { name, namespace: metadata.namespace } }))
        ?.apiObject === apiObject
    );
  }
}

function idFor(owner: Construct, object: KubeObject): string {
  const ids = [object.kind, `${object.kind}-${nameOf(object)}`];
  return ids.find((id) => !owner.node.tryFindChild(id)) ?? labelOf(object);
}

/** The path that a construct will have, for errors raised before it exists. */
export function pathOf(scope: Construct, id: string): string {
  return [scope?.node?.path, id].filter(Boolean).join('/');
}

/** Tiers and backends may share a name, so each kind of construct has ids of its own. */
export function freeId(scope: Construct, id: string, noun: 'tier' | 'backend'): string {
  // A scope keeps its children in a plain object, where `constructor` is always taken.
  const constructId = noun === 'tier' && !(id in Object.prototype) ? id : `${noun}:${id}`;
  if (!scope.node.tryFindChild(constructId)) return constructId;
  throw new PropsError(pathOf(scope, id), `there is already a ${noun} "${id}". Give each its own name`);
}
