import type { Construct } from 'constructs';
import { customTier, type CustomTierProps } from '../../src/drivers/custom/tier';
import { Tier } from '../tier';

export type { CustomTierProps };

/** A class for any provisioner, with raw `parameters`. */
export class CustomTier extends Tier<CustomTierProps> {
  constructor(scope: Construct, id: string, props: CustomTierProps) {
    super(scope, id, props, customTier);
  }
}
