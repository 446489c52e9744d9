import type { Driver } from '../driver';
import { tridentCapabilities } from './capabilities';
import { classParameters, snapshotParameters } from './class-parameters';
import { readBackendFile } from './kinds';
import { PROVISIONER } from './names';
import { tridentTier } from './tier';

const trident: Driver = {
  system: 'trident',
  title: 'NetApp Trident',
  serves: (name) => name === PROVISIONER,
  csi: true,
  parameters: [classParameters],
  snapshotParameters: [snapshotParameters],
  capabilities: tridentCapabilities,
  tier: tridentTier(new Map()),
  readNative: readBackendFile,
};

export const tridentDrivers: readonly Driver[] = [trident];
