import { tableTier } from '../../../model/parameters/table-tier';
import { ZFS } from '../names';
import { classTable, snapshotTable } from './parameters';

export const zfsTier = tableTier({
  type: 'zfs',
  provisioner: ZFS,
  parameters: classTable,
  snapshotParameters: snapshotTable,
});
