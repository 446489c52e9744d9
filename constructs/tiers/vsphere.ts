import type { Construct } from 'constructs';
import { vsphereTier } from '../../src/drivers/vsphere/tier';
import type { VsphereTierProps } from '../props';
import { Tier } from '../tier';

/** A virtual disk or a vSAN file share for each claim (`csi.vsphere.vmware.com`). */
export class VsphereTier extends Tier<VsphereTierProps> {
  constructor(scope: Construct, id: string, props: VsphereTierProps = {}) {
    super(scope, id, props, vsphereTier);
  }
}
