import type { PersistentVolume } from '../../../kubernetes/storage-kinds';
import { parseGoBool } from '../../../model/parameters/parameters';

/** Ceph-CSI deletes no static volume (docs/static-pvc.md). It goes by the handle, and those that it made start with a version. */
export function keepsStorage({ spec: { csi } }: PersistentVolume): boolean {
  return parseGoBool(csi?.volumeAttributes?.staticVolume) === true && !csi?.volumeHandle.startsWith('0001-');
}
