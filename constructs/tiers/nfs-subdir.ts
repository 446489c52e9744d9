import type { Construct } from 'constructs';
import { nfsSubdirTier } from '../../src/drivers/nfs-subdir/tier';
import type { NfsSubdirTierProps } from '../props';
import { Tier } from '../tier';

/** A directory for each claim, on the export that an nfs-subdir-external-provisioner was installed for. */
export class NfsSubdirTier extends Tier<NfsSubdirTierProps> {
  constructor(scope: Construct, id: string, props: NfsSubdirTierProps) {
    super(scope, id, props, nfsSubdirTier);
  }
}
