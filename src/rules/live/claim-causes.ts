import { defaultClassesOf, type Claim } from '../../model/cluster/claims';
import { isCsi, registeredDrivers } from '../../model/cluster/csi-status';
import { nameOf } from '../../kubernetes/object';
import { CSINode, PersistentVolume, StorageClass } from '../../kubernetes/storage-kinds';
import { Pod } from '../../kubernetes/workload-kinds';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { didYouMean } from '../../text/spelling';
import { lastWarning, quoteEvent } from './events';
import type { Cause, Examination } from '../../model/rules/doctor-rule';
import { awaitsPod, podsUsing } from './pods';

type Question = (claim: Claim) => Cause | undefined;

/** Gives the function that says why a claim is Pending. It asks from the most certain cause to the least. */
export function claimDiagnoser(examination: Examination): (claim: Claim) => Cause {
  const { cluster, schedulers } = examination;
  const available = groupBy(
    cluster.all(PersistentVolume).filter(({ status }) => status?.phase === 'Available'),
    ({ spec }) => spec.storageClassName ?? '',
  );

  const fromOwnFinding: Question = ({ object }) => {
    const [own] = examination.errorsOn(object);
    return own && { severity: 'info', why: `${own.rule} says why: ${own.message}`, fix: own.fix };
  };

  const fromClassFinding: Question = ({ storageClass }) => {
    // A scheduler's findings concern only the claims of its own pods, which `fromScheduler` answers for.
    const inherited =
      storageClass &&
      examination
        .errorsOn(storageClass)
        .find(({ rule }) => !schedulers.some(({ system }) => rule.startsWith(`${system}/`)));
    return (
      inherited &&
      certainCause(`Its class ${nameOf(storageClass)} fails ${inherited.rule}: ${inherited.message}`, inherited.fix)
    );
  };

  const fromNamedVolume: Question = ({ spec: { volumeName } }) => {
    if (!volumeName || examination.listing(PersistentVolume) !== 'read') return undefined;
    const volume = cluster.get(PersistentVolume, volumeName);
    if (!volume)
      return certainCause(
        `Its volumeName is ${quoted(volumeName)}, and no such volume exists.`,
        'create that volume, or recreate the claim without volumeName.',
      );
    return volume.status?.phase === 'Released'
      ? certainCause(
          `Its volume ${volumeName} is Released, and still remembers an earlier claim.`,
          'remove spec.claimRef from the volume, once you are sure that this claim should get its data.',
        )
      : undefined;
  };

  const fromClass: Question = ({ className, storageClass, dynamic }) => {
    if (storageClass || !dynamic || available.has(className ?? '')) return undefined;
    if (className === '')
      return certainCause(
        'It asks for no class, and no volume without a class is Available.',
        'create a volume for it, or recreate it with a storageClassName.',
      );
    if (examination.listing(StorageClass) !== 'read' || cluster.has(StorageClass, className ?? '')) return undefined;
    if (className !== undefined) {
      return certainCause(
        `Its class ${quoted(className)} does not exist.${didYouMean(className, cluster.all(StorageClass).map(nameOf))}`,
        'create the class, or recreate the claim with a storageClassName that exists.',
      );
    }
    return defaultClassesOf(cluster).length > 0
      ? undefined
      : certainCause(
          'It names no class, and the cluster has no default.',
          'mark a class as the default, or recreate the claim with a storageClassName.',
        );
  };

  const fromScheduler: Question = (claim) => {
    for (const each of awaitsPod(claim) ? podsUsing(cluster, claim) : []) {
      for (const scheduler of schedulers) {
        const cause = scheduler.cause(each, cluster);
        const why = `It waits for the pod ${nameOf(each.pod)} to get a node; ${scheduler.rule.id} says why ${scheduler.title} gives it none.`;
        if (cause) return { severity: 'info', why, fix: cause.fix };
      }
    }
    return undefined;
  };

  const fromDriver: Question = (claim) => {
    const { storageClass } = claim;
    if (!storageClass || !claim.dynamic) return undefined;
    const name = cluster.driverNameOf(storageClass);
    if (cluster.capabilitiesOf(storageClass).provisions === false) {
      return available.has(nameOf(storageClass)) || examination.listing(PersistentVolume) !== 'read'
        ? undefined
        : certainCause(
            `Its class ${nameOf(storageClass)} provisions nothing, and none of its volumes is Available.`,
            'add a volume to the class, or free a Released one.',
          );
    }
    const own = cluster.driverOf(storageClass)?.doctor?.whyPending?.(claim, cluster);
    if (own || cluster.all(CSINode).length === 0 || !isCsi(cluster, name) || cluster.memo(registeredDrivers).has(name))
      return own;
    return certainCause(
      `No node has registered the CSI driver ${name}, so it is not installed or not running.`,
      'install the driver, or find out why its pods do not start.',
    );
  };

  const fromEvent: Question = ({ object }) => {
    const event = lastWarning(cluster, object);
    return (
      event && {
        severity: 'error',
        why: quoteEvent(event),
        fix: "mend what the event reports. The provisioner's log has more, and it retries by itself.",
      }
    );
  };

  const fromConsumer: Question = (claim) => {
    if (!awaitsPod(claim)) return undefined;
    const pods = podsUsing(cluster, claim);
    const waiting = pods.find(({ workload }) => !workload.pod.nodeName);
    if (waiting) {
      const event = lastWarning(cluster, waiting.pod);
      const why = `It waits for the pod ${nameOf(waiting.pod)}, which has no node yet.${event ? ` ${quoteEvent(event).replace('Its', "The pod's")}` : ''}`;
      return {
        severity: 'warning',
        why,
        fix: `make the pod schedulable, and check that the scheduler "${waiting.workload.schedulerName}" runs.`,
      };
    }
    if (pods[0])
      return certainCause(
        `The pod ${nameOf(pods[0].pod)} sets nodeName, so no scheduler picks a node for the claim.`,
        'recreate the pod with a nodeSelector instead of nodeName.',
      );
    const why = 'Its class binds when the first pod is scheduled';
    return examination.listing(Pod) === 'read'
      ? {
          severity: 'info',
          why: `${why}, and no pod uses it yet. That is normal.`,
          fix: 'start a pod that uses it, or delete it.',
        }
      : {
          severity: 'info',
          why: `${why}, and no pods were read.`,
          fix: 'if a pod waits for it, let doctor read the pods too.',
        };
  };

  const questions = [
    fromOwnFinding,
    fromNamedVolume,
    fromClass,
    fromClassFinding,
    fromScheduler,
    fromDriver,
    fromEvent,
    fromConsumer,
  ];
  return (claim) => {
    for (const ask of questions) {
      const cause = ask(claim);
      if (cause) return cause;
    }
    return lastGuess(claim, examination);
  };
}

function lastGuess({ storageClass, className, dynamic }: Claim, examination: Examination): Cause {
  if (dynamic && className !== '' && examination.listing(StorageClass) !== 'read') {
    return {
      severity: 'warning',
      why: 'The cause is not known, since no classes were read.',
      fix: 'let doctor read the StorageClasses too.',
    };
  }
  return storageClass && dynamic && examination.cluster.capabilitiesOf(storageClass).provisions !== false
    ? {
        severity: 'warning',
        why: `The provisioner ${storageClass.provisioner} has not answered, and has reported no failure.`,
        fix: 'if this lasts, check that its controller runs, and read its log.',
      }
    : {
        severity: 'warning',
        why: 'No volume that it could bind to fits it.',
        fix: "compare the claim's size, modes, class and selector with the volumes'.",
      };
}

function certainCause(why: string, fix: string): Cause {
  return { severity: 'error', why, fix };
}
