import { ONE_NODE } from '../../kubernetes/storage-kinds';
import type { Driver } from '../../model/driver';
import type { ParameterSchema } from '../../model/parameters/parameters';
import { deviceClassesOf } from './device-classes';
import { deviceClassKey, LEGACY_DRIVER, TOPOLVM_DRIVER } from './names';
import { classTable, legacyTable } from './parameters';
import { topolvmRules } from './rules';
import { topolvmTier } from './tier';

function driverNamed(name: string, parameters: ParameterSchema): Driver {
  return {
    system: 'topolvm',
    title: 'TopoLVM',
    since: 2,
    serves: (candidate) => candidate === name,
    csi: true,
    parameters: [parameters],
    rules: topolvmRules,

    capabilities(storageClass, cluster) {
      const thin = new Set(cluster && deviceClassesOf(storageClass, cluster)?.map(({ type }) => type === 'thin'));
      const copies = thin.size === 1 ? thin.has(true) : undefined;
      const thick = { because: 'its device class is not thin', instead: 'a class with a thin device class' };
      return {
        accessModes: { Filesystem: ONE_NODE, Block: ONE_NODE },
        expansion: true,
        modification: false,
        snapshots: copies,
        restore: copies !== false && 'at least',
        clone: copies !== false && 'at least',
        reach: 'node',
        survives: 'nothing',
        topologyKeys: [`topology.${name}/node`],
        limitedBy: { snapshots: thick, restore: thick, clone: thick },
      };
    },

    describe: ({ parameters }) => ({
      what: 'LVM logical volume',
      where: `The pod's node, in the ${parameters?.[deviceClassKey(name)] || 'default'} device class`,
    }),
  };
}

export const topolvmDrivers: readonly Driver[] = [
  { ...driverNamed(TOPOLVM_DRIVER, classTable), tier: topolvmTier },
  driverNamed(LEGACY_DRIVER, legacyTable),
];
