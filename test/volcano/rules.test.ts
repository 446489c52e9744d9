import { faultsIn, verdictOn } from '../support/judge';
import { claim, claimSpec, pod, storageClass, volcanoScheduler } from '../support/objects';

const F = '--ignored-provisioners';
const local = storageClass('scratch', 'openebs.io/local', { volumeBindingMode: 'WaitForFirstConsumer' });
const user = (schedulerName = 'volcano', spec = {}) => [
  claim('data', 'scratch', spec),
  pod('trainer', 'data', { schedulerName }),
];
const volcanoFaults = (objects: object[], complete = false) =>
  faultsIn(objects, { complete }).filter((each) => each.includes(' volcano/'));
const MISSING = 'volcano/provisioner-not-ignored StorageClass/scratch';
const ON_SCHEDULER = 'Deployment/volcano-scheduler';

describe('a missing name', () => {
  test('is an error when a Volcano workload uses the class, otherwise a warning', () => {
    expect(volcanoFaults([volcanoScheduler(), local, ...user()])).toEqual([`error ${MISSING}`]);
    expect(volcanoFaults([volcanoScheduler(), local, ...user('default-scheduler')])).toEqual([`warning ${MISSING}`]);
    expect(volcanoFaults([volcanoScheduler(), local, ...user('volcano', { volumeName: 'pv' })])).toEqual([
      `warning ${MISSING}`,
    ]);
  });

  test("is only a warning on an image that is not Volcano's own", () => {
    const vendor = volcanoScheduler([], { image: 'registry.example.com/volcano-scheduler:1.21.2' });
    const labelled = { ...vendor, metadata: { ...vendor.metadata, labels: { app: 'volcano-scheduler' } } };
    expect(volcanoFaults([labelled, local, ...user()])).toEqual([`warning ${MISSING}`]);
  });

  test('follows --scheduler-name, and Volcano Jobs', () => {
    expect(volcanoFaults([volcanoScheduler(['--scheduler-name=batch']), local, ...user('batch')])).toEqual([
      `error ${MISSING}`,
    ]);
    const spec = {
      volumes: [{ mountPath: '/data', volumeClaim: claimSpec('scratch') }],
      tasks: [{ replicas: 1, template: { spec: { containers: [] } } }],
    };
    const job = { apiVersion: 'batch.volcano.sh/v1alpha1', kind: 'Job', metadata: { name: 'train' }, spec };
    expect(volcanoFaults([volcanoScheduler(), local, job])).toEqual([`error ${MISSING}`]);
  });

  test.each([
    ['args', volcanoScheduler([`${F}=openebs.io/local`])],
    ['command', volcanoScheduler([], { command: ['/vc-scheduler', F, 'openebs.io/local'] })],
    ['a variable', volcanoScheduler([`${F}=$(LIST)`], { env: [{ name: 'LIST', value: 'openebs.io/local' }] })],
    ['a release that does not count', volcanoScheduler([], { image: 'volcanosh/vc-scheduler:v1.8.1' })],
  ])('is settled by %s', (_, scheduler) => {
    expect(volcanoFaults([scheduler, local, ...user()])).toEqual([]);
  });

  test.each([
    ['there is no scheduler', []],
    ['a shell starts it', [volcanoScheduler(['/vc-scheduler'], { command: ['sh', '-c'] })]],
    ['the list comes from elsewhere', [volcanoScheduler([`${F}=$(LIST)`])]],
  ])('is unchecked when %s', (_, scheduler) => {
    const { findings, unchecked } = verdictOn([...scheduler, local, ...user()]);
    expect(findings).toEqual([]);
    expect(unchecked).toContainEqual(expect.objectContaining({ reason: expect.stringContaining('openebs.io/local') }));
  });
});

test.each([
  [volcanoScheduler([`${F} a/b`])],
  [volcanoScheduler([`${F}=a/b`], { image: 'volcanosh/vc-scheduler:v1.8.1' })],
  [volcanoScheduler([`${F}=a/b`], { image: 'volcanosh/vc-agent-scheduler:v1.15.1' })],
])('a scheduler that would exit is an error (%#)', (scheduler) => {
  expect(volcanoFaults([scheduler])).toEqual([`error volcano/scheduler-exits ${ON_SCHEDULER}`]);
});

test('ignoring a real CSI driver is a warning', () => {
  expect(volcanoFaults([volcanoScheduler([`${F}=csi.trident.netapp.io`])])).toEqual([
    `warning volcano/csi-driver-ignored ${ON_SCHEDULER}`,
  ]);
});

describe('a name without effect is a warning', () => {
  const everest = storageClass('evs', 'everest-csi-provisioner', {
    parameters: { 'csi.storage.k8s.io/csi-driver-name': 'disk.csi.everest.io' },
  });
  const INEFFECTIVE = `warning volcano/ineffective-name ${ON_SCHEDULER}`;

  test.each([
    [[`${F}=a/b, c/d`]],
    [[`${F}=[a/b c/d]`]],
    [[F, 'a/b', 'c/d']],
    [[`${F}=everest-csi-provisioner`]],
    [[`${F}=evs`]],
  ])('%j', (args) => {
    expect(volcanoFaults([volcanoScheduler(args), everest])).toEqual([INEFFECTIVE]);
  });

  test('a name that no class has counts only when the input is complete', () => {
    expect(volcanoFaults([volcanoScheduler([`${F}=a/b`])])).toEqual([]);
    expect(volcanoFaults([volcanoScheduler([`${F}=a/b`])], true)).toEqual([INEFFECTIVE]);
  });
});
