import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { labelOf, type KubeObject } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { belongsToDriver } from '../../model/changes/storage-objects';
import { InputError } from '../../text/input-error';
import { listed } from '../../text/phrases';
import type { LoadedCluster } from '../check/loaded-cluster';
import { installerOf } from './installers';
import type { Account } from './ledger';

const isClass = ({ kind }: KubeObject): boolean =>
  [StorageClass, VolumeSnapshotClass, VolumeAttributesClass].some(({ name }) => name === kind);

/** The cluster of that name, or else the only one, where those that differ only in their applications count as one. */
export function clusterToImport(all: readonly LoadedCluster[], wanted: string): LoadedCluster | undefined {
  const nameOfCluster = ({ cluster }: LoadedCluster): string => cluster.name?.replace(/[^\w.-]+/g, '-') ?? '';
  const named = all.find((each) => nameOfCluster(each) === wanted);
  const storageOf = ({ cluster }: LoadedCluster): string =>
    JSON.stringify(cluster.objects.filter((each) => isClass(each) || belongsToDriver(each, cluster)));
  const withStorage = all.filter((each) => storageOf(each) !== '[]');
  if (named || new Set(withStorage.map(storageOf)).size < 2) return named ?? withStorage[0] ?? all[0];
  throw new InputError(
    `The input holds clusters whose storage differs: ${listed(withStorage.map(nameOfCluster), 'and', 20)}. Choose one with --cluster NAME, or name its folder.`,
  );
}

/** What is deployed and the platform lacks, apart from the classes that an installer goes on owning. */
export function droppedClasses(account: Account, cluster: Cluster, failures: LoadedCluster['failures']): string[] {
  const taken = new Set([...account.taken.keys()].map(labelOf));
  const classes = [...cluster.objects, ...failures.flatMap(({ unrendered }) => unrendered)].filter(isClass);
  return [
    ...new Set(classes.filter((each) => !taken.has(labelOf(each)) && !installerOf(each, cluster)).map(labelOf)),
    ...failures.flatMap(({ standIn, isTotal }) =>
      isTotal && standIn.object.kind === 'Chart' ? `whatever ${standIn.source.file} defines` : [],
    ),
  ];
}
