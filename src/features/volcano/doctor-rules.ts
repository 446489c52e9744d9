import type { DoctorRule } from '../../model/rules/doctor-rule';
import { listed } from '../../text/phrases';
import { IGNORE_FLAG, ignoreFlag } from './flags';
import { renderedList } from './rendered-list';
import { countsVolumes, runningSchedulers } from './scheduler';

export const volcanoDrift: DoctorRule = {
  id: 'drift/volcano',
  severity: 'error',
  symptom: 'The ignore list is right in Git, and Volcano pods hang all the same.',
  cause:
    'The running scheduler lacks a name that Git has: the generated file is not hooked up, or has not been synced. A name that only the scheduler has is a warning.',
  fix: "Hook up volcano/Kustomization or volcano/values.yml as the folder's README says, and sync Volcano.",
  source: 'cdk8s-storage',
  check({ cluster, intended }, report) {
    if (!intended) return;
    const inGit = renderedList(intended);
    const schedulers = runningSchedulers(cluster).filter(({ agent }) => !agent);
    if (schedulers.length === 0 && inGit.length > 0) {
      const object = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'volcano-scheduler' } };
      report.unchecked(object, "Volcano's arguments were not compared, since no scheduler was found.");
    }
    for (const { deployment: object, ignored, opaque } of schedulers.filter(countsVolumes)) {
      const lacking = inGit.filter((name) => !ignored.includes(name));
      const extra = ignored.filter((name) => name !== '' && !inGit.includes(name));
      if (opaque) report.unchecked(object, `Its arguments were not compared, since ${opaque}.`);
      else if (lacking.length > 0) {
        report.problem({
          object,
          message: `The running scheduler does not ignore ${listed(lacking)}, although Git says that it must.`,
          fix: `hook up the generated volcano/ files and sync, so that it runs with ${ignoreFlag(inGit)}.`,
        });
      } else if (extra.length > 0) {
        report.problem({
          object,
          severity: 'warning',
          message: `The running scheduler's ${IGNORE_FLAG} has ${listed(extra)}, which Git does not. A sync may drop that.`,
          fix: 'add it to volcano.ignoredProvisioners, or take it off the scheduler.',
        });
      }
    }
  },
};
