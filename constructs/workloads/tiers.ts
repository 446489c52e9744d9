import type { Construct } from 'constructs';
import { z } from 'zod';
import { Cluster } from '../../src/model/cluster/cluster';
import { isLaterThan, rulesetOf } from '../../src/model/rules/ruleset';
import { customTier } from '../../src/drivers/custom/tier';
import { InputError } from '../../src/text/input-error';
import { VolumeAttributesClass } from '../../src/kubernetes/attributes-class';
import { StorageClass } from '../../src/kubernetes/storage-kinds';
import { tierFacts, type TierFacts } from '../../src/commands/workloads/tier-facts';
import { Inventory } from '../inventory';
import { manifestsUnder } from '../manifests';
import { Tier } from '../tier';

const factsByTier = new WeakMap<object, TierFacts>();

/** A tier of a platform that is defined elsewhere. `RenderedPlatform.tier` gives one. */
export class ImportedTier {
  /** What a claim's `storageClassName` must say. */
  readonly className: string;
  /** What a VolumeSnapshot's `volumeSnapshotClassName` must say; undefined without `snapshots`. */
  readonly snapshotClassName?: string;
  /** Keeps a look-alike object from compiling in its place. */
  declare private readonly imported: never;

  constructor(facts: TierFacts) {
    this.className = facts.name;
    this.snapshotClassName = facts.snapshotClassName;
    factsByTier.set(this, facts);
  }
}

export type AnyTier = Tier | ImportedTier;

export const tierField = z.custom<AnyTier>(
  (value) => value instanceof Tier || value instanceof ImportedTier,
  'must be a tier object: a Tier of this app, or one from RenderedPlatform.tier(name)',
);

export function factsOf(tier: AnyTier): TierFacts {
  const facts = factsByTier.get(tier) ?? readFacts(tier as Tier);
  factsByTier.set(tier, facts);
  return facts;
}

// Only the tier and the backends: serializing the whole app would fail on a workload that has no container yet.
function readFacts(tier: Tier): TierFacts {
  const inventory = Inventory.of(tier);
  const { tiers, backends, drivers: all, props } = inventory;
  const rendered = tiers.get(tier.className)?.rendered;
  // What a later ruleset knows of a custom tier's driver refuses no claim. The rules warn of it.
  const isCustom = rendered?.type === customTier.type;
  const drivers = isCustom ? all.filter((driver) => !isLaterThan(rulesetOf(props), driver)) : all;
  const owners: Construct[] = [...[...backends.values()].map(({ construct }) => construct), tier];
  // An object that several tiers share lies under the first, so each tier's own copy stands in for it.
  const own = rendered?.objects ?? [];
  const shared = [...own, ...inventory.emittedOf(VolumeAttributesClass.name)].map((object) => ({ object, source: {} }));
  const cluster = new Cluster([...shared, ...owners.flatMap((each) => [...manifestsUnder(each).values()])], {
    drivers,
  });
  const storageClass = cluster.get(StorageClass, tier.className);
  if (storageClass) return tierFacts(cluster, storageClass, tier.snapshotClassName);
  throw new InputError(
    `${tier.node.path}: the tier is retired, so no new claim on it binds. Use another, or refer to a claim that exists with PersistentVolumeClaim.fromClaimName.`,
  );
}
