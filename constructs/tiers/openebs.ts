import type { Construct } from 'constructs';
import { localPvTier } from '../../src/drivers/openebs/hostpath/tier';
import { lvmTier } from '../../src/drivers/openebs/lvm/tier';
import { mayastorTier } from '../../src/drivers/openebs/mayastor/tier';
import { zfsTier } from '../../src/drivers/openebs/zfs/tier';
import type { LocalPvTierProps, LvmTierProps, MayastorTierProps, ZfsTierProps } from '../props';
import { Tier } from '../tier';

/** OpenEBS LocalPV hostpath: each volume is a directory on the node of its first pod. */
export class LocalPvTier extends Tier<LocalPvTierProps> {
  constructor(scope: Construct, id: string, props: LocalPvTierProps = {}) {
    super(scope, id, props, localPvTier);
  }
}

/** OpenEBS LocalPV LVM: each volume is a logical volume on one node. */
export class LvmTier extends Tier<LvmTierProps> {
  constructor(scope: Construct, id: string, props: LvmTierProps) {
    super(scope, id, props, lvmTier);
  }
}

/** OpenEBS LocalPV ZFS: each volume is a dataset or a zvol on one node. */
export class ZfsTier extends Tier<ZfsTierProps> {
  constructor(scope: Construct, id: string, props: ZfsTierProps) {
    super(scope, id, props, zfsTier);
  }
}

/** OpenEBS Replicated PV Mayastor: volumes replicated over DiskPools, and reached over NVMe-oF. */
export class MayastorTier extends Tier<MayastorTierProps> {
  constructor(scope: Construct, id: string, props: MayastorTierProps = {}) {
    super(scope, id, props, mayastorTier);
  }
}
