import { volcanoJobsOf } from '../../model/cluster/volcano-jobs';
import type { Mount } from '../../model/cluster/workloads';
import { isDnsSubdomain } from '../../kubernetes/names';
import { nameOf } from '../../kubernetes/object';
import { VolcanoJob } from '../../kubernetes/workload-kinds';
import { quoted } from '../../text/phrases';
import { isWhole } from '../claims/demand';
import { claimExists, claimOrTemplate } from '../claims/lookup';
import { reportAbsent } from '../objects/absence';
import { isPlaceholder } from '../../text/placeholder';
import { isLive, isPatch } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';
import { distinctWorkloads, usesByClaim } from './distinct';
import { waitsForScheduler } from './first-consumer';

export const missingClaim: Rule = {
  id: 'workload/missing-claim',
  severity: 'error',
  symptom: 'The pod stays Pending with "persistentvolumeclaim ... not found".',
  cause:
    "The claim does not exist in the workload's namespace, and no StatefulSet or operator makes it. Unless the input is complete, this is listed as unchecked.",
  fix: 'Correct the name, or add the claim to that namespace.',
  source: 'kubernetes/kubernetes pkg/scheduler/framework/plugins/volumebinding/volume_binding.go',
  check(cluster, report) {
    for (const { object, mounts, replicas } of distinctWorkloads(cluster)) {
      for (const { claim, claimName: name, field } of mounts) {
        if (claim || name === undefined) continue;
        const ref = { name, namespace: object.metadata.namespace };
        if (claimExists(cluster, ref)) {
          if (!ref.namespace && (claimOrTemplate(cluster, ref)?.origin ?? 'claim') === 'claim')
            report.unchecked(object, `It names no namespace, so its claim ${quoted(name)} is not settled.`);
          continue;
        }
        const doubt = `Its claim ${quoted(name)} is not in the input.`;
        if (isPlaceholder(name)) report.unchecked(object, doubt);
        else {
          reportAbsent(cluster, report, doubt, {
            object,
            field,
            severity: replicas === 0 ? 'warning' : 'error',
            message: `The claim ${quoted(name)} does not exist in this namespace, so no pod can start.`,
            fix: 'correct the name, or add the claim.',
          });
        }
      }
    }
  },
};

export const nodeNameSkipsBinding: Rule = {
  id: 'workload/node-name-skips-binding',
  severity: 'error',
  symptom: 'The claim stays at "waiting for first consumer", although its pod has a node.',
  cause:
    'Under WaitForFirstConsumer the scheduler starts the binding, and a pod with nodeName never passes through the scheduler.',
  fix: 'Replace nodeName with a nodeSelector on kubernetes.io/hostname.',
  source: 'Kubernetes, Storage Classes, Volume binding mode',
  check(cluster, report) {
    for (const [claim, mounts] of usesByClaim(cluster)) {
      // Once any pod of the claim is scheduled, the claim binds for the others too.
      if (!mounts.every(skipsScheduler) || !waitsForScheduler(cluster, claim)) continue;
      for (const {
        workload: { object, field, pod },
      } of mounts) {
        report.problem({
          object,
          field: [...field, 'nodeName'],
          message: `nodeName bypasses the scheduler, but ${quoted(claim.name)} gets its volume only when the scheduler picks a node. The pod never starts.`,
          fix: `replace it with nodeSelector: { kubernetes.io/hostname: ${quoted(pod.nodeName ?? '')} }.`,
        });
      }
    }
  },
};

export const volumeModeMismatch: Rule = {
  id: 'workload/volume-mode',
  severity: 'error',
  symptom:
    'The pod stays in ContainerCreating with "volume ... has volumeMode Block, but is specified in volumeMounts", or the reverse.',
  cause: 'A Block claim can only be listed in volumeDevices, and a Filesystem claim only in volumeMounts.',
  fix: "Use the other list, or change the claim's volumeMode.",
  source: 'kubernetes/kubernetes pkg/kubelet/volumemanager/populator/desired_state_of_world_populator.go',
  check(cluster, report) {
    for (const [claim, mounts] of usesByClaim(cluster)) {
      if (!isWhole(claim) || isPatch(cluster, claim.object)) continue;
      if (claim.operated?.source.completes && !claim.spec.volumeMode) continue;
      const block = claim.volumeMode === 'Block';
      const [wrong, right] = block
        ? (['volumeMounts', 'volumeDevices'] as const)
        : (['volumeDevices', 'volumeMounts'] as const);
      for (const {
        workload: { object, pod, operated },
        field,
        volume,
      } of mounts) {
        if (operated && volume === undefined) continue;
        const containers = [...(pod.containers ?? []), ...(pod.initContainers ?? [])];
        // Volcano mounts a Job's volumes itself, always as filesystems.
        if (
          volume === undefined ? !block : !containers.some((each) => each[wrong]?.some(({ name }) => name === volume))
        )
          continue;
        report.problem({
          object,
          field,
          message: `${quoted(claim.name)} has volumeMode ${claim.volumeMode}, but is used in ${wrong}. The pod never starts.`,
          fix: `${volume === undefined ? "declare it in the task's template and " : ''}list it in ${right}, or use a ${block ? 'Filesystem' : 'Block'} claim.`,
        });
      }
    }
  },
};

export const invalidJobVolume: Rule = {
  id: 'workload/invalid-job-volume',
  severity: 'error',
  symptom: "Volcano's admission webhook refuses the Job, or each Job that a CronJob makes.",
  cause:
    "Each of a Volcano Job's volumes needs a mountPath of its own, without a colon, and exactly one of volumeClaim and volumeClaimName.",
  fix: 'Correct the volume as the finding says.',
  source: 'volcano-sh/volcano pkg/webhooks/admission/jobs/validate/util.go',
  check(cluster, report) {
    for (const { object, field, spec } of volcanoJobsOf(cluster)) {
      // A live Job has passed the webhook, and has the claim's name written back. No webhook reads a CronJob's template.
      const isJob = object.kind === VolcanoJob.name;
      if (isJob && (isLive(object) || object.status)) continue;
      const refused = `${isJob ? 'the Job' : `every Job of the ${object.kind}`} ${quoted(nameOf(object))}`;
      const paths = new Set<string>();
      spec.volumes?.forEach(({ mountPath, volumeClaim, volumeClaimName }, index) => {
        const refuse = (fault: string, fix: string): void =>
          report.problem({
            object,
            field: [...field, 'volumes', index],
            message: `This volume ${fault}, so Volcano will refuse ${refused}.`,
            fix,
          });
        if (!mountPath) refuse('has no mountPath', 'add one.');
        else if (paths.has(mountPath))
          refuse(`repeats the mountPath ${quoted(mountPath)}`, 'give each volume its own path.');
        else if (mountPath.includes(':') && !isPlaceholder(mountPath))
          refuse(`has a colon in its mountPath ${quoted(mountPath)}`, 'remove the colon.');
        else paths.add(mountPath);
        if (isJob && volumeClaim && volumeClaimName?.startsWith(`${nameOf(object)}-pvc-`)) return;
        if (!volumeClaim === !volumeClaimName)
          refuse(
            volumeClaim ? 'has both volumeClaim and volumeClaimName' : 'has no claim',
            'set either volumeClaim or volumeClaimName.',
          );
        else if (volumeClaimName && !isDnsSubdomain(volumeClaimName) && !isPlaceholder(volumeClaimName))
          refuse(
            `names the claim ${quoted(volumeClaimName)}, which is not a valid name`,
            'use lower-case letters, digits and "-".',
          );
      });
    }
  },
};

// In a dump, every scheduled pod has a nodeName. But a scheduler binds claims first, so it leaves none Pending.
function skipsScheduler({ workload: { object, pod }, claim }: Mount): boolean {
  if (!pod.nodeName) return false;
  return object.kind !== 'Pod' || !isLive(object) || (claim?.origin === 'claim' && isLive(claim.object));
}
