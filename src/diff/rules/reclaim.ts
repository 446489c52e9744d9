import type { Claim } from '../../cluster/claims';
import type { Cluster } from '../../cluster/cluster';
import { PersistentVolume } from '../../kubernetes/storage-kinds';

export const RETAIN_FIRST = 'Set persistentVolumeReclaimPolicy: Retain on the PersistentVolume, and take a backup.';

/** What happens to a claim's volume when the claim is deleted; undefined if the input does not say. */
export function reclaimPolicyOf({ spec, storageClass }: Claim, cluster: Cluster): 'Retain' | 'Delete' | undefined {
  const volume = spec.volumeName ? cluster.get(PersistentVolume, spec.volumeName) : undefined;
  if (volume) return keepsData(volume) ? 'Retain' : 'Delete';
  return storageClass && (storageClass.reclaimPolicy ?? 'Delete');
}

export function keepsData({ spec }: PersistentVolume): boolean {
  return (spec.persistentVolumeReclaimPolicy ?? 'Retain') === 'Retain';
}
