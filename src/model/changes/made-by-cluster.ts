import { PROVISIONED_BY } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../cluster/cluster';
import { isRecord, nameOf, type KubeObject } from '../../kubernetes/object';
import { StatefulSet } from '../../kubernetes/workload-kinds';
import { isLive } from '../cluster/provenance';

const APPLIED = ['kubectl.kubernetes.io/last-applied-configuration', 'argocd.argoproj.io/tracking-id'];

/** Whether the object was dumped from a cluster in which a controller made it, so that no sync owns or prunes it. */
export function isMadeByCluster(object: KubeObject, cluster: Cluster): boolean {
  const { annotations, namespace, ownerReferences } = object.metadata;
  if (!isLive(object) || APPLIED.some((key) => annotations?.[key] !== undefined)) return false;
  if (Array.isArray(ownerReferences) && ownerReferences.some((each) => isRecord(each) && each.controller)) return true;
  if (object.kind === 'PersistentVolume') return annotations?.[PROVISIONED_BY] !== undefined;
  return (
    object.kind === 'PersistentVolumeClaim' &&
    cluster.memo(claimStems).has(`${namespace}/${/^(.*)-\d+$/.exec(nameOf(object))?.[1]}`)
  );
}

/** A StatefulSet names its claims `<template>-<set>-<ordinal>`. */
function claimStems(cluster: Cluster): Set<string> {
  return new Set(
    cluster
      .all(StatefulSet)
      .flatMap((set) =>
        (set.spec?.volumeClaimTemplates ?? []).map(
          ({ metadata }) => `${set.metadata.namespace}/${metadata?.name}-${nameOf(set)}`,
        ),
      ),
  );
}
