import type { Construct } from 'constructs';
import { localPvTier, type LocalPvTierProps } from '../../src/drivers/openebs/hostpath/tier';
import { Tier } from '../tier';

export type { LocalPvTierProps };

/** OpenEBS LocalPV hostpath: each volume is a directory on the node of its first pod. */
export class LocalPvTier extends Tier<LocalPvTierProps> {
  constructor(scope: Construct, id: string, props: LocalPvTierProps = {}) {
    super(scope, id, props, localPvTier);
  }
}
