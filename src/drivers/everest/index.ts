import { CSI_DRIVER_NAME } from '../../kubernetes/csi-parameters';
import type { Driver } from '../driver';
import { BUILT_IN_CLASSES, BUILT_IN_SNAPSHOT_CLASS } from './built-ins';
import { capabilities } from './capabilities';
import { claimMetadata } from './claim-metadata';
import { describeClass } from './describe';
import { isEverestName } from './names';
import { parameterSchemas } from './parameters';
import { everestTier } from './tier';

export const everestDrivers: readonly Driver[] = [
  {
    system: 'everest',
    title: 'Everest',
    serves: isEverestName,
    csi: true,
    driverName: ({ parameters }) => parameters?.[CSI_DRIVER_NAME],
    ownProvisioner: true,
    parameters: parameterSchemas,
    capabilities,
    describe: describeClass,
    tier: everestTier,
    builtInClasses: [...BUILT_IN_CLASSES.keys()],
    builtInSnapshotClasses: [BUILT_IN_SNAPSHOT_CLASS],
    claimMetadata,
  },
];
