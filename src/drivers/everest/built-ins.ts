import { FS_TYPE } from '../../kubernetes/csi-parameters';
import type { StringMap } from '../../kubernetes/object';
import type { BindingMode } from '../../kubernetes/storage-kinds';
import { KEY } from './names';
import type { Storage } from './storage';

/** As much of a class as the manual documents. */
export interface BuiltInClass {
  readonly storage: Storage;
  readonly parameters?: StringMap;
  readonly binding?: BindingMode;
}

const SAS = { [KEY.diskType]: 'SAS', [FS_TYPE]: 'ext4' };

/** CCE creates these, and they cannot be edited. */
export const BUILT_IN_CLASSES: ReadonlyMap<string, BuiltInClass> = new Map<string, BuiltInClass>([
  ['csi-disk', { storage: 'evs', parameters: SAS, binding: 'Immediate' }],
  ['csi-disk-topology', { storage: 'evs', parameters: SAS, binding: 'WaitForFirstConsumer' }],
  ['csi-disk-dss', { storage: 'dss' }],
  ['csi-nas', { storage: 'sfs' }],
  ['csi-sfs', { storage: 'sfs', parameters: { [KEY.sfsVersion]: 'sfs3.0' } }],
  ['csi-sfsturbo', { storage: 'sfs-turbo' }],
  ['csi-obs', { storage: 'obs', parameters: { [FS_TYPE]: 's3fs', [KEY.obsType]: 'STANDARD' } }],
  ['csi-local', { storage: 'local' }],
  ['csi-local-topology', { storage: 'local' }],
]);

export const BUILT_IN_SNAPSHOT_CLASS = 'csi-disk-snapclass';
