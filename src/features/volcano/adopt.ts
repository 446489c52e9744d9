import type { Cluster } from '../../model/cluster/cluster';
import { sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { isProvisionerName } from './flags';
import { countedName, treatmentOf } from './ignore-list';
import type { VolcanoProps } from './props';
import { runningSchedulers } from './scheduler';
import type { Ledger } from '../../model/import/draft';
import type { Fit } from '../../model/import/fit-tier';
import { given } from '../../model/import/trimming';

/** What the scheduler in the input ignores today. */
export function presentList(cluster: Cluster): string[] {
  return sortedUnique(runningSchedulers(cluster).flatMap(({ ignored }) => ignored.filter(Boolean)));
}

/** The scheduler's version, and those names on its list that the tiers will not put there. */
export function adoptVolcano(tiers: readonly Fit[], cluster: Cluster, ledger: Ledger): VolcanoProps | undefined {
  const schedulers = runningSchedulers(cluster);
  const scheduler = schedulers.find(({ agent }) => !agent);
  if (!scheduler) return undefined;
  const { deployment, version, opaque } = scheduler;
  ledger.leaveOut(deployment, 'Its installer keeps it. The platform has its version and its ignore list.');

  const present = presentList(cluster);
  const derived = sortedUnique(
    tiers.flatMap(({ rendered: { storageClass, csi } }) =>
      csi === false || treatmentOf(storageClass, cluster) === 'waits' ? countedName(storageClass) : [],
    ),
  );
  const unusable = present.filter((name) => !isProvisionerName(name));
  const further = present.filter((name) => !derived.includes(name) && !unusable.includes(name));
  const missing = derived.filter((name) => !present.includes(name));

  const note = (text: string): void => ledger.note(deployment, text);
  if (!version) note('Its image tag is not a release of Volcano. Set "volcano.version" yourself.');
  if (opaque)
    note(`Its list cannot be read in full, because ${opaque}. Add the rest to "volcano.ignoredProvisioners".`);
  else if (missing.length > 0)
    note(
      `It does not ignore ${listed(missing)} today. The list that the platform writes does; README.md in the output says how to deliver it.`,
    );
  if (unusable.length > 0)
    note(`The platform's list lacks ${listed(unusable.map(quoted))}, which no provisioner can be called.`);

  return given({
    version,
    agentScheduler: schedulers.some(({ agent }) => agent) || undefined,
    ignoredProvisioners: further.length > 0 ? further : undefined,
  });
}
