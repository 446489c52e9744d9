import type { Cluster } from '../../model/cluster/cluster';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { listed, quoted } from '../../text/phrases';
import type { ClassSummary } from '../../model/driver';
import { assumedBackend, backendLabel, type Backend } from './backend/read';
import { requestOf } from './matching/class-request';
import { matchesOf, poolsFor, type Answer, type PoolMatch } from './matching';
import { poolLabel } from './backend/pools';

export const PROTOCOL_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    nfs: 'NFS',
    smb: 'SMB',
    iscsi: 'iSCSI',
    nvme: 'NVMe/TCP',
    fcp: 'Fibre Channel',
  }),
);

const VERBS: Record<Answer, string> = { yes: 'matches', unknown: 'may match', no: 'does not match' };

export function describeClass(storageClass: StorageClass, cluster: Cluster): ClassSummary {
  const { registered, attributes, storagePools } = requestOf(storageClass);
  const backends = [...new Set(poolsFor(storageClass, cluster).map(({ backend }) => backend))];
  const asked = assumedBackend('', { storageDriverName: attributes.get('backendType') });
  const named = storagePools?.entries.map(({ backend }) => backend.text) ?? [];
  return {
    what:
      listed(new Set(backends.map(volumeOn)), 'or') || (asked.traits ? `ONTAP ${asked.traits.unit}` : 'Trident volume'),
    where:
      backends.map(placeOf).join('; ') ||
      (named.length > 0 ? `Trident backend ${listed(named, 'or')}` : 'A Trident backend that is defined elsewhere'),
    // A line for every pool: the catalogue asks for each class's summary, and never reads these.
    get details() {
      const matches = matchesOf(storageClass, cluster);
      return [
        ...(registered ? [] : ['Trident does not register this class, because of a bad parameter. Without it:']),
        ...(matches.length === 0 ? ['The input has no Trident backend, so its pools are not known.'] : []),
        ...Object.keys(VERBS).flatMap((answer) => matches.filter((match) => match.answer === answer).map(detailOf)),
      ];
    },
  };
}

/** ONTAP keeps the policy's times and counts, so only its name is known. */
export function protection(storageClass: StorageClass, cluster: Cluster): string[] {
  const pools = poolsFor(storageClass, cluster);
  if (pools.length === 0) return ["the backend's snapshotPolicy, if it has one"];
  const policies = new Set(pools.map(({ defaults }) => String(defaults.snapshotPolicy || 'none')));
  const somePools = policies.size > 1 ? ' on some pools' : '';
  policies.delete('none');
  return [...policies].map((name) => `ONTAP snapshots${somePools}, kept as the policy ${quoted(name)} says`);
}

function volumeOn({ traits, protocol = '', driver }: Backend): string {
  if (!traits) return `Trident ${driver} volume`;
  return `ONTAP ${protocol === 'nvme' ? 'namespace' : traits.unit} over ${PROTOCOL_NAMES.get(protocol) ?? protocol}`;
}

function placeOf(backend: Backend): string {
  const { svm, aggregate, flexgroupAggregateList = [] } = backend.config;
  const aggregates = aggregate ? [aggregate] : flexgroupAggregateList;
  return [`Backend ${backendLabel(backend)}`, svm && `SVM ${svm}`, listed(aggregates)].filter(Boolean).join(', ');
}

function detailOf({ pool, answer, reason }: PoolMatch): string {
  const settings = Object.entries(answer === 'no' ? {} : pool.defaults).map(([key, value]) => `${key} ${value}`);
  const gives = settings.length > 0 ? ` Volumes get ${listed(settings)}.` : '';
  return `Pool ${poolLabel(pool)} ${VERBS[answer]}: ${reason}.${gives}`;
}
