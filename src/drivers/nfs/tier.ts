import { tableTier } from '../../model/parameters/table-tier';
import { NFS_DRIVER } from './names';
import { classTable, snapshotTable } from './parameters';

export const nfsTier = tableTier({
  type: 'nfs',
  provisioner: NFS_DRIVER,
  parameters: classTable,
  snapshotParameters: snapshotTable,
  snapshotNote: 'A snapshot is a tar archive of the live directory.',
});
