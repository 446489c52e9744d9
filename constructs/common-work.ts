import type { KubeObject } from '../src/kubernetes/object';
import type { RenderedTier } from '../src/model/tiers/render-tier';
import { memoize } from '../src/text/memoize';

/**
 * What the clusters of one platform file have in common, worked out once for all that have the same platform props.
 * A program's clusters share nothing, since its props may be lazy or change, and it may patch any construct.
 */
export class CommonWork {
  private readonly tiers = new Map<string, RenderedTier>();
  private readonly manifests = new WeakMap<KubeObject, unknown>();
  /** Backends that differ mostly still give the same class. */
  private readonly firstEqualTo = memoize((tier: RenderedTier) => tier, JSON.stringify);

  /** `inputs` is all that the tier depends on, beside the platform's props. */
  tier(inputs: readonly unknown[], render: () => RenderedTier): RenderedTier {
    const key = JSON.stringify(inputs);
    const tier = this.tiers.get(key) ?? this.firstEqualTo(render());
    this.tiers.set(key, tier);
    return tier;
  }

  manifest(object: KubeObject, serialize: () => unknown): unknown {
    const manifest = this.manifests.get(object) ?? serialize();
    this.manifests.set(object, manifest);
    return manifest;
  }
}
