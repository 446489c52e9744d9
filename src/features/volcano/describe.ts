import type { StorageClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { IGNORE_FLAG } from './flags';
import { countedName, treatmentOf } from './ignore-list';
import { countsVolumes, schedulersOf } from './scheduler';

/** What Volcano does with a class, to follow its name. */
export function describeClass(storageClass: StorageClass, cluster: Cluster): string {
  const name = countedName(storageClass);
  const schedulers = schedulersOf(cluster).filter(({ agent }) => !agent);
  const counting = schedulers.filter(countsVolumes);
  if (schedulers.length > 0 && counting.length === 0) return 'this release does not count volumes';
  const ignored = counting.length > 0 && counting.every((each) => each.ignored.includes(name));
  switch (treatmentOf(storageClass, cluster)) {
    case 'not counted':
      return 'does not count it';
    case 'built in':
      return `ignores "${name}" without being told`;
    case 'csi':
      return ignored
        ? `ignores "${name}", although it is a CSI driver`
        : `counts "${name}", which nodes offer; nothing to do`;
    case 'unknown':
      return ignored
        ? `ignores "${name}"`
        : `counts "${name}"; if that is not a CSI driver, it must be in ${IGNORE_FLAG}`;
    case 'waits':
      if (ignored) return `ignores "${name}", as it must`;
      return `waits for a node that offers "${name}" unless that is in ${IGNORE_FLAG}; ${counting.length > 0 ? 'it is not' : 'the scheduler is not in the input'}`;
  }
}
