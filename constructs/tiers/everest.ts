import type { Construct } from 'constructs';
import { everestTier } from '../../src/drivers/everest/tier';
import type { EverestTierProps } from '../../src/drivers/everest/tier-props';
import { Tier } from '../tier';

export type { EverestTierProps };

/** A class for Everest, the storage add-on of Huawei Cloud CCE: disks, file systems, buckets or local volumes. */
export class EverestTier extends Tier<EverestTierProps> {
  constructor(scope: Construct, id: string, props: EverestTierProps) {
    super(scope, id, props, everestTier);
  }
}
