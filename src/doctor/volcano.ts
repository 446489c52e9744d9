import type { Cluster } from '../cluster/cluster';
import { isCsi } from '../cluster/csi-status';
import { labelOf, nameOf } from '../kubernetes/object';
import { sortedUnique } from '../text/order';
import { listed } from '../text/phrases';
import { ignoreFlag } from '../volcano/flags';
import { countedName, standingOf } from '../volcano/ignore-list';
import { countsVolumes, runningSchedulers, schedulersOf } from '../volcano/scheduler';
import { COUNTING_SOURCE } from '../volcano/scheduler-rules';
import { lastWarning } from './events';
import type { Cause, DoctorRule } from './examination';
import { isPending, livePods, phaseOf, type LivePod } from './pods';

const RESOURCE = 'attachable-volumes-csi-';
const NAMED_RESOURCE = /attachable-volumes-csi-([\w./-]*\w)/g;

/**
 * Set if Volcano holds this pod back for a resource that no node has. It follows from the class and the scheduler's
 * arguments, because with the default configuration the queue check stops the pod before any event names the resource.
 */
export function volcanoCause({ pod, workload, claims }: LivePod, cluster: Cluster): Cause | undefined {
  if (!isPending(pod) || workload.pod.nodeName) return undefined;
  const all = runningSchedulers(cluster).filter(({ agent }) => !agent);
  const own = all.filter(({ schedulerNames }) => schedulerNames.includes(workload.schedulerName));
  if (all.length > 0 ? !own.some(countsVolumes) : workload.schedulerName !== 'volcano') return undefined;

  const readable = own.filter(({ opaque }) => !opaque);
  const classes = claims
    .filter((claim) => claim.dynamic && phaseOf(claim) !== 'Bound')
    .flatMap(({ storageClass }) => (storageClass && standingOf(storageClass, cluster) === 'waits' ? storageClass : []));
  // An event that does name the resource is enough, where a dump lacks the claim or its class.
  const told = [...(lastWarning(cluster, pod)?.message ?? '').matchAll(NAMED_RESOURCE)]
    .map(([, name = '']) => name)
    .filter((name) => isCsi(cluster, name) === false);
  const names = sortedUnique([...classes.map(countedName), ...told]).filter(
    (name) => readable.length === 0 || readable.some(({ ignored }) => !ignored.includes(name)),
  );
  if (names.length === 0) return undefined;

  const certain = readable.length > 0 || told.length > 0;
  const blamed = sortedUnique(classes.filter((each) => names.includes(countedName(each))).map(nameOf));
  const [deployment] = schedulersOf(cluster).filter(countsVolumes);
  const flag = ignoreFlag(sortedUnique([...(deployment?.ignored ?? readable[0]?.ignored ?? []), ...names]));
  const target = deployment ? labelOf(deployment.deployment) : "Volcano's scheduler";
  return {
    severity: certain ? 'error' : 'warning',
    why:
      `Volcano ${certain ? 'is' : 'is probably'} waiting for a node that offers ${listed(names.map((name) => RESOURCE + name))}${blamed.length > 0 ? `, for the class ${listed(blamed)}` : ''}, and none ever will. ` +
      `The absence of ${listed(names)} from CSINode is normal: it is not a CSI driver, and nothing is wrong with the nodes or the provisioner.` +
      (certain ? '' : " The scheduler's arguments could not be read."),
    fix: names.every((name) => deployment?.ignored.includes(name))
      ? `finish the rollout of ${target}. It has ${flag}, but a pod without it still runs.`
      : `add the scheduler flag ${flag} to ${target}.`,
  };
}

export const volcanoPodWaits: DoctorRule = {
  id: 'volcano/pod-waits',
  severity: 'error',
  symptom:
    'A pod stays Pending with "pod group is not ready" or "Insufficient attachable-volumes-csi-openebs.io/local", and its claim waits for it.',
  cause: 'The running scheduler counts a provisioner that is not a CSI driver. That no CSINode lists it is normal.',
  fix: "Add the provisioner to the scheduler's --ignored-provisioners. Waiting pods are scheduled once it has restarted.",
  source: COUNTING_SOURCE,
  check({ cluster }, report) {
    for (const each of livePods(cluster)) {
      const cause = volcanoCause(each, cluster);
      if (cause)
        report.problem({
          object: each.pod,
          severity: cause.severity,
          message: `The pod is Pending. ${cause.why}`,
          fix: cause.fix,
        });
    }
  },
};
