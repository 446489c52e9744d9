import type { ClaimSource, Condition, Operator, PodSource, Unfollowed } from '../model/operator';

const GROUP = 'kafka.strimzi.io';
const BY_FLAG = [{ when: [{ path: '.deleteClaim', is: [true] }], then: 'deleted' }, { then: 'kept' }] as const;

/** The one volume, or the JBOD volumes, of the nodes at `at`. */
function volumes(role: string, at: string, nodes: string, more: Partial<ClaimSource>): ClaimSource[] {
  const storage = `${at}.storage`;
  const volume = {
    ...more,
    role,
    when: [{ path: '.type', is: ['persistent-claim'] }, ...(more.when ?? [])],
    fields: { size: '.size', className: '.class' },
    defaults: { accessModes: ['ReadWriteOnce'] },
    count: { path: `${at}.replicas` },
    onDelete: BY_FLAG,
    onScaleDown: [{ when: [{ path: '.deleteClaim', not: [true] }], then: 'kept' }],
    // One change that is not allowed makes it ignore every change to the storage, its type included.
    edits: { grow: 'applied', shrink: 'ignored', class: 'ignored' },
    nodeSet: { key: `${role} {${storage}.type}` },
  } satisfies Partial<ClaimSource>;
  return [
    { ...volume, at: storage, key: 'single', names: `data-${nodes}-{#}` },
    { ...volume, at: `${storage}.volumes.*`, key: '{.id}', names: `data-{.id}-${nodes}-{#}`, onRemove: BY_FLAG },
  ].flatMap((each) => [
    { ...each, when: [...each.when, { path: '.overrides', is: [null] }] },
    // The overrides may give every broker a class, so none is known to need the default one.
    { ...each, when: [...each.when, { path: '.overrides' }], inheritsClass: true },
  ]);
}

function overridesIn(...storages: readonly string[]): Unfollowed[] {
  return storages.map((storage) => ({
    at: `${storage}.overrides`,
    effect: 'gives single brokers another class before Strimzi 0.46, and is ignored from then on',
  }));
}

function pods(role: string, at: string, when?: readonly Condition[]): PodSource {
  const fields = { affinity: '.template.pod.affinity', tolerations: '.template.pod.tolerations' };
  return {
    at,
    when,
    count: { path: '.replicas' },
    fields: { ...fields, schedulerName: '.template.pod.schedulerName' },
    mounts: [role],
  };
}

/** With node pools, and in every release without ZooKeeper, a Kafka's own storage counts for nothing. */
const WITHOUT_POOLS: Condition[] = [
  { path: 'metadata.annotations[strimzi.io/node-pools]', not: ['enabled'] },
  { path: 'spec.zookeeper' },
];

export const strimzi: Operator = {
  title: 'Strimzi',
  source:
    'strimzi/strimzi-kafka-operator PersistentVolumeClaimUtils.java, StorageDiff.java, PvcReconciler.java; 0.45 for Kafka',
  kinds: [
    {
      group: GROUP,
      kind: 'KafkaNodePool',
      // Node ids are shared out among the pools of a cluster.
      claims: volumes('data', 'spec', '{metadata.labels[strimzi.io/cluster]}-{metadata.name}', { firstOrdinal: 'any' }),
      pods: [pods('data', 'spec')],
      unfollowed: overridesIn('spec.storage', 'spec.storage.volumes.*'),
    },
    {
      group: GROUP,
      kind: 'Kafka',
      claims: [
        ...volumes('broker', 'spec.kafka', '{metadata.name}-kafka', { when: WITHOUT_POOLS }),
        ...volumes('ZooKeeper', 'spec.zookeeper', '{metadata.name}-zookeeper', {}).slice(0, 2),
      ],
      pods: [pods('broker', 'spec.kafka', WITHOUT_POOLS), pods('ZooKeeper', 'spec.zookeeper')],
      unfollowed: overridesIn('spec.kafka.storage', 'spec.kafka.storage.volumes.*', 'spec.zookeeper.storage'),
    },
  ],
};
