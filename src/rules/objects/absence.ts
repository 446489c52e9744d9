import type { Cluster } from '../../model/cluster/cluster';
import type { Driver, ManagedPlatform } from '../../model/driver';
import { CSIDriver, PersistentVolume, StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Problem, Report } from '../../model/rules/rule';

/** Something that the input lacks is a fault only if the input is complete. Until then the `doubt` is unchecked. */
export function reportAbsent(cluster: Cluster, report: Report, doubt: string, problem: Problem): void {
  if (cluster.complete) report.problem(problem);
  else report.unchecked(problem.object, doubt);
}

/** The classes that the installers of the systems in use create, and that no repository holds. */
export function builtInNames(cluster: Cluster, list: keyof Driver & `builtIn${string}`): Set<string> {
  const systems = new Set(cluster.memo(driversInUse).map(({ system }) => system));
  return new Set(cluster.drivers.flatMap((driver) => (systems.has(driver.system) ? (driver[list] ?? []) : [])));
}

/** The managed platforms that have a driver in use. Nothing else says that a cluster is theirs. */
export function managedPlatforms(cluster: Cluster): ManagedPlatform[] {
  const platforms = new Set(cluster.memo(driversInUse).map(({ managedBy }) => managedBy?.name));
  return cluster.drivers.flatMap(({ managedBy }) => (managedBy && platforms.has(managedBy.name) ? managedBy : []));
}

function driversInUse(cluster: Cluster): Driver[] {
  const names = [
    ...cluster.all(StorageClass).map(({ provisioner }) => provisioner),
    ...cluster.all(VolumeSnapshotClass).map(({ driver }) => driver),
    ...cluster.all(CSIDriver).map(({ metadata }) => metadata.name),
    ...cluster.all(PersistentVolume).map(({ spec }) => spec.csi?.driver),
  ];
  return [...new Set(names)].flatMap((name) => (name ? (cluster.driverNamed(name) ?? []) : []));
}
