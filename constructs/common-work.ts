import type { KubeObject } from '../src/kubernetes/object';
import type { Driver } from '../src/model/driver';
import type { RenderedTier } from '../src/model/tiers/render-tier';
import { FEATURES } from '../src/registry/features';
import { memoize } from '../src/text/memoize';

/**
 * What the clusters of one platform file have in common, worked out once for all that agree in `propsForTiers`.
 * A program's clusters share nothing, since its props may be lazy or change, and it may patch any construct.
 */
export class CommonWork {
  private readonly tiers = new Map<string, RenderedTier>();
  private readonly manifestsWith = memoize<WeakMap<KubeObject, unknown>, object>(() => new WeakMap(), JSON.stringify);
  /** Backends that differ mostly still give the same class. */
  private readonly firstEqualTo = memoize((tier: RenderedTier) => tier, JSON.stringify);

  /** `inputs` is all that the tier depends on, beside the platform's props. */
  tier(inputs: readonly unknown[], render: () => RenderedTier): RenderedTier {
    const key = JSON.stringify(inputs);
    const tier = this.tiers.get(key) ?? this.firstEqualTo(render());
    this.tiers.set(key, tier);
    return tier;
  }

  /** `labels` are those that the chart adds. */
  manifest(object: KubeObject, labels: object, serialize: () => unknown): unknown {
    const manifests = this.manifestsWith(labels);
    const manifest = manifests.get(object) ?? serialize();
    manifests.set(object, manifest);
    return manifest;
  }
}

const UNSEEN_BY_TIERS = new Set([
  'labels',
  'snapshotClasses',
  'attributeClasses',
  ...FEATURES.flatMap(({ sections = [] }) => sections.map(({ key }) => key)),
]);

/** The platform's props that a tier may read. No built-in driver can reach a feature's, but an outside one might. */
export function propsForTiers(props: object, outside: readonly Driver[] = []): unknown[] {
  return Object.entries(props).filter(([key]) => outside.length > 0 || !UNSEEN_BY_TIERS.has(key));
}
