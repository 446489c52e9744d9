import type { Feature } from '../../model/feature';
import { adoptVolcano } from './adopt';
import { volcanoListChanged } from './change-rules';
import { volcanoChartSettings } from './chart-settings';
import { volcanoCompanion } from './companion';
import { describeClass } from './describe';
import { volcanoDoctor } from './scheduler-doctor';
import { volcanoDrift } from './doctor-rules';
import { volcanoMonitoring } from './monitoring';
import { schedulerPatches } from './patches';
import { volcanoSection } from './props';
import { volcanoRules } from './rules';

/** Keeps the scheduler's list of ignored provisioners in step with the classes. */
export const volcano: Feature = {
  name: 'volcano',
  sections: [volcanoSection],
  rules: volcanoRules,
  changeRules: [volcanoListChanged],
  doctorRules: [volcanoDrift],
  patches: schedulerPatches,
  companion: volcanoCompanion,
  leadsReadme: true,
  monitoring: volcanoMonitoring,
  chartSettings: volcanoChartSettings,
  schedulerDoctor: volcanoDoctor,
  describe: (storageClass, cluster) => ['Volcano', describeClass(storageClass, cluster)],
  adopt(tiers, cluster, ledger) {
    const props = adoptVolcano(tiers, cluster, ledger);
    return props && { [volcanoSection.key]: props };
  },
};
