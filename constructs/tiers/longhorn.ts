import type { Construct } from 'constructs';
import type { LonghornTierProps } from '../../src/drivers/longhorn/props';
import { longhornTier } from '../../src/drivers/longhorn/tier';
import { Tier } from '../tier';

export type { LonghornTierProps };

/** Replicated block volumes on Longhorn, with their recurring snapshots and backups. */
export class LonghornTier extends Tier<LonghornTierProps> {
  constructor(scope: Construct, id: string, props: LonghornTierProps = {}) {
    super(scope, id, props, longhornTier);
  }
}
