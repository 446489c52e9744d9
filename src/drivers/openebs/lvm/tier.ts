import { tableTier } from '../../../model/parameters/table-tier';
import { LVM } from '../names';
import { classTable, snapshotTable } from './parameters';

export const lvmTier = tableTier({
  type: 'lvm',
  provisioner: LVM,
  parameters: classTable,
  snapshotParameters: snapshotTable,
});
