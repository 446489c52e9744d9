import type { Construct } from 'constructs';
import { ebsTier } from '../../src/drivers/aws/ebs/tier';
import { efsTier } from '../../src/drivers/aws/efs/tier';
import type { EbsTierProps, EfsTierProps } from '../props';
import { Tier } from '../tier';

/** An Amazon EBS volume for each claim (`ebs.csi.aws.com`, or the driver of EKS Auto Mode). */
export class EbsTier extends Tier<EbsTierProps> {
  constructor(scope: Construct, id: string, props: EbsTierProps = {}) {
    super(scope, id, props, ebsTier);
  }
}

/** An access point for each claim, on an Amazon EFS file system that already exists (`efs.csi.aws.com`). */
export class EfsTier extends Tier<EfsTierProps> {
  constructor(scope: Construct, id: string, props: EfsTierProps) {
    super(scope, id, props, efsTier);
  }
}
