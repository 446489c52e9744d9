import type { Construct } from 'constructs';
import { smbTier } from '../../src/drivers/smb/tier';
import type { SmbTierProps } from '../props';
import { Tier } from '../tier';

/** A directory for each claim, on an SMB share that already exists (`smb.csi.k8s.io`). */
export class SmbTier extends Tier<SmbTierProps> {
  constructor(scope: Construct, id: string, props: SmbTierProps) {
    super(scope, id, props, smbTier);
  }
}
