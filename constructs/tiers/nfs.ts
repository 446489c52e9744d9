import type { Construct } from 'constructs';
import { nfsTier } from '../../src/drivers/nfs/tier';
import type { NfsTierProps } from '../props';
import { Tier } from '../tier';

/** A directory for each claim, on an NFS export that already exists (`nfs.csi.k8s.io`). */
export class NfsTier extends Tier<NfsTierProps> {
  constructor(scope: Construct, id: string, props: NfsTierProps) {
    super(scope, id, props, nfsTier);
  }
}
