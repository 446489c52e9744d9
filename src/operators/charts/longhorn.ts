import { DEFAULT_CLASS } from '../../kubernetes/storage-kinds';
import type { Chart } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';
import { isBelow } from '../../text/version';
import { storageClass } from './manifests';

/** longhorn/longhorn chart. It writes the class into a ConfigMap, from which the manager makes it. */
export const longhorn: Chart = {
  name: 'longhorn',
  versions: [['1.6.0', '1.12.1']],
  classSwitch: 'persistence.defaultClass: false; the class "longhorn" itself stays',
  recreatedBy: 'longhorn-manager',
  defaults: () => ({
    persistence: {
      defaultClass: true,
      defaultFsType: 'ext4',
      defaultClassReplicaCount: 3,
      defaultDataLocality: 'disabled',
      reclaimPolicy: 'Delete',
      createStorageClass: true,
      disableRevisionCounter: 'true',
      dataEngine: 'v1',
      backupTargetName: 'default',
      removeSnapshotsDuringFilesystemTrim: 'ignored',
      unmapMarkSnapChainRemoved: 'ignored',
    },
  }),
  objects({ values, version }) {
    const since = (first: string): boolean => !isBelow(version, first);
    const block = values.at('persistence');
    const optional = (key: string): Value | undefined => (block.at(key).isOn ? block.at(key).quoted() : undefined);
    const within = (part: string, key: string): Value | undefined =>
      block.at(part).enables('enable') ? block.at(part, key).or() : undefined;
    if (since('1.12.0') && !block.enables('createStorageClass')) return [];
    const annotations = {
      [DEFAULT_CLASS]: block.at('defaultClass').quoted(),
      ...(since('1.12.0') && block.at('annotations').fields((each) => each.quoted())),
    };
    return [
      storageClass(
        block,
        { name: 'longhorn', annotations },
        {
          provisioner: 'driver.longhorn.io',
          allowVolumeExpansion: true,
          reclaimPolicy: block.at('reclaimPolicy'),
          volumeBindingMode: since('1.9.0') ? block.at('volumeBindingMode').or('Immediate') : 'Immediate',
          parameters: {
            numberOfReplicas: block.at('defaultClassReplicaCount').quoted(),
            staleReplicaTimeout: '30',
            fromBackup: '',
            fsType: optional('defaultFsType'),
            mkfsParams: optional('defaultMkfsParams'),
            migratable: optional('migratable'),
            nfsOptions: optional('nfsOptions'),
            backingImage: within('backingImage', 'name'),
            backingImageDataSourceType: within('backingImage', 'dataSourceType'),
            backingImageChecksum: within('backingImage', 'expectedChecksum'),
            // The template leaves it unquoted, so its value carries quotes of its own.
            backingImageDataSourceParameters: within('backingImage', 'dataSourceParameters')?.map((text) =>
              typeof text === 'string' ? text.replace(/^'(.*)'$/s, '$1') : text,
            ),
            recurringJobSelector: within('recurringJobSelector', 'jobList'),
            dataLocality: block.at('defaultDataLocality').quoted(),
            nodeSelector: within('defaultNodeSelector', 'selector'),
            ...(since('1.6.1') && {
              unmapMarkSnapChainRemoved: optional(
                since('1.9.1') ? 'unmapMarkSnapChainRemoved' : 'removeSnapshotsDuringFilesystemTrim',
              ),
            }),
            ...(since('1.7.0') && {
              diskSelector: within('defaultDiskSelector', 'selector'),
              disableRevisionCounter: optional('disableRevisionCounter'),
            }),
            // The template writes it inside the condition on disableRevisionCounter.
            ...(since('1.7.2') &&
              block.at('disableRevisionCounter').isOn && { dataEngine: block.at('dataEngine').quoted() }),
            ...(since('1.8.2') && { backupTargetName: optional('backupTargetName') }),
            ...(since('1.12.0') && {
              shareManagerNodeSelector: within('shareManagerNodeSelector', 'selector'),
              shareManagerTolerations: within('shareManagerTolerations', 'tolerations'),
            }),
          },
        },
      ),
    ];
  },
};
