import { acceptanceCompanion } from '../acceptance/companion';
import type { Cluster } from '../cluster/cluster';
import { gitopsCompanion } from '../gitops/companion';
import { monitoringCompanion } from '../monitoring/companion';
import { schedulingCompanion } from '../scheduling/companion';
import { volcanoCompanion } from '../volcano/companion';
import type { Companion } from './companion';

/** In the order of the README's sections. */
export function companionsOf(cluster: Cluster): Companion[] {
  return [
    volcanoCompanion(cluster),
    ...cluster.drivers.map((driver) => driver.companion?.(cluster)),
    schedulingCompanion(cluster),
    monitoringCompanion(cluster),
    gitopsCompanion(cluster),
    acceptanceCompanion(cluster),
  ].filter((companion) => companion !== undefined);
}
