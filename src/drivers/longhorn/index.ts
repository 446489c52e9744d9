import type { Driver } from '../driver';
import { capabilities } from './capabilities';
import { describe } from './describe';
import { classParameters, LONGHORN, snapshotParameters } from './parameters';
import { RecurringJob } from './recurring-jobs';
import { cannotShare, claimSize, cloneEngine, migratableFilesystem, restoreSize } from './rules/claims';
import { conflictingParameters, encryptionSecret, invalidNfsOptions, snapshotIsBackup } from './rules/classes';
import { fewerCopiesKept, invalidRecurringJob, missingRecurringJob } from './rules/jobs';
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
    describe,
    tier: longhornTier,
    rules: [
      conflictingParameters,
      encryptionSecret,
      invalidNfsOptions,
      snapshotIsBackup,
      migratableFilesystem,
      cannotShare,
      claimSize,
      cloneEngine,
      restoreSize,
      invalidRecurringJob,
      missingRecurringJob,
    ],
    dataKinds: { [RecurringJob.group]: ['Volume', 'BackupVolume'] },
    doctor: { kinds: [RecurringJob] },
    changeRules: [fewerCopiesKept],
    builtInClasses: ['longhorn', 'longhorn-static'],
  },
];
