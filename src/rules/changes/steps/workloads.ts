import { nameOf, valueAt, type KubeObject } from '../../../kubernetes/object';
import type { Cluster } from '../../../model/cluster/cluster';
import { workloadsOf, type Workload } from '../../../model/cluster/workloads';
import { groupBy } from '../../../text/order';
import { isAddressable, kubectlIn, patchFlags } from './kubectl';

const SCALABLE = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];

/** The workloads that mount a claim by its name, and that a command can stop. A controller's own are left to it. */
export function stoppableUsersOf(claim: KubeObject, cluster: Cluster): KubeObject[] {
  const users = cluster.memo(usersByClaim).get(keyOf(claim, nameOf(claim))) ?? [];
  return [...new Set(users.map(({ workload }) => workload.object))].filter(
    (each) =>
      isAddressable(each) &&
      !valueAt(each, ['metadata', 'ownerReferences', 0]) &&
      (SCALABLE.includes(each.kind) || (each.kind === 'CronJob' && each.apiVersion.startsWith('batch/'))),
  );
}

export function stopCommands(workload: KubeObject): string[] {
  return [...keepClaimsCommands(workload), scaleCommand(workload, 0)];
}

export function startCommand(workload: KubeObject): string {
  if (workload.kind === 'CronJob') return scaleCommand(workload, valueAt(workload, ['spec', 'suspend']) ? 0 : 1);
  const replicas = valueAt(workload, ['spec', 'replicas']);
  return scaleCommand(workload, typeof replicas === 'number' ? replicas : 1);
}

/** Keeps a StatefulSet from taking its claims with it, when it is scaled down or deleted. */
export function keepClaimsCommands(workload: KubeObject): string[] {
  const policy = valueAt(workload, ['spec', 'persistentVolumeClaimRetentionPolicy']) ?? {};
  if (Object.values(policy).every((each) => each === 'Retain')) return [];
  const spec = { persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' } };
  return [`${kubectlIn(workload)} patch ${targetOf(workload)} ${patchFlags({ spec })}`];
}

function scaleCommand(workload: KubeObject, replicas: number): string {
  return workload.kind === 'CronJob'
    ? `${kubectlIn(workload)} patch ${targetOf(workload)} ${patchFlags({ spec: { suspend: replicas === 0 } })}`
    : `${kubectlIn(workload)} scale ${targetOf(workload)} --replicas=${replicas}`;
}

function targetOf(workload: KubeObject): string {
  return `${workload.kind.toLowerCase()} ${nameOf(workload)}`;
}

function usersByClaim(cluster: Cluster): Map<string, Workload['mounts'][number][]> {
  const mounts = workloadsOf(cluster).flatMap((workload) => workload.mounts.filter(({ claimName }) => claimName));
  return groupBy(mounts, ({ workload, claimName }) => keyOf(workload.object, claimName));
}

function keyOf({ metadata }: KubeObject, claimName = ''): string {
  return `${metadata.namespace ?? ''}/${claimName}`;
}
