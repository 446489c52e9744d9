import { nameOf } from '../../../kubernetes/object';
import type { Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { workloadsOf, type Mount } from '../../../model/cluster/workloads';
import { classNameOf } from '../../../rules/claims/demand';
import { groupBy } from '../../../text/order';
import { VeleroSchedule } from '../kinds';
import { csiDriverOf, knownBackingOf, wholeObjects } from '../snapshot-faults';
import { actionFor, policyOf } from './policy';

/** What a Schedule sets out to do with a claim's data. `none` is by the user's own choice. */
export type Way = 'snapshot' | 'fs-backup' | 'none' | 'unknown';

export function runningVeleroSchedules(cluster: Cluster): VeleroSchedule[] {
  return wholeObjects(cluster, VeleroSchedule).filter(({ spec }) => spec?.schedule && !spec.paused);
}

function isExcluded({ metadata }: Claim): boolean {
  return metadata.labels?.['velero.io/exclude-from-backup'] === 'true';
}

export function mountsOf(cluster: Cluster, claim: Claim): readonly Mount[] {
  return cluster.memo(mountsByClaim).get(claim) ?? [];
}

/** As internal/volumehelper/volume_policy_helper.go: the policy, then the pods' annotations, then the defaults. */
export function wayOf(cluster: Cluster, schedule: VeleroSchedule, claim: Claim): Way {
  const inScope = isInScope(schedule, claim);
  if (inScope !== true) return inScope === false ? 'none' : 'unknown';
  const driver = csiDriverOf(cluster, knownBackingOf(cluster, claim));
  const action = actionFor(policyOf(cluster, schedule), classNameOf(cluster, claim), driver);
  if (action) return action === 'skip' ? 'none' : action === 'custom' ? 'unknown' : action;

  const { defaultVolumesToFsBackup, defaultVolumesToRestic, snapshotVolumes } = schedule.spec?.template ?? {};
  const byDefault = defaultVolumesToFsBackup ?? defaultVolumesToRestic ?? cluster.memo(serverCopiesFiles);
  const mounts = mountsOf(cluster, claim);
  const lists =
    (key: string) =>
    ({ workload, volume = '' }: Mount): boolean =>
      workload.podMetadata.annotations?.[`backup.velero.io/${key}`]?.split(',').includes(volume) ?? false;
  // The pods that mount it, and so their annotations, are elsewhere.
  if (mounts.length === 0 && (byDefault || !cluster.complete)) return 'unknown';
  if (byDefault) return mounts.every(lists('backup-volumes-excludes')) ? 'none' : 'fs-backup';
  if (mounts.some(lists('backup-volumes'))) return 'fs-backup';
  return snapshotVolumes === false ? 'none' : 'snapshot';
}

/** Undefined where filters on labels or kinds decide, which also draw in the claims of the pods that they select. */
function isInScope({ spec }: VeleroSchedule, claim: Claim): boolean | undefined {
  const { includedNamespaces = [], excludedNamespaces = [], ...template } = spec?.template ?? {};
  const { namespace } = claim.object.metadata;
  if (isExcluded(claim) || excludedNamespaces.includes(namespace ?? '')) return false;
  const isAll = includedNamespaces.length === 0 || includedNamespaces.includes('*');
  const named = [...(isAll ? [] : includedNamespaces), ...excludedNamespaces];
  if (named.some((each) => !namespace || /[*?[{]/.test(each))) return undefined;
  if (!isAll && !includedNamespaces.includes(namespace ?? '')) return false;
  const included = [template.includedResources, template.includedNamespaceScopedResources].flatMap(
    (each) => each ?? [],
  );
  const excluded = [template.excludedResources, template.excludedNamespaceScopedResources].flatMap(
    (each) => each ?? [],
  );
  const isFiltered =
    included.some((each) => each !== '*') || excluded.some((each) => /^(?:\*|pv|po|persistentvolume)/i.test(each));
  return isFiltered || template.labelSelector || template.orLabelSelectors?.length ? undefined : true;
}

function mountsByClaim(cluster: Cluster): Map<Claim | undefined, Mount[]> {
  return groupBy(
    workloadsOf(cluster).flatMap(({ mounts }) => mounts),
    ({ claim }) => claim,
  );
}

/** The server's flag, as its Deployment, its chart's values or the OADP operator's settings spell it. */
function serverCopiesFiles({ objects }: Cluster): boolean {
  const flag = /--default-volumes-to-fs-backup(?:=true)?"|defaultVolumesToFsBackup\\?"?: ?true/i;
  return objects.some(
    (each) =>
      each.kind !== VeleroSchedule.name &&
      (each.kind === 'DataProtectionApplication' || nameOf(each).includes('velero')) &&
      flag.test(JSON.stringify(each)),
  );
}
