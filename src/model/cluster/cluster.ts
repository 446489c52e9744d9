import type { z } from 'zod';
import type { Capabilities, Driver } from '../driver';
import type { Kind } from '../../kubernetes/kind';
import { groupOf, type KubeObject, type Manifest, type Source } from '../../kubernetes/object';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import type { Platform } from '../platform';
import { tierRecordOf, type TierRecord } from '../tiers/tier-record';
import { groupBy } from '../../text/order';
import { conform, preparedFor } from './conform';
import { KindIndex } from './kind-index';
import type { Operator } from '../operator';

export interface ClusterOptions {
  /** Every driver in play, the outside ones first. */
  readonly drivers: readonly Driver[];
  /** The operators whose kinds are described. Of two with one kind, the later counts. */
  readonly operators?: readonly Operator[];
  /** False to find no claims or pods in the kinds that are not described. */
  readonly infers?: boolean;
  /** No class, backend, claim or snapshot exists beyond these objects. */
  readonly complete?: boolean;
  /** The name that findings carry, in a fleet. */
  readonly name?: string;
  /** What the user declared; known only during a synth. */
  readonly platform?: Manifest & { readonly object: Platform };
  /** Those of the generated folders that the objects were read from. */
  readonly records?: readonly TierRecord[];
}

/** The objects of one cluster, indexed so that no rule has to scan. */
export class Cluster {
  readonly objects: readonly KubeObject[];
  readonly drivers: readonly Driver[];
  readonly operators: readonly Operator[];
  readonly infers: boolean;
  readonly complete: boolean;
  readonly name?: string;
  readonly platform?: Platform;
  /** What the platform says of its tiers, during a synth or through the folders that it wrote. */
  readonly records: readonly TierRecord[];
  /** What is wrong with the shape of each object that has been asked for so far. */
  readonly malformed = new Map<KubeObject, readonly z.core.$ZodIssue[]>();

  private readonly sources = new Map<KubeObject, Source>();
  private readonly byKind: ReadonlyMap<string, KubeObject[]>;
  private readonly cache = new Map<unknown, unknown>();

  constructor(manifests: readonly Manifest[], options: ClusterOptions) {
    this.objects = manifests.map(({ object }) => object);
    this.drivers = options.drivers;
    this.operators = options.operators ?? [];
    this.infers = options.infers ?? true;
    this.complete = options.complete ?? false;
    this.name = options.name;
    this.platform = options.platform?.object;
    this.records = options.records ?? [tierRecordOf(this.platform)];
    for (const { object, source } of manifests) this.sources.set(object, source);
    if (options.platform) this.sources.set(options.platform.object, options.platform.source);
    this.byKind = groupBy(this.objects, (object) => `${groupOf(object)}/${object.kind}`);
  }

  /** The same objects under other options. */
  with(options: Partial<ClusterOptions>): Cluster {
    const manifests = this.objects.map((object) => ({ object, source: this.sourceOf(object) }));
    return this.holding(manifests, options);
  }

  /** The same cluster with other objects, and perhaps other options. */
  holding(manifests: readonly Manifest[], options: Partial<ClusterOptions> = {}): Cluster {
    const { drivers, operators, infers, complete, name, records } = this;
    const platform = this.platform && { object: this.platform, source: this.sourceOf(this.platform) };
    return new Cluster(manifests, { drivers, operators, infers, complete, name, platform, records, ...options });
  }

  /** The well-formed objects of a kind, in input order. */
  all<T extends KubeObject>(kind: Kind<T>): readonly T[] {
    return this.indexOfKind(kind).valid as readonly T[];
  }

  /** One object. Where a name repeats, the last wins, as it does when the input is applied. */
  get<T extends KubeObject>(kind: Kind<T>, name: string, namespace?: string): T | undefined {
    return this.indexOfKind(kind).get(name, namespace) as T | undefined;
  }

  /** Whether the object exists, even in a shape that `get` cannot return. */
  has(kind: Kind, name: string, namespace?: string): boolean {
    return this.indexOfKind(kind).has(name, namespace);
  }

  sourceOf(object: KubeObject): Source {
    return this.sources.get(object) ?? {};
  }

  driverNamed(name: string): Driver | undefined {
    return this.cached(name, findDriver);
  }

  driverOf(storageClass: StorageClass): Driver | undefined {
    return this.driverNamed(storageClass.provisioner);
  }

  /** The name that a class's volumes carry in `spec.csi.driver`, and so the `driver` of its snapshot classes. */
  driverNameOf(storageClass: StorageClass): string {
    return this.driverOf(storageClass)?.driverName?.(storageClass) ?? storageClass.provisioner;
  }

  /** Empty for an unknown driver. */
  capabilitiesOf(storageClass: StorageClass): Capabilities {
    return this.cached(storageClass, findCapabilities);
  }

  /** Computes an index once per cluster. The function itself is the key, so pass one declared at module level. */
  memo<T>(compute: (cluster: Cluster) => T): T {
    return this.cached(compute, computeFor);
  }

  private cached<K, T>(key: K, compute: (cluster: Cluster, key: K) => T): T {
    const known = this.cache.get(key);
    if (known !== undefined || this.cache.has(key)) return known as T;
    const value = compute(this, key);
    this.cache.set(key, value);
    return value;
  }

  private indexOfKind(kind: Kind): KindIndex {
    return this.cached(kind, Cluster.index);
  }

  private static index(cluster: Cluster, kind: Kind): KindIndex {
    const objects = cluster.byKind.get(`${kind.group}/${kind.name}`) ?? [];
    const prepared = preparedFor(objects.length, kind);
    const conformed = objects.map((written) => {
      const { object, issues } = conform(written, prepared);
      if (issues.length > 0) cluster.malformed.set(object ?? written, issues);
      if (object && object !== written) cluster.sources.set(object, cluster.sourceOf(written));
      return object;
    });
    return new KindIndex(kind.scope, objects, conformed);
  }
}

function computeFor<T>(cluster: Cluster, compute: (cluster: Cluster) => T): T {
  return compute(cluster);
}

function findDriver(cluster: Cluster, name: string): Driver | undefined {
  const { drivers } = cluster;
  return drivers.find((each) => each.serves(name)) ?? drivers.find((each) => each.isInstalledAs?.(name, cluster));
}

function findCapabilities(cluster: Cluster, storageClass: StorageClass): Capabilities {
  return cluster.driverOf(storageClass)?.capabilities(storageClass, cluster) ?? {};
}
