import { CSI_DRIVER_NAME } from '../../kubernetes/csi-parameters';
import { nameOf } from '../../kubernetes/object';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { BUILT_IN_CLASSES } from './built-ins';
import { claimAnnotationsOf } from './claim-annotations';
import { DISK_DRIVER, KEY, LOCAL_DRIVER, OBS_DRIVER, SFS_DRIVER, TURBO_DRIVER } from './names';

export const DRIVER_OF = {
  evs: DISK_DRIVER,
  dss: DISK_DRIVER,
  sfs: SFS_DRIVER,
  'sfs-turbo': TURBO_DRIVER,
  obs: OBS_DRIVER,
  local: LOCAL_DRIVER,
} as const;

/** The service behind a volume. */
export type Storage = keyof typeof DRIVER_OF;

export const TITLE_OF: Readonly<Record<Storage, string>> = {
  evs: 'EVS',
  dss: 'DSS',
  sfs: 'SFS',
  'sfs-turbo': 'SFS Turbo',
  obs: 'OBS',
  local: 'local',
};

/** EVS and DSS share a driver, which alone reads as EVS. */
export function storageOfDriver(driver: string | undefined): Storage | undefined {
  return (Object.keys(DRIVER_OF) as Storage[]).find((storage) => DRIVER_OF[storage] === driver);
}

export function storageOf(storageClass: StorageClass): Storage | undefined {
  const { parameters = {} } = storageClass;
  const storage = storageOfDriver(parameters[CSI_DRIVER_NAME] ?? storageClass.provisioner);
  if (storage !== 'evs') return storage;
  const pool = parameters[KEY.dedicatedStorageId] ?? claimAnnotationsOf(storageClass)[KEY.dedicatedStorageId];
  return pool !== undefined || BUILT_IN_CLASSES.get(nameOf(storageClass))?.storage === 'dss' ? 'dss' : 'evs';
}

export function isDisk(storage: Storage | undefined): boolean {
  return storage === 'evs' || storage === 'dss';
}

/** Whether many nodes mount one volume. */
export function isShared(storage: Storage): boolean {
  return !isDisk(storage) && storage !== 'local';
}
