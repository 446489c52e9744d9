import type { Cluster } from '../../model/cluster/cluster';
import { isCsi } from '../../model/cluster/csi-status';
import { CSI_DRIVER_NAME } from '../../kubernetes/csi-parameters';
import { StorageClass } from '../../kubernetes/storage-kinds';
import { sortedUnique } from '../../text/order';
import { volcanoSection } from './props';

const BUILT_IN = ['rancher.io/local-path', 'hostpath.csi.k8s.io'];

/** How Volcano treats a pod with an unbound claim of a class. Only `waits` needs the flag. */
export type Treatment = 'waits' | 'csi' | 'built in' | 'not counted' | 'unknown';

/** The name that Volcano counts for a class (`pkg/scheduler/cache/event_handlers.go`). */
export function countedName({ parameters, provisioner }: StorageClass): string {
  return parameters?.[CSI_DRIVER_NAME] ?? provisioner;
}

export function treatmentOf(storageClass: StorageClass, cluster: Cluster): Treatment {
  const name = countedName(storageClass);
  if (name === '' || cluster.capabilitiesOf(storageClass).volumes === false) return 'not counted';
  if (isBuiltIn(name)) return 'built in';
  const csi = isCsi(cluster, name);
  return csi === undefined ? 'unknown' : csi ? 'csi' : 'waits';
}

/** The classes whose pods hang under Volcano unless it ignores their name. */
export function waitingClasses(cluster: Cluster): StorageClass[] {
  return cluster.all(StorageClass).filter((each) => treatmentOf(each, cluster) === 'waits');
}

/** What `--ignored-provisioners` must hold: the derived names, and those that the user added. */
export function ignoreList(cluster: Cluster): string[] {
  return sortedUnique([
    ...waitingClasses(cluster).map(countedName),
    ...(volcanoSection.in(cluster)?.ignoredProvisioners ?? []),
  ]);
}

export function isBuiltIn(name: string): boolean {
  return BUILT_IN.includes(name);
}
