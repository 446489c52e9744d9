import { claimsOf, type Claim } from '../cluster/claims';
import { PersistentVolumeClaim } from '../kubernetes/storage-kinds';
import { listed } from '../text/phrases';
import { claimDiagnoser } from './claim-causes';
import { lastWarning, quoteEvent } from './events';
import type { Cause, DoctorRule, Examination } from './examination';
import { isPending, livePods, type LivePod } from './pods';
import { volcanoCause } from './volcano';

const SOURCE = 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go';

function isUnbound({ origin, object }: Claim): boolean {
  return origin === 'claim' && (object as PersistentVolumeClaim).status?.phase === 'Pending';
}

export const claimPending: DoctorRule = {
  id: 'doctor/claim-pending',
  severity: 'error',
  symptom: 'A claim is Pending, or has lost its volume.',
  cause:
    "The finding names it, from the claim's class, the backend's status, events and the scheduler's arguments. A claim that only waits for its first pod is a note.",
  fix: 'Follow the finding.',
  source: SOURCE,
  check(examination, report) {
    const diagnose = claimDiagnoser(examination);
    for (const claim of claimsOf(examination.cluster)) {
      const { object, origin, spec } = claim;
      if (isUnbound(claim)) {
        const { why, fix, severity } = diagnose(claim);
        report.problem({ object, severity, message: `The claim is Pending. ${why}`, fix });
      } else if (origin === 'claim' && (object as PersistentVolumeClaim).status?.phase === 'Lost') {
        report.problem({
          object,
          message: `The claim is Lost: its volume ${spec.volumeName} is gone, so no pod can mount it.`,
          fix: 'recreate the volume if its storage still exists; if not, restore from a backup into a new claim.',
        });
      }
    }
  },
};

export const podPending: DoctorRule = {
  id: 'doctor/pod-pending',
  severity: 'error',
  symptom: 'A pod that uses claims is Pending.',
  cause: 'A claim is missing or unbound, no node can reach its volume, or the volume does not attach or mount.',
  fix: 'Follow the finding.',
  source: 'kubernetes/kubernetes pkg/scheduler/framework/plugins/volumebinding',
  check(examination, report) {
    const diagnose = claimDiagnoser(examination);
    for (const each of livePods(examination.cluster)) {
      if (!isPending(each.pod) || volcanoCause(each, examination.cluster)) continue;
      const { why, fix, severity } = podCause(each, examination, diagnose);
      report.problem({ object: each.pod, severity, message: `The pod is Pending. ${why}`, fix });
    }
  },
};

/** What the scheduler, the attach controller and the kubelet say, and what to do about each. */
const EVENT_FIXES: readonly (readonly [RegExp, string])[] = [
  [
    /Multi-Attach/,
    'stop the pod that has the volume on another node, and use the Recreate strategy for one-node volumes.',
  ],
  [
    /volume node affinity|PersistentVolume's node affinity|no available volume zone/,
    'let the pod run where its volume is, or bring that node back.',
  ],
  [
    /max volume count|attachable-volumes/,
    'add nodes that have the driver, or move pods with volumes off the full ones.',
  ],
  [/available persistent volumes to bind/, 'add a volume that fits the claim, on a node where the pod may run.'],
  [/enough free storage/, "add capacity to the nodes' pools, or ask for less."],
  [
    /^Failed(?:Mount|MapVolume|AttachVolume)/,
    "mend what the event reports. The log of the driver's plugin on that node has more.",
  ],
];

function podCause(
  { pod, workload, claims, missing }: LivePod,
  examination: Examination,
  diagnose: (claim: Claim) => Cause,
): Cause {
  if (missing.length > 0 && examination.listing(PersistentVolumeClaim) === 'read') {
    return {
      severity: 'error',
      why: `Its claim ${listed(missing)} does not exist.`,
      fix: 'create the claim, or correct claimName.',
    };
  }
  const causes = claims.filter(isUnbound).map((claim) => {
    const cause = diagnose(claim);
    return { ...cause, why: `Its claim ${claim.name} is not bound. ${cause.why}` };
  });
  const blocking = causes.find(({ severity }) => severity === 'error');
  if (blocking) return blocking;

  const event = lastWarning(examination.cluster, pod);
  // A scheduling failure is history once the pod has a node.
  const current = event?.reason === 'FailedScheduling' && workload.pod.nodeName ? undefined : event;
  const [, fix] = EVENT_FIXES.find(([pattern]) => pattern.test(`${current?.reason}: ${current?.message}`)) ?? [];
  if (current && fix) return { severity: 'error', why: quoteEvent(current), fix };
  return (
    causes[0] ?? {
      severity: 'info',
      why: `Nothing points to its storage.${current ? ` ${quoteEvent(current)}` : ''}`,
      fix: 'if this lasts, see "kubectl describe pod".',
    }
  );
}
