import { diagnose } from '../../../src/commands/doctor/diagnose';
import { kindsToRead, resourceNameOf } from '../../../src/rules/live/kinds';
import { loadPolicy } from '../../../cli/judging';
import type { KubeObject } from '../../../src/kubernetes/object';
import { volume } from '../../support/diff';
import { brief } from '../../support/judge';
import { claim, claimSpec, pod, podSpec, storageClass, volcanoScheduler } from '../../support/objects';
import { diagnosisOf, disks, inPhase, node, pending, scratch, warning } from '../../support/dumps';

const VOLCANO = { schedulerName: 'volcano' };
const FLAG = '--ignored-provisioners=openebs.io/local';
const data = claim('data', 'scratch');
const trainer = pod('trainer', 'data', VOLCANO);
const files = storageClass('files', 'csi.trident.netapp.io', { parameters: { backendType: 'ontap-nas' } });
const record = (state: string) => ({
  apiVersion: 'trident.netapp.io/v1',
  kind: 'TridentBackend',
  metadata: { name: 'tbe-abcde', namespace: 'trident' },
  backendName: 'nas',
  state,
});

/** As if every kind had been listed from a cluster. */
async function liveFindings(objects: object[]) {
  const policy = await loadPolicy({ format: 'json', failOn: 'error' });
  const listings = new Map(kindsToRead(policy.drivers).map((kind) => [resourceNameOf(kind), 'read' as const]));
  const manifests = objects.map((object) => ({ object: object as KubeObject, source: {} }));
  return diagnose({ manifests, listings }, policy).findings.map(brief);
}

describe('the Volcano incident', () => {
  test('is an error on the class and the pod, and a note on the claim, each with the flag', async () => {
    const { briefs, findings } = await diagnosisOf([scratch, volcanoScheduler(), pending(data), pending(trainer)]);
    expect(briefs).toEqual([
      'error volcano/provisioner-not-ignored StorageClass/scratch',
      'error volcano/pod-waits Pod/trainer',
      'info doctor/claim-pending PersistentVolumeClaim/data',
    ]);
    for (const { fix } of findings) expect(fix).toContain(FLAG);
  });

  const ephemeral = {
    ...VOLCANO,
    volumes: [{ name: 'data', ephemeral: { volumeClaimTemplate: { spec: claimSpec('scratch') } } }],
  };
  const event = warning(
    'Pod',
    'trainer',
    'FailedScheduling',
    '0/3 nodes are unavailable: 3 Insufficient attachable-volumes-csi-openebs.io/local.',
  );
  test.each([
    ['without any status', [scratch, volcanoScheduler(), data, trainer], 'error'],
    ["without Volcano's Deployment", [scratch, data, trainer], 'warning'],
    ['for an ephemeral volume', [scratch, volcanoScheduler(), pod('trainer', '', ephemeral)], 'error'],
    ['from the pod and its event alone', [trainer, event], 'error'],
  ])('is found %s', async (_, dump, severity) => {
    const { findings } = await diagnosisOf(dump);
    expect(findings.filter(({ object }) => object.kind === 'Pod')).toMatchObject([
      {
        rule: 'volcano/pod-waits',
        severity,
        message: expect.stringContaining('CSINode is normal'),
        fix: expect.stringContaining(FLAG),
      },
    ]);
  });

  test.each([
    [
      'once the scheduler has the flag, whatever an old event says',
      [scratch, volcanoScheduler([FLAG]), data, trainer, event],
    ],
    ['for a bound claim', [scratch, volcanoScheduler(), inPhase('Bound', data), trainer]],
    ['for another scheduler', [scratch, volcanoScheduler(), data, pod('trainer', 'data')]],
    ['for a real CSI driver', [trainer, { ...event, message: 'Insufficient attachable-volumes-csi-ebs.csi.aws.com' }]],
  ])('is not blamed %s', async (_, dump) => {
    expect((await diagnosisOf(dump)).findings.map(({ rule }) => rule)).not.toContain('volcano/pod-waits');
  });
});

describe('one fault', () => {
  const pods = ['a', 'b'].map((name) => pending(pod(name, 'data')));
  const notes = ['info doctor/pod-pending Pod/a', 'info doctor/pod-pending Pod/b'];

  test('of a backend is an error there and on the claim, and a note on each pod', async () => {
    const { briefs, findings } = await diagnosisOf([
      files,
      record('failed'),
      pending(claim('data', 'files', { accessModes: ['ReadWriteMany'] })),
      ...pods,
    ]);
    expect(briefs).toEqual([
      'error trident/backend-failed TridentBackend/tbe-abcde',
      'error doctor/claim-pending PersistentVolumeClaim/data',
      ...notes,
    ]);
    expect(new Set(findings.map(({ fix }) => fix)).size).toBe(1);
  });

  test('of a claim is one error', async () => {
    const shared = pending(claim('data', 'scratch', { accessModes: ['ReadWriteMany'] }));
    expect((await diagnosisOf([scratch, shared, ...pods])).briefs).toEqual([
      'error claim/access-mode PersistentVolumeClaim/data',
      'info doctor/claim-pending PersistentVolumeClaim/data',
      ...notes,
    ]);
  });

  test('a claim that several pods lack, is an error on the first', async () => {
    expect((await diagnosisOf([scratch, claim('other', 'scratch'), ...pods])).briefs).toEqual([
      'error doctor/pod-pending Pod/a',
      notes[1],
    ]);
  });

  test.each([
    ['class', [scratch, pending(claim('data', 'scrach')), pods[0]!]],
    ['claim', [scratch, claim('other', 'scratch'), pods[0]!]],
  ])('a missing %s, is one error in a cluster and in a dump', async (_, objects) => {
    for (const briefs of [await liveFindings(objects), (await diagnosisOf(objects)).briefs])
      expect(briefs.filter((each) => each.startsWith('error'))).toHaveLength(1);
  });
});

test('a Trident that has only its own records of backends is healthy', async () => {
  expect(await liveFindings([files, record('online')])).toEqual([]);
});

test.each([
  ['its class is missing', [scratch, claim('data', 'scrach')], 'error', /"scrach" does not exist/],
  [
    'its volume is missing',
    [scratch, volume('pv-1'), pending(claim('data', 'scratch', { volumeName: 'pv-l' }))],
    'error',
    /volumeName is "pv-l"/,
  ],
  ['there is no default class', [scratch, pending(claim('data', undefined))], 'error', /no default/],
  ['no node has its driver', [disks, ...node('a'), pending(claim('data', 'disks'))], 'error', /No node has registered/],
  ['its pod sets nodeName', [scratch, pending(data), pod('p', 'data', { nodeName: 'a' })], 'error', /sets nodeName/],
  [
    'an event says why',
    [scratch, data, warning('PersistentVolumeClaim', 'data', 'ProvisioningFailed', 'full')],
    'error',
    /ProvisioningFailed: full/,
  ],
  ['the dump has no classes', [pending(data)], 'warning', /not known, since no classes were read/],
  ['the dump has no pods', [scratch, pending(data)], 'info', /no pods were read\.$/],
])('a claim is explained when %s', async (_, dump, severity, message) => {
  const { findings } = await diagnosisOf(dump);
  expect(findings.find(({ rule }) => rule === 'doctor/claim-pending')).toMatchObject({
    severity,
    message: expect.stringMatching(message),
  });
});

test('objects without a status are not called Pending without a cause', async () => {
  const placed = [claim('used', 'scratch'), pod('placed', 'used', { nodeName: 'a' })];
  expect(
    (await diagnosisOf([scratch, data, pod('new', 'data'), ...placed])).findings.filter(({ rule }) =>
      rule.startsWith('doctor/'),
    ),
  ).toEqual([]);
});

test.each([
  ['pvc-1', 'error'],
  ['settings', 'info'],
])('a failed mount of the volume %s has the severity %s', async (name, severity) => {
  const volumes = [...podSpec('data').volumes, { name: 'settings', configMap: { name: 'settings' } }];
  const { briefs } = await diagnosisOf([
    inPhase('Bound', claim('data', 'scratch', { volumeName: 'pvc-1' })),
    pending(pod('web', 'data', { nodeName: 'a', volumes })),
    warning('Pod', 'web', 'FailedMount', `MountVolume.SetUp failed for volume "${name}" : not found`),
  ]);
  expect(briefs).toEqual([`${severity} doctor/pod-pending Pod/web`]);
});
