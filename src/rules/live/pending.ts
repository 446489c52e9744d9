import { claimsOf, type Claim } from '../../model/cluster/claims';
import { nameOf } from '../../kubernetes/object';
import { PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/storage-kinds';
import { listed, quoted } from '../../text/phrases';
import { claimDiagnoser } from './claim-causes';
import { lastWarning, quoteEvent } from './events';
import type { Cause, DoctorRule, Examination, LivePod } from '../../model/rules/doctor-rule';
import type { Event } from './kinds';
import { awaitsPod, isPending, isUnbound, livePods, phaseOf } from './pods';
import { strandingOf } from './stranded';

const SOURCE = 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go';

export const claimPending: DoctorRule = {
  id: 'doctor/claim-pending',
  severity: 'error',
  symptom: 'A claim is Pending, or has lost its volume.',
  cause:
    "The finding names it, from the claim's class, the backend's status, events and the scheduler's arguments. A claim that only waits for its pod is a note.",
  fix: 'Follow the finding.',
  source: SOURCE,
  check(examination, report) {
    const diagnose = claimDiagnoser(examination);
    for (const claim of claimsOf(examination.cluster)) {
      const { object, spec } = claim;
      if (isUnbound(claim, examination.cluster)) {
        const { why, fix, severity } = diagnose(claim);
        // A claim with no status is called Pending only when a certain cause is found.
        if (phaseOf(claim) === undefined && severity !== 'error') continue;
        report.problem({ object, severity, message: `The claim is Pending. ${why}`, fix });
      } else if (phaseOf(claim) === 'Lost') {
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
  cause:
    'A claim is missing or unbound, no node can reach its volume, or the volume does not attach or mount. It is a note where the claim or the volume has the finding.',
  fix: 'Follow the finding.',
  source: 'kubernetes/kubernetes pkg/scheduler/framework/plugins/volumebinding',
  check(examination, report) {
    const diagnose = claimDiagnoser(examination);
    const lacked = new Set<string>();
    const { cluster, schedulers } = examination;
    for (const each of livePods(cluster)) {
      if (!isPending(each.pod) || schedulers.some((scheduler) => scheduler.cause(each, cluster))) continue;
      const cause = missingClaimCause(each, examination, lacked) ?? podCause(each, examination, diagnose);
      if (!cause) continue;
      const { why, fix, severity } = cause;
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
    /attachable-volumes-csi-/,
    "if that is a CSI driver, add nodes that have it, or move pods with volumes off the full ones. If not, add the provisioner to Volcano's --ignored-provisioners as its class spells it, which the event may not.",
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

/** An error for the first pod that lacks these claims, which it adds to `lacked`. */
function missingClaimCause(
  { pod, missing }: LivePod,
  examination: Examination,
  lacked: Set<string>,
): Cause | undefined {
  if (missing.length === 0 || examination.listing(PersistentVolumeClaim) !== 'read') return undefined;
  const key = [pod.metadata.namespace, ...missing].join('/');
  const isReported = lacked.has(key) || examination.errorsOn(pod).length > 0;
  lacked.add(key);
  return {
    severity: isReported ? 'info' : 'error',
    why: `Its claim ${listed(missing.map(quoted))} does not exist.`,
    fix: 'create the claim, or correct claimName.',
  };
}

/** Where another finding has the fault, the pod's is a note, so that a hundred replicas do not make a hundred errors. */
function podCause(each: LivePod, examination: Examination, diagnose: (claim: Claim) => Cause): Cause | undefined {
  const { cluster } = examination;
  const { pod, workload, claims } = each;
  const unbound = claims
    .filter((claim) => isUnbound(claim, cluster))
    .map((claim) => ({ claim, cause: diagnose(claim) }));
  const traced = ({ claim, cause }: (typeof unbound)[number]): Cause => ({
    severity: 'info',
    why: `Its claim ${claim.name} is not bound. ${cause.why}`,
    fix: cause.fix,
  });
  const blocking = unbound.find(
    ({ claim, cause }) => cause.severity === 'error' || examination.errorsOn(claim.object).length > 0,
  );
  if (blocking) return traced(blocking);

  for (const claim of claims) {
    const volume = cluster.get(PersistentVolume, claim.spec.volumeName ?? '');
    const cause = volume && strandingOf(volume, examination);
    if (cause)
      return {
        ...cause,
        severity: 'info',
        why: `Its claim ${claim.name} has the volume ${nameOf(volume)}. ${cause.why}`,
      };
  }

  const event = lastWarning(cluster, pod);
  // A scheduling failure is history once the pod has a node.
  const current = event?.reason === 'FailedScheduling' && workload.pod.nodeName ? undefined : event;
  const [, fix] = EVENT_FIXES.find(([pattern]) => pattern.test(`${current?.reason}: ${current?.message}`)) ?? [];
  if (current && fix && !isAboutOtherVolume(current, each)) return { severity: 'error', why: quoteEvent(current), fix };
  if (!pod.status && !current) return undefined;
  const slow = unbound.find(({ claim }) => !awaitsPod(claim));
  if (slow) return traced(slow);
  return examination.schedulers.some((scheduler) => scheduler.possibleCause(each, cluster))
    ? undefined
    : {
        severity: 'info',
        why: `Nothing points to its storage.${current ? ` ${quoteEvent(current)}` : ''}`,
        fix: 'if this lasts, see "kubectl describe pod".',
      };
}

/** The kubelet reports a missing ConfigMap or Secret as FailedMount too. */
function isAboutOtherVolume({ message = '' }: Event, { workload: { pod, mounts } }: LivePod): boolean {
  const [, named] = /for volume "([^"]+)"/.exec(message) ?? [];
  return (
    !mounts.some(({ volume }) => volume === named) &&
    (pod.volumes ?? []).some(({ name }) => named !== undefined && name === named)
  );
}
