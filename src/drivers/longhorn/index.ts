import type { Driver } from '../driver';
import { capabilities } from './capabilities';
import { classParameters, LONGHORN, snapshotParameters } from './parameters';
import { longhornTier } from './tier';

export const longhornDrivers: readonly Driver[] = [
  {
    system: 'longhorn',
    title: 'Longhorn',
    serves: (name) => name === LONGHORN,
    csi: true,
    parameters: [classParameters],
    snapshotParameters: [snapshotParameters],
    capabilities,
    tier: longhornTier,
    builtInClasses: ['longhorn', 'longhorn-static'],
  },
];
