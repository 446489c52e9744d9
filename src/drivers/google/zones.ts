import { ZONE } from '../../model/tiers/tier-nodes';
import type { TierProps } from '../../model/tiers/tier-props';

export const GKE_ZONE = 'topology.gke.io/zone';

/**
 * The drivers know a zone only under Google's own label, which has the same values as the well-known one. They refuse a
 * term without it, and nodes report their disk types only behind a flag, so a tier's other labels stay out.
 */
export function zoneTopology({ nodes = {} }: Pick<TierProps, 'nodes'>): TierProps['allowedTopologies'] {
  const zone = nodes.labels?.[GKE_ZONE] ?? nodes.labels?.[ZONE];
  const values = zone === undefined ? nodes.zones : [zone];
  return values ? [{ matchLabelExpressions: [{ key: GKE_ZONE, values }] }] : [];
}
