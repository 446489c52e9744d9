import type { Construct } from 'constructs';
import { topolvmTier } from '../../src/drivers/topolvm/tier';
import type { TopolvmTierProps } from '../props';
import { Tier } from '../tier';

/** A logical volume for each claim, on its pod's node (`topolvm.io`). */
export class TopolvmTier extends Tier<TopolvmTierProps> {
  constructor(scope: Construct, id: string, props: TopolvmTierProps = {}) {
    super(scope, id, props, topolvmTier);
  }
}
