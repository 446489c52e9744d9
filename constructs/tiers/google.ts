import type { Construct } from 'constructs';
import { filestoreTier } from '../../src/drivers/google/filestore/tier';
import { gcePdTier } from '../../src/drivers/google/gce-pd/tier';
import type { FilestoreTierProps, GcePdTierProps } from '../props';
import { Tier } from '../tier';

/** A Persistent Disk or Hyperdisk for each claim (`pd.csi.storage.gke.io`). */
export class GcePdTier extends Tier<GcePdTierProps> {
  constructor(scope: Construct, id: string, props: GcePdTierProps = {}) {
    super(scope, id, props, gcePdTier);
  }
}

/** A Filestore instance, or a share of one, for each claim (`filestore.csi.storage.gke.io`). */
export class FilestoreTier extends Tier<FilestoreTierProps> {
  constructor(scope: Construct, id: string, props: FilestoreTierProps = {}) {
    super(scope, id, props, filestoreTier);
  }
}
