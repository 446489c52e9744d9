import type { Cluster } from '../../../model/cluster/cluster';
import { isCsi } from '../../../model/cluster/csi-status';
import { labelOf, nameOf, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { chartOriginOf } from '../../../model/charts/origin';
import type { Edit } from '../../../model/rules/edit';
import type { Rule } from '../../../model/rules/rule';
import { sortedUnique } from '../../../text/order';
import { quoted } from '../../../text/phrases';
import { nearest } from '../../../text/spelling';
import { IGNORE_FLAG, ignoreFlag, isProvisionerName } from '../flags';
import { countedName, isBuiltIn, treatmentOf, waitingClasses } from '../ignore-list';
import { countsVolumes, FIRST_WITH_FLAG, schedulersOf, type Scheduler } from '../scheduler';
import { possibleUsersByClass, usersByClass, type User } from '../users';
import { volcanoSection } from '../props';

export const COUNTING_SOURCE = 'volcano-sh/volcano pkg/scheduler/cache/event_handlers.go';
const FLAG_SOURCE = 'volcano-sh/volcano cmd/scheduler/app/options/options.go';

export const provisionerNotIgnored: Rule = {
  id: 'volcano/provisioner-not-ignored',
  severity: 'error',
  symptom:
    'A pod that Volcano schedules stays Pending, and so does its claim. With the default configuration, its event names no cause.',
  cause:
    'Volcano takes every provisioner for a CSI driver and waits for a node that offers attachable-volumes-csi-<name>. No node offers that for a provisioner that is not one. This is an error when a Volcano workload has a claim that binds only once its pod is placed. It is a warning when none has, and under Immediate binding, where the pod hangs only if Volcano sees it before its claim binds.',
  fix: `Add the name to the scheduler's ${IGNORE_FLAG}.`,
  source: COUNTING_SOURCE,
  check(cluster, report) {
    const waiting = waitingClasses(cluster);
    if (schedulersOf(cluster).length === 0 && !cluster.platform && waiting.length > 0) {
      const users = usersByClass(cluster, ['volcano']);
      const possible = cluster.memo(possibleUsersByClass);
      for (const each of waiting) {
        const need = `Volcano must ignore "${countedName(each)}"`;
        if (users.has(each)) report.unchecked(each, `${need}, but its scheduler is not in the input.`);
        else if (possible.has(each))
          report.unchecked(each, `${need} for ${possible.get(each)}. Neither is in the input.`);
      }
    }
    for (const scheduler of schedulersOf(cluster).filter(countsVolumes)) {
      const missing = waiting.filter((each) => !scheduler.ignored.includes(countedName(each)));
      if (missing.length === 0) continue;
      const flag = ignoreFlag(
        sortedUnique([...scheduler.ignored.filter(isProvisionerName), ...missing.map(countedName)]),
      );
      if (scheduler.opaque) {
        report.unchecked(scheduler.deployment, `It needs ${flag}, but ${scheduler.opaque}.`);
        continue;
      }
      const users = usersByClass(cluster, scheduler.schedulerNames);
      for (const storageClass of missing) {
        const user = users.get(storageClass);
        const possible = !user && cluster.memo(possibleUsersByClass).get(storageClass);
        report.problem({
          object: storageClass,
          field: ['provisioner'],
          severity: user?.deadlocked && !scheduler.vendor ? 'error' : 'warning',
          message: `Volcano counts "${countedName(storageClass)}" as a CSI driver, but it is not one, so no node offers it. ${consequence(storageClass, user)}${scheduler.vendor ? ", unless this build differs from Volcano's own" : ''}.${possible ? ` That includes ${possible}.` : ''}`,
          fix: `pass ${flag} to ${labelOf(scheduler.deployment)}.`,
          edit: editToIgnore(countedName(storageClass), scheduler),
        });
      }
    }
  },
};

function editToIgnore(name: string, scheduler: Scheduler): Edit | undefined {
  const { deployment: object, containerField: container, ignoreFlags, ignored, vendor, fatal, end } = scheduler;
  if (vendor || fatal.length > 0 || ![name, ...ignored.filter(Boolean)].every(isProvisionerName)) return undefined;
  const edit = { type: 'list', name, flag: IGNORE_FLAG, object, container } as const;
  const last = ignoreFlags.at(-1);
  if (last) return { ...edit, list: last.value, field: scheduler.fieldOf(last.start + last.length - 1) };
  const origin = chartOriginOf(object);
  if (!origin) return { ...edit, field: end > 0 ? scheduler.fieldOf(end - 1) : container };
  // A new value would override a list that is out of sight.
  if (origin.doubt && !origin.isUnpinned) return undefined;
  return { ...edit, field: [], helmValue: ['custom', 'ignored_provisioners'] };
}

function consequence({ volumeBindingMode }: StorageClass, user: User | undefined): string {
  const pods = user ? `The pods of ${labelOf(user.workload.object)}` : 'Any Volcano pod with a new claim of this class';
  if (volumeBindingMode !== 'WaitForFirstConsumer')
    return `${pods} can stay Pending: with volumeBindingMode Immediate, that happens when Volcano sees a pod before its claim binds, which is likely where the two are made together`;
  return user && !user.deadlocked
    ? `${pods} can stay Pending, if Volcano sees one before its claim binds`
    : `${pods} will stay Pending`;
}

export const schedulerExits: Rule = {
  id: 'volcano/scheduler-exits',
  severity: 'error',
  symptom: 'The scheduler prints its usage and exits at start, so nothing is scheduled.',
  cause: `${IGNORE_FLAG} is misspelt, shares one argument with its value, or is passed to a release before ${FIRST_WITH_FLAG} or to the agent scheduler, which do not have it.`,
  fix: `Write it as one argument, ${IGNORE_FLAG}=a,b, and only for the main scheduler from ${FIRST_WITH_FLAG} on.`,
  source: FLAG_SOURCE,
  check(cluster, report) {
    for (const scheduler of schedulersOf(cluster).filter(({ opaque }) => !opaque)) {
      const exits = (index: number, cause: string, fix: string): void =>
        report.problem({
          object: scheduler.deployment,
          field: scheduler.fieldOf(index),
          message: `The scheduler exits at start: ${cause}.`,
          fix,
        });
      for (const { index, cause } of scheduler.fatal) exits(index, cause, `write one argument, ${IGNORE_FLAG}=a,b.`);
      const [flag] = scheduler.ignoreFlags;
      if (!flag || countsVolumes(scheduler)) continue;
      if (scheduler.agent) {
        exits(
          flag.start,
          `the agent scheduler has no ${IGNORE_FLAG}`,
          'unset the Helm value custom.ignored_provisioners, and patch only the main scheduler.',
        );
      } else {
        exits(
          flag.start,
          `Volcano ${scheduler.version} has no ${IGNORE_FLAG}`,
          `remove the flag. Before ${FIRST_WITH_FLAG}, Volcano does not count volumes.`,
        );
      }
    }
  },
};

export const csiDriverIgnored: Rule = {
  id: 'volcano/csi-driver-ignored',
  severity: 'warning',
  symptom: 'Volcano places pods on nodes that lack the driver, and cannot free attach slots by preemption.',
  cause: `${IGNORE_FLAG} lists a real CSI driver.`,
  fix: 'Take the name off the list.',
  source: COUNTING_SOURCE,
  check(cluster, report) {
    for (const { name, ...at } of listedNames(cluster)) {
      if (isBuiltIn(name) || !isCsi(cluster, name) || whyIneffective(name, cluster)) continue;
      report.problem({
        ...at,
        message: `"${name}" is a real CSI driver. While it is ignored, Volcano no longer keeps pods off nodes that lack it.`,
        fix: 'take it off the list.',
      });
    }
  },
};

export const ineffectiveName: Rule = {
  id: 'volcano/ineffective-name',
  severity: 'warning',
  symptom: 'A name is on the ignore list, and pods hang all the same.',
  cause:
    'Names are compared exactly, are split only at commas, and are matched against csi-driver-name where a class has it.',
  fix: 'Write the exact name in one comma-joined value, or remove it.',
  source: FLAG_SOURCE,
  check(cluster, report) {
    for (const { name, ...at } of listedNames(cluster)) {
      const [cause, fix] = whyIneffective(name, cluster) ?? [];
      if (cause && fix) report.problem({ ...at, message: `Ignoring ${quoted(name)} has no effect: ${cause}.`, fix });
    }
    for (const scheduler of schedulersOf(cluster).filter(({ opaque }) => !opaque)) {
      for (const { index, text } of scheduler.strays) {
        report.problem({
          object: scheduler.deployment,
          field: scheduler.fieldOf(index),
          message: `${quoted(text)} is an argument of its own, which the scheduler never reads.`,
          fix: `join all names in one argument, ${IGNORE_FLAG}=a,b.`,
        });
      }
    }
  },
};

function listedNames(cluster: Cluster): { name: string; object: KubeObject; field: FieldPath }[] {
  const { platform } = cluster;
  const declared = volcanoSection.of(platform?.props)?.ignoredProvisioners ?? [];
  return [
    ...declared.flatMap((name, index) =>
      platform ? { name, object: platform, field: ['volcano', 'ignoredProvisioners', index] } : [],
    ),
    ...schedulersOf(cluster)
      .filter((scheduler) => countsVolumes(scheduler) && !scheduler.opaque)
      .flatMap(({ ignored, ignoreFlags, deployment: object, fieldOf }) =>
        ignored
          .filter((name) => name !== '' && !declared.includes(name))
          .map((name) => ({
            name,
            object,
            field: fieldOf(ignoreFlags.find(({ value }) => value?.includes(name))?.start ?? 0),
          })),
      ),
  ];
}

function whyIneffective(name: string, cluster: Cluster): [cause: string, fix: string] | undefined {
  if (/^\[.*\]$/.test(name))
    return ['this is how Helm renders a list', 'give custom.ignored_provisioners as one string, "a,b".'];
  if (!isProvisionerName(name))
    return [
      'names are not trimmed or split at spaces, and there are no wildcards',
      'join exact names with commas and no spaces.',
    ];

  const classes = cluster.all(StorageClass);
  const counted = classes.filter((each) => treatmentOf(each, cluster) !== 'not counted').map(countedName);
  if (isBuiltIn(name) || counted.includes(name)) return undefined;
  const own = classes.find(({ provisioner }) => provisioner === name);
  if (own) {
    const other = treatmentOf(own, cluster) === 'not counted' ? 'nothing' : `"${countedName(own)}"`;
    return [`for the class ${nameOf(own)}, Volcano counts ${other}`, 'take it off the list.'];
  }
  const intended = nearest(name, counted);
  if (intended && (cluster.complete || intended.toLowerCase() === name.toLowerCase()))
    return ['no class has that name, and the comparison is exact', `write "${intended}".`];
  if (classes.some((each) => nameOf(each) === name))
    return ['it is the name of a class', "list the class's provisioner instead."];
  return cluster.complete && !isCsi(cluster, name)
    ? ['no class has that provisioner', 'take it off the list.']
    : undefined;
}
