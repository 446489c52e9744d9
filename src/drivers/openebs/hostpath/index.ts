import type { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { hostpathConfigChanged } from './change-rules';
import { CONFIG, DEFAULT_BASE_PATH, HOSTPATH, isEnabled, QUOTAS, settingOf, SETTINGS } from './config';
import { hostpathRules } from './rules';
import { localPvTier } from './tier';

export const hostpathDriver: Driver = {
  system: 'openebs',
  title: 'OpenEBS LocalPV hostpath',
  serves: (name) => name === HOSTPATH,
  usualClasses: { 'openebs-hostpath': HOSTPATH },
  csi: false,
  ownProvisioner: true,
  parameters: [
    {
      source: 'openebs/dynamic-localpv-provisioner cmd/provisioner-localpv/app/config.go',
      keys: {},
      unknown: {
        severity: 'warning',
        consequence: 'The hostpath provisioner never reads parameters, so it has no effect.',
      },
      misplaced: Object.fromEntries(
        [...SETTINGS.keys()].map((name) => [
          name,
          `move it to the list in the annotation ${CONFIG}, as an item with "name: ${name}".`,
        ]),
      ),
    },
  ],
  capabilities: (storageClass) => ({
    accessModes: { Filesystem: ['ReadWriteOnce'], Block: [] },
    expansion: false,
    snapshots: false,
    restore: false,
    clone: false,
    requiredBinding: 'WaitForFirstConsumer',
    reach: 'node',
    fsGroupPolicy: 'File',
    worldWritable: isWorldWritable(storageClass),
  }),
  describe(storageClass) {
    const quota = QUOTAS.find((name) => isEnabled(settingOf(storageClass, name)));
    return {
      what: 'OpenEBS hostpath directory',
      where: `One node, under ${settingOf(storageClass, 'BasePath')?.value ?? DEFAULT_BASE_PATH}`,
      details: [
        quota
          ? `${quota} limits each volume. The filesystem must be mounted with project quotas.`
          : "A claim's size is not enforced: one volume can fill the disk.",
      ],
    };
  },
  rules: hostpathRules,
  changeRules: [hostpathConfigChanged],
  tier: localPvTier,
};

function isWorldWritable(storageClass: StorageClass): boolean | undefined {
  const mode = settingOf(storageClass, 'FilePermissions')?.data?.mode || '0777';
  return /^[0-7]+$/.test(mode) ? (parseInt(mode, 8) & 0o002) !== 0 : undefined;
}
