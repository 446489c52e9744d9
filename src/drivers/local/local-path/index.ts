import { MANY_NODES, ONE_NODE } from '../../../kubernetes/storage-kinds';
import type { Driver } from '../../../model/driver';
import { goBool } from '../../../model/parameters/parameters';
import { givesOwnDirectory, isLocalPath, placementOf, SOURCE } from './config';
import { localPathRules } from './rules';

export const localPathDriver: Driver = {
  system: 'local',
  title: 'Rancher local-path',
  serves: isLocalPath,
  usualClasses: { 'local-path': 'rancher.io/local-path' },
  csi: false,
  ownProvisioner: true,
  parameters: [
    {
      source: SOURCE,
      unknown: { severity: 'warning', consequence: 'The provisioner ignores it.' },
      keys: {
        nodePath: {},
        pathPattern: {},
        allowUnsafePathPattern: {
          value: goBool,
          otherwise: { severity: 'warning', consequence: 'It counts as false.' },
        },
        nodeAffinityKey: {},
        userPattern: {},
        groupPattern: {},
        permPattern: {},
      },
      misplaced: { defaultVolumeType: "move it to the class's annotations." },
    },
  ],
  capabilities: (storageClass, cluster) => ({
    sharedData: !givesOwnDirectory(storageClass.parameters?.pathPattern),
    accessModes: { Filesystem: ONE_NODE, Block: [] },
    undecidedModes: { Filesystem: MANY_NODES },
    expansion: false,
    snapshots: false,
    restore: false,
    clone: false,
    reach: placementOf(storageClass, cluster) === 'shared' ? undefined : 'node',
    ...(placementOf(storageClass, cluster) === 'node paths' && { requiredBinding: 'WaitForFirstConsumer' }),
  }),
  makesHostPath: ({ metadata }, claim) =>
    (claim?.volumeType ?? metadata.annotations?.defaultVolumeType ?? 'hostPath').toLowerCase() === 'hostpath',
  describe: (storageClass, cluster) => ({
    what: 'local-path directory',
    where:
      placementOf(storageClass, cluster) === 'shared'
        ? "Wherever the provisioner's config.json says"
        : `One node, under ${storageClass.parameters?.nodePath ?? "a path from the provisioner's config.json"}`,
    details: ["A claim's size is not enforced: one volume can fill the disk."],
  }),
  rules: localPathRules,
};
