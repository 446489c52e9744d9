import type { ClaimSource, Count, Operator, OperatorKind, PodSource } from '../model/operator';

const GROUP = 'redis.redis.opstreelabs.in';

function data(role: string, set: string, count: Count): ClaimSource {
  return {
    role,
    at: 'spec.storage.volumeClaimTemplate',
    template: '.',
    defaults: { accessModes: ['ReadWriteOnce'] },
    count,
    names: `${set}-${set}-{#}`,
    onDelete: [
      { when: [{ path: 'spec.storage.keepAfterDelete', not: [true] }], then: 'deleted' },
      {
        when: [{ path: 'spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy.whenDeleted', not: ['Delete'] }],
        then: 'kept',
      },
    ],
    edits: { grow: 'applied', shrink: 'ignored' },
  };
}

function pods(at: string, mounts: readonly string[], count: Count): PodSource {
  const fields = { nodeSelector: '.nodeSelector', affinity: '.affinity', tolerations: '.tolerations' };
  return { at, implicit: true, count, fields, mounts };
}

function oneSet(kind: string, count: Count): OperatorKind {
  // A template that asks for nothing gives no claim.
  const claims = [{ ...data('data', '{metadata.name}', count), when: [{ path: '.spec.*' }] }];
  return { group: GROUP, kind, claims, pods: [pods('spec', ['data'], count)] };
}

const SETS = [
  { role: 'leader', at: 'spec.redisLeader' },
  { role: 'follower', at: 'spec.redisFollower' },
].map((set) => ({ ...set, count: { path: [`${set.at}.replicas`, 'spec.clusterSize'] } }));

export const opstreeRedis: Operator = {
  title: "Opstree's Redis operator",
  source: 'OT-CONTAINER-KIT/redis-operator internal/k8sutils/{statefulset,finalizer,pvc,redis-cluster}.go',
  kinds: [
    oneSet('Redis', 1),
    oneSet('RedisReplication', { path: 'spec.clusterSize' }),
    {
      group: GROUP,
      kind: 'RedisCluster',
      claims: SETS.flatMap(({ role, count }) => {
        const set = `{metadata.name}-${role}`;
        const own = { ...data(role, set, count), when: [{ path: 'spec.persistenceEnabled', is: [true] }] };
        const nodeConf = {
          ...own,
          role: `${role} node-conf`,
          at: 'spec.storage.nodeConfVolumeClaimTemplate',
          when: [...own.when, { path: 'spec.storage.nodeConfVolume', is: [true] }],
          names: `node-conf-${set}-{#}`,
          // The operator resizes only the data's claims.
          edits: {},
        };
        return [own, nodeConf];
      }),
      pods: SETS.map(({ at, role, count }) => pods(at, [role, `${role} node-conf`], count)),
    },
  ],
};
