import { tableTier } from '../../model/parameters/table-tier';
import { TOPOLVM_DRIVER } from './names';
import { classTable } from './parameters';

export const topolvmTier = tableTier({
  type: 'topolvm',
  provisioner: TOPOLVM_DRIVER,
  parameters: classTable,
  snapshotNote: 'Only a thin device class has snapshots. They stay on the node of their volume.',
});
