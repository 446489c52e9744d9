import type { Construct } from 'constructs';
import { azureDiskTier } from '../../src/drivers/azure/disk/tier';
import { azureFileTier } from '../../src/drivers/azure/file/tier';
import type { AzureDiskTierProps, AzureFileTierProps } from '../props';
import { Tier } from '../tier';

/** An Azure managed disk for each claim (`disk.csi.azure.com`). */
export class AzureDiskTier extends Tier<AzureDiskTierProps> {
  constructor(scope: Construct, id: string, props: AzureDiskTierProps = {}) {
    super(scope, id, props, azureDiskTier);
  }
}

/** An Azure file share for each claim, over SMB or NFS (`file.csi.azure.com`). */
export class AzureFileTier extends Tier<AzureFileTierProps> {
  constructor(scope: Construct, id: string, props: AzureFileTierProps = {}) {
    super(scope, id, props, azureFileTier);
  }
}
