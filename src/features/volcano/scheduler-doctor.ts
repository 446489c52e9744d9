import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { isCsi } from '../../model/cluster/csi-status';
import { labelOf, nameOf } from '../../kubernetes/object';
import { PersistentVolume, StorageClass } from '../../kubernetes/storage-kinds';
import { sortedUnique } from '../../text/order';
import { listed } from '../../text/phrases';
import { ignoreFlag } from './flags';
import { countedName, treatmentOf } from './ignore-list';
import { isResourceOf, provisionersBehind, RESOURCE_PREFIX, resourceName } from './resource-name';
import { countsVolumes, runningSchedulers, schedulersOf, type Scheduler } from './scheduler';
import { COUNTING_SOURCE } from './rules/scheduler';
import { lastWarning } from '../../rules/live/events';
import type { Cause, DoctorRule, LivePod, SchedulerDoctor } from '../../model/rules/doctor-rule';
import { awaitsPod, isPending, livePods, phaseOf } from '../../rules/live/pods';

const NAMED_RESOURCE = new RegExp(`${RESOURCE_PREFIX}[\\w./-]*\\w`, 'g');

/**
 * Set if Volcano holds this pod back for a resource that no node has. It follows from the class and the scheduler's
 * arguments, because with the default configuration the queue check stops the pod before any event names the resource.
 */
function volcanoCause(each: LivePod, cluster: Cluster): Cause | undefined {
  const schedulers = schedulersFor(each, cluster);
  if (!schedulers) return undefined;
  const deadlocked = each.claims.filter((claim) => awaitsPod(claim) && phaseOf(claim) !== 'Bound');
  const classes = countedClasses(deadlocked, schedulers, cluster);
  // An event that does name the resource is enough, where a dump lacks the claim or its class.
  const fromEvent = new Map(
    (lastWarning(cluster, each.pod)?.message?.match(NAMED_RESOURCE) ?? []).flatMap((resource) => {
      const name = provisionerOf(resource, cluster);
      return name && isCsi(cluster, name) === false && isCounted(name, schedulers) ? [[name, resource] as const] : [];
    }),
  );
  const names = sortedUnique([...classes.map(countedName), ...fromEvent.keys()]);
  if (names.length === 0) return undefined;

  const certain = schedulers.some(({ opaque }) => !opaque) || fromEvent.size > 0;
  const resources = names.map((name) => fromEvent.get(name) ?? resourceName(name, schedulers[0]?.version));
  const blamed = sortedUnique(classes.map(nameOf));
  return {
    severity: certain ? 'error' : 'warning',
    why:
      `Volcano ${certain ? 'is' : 'is probably'} waiting for a node that offers ${listed(resources)}${blamed.length > 0 ? `, for the class ${listed(blamed)}` : ''}, and none ever will. ` +
      `The absence of ${listed(names)} from CSINode is normal: it is not a CSI driver, and nothing is wrong with the nodes or the provisioner.` +
      (certain ? '' : " The scheduler's arguments could not be read."),
    fix: howToIgnore(names, schedulers, cluster),
  };
}

/**
 * Set if Volcano may have seen the pod while a claim with Immediate binding was still unbound. It then goes on asking
 * for the resource until the pod next changes. Other causes stay possible.
 */
function volcanoRace(each: LivePod, cluster: Cluster): Cause | undefined {
  const schedulers = schedulersFor(each, cluster);
  if (!schedulers) return undefined;
  const racing = each.claims.filter(
    (claim) => claim.storageClass?.volumeBindingMode !== 'WaitForFirstConsumer' && mayBindAfter(each, claim, cluster),
  );
  const classes = countedClasses(racing, schedulers, cluster);
  if (classes.length === 0) return undefined;
  const names = sortedUnique(classes.map(countedName));
  const resources = names.map((name) => resourceName(name, schedulers[0]?.version));
  return {
    severity: 'warning',
    why: `The class ${listed(sortedUnique(classes.map(nameOf)))} has volumeBindingMode Immediate. If Volcano saw the pod before its claim bound, it can go on waiting for ${listed(resources)}, which no node offers.`,
    fix: howToIgnore(names, schedulers, cluster),
  };
}

/** The schedulers that count this pod's volumes, or none if they were not read. Undefined unless it waits for Volcano. */
function schedulersFor({ pod, workload }: LivePod, cluster: Cluster): Scheduler[] | undefined {
  if (!isPending(pod) || workload.pod.nodeName) return undefined;
  const all = runningSchedulers(cluster).filter(({ agent }) => !agent);
  if (all.length === 0) return workload.schedulerName === 'volcano' ? [] : undefined;
  const own = all.filter((each) => each.schedulerNames.includes(workload.schedulerName) && countsVolumes(each));
  return own.length > 0 ? own : undefined;
}

function isCounted(name: string, schedulers: readonly Scheduler[]): boolean {
  const readable = schedulers.filter(({ opaque }) => !opaque);
  return readable.length === 0 || readable.some(({ ignored }) => !ignored.includes(name));
}

function countedClasses(claims: readonly Claim[], schedulers: readonly Scheduler[], cluster: Cluster): StorageClass[] {
  return claims
    .flatMap(({ storageClass }) => storageClass ?? [])
    .filter((each) => treatmentOf(each, cluster) === 'waits' && isCounted(countedName(each), schedulers));
}

function mayBindAfter({ pod }: LivePod, claim: Claim, cluster: Cluster): boolean {
  if (claim.dynamic) return phaseOf(claim) !== 'Bound';
  const volume = cluster.get(PersistentVolume, claim.spec.volumeName ?? '');
  return Date.parse(String(volume?.metadata.creationTimestamp)) >= Date.parse(String(pod.metadata.creationTimestamp));
}

/** The name that the flag needs, if it is settled. A resource may show it shortened, or with a dash for its slash. */
function provisionerOf(resource: string, cluster: Cluster): string | undefined {
  const ofClass = cluster
    .all(StorageClass)
    .map(countedName)
    .find((name) => isResourceOf(name, resource));
  if (ofClass) return ofClass;
  const possible = provisionersBehind(resource);
  const known = possible.length > 1 ? possible.filter((name) => cluster.driverNamed(name)) : possible;
  return known.length === 1 ? known[0] : undefined;
}

function howToIgnore(names: readonly string[], schedulers: readonly Scheduler[], cluster: Cluster): string {
  const [declared] = schedulersOf(cluster).filter(countsVolumes);
  const present = (declared ?? schedulers.find(({ opaque }) => !opaque))?.ignored ?? [];
  const flag = ignoreFlag(sortedUnique([...present, ...names]));
  const target = declared ? labelOf(declared.deployment) : "Volcano's scheduler";
  return names.every((name) => declared?.ignored.includes(name))
    ? `finish the rollout of ${target}. It has ${flag}, but a pod without it still runs.`
    : `add the scheduler flag ${flag} to ${target}.`;
}

const volcanoPodWaits: DoctorRule = {
  id: 'volcano/pod-waits',
  severity: 'error',
  symptom:
    'A pod stays Pending with "pod group is not ready" or "Insufficient attachable-volumes-csi-openebs.io/local", and its claim waits for it.',
  cause:
    'The running scheduler counts a provisioner that is not a CSI driver. That no CSINode lists it is normal. Under Immediate binding the hang is a race, and so a warning unless an event names the resource.',
  fix: "Add the provisioner to the scheduler's --ignored-provisioners. Waiting pods are scheduled once it has restarted.",
  source: COUNTING_SOURCE,
  check({ cluster }, report) {
    for (const each of livePods(cluster)) {
      const cause = volcanoCause(each, cluster) ?? volcanoRace(each, cluster);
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

export const volcanoDoctor: SchedulerDoctor = {
  title: 'Volcano',
  system: 'volcano',
  rule: volcanoPodWaits,
  cause: volcanoCause,
  possibleCause: volcanoRace,
};
