import type { Driver } from '../driver';
import { tridentCapabilities } from './capabilities';
import { classParameters, snapshotParameters } from './class-parameters';
import { readBackendFile } from './kinds';
import { PROVISIONER } from './names';

const trident: Driver = {
  system: 'trident',
  title: 'NetApp Trident',
  serves: (name) => name === PROVISIONER,
  csi: true,
  parameters: [classParameters],
  snapshotParameters: [snapshotParameters],
  capabilities: tridentCapabilities,
  readNative: readBackendFile,
};

export const tridentDrivers: readonly Driver[] = [trident];
