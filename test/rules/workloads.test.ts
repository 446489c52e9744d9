import { claim, claimSpec, deployment, pod, podSpec } from '../support/objects';
import {
  advice,
  disk,
  DRIVER,
  ephemeral,
  faults,
  HOSTNAME,
  LIVE,
  namespaced,
  statefulSet,
  volcanoJob,
  volume,
  withMetadata,
  type Setting,
} from './fixtures';

const data = (mode = 'ReadWriteOnce', rest: object = {}) => [
  disk(rest),
  claim('data', 'disk', { accessModes: [mode] }),
];
const onNode = (node: string) => ({ nodeSelector: { [HOSTNAME]: node } });
const affinity = (kind: string) => ({
  affinity: {
    [kind]: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: HOSTNAME, labelSelector: { matchLabels: { app: 'app' } } },
      ],
    },
  },
});
const csiDriver = (spec: object) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'CSIDriver',
  metadata: { name: DRIVER },
  spec,
});
const ownedBy = (kind: string, name: string) => ({ ...LIVE, ownerReferences: [{ kind, name, controller: true }] });

describe('workload/replicas-share-volume', () => {
  const three = (pod?: object) => deployment('app', 'data', { replicas: 3 }, pod);
  const template = { spec: podSpec('data') };

  test.each([
    ['Deployment/app', three()],
    ['DaemonSet/app', namespaced('apps/v1', 'DaemonSet', 'app', { template })],
    ['CronJob/app', namespaced('batch/v1', 'CronJob', 'app', { jobTemplate: { spec: { parallelism: 2, template } } })],
    ['Job/train', volcanoJob([{ mountPath: '/data', volumeClaimName: 'data' }], [1, 1])],
    ['Job/train', volcanoJob([{ mountPath: '/data', volumeClaim: claimSpec('disk') }], [4])],
  ])('warns of %s', (label, object) => {
    expect(faults([...data(), object])).toEqual([`warning workload/replicas-share-volume ${label}`]);
  });

  test('is an error when the pods cannot run together', () => {
    const error = ['error workload/replicas-share-volume Deployment/app'];
    expect(faults([...data('ReadWriteOncePod'), three()])).toEqual(error);
    expect(faults([...data(), three(affinity('podAntiAffinity'))])).toEqual(error);
  });

  test('says that node-local storage draws all pods to one node', () => {
    expect(advice([...data(), three()], { reach: 'node' })).toContain('must fit on that node');
  });

  test('is quiet when the pods stay together, or have a volume each', () => {
    expect(faults([...data(), three(onNode('a'))])).toEqual([]);
    expect(faults([...data(), three(affinity('podAffinity'))])).toEqual([]);
    expect(faults([disk(), statefulSet(3), three(ephemeral(claimSpec('disk')))])).toEqual([]);
  });

  test('is quiet when a second node can mount the volume', () => {
    expect(faults([...data('ReadWriteMany'), three()])).toEqual([]);
    expect(faults([...data(), three()], { exclusive: false })).toEqual([]);
    expect(faults([...data(), three(), csiDriver({ attachRequired: false })])).toEqual([]);
    for (const source of [{ nfs: { server: 'nfs.example.com', path: '/' } }, { hostPath: { path: '/data' } }])
      expect(faults([claim('data', 'disk'), three(), volume('pv', { csi: undefined, ...source })])).toEqual([]);
  });

  test('gives one finding for a Deployment in a dump, not one for each thing that it made', () => {
    const replicaSet = withMetadata(
      { ...three(), kind: 'ReplicaSet' },
      { name: 'app-5d', ...ownedBy('Deployment', 'app') },
    );
    const pods = ['a', 'b', 'c'].map((node) =>
      withMetadata(pod(`app-5d-${node}`, 'data', { nodeName: node }), {
        ...ownedBy('ReplicaSet', 'app-5d'),
        labels: { 'pod-template-hash': '5d' },
      }),
    );
    const one = ['warning workload/replicas-share-volume Deployment/app'];
    expect(faults([...data(), three(), replicaSet, ...pods])).toEqual(one);
    expect(faults([...data(), three(), ...pods])).toEqual(one);
  });
});

describe('workload/claim-shared', () => {
  const pair = (first?: object, second?: object) => [
    deployment('app', 'data', {}, first),
    deployment('backup', 'data', {}, second),
  ];

  test('warns when nothing keeps two workloads together', () => {
    expect(faults([...data(), ...pair()])).toEqual(['warning workload/claim-shared Deployment/backup']);
  });

  test('is an error when they cannot be together', () => {
    const error = ['error workload/claim-shared Deployment/backup'];
    expect(faults([...data('ReadWriteOncePod'), ...pair()])).toEqual(error);
    expect(faults([...data(), ...pair(onNode('a'), onNode('b'))])).toEqual(error);
  });

  test('is quiet when pinning, affinity or the volume itself keeps them together', () => {
    expect(faults([...data(), ...pair(onNode('a'), onNode('a'))])).toEqual([]);
    expect(faults([...data(), ...pair({}, affinity('podAffinity'))])).toEqual([]);
    expect(faults([...data(), ...pair()], { reach: 'node' })).toEqual([]);
  });

  test('does not count what has finished or is scaled to zero', () => {
    const idle = [
      { ...pod('once', 'data'), status: { phase: 'Succeeded' } },
      deployment('old', 'data', { replicas: 0 }),
    ];
    expect(faults([...data(), deployment('app', 'data'), ...idle])).toEqual([]);
  });
});

describe('workload/rolling-update', () => {
  const rolling = (rollingUpdate?: object, pod?: object) =>
    deployment('app', 'data', { strategy: rollingUpdate && { rollingUpdate } }, pod);

  test.each([undefined, { maxSurge: 1, maxUnavailable: 0 }, { maxUnavailable: '50%' }])(
    'warns under %j',
    (strategy) => {
      expect(faults([...data(), rolling(strategy)])).toEqual(['warning workload/rolling-update Deployment/app']);
    },
  );

  test.each([{ maxSurge: 0 }, { maxSurge: '0%' }, { maxUnavailable: 1 }, { maxUnavailable: '100%' }])(
    'is quiet under %j, which stops the old pod',
    (strategy) => {
      expect(faults([...data('ReadWriteOncePod'), rolling(strategy)])).toEqual([]);
    },
  );

  test('is quiet when the new pod lands beside the old, unless the claim is for one pod', () => {
    expect(faults([...data(), rolling(undefined, onNode('a'))])).toEqual([]);
    expect(faults([...data(), rolling()], { reach: 'node' })).toEqual([]);
    expect(faults([...data('ReadWriteOncePod'), rolling()], { reach: 'node' })).toEqual([
      'error workload/rolling-update Deployment/app',
    ]);
  });

  test('does not take a fragment for a Deployment with the default strategy', () => {
    expect(
      faults([...data(), namespaced('apps/v1', 'Deployment', 'app', { template: { spec: podSpec('data') } })]),
    ).toEqual([]);
  });
});

describe('workload/autoscaled-volume', () => {
  const hpa = (maxReplicas: number, kind = 'Deployment') =>
    namespaced('autoscaling/v2', 'HorizontalPodAutoscaler', 'scale', {
      scaleTargetRef: { kind, name: 'app' },
      maxReplicas,
    });
  const keda = namespaced('keda.sh/v1alpha1', 'ScaledObject', 'scale', { scaleTargetRef: { name: 'app' } });
  const app = deployment('app', 'data');

  test.each([hpa(5), keda])('warns of a $kind', (scaler) => {
    expect(faults([...data(), app, scaler])).toEqual([`warning workload/autoscaled-volume ${scaler.kind}/scale`]);
  });

  test('is quiet for one pod at most, another target, or a shared volume', () => {
    expect(faults([...data(), app, hpa(1)])).toEqual([]);
    expect(faults([...data(), app, hpa(5, 'StatefulSet')])).toEqual([]);
    expect(faults([...data('ReadWriteMany'), app, hpa(5)])).toEqual([]);
  });
});

describe('workload/node-name-skips-binding', () => {
  const delayed = disk({ volumeBindingMode: 'WaitForFirstConsumer' });
  const pinned = pod('probe', 'data', { nodeName: 'a' });
  const error = ['error workload/node-name-skips-binding Pod/probe'];

  test('is an error for a claim or a template that waits for the scheduler', () => {
    expect(faults([delayed, claim('data', 'disk'), pinned])).toEqual(error);
    expect(faults([delayed, statefulSet(1, claimSpec('disk'), { nodeName: 'a' })])).toEqual([
      'error workload/node-name-skips-binding StatefulSet/db',
    ]);
  });

  test('is quiet when the claim binds anyway', () => {
    expect(faults([...data(), pinned])).toEqual([]);
    expect(faults([delayed, claim('data', 'disk', { volumeName: 'pv' }), pinned])).toEqual([]);
    expect(
      faults([delayed, claim('data', 'disk'), volume('pv', { claimRef: { name: 'data', namespace: 'apps' } }), pinned]),
    ).toEqual([]);
    expect(faults([delayed, claim('data', 'disk'), pinned, pod('first', 'data', onNode('a'))])).toEqual([]);
  });

  test('in a dump, tells a pod that was scheduled from one whose claim still waits', () => {
    const running = withMetadata(pinned, LIVE);
    expect(faults([delayed, claim('data', 'disk'), running])).toEqual([]);
    expect(faults([delayed, claim('data', 'disk', {}, LIVE), running])).toEqual(error);
  });
});

describe('mounts', () => {
  const device = pod('app', 'data', { containers: [{ image: 'app', volumeDevices: [{ name: 'data' }] }] });
  const block = claim('data', 'disk', { volumeMode: 'Block' });

  test('a Block claim is a device, and a Filesystem claim is mounted', () => {
    expect(advice([block, pod('app', 'data')])).toContain('list it in volumeDevices');
    expect(advice([claim('data', 'disk'), device])).toContain('list it in volumeMounts');
    expect(faults([block, volcanoJob([{ mountPath: '/data', volumeClaimName: 'data' }])])).toEqual([
      'error workload/volume-mode Job/train',
    ]);
    expect(faults([block, device])).toEqual([]);
  });

  test('a missing claim is an error only when the input is complete, and no StatefulSet makes it', () => {
    expect(faults([pod('app', 'data')], { complete: true })).toEqual(['error workload/missing-claim Pod/app']);
    expect(faults([pod('app', 'data')])).toEqual([]);
    expect(faults([disk(), statefulSet(1), pod('app', 'data-db-0')], { complete: true })).toEqual([]);
  });

  test('a workload without a namespace may be applied to that of the claim', () => {
    expect(faults([...data(), withMetadata(pod('app', 'data'), { namespace: undefined })], { complete: true })).toEqual(
      [],
    );
  });

  test('the pods of a controller outside the input give one finding', () => {
    const pods = ['a', 'b'].map((name) => withMetadata(pod(name, 'data'), ownedBy('Database', 'db')));
    expect(faults(pods, { complete: true })).toEqual(['error workload/missing-claim Pod/a']);
  });

  describe("a Volcano Job's volumes", () => {
    const both = { mountPath: '/a', volumeClaimName: 'data', volumeClaim: claimSpec('disk') };
    const named = (mountPath?: string) => ({ mountPath, volumeClaimName: 'data' });

    test.each([[[named()]], [[named('/a:b')]], [[named('/a'), named('/a')]], [[{ mountPath: '/a' }]], [[both]]])(
      '%j is refused',
      (volumes) => {
        expect(faults([volcanoJob(volumes)])).toEqual(['error workload/invalid-job-volume Job/train']);
      },
    );

    test('may name the claim that Volcano made, in a trimmed dump', () => {
      expect(faults([...data(), volcanoJob([{ ...both, volumeClaimName: 'train-pvc-a1b2c3d4e5f6' }])])).toEqual([]);
    });

    test('have both fields once Volcano has made the claim, which then counts once', () => {
      const quota = namespaced('v1', 'ResourceQuota', 'budget', { hard: { persistentvolumeclaims: 1 } });
      expect(faults([...data(), quota, withMetadata(volcanoJob([both]), LIVE)], { complete: true })).toEqual([]);
    });
  });
});

describe('workload/cannot-write', () => {
  const ROOT_ONLY: Setting = { worldWritable: false, fsGroupPolicy: 'ReadWriteOnceWithFSType' };
  const typed = { parameters: { 'csi.storage.k8s.io/fstype': 'ext4' } };
  const app = (securityContext: object, rest: object = {}) => pod('app', 'data', { securityContext, ...rest });
  const grouped = app({ runAsUser: 1000, fsGroup: 1000 });

  test('says why the user cannot write', () => {
    expect(advice([...data('ReadWriteOnce', typed), app({ runAsNonRoot: true })], ROOT_ONLY)).toContain(
      'sets no fsGroup',
    );
    expect(advice([...data(), grouped], ROOT_ONLY)).toContain('names no filesystem type');
    expect(advice([...data('ReadWriteMany', typed), grouped], ROOT_ONLY)).toContain('covers only ReadWriteOnce');
  });

  test("the CSIDriver object outweighs the driver's usual policy", () => {
    expect(faults([...data(), grouped, csiDriver({ fsGroupPolicy: 'File' })], ROOT_ONLY)).toEqual([]);
    expect(
      advice([...data('ReadWriteOnce', typed), grouped, csiDriver({ fsGroupPolicy: 'None' })], ROOT_ONLY),
    ).toContain('is None');
  });

  test('is quiet when fsGroup applies, anyone may write, or root is there to help', () => {
    const chown = { initContainers: [{ securityContext: { runAsUser: 0 }, volumeMounts: [{ name: 'data' }] }] };
    expect(faults([...data('ReadWriteOnce', typed), grouped], ROOT_ONLY)).toEqual([]);
    expect(faults([...data(), grouped], { ...ROOT_ONLY, worldWritable: true })).toEqual([]);
    expect(faults([...data(), app({})], ROOT_ONLY)).toEqual([]);
    expect(faults([...data(), app({ runAsUser: 1000 }, chown)], ROOT_ONLY)).toEqual([]);
  });
});
