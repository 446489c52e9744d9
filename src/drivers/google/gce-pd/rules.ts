import { nameOf, type StringMap } from '../../../kubernetes/object';
import { Node, StorageClass } from '../../../kubernetes/storage-kinds';
import { acceptsTopologyKey } from '../../../model/driver';
import type { Rule } from '../../../model/rules/rule';
import { awaitsVolume, claimsOn, subjectOf } from '../../../rules/claims/demand';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { HANDLE, missingZone, sharedFilesystem, staticVolumeRule } from '../../../rules/volumes/static-volume-rule';
import { needsNewVolume } from '../../../rules/volumes/matching';
import { distinctWorkloads } from '../../../rules/workloads/distinct';
import { sortedUnique } from '../../../text/order';
import { listed, quoted } from '../../../text/phrases';
import { GKE_ZONE } from '../zones';
import { cannotAttach, diskTypeOf, isRegional } from './disk-types';
import { DISK_NAME, IN_TREE_NAME, PD_DRIVER, REPOSITORY, SOURCE } from './names';
import { classTable } from './parameters';

function isDiskClass(storageClass: StorageClass | undefined): storageClass is StorageClass {
  return storageClass?.provisioner === PD_DRIVER || storageClass?.provisioner === IN_TREE_NAME;
}

const conflicting = conflictRule(
  {
    id: 'gce-pd/conflicting-parameters',
    severity: 'error',
    since: 2,
    symptom: 'Claims stay Pending, or disks are far slower than the class seems to say.',
    cause:
      'A setting does not suit the disk type or another setting. A throughput without a unit is read as bytes, which is a warning.',
    fix: 'Change the setting as the finding says.',
    source: SOURCE,
  },
  classTable,
);

const tooFewZones: Rule = {
  id: 'gce-pd/too-few-zones',
  severity: 'warning',
  since: 2,
  symptom: 'Claims stay Pending with "could not find zone in segment", or "need 2 zones from topology".',
  cause:
    "The driver picks zones from allowedTopologies, so each term needs one, and a regional disk two in all. Flags that the driver's own manifests do not set can make up for it.",
  fix: `Name the zones under ${GKE_ZONE}.`,
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      if (object.provisioner !== PD_DRIVER || !object.allowedTopologies?.length) continue;
      const terms = object.allowedTopologies.map(({ matchLabelExpressions = [] }) => matchLabelExpressions);
      // The general rule reports a key that the driver does not know.
      if (terms.flat().some(({ key }) => !acceptsTopologyKey(cluster.capabilitiesOf(object), key))) continue;
      const zones = terms.map((term) => term.find(({ key }) => key === GKE_ZONE)?.values ?? []);
      const at = { object, field: ['allowedTopologies'] };
      if (zones.some((each) => each.length === 0)) {
        const message =
          'A term of allowedTopologies names no zone. The driver needs one in each, so claims stay Pending.';
        report.problem({ ...at, message, fix: `add ${GKE_ZONE} to it.` });
      } else if (isRegional(object.parameters) && new Set(zones.flat()).size < 2) {
        const message = 'The class allows one zone, and a regional disk needs two, so claims stay Pending.';
        report.problem({ ...at, message, fix: 'allow a second zone of the region.' });
      }
    }
  },
};

const emptyReadOnly: Rule = {
  id: 'gce-pd/read-only-without-source',
  severity: 'error',
  since: 2,
  symptom: 'The claim stays Pending with "VolumeContentSource must be provided when AccessMode is set to read only".',
  cause: 'The driver makes a ReadOnlyMany disk only from a snapshot or another claim, unless it is hyperdisk-ml.',
  fix: 'Give the claim a dataSource, or use ReadWriteOnce.',
  source: SOURCE,
  check(cluster, report) {
    for (const claim of claimsOn(cluster, isDiskClass)) {
      const { storageClass, spec, accessModes, volumeMode, object } = claim;
      if (spec.dataSource || spec.dataSourceRef) continue;
      if (!accessModes.includes('ReadOnlyMany') || diskTypeOf(storageClass.parameters) === 'hyperdisk-ml') continue;
      // Where the type has no such mode at all, the general rule says so.
      if (!cluster.capabilitiesOf(storageClass).undecidedModes?.[volumeMode]?.includes('ReadOnlyMany')) continue;
      if (!awaitsVolume(cluster, claim) || !needsNewVolume(cluster, claim)) continue;
      report.problem({
        object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} asks class ${quoted(nameOf(storageClass))} for an empty ReadOnlyMany disk, which the driver refuses. It stays Pending.`,
        fix: 'give it a dataSource, or use ReadWriteOnce.',
      });
    }
  },
};

function familyOf(labels: StringMap = {}): string | undefined {
  return labels['cloud.google.com/machine-family'] ?? labels['node.kubernetes.io/instance-type']?.split('-')[0];
}

const machineFamily: Rule = {
  id: 'gce-pd/machine-family',
  severity: 'warning',
  since: 2,
  symptom: 'The disk never attaches, and the pod stays in ContainerCreating.',
  cause:
    "The newest machine families take only Hyperdisk, and the oldest only Persistent Disk. The pod's nodeSelector, or the nodes in the input, leave it no other.",
  fix: 'Use a class of the other kind of disk, or other machines.',
  source: `${REPOSITORY} deploy/kubernetes/overlays/node-labeler/configmap.yaml`,
  check(cluster, report) {
    const nodes = cluster.all(Node).map(({ metadata }) => metadata.labels ?? {});
    for (const { object, pod, mounts } of distinctWorkloads(cluster)) {
      for (const { claim, field } of mounts) {
        if (!isDiskClass(claim?.storageClass)) continue;
        const selector = pod.nodeSelector ?? {};
        const selected = familyOf(selector)
          ? [selector]
          : nodes.filter((labels) => Object.entries(selector).every(([key, value]) => labels[key] === value));
        const families = sortedUnique(selected.map((labels) => familyOf(labels) ?? ''));
        const type = diskTypeOf(claim.storageClass.parameters);
        if (families.length === 0 || !families.every((family) => cannotAttach(family, type))) continue;
        report.problem({
          object,
          field,
          message: `Class ${quoted(nameOf(claim.storageClass))} makes ${type} disks, and its pods can run only on ${listed(families)} machines, which cannot attach them. They stay in ContainerCreating.`,
          fix: `use a class of ${type.startsWith('pd-') ? 'hyperdisk-balanced' : 'pd-balanced'}, or other machines.`,
        });
      }
    }
  },
};

const staticVolume = staticVolumeRule(
  {
    id: 'gce-pd/static-volume',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedAttachVolume event.',
    cause:
      "The volume's handle is not the full name of a disk, or it is a ReadWriteMany filesystem. Or it has no node affinity, so that its pod may land in another zone, which is a warning.",
    fix: "Give the volume the disk's full name as its handle, and a node affinity for its zone.",
    source: `${REPOSITORY} pkg/common/utils.go`,
  },
  [PD_DRIVER],
  function* ({ volumeHandle }, volume) {
    if (!DISK_NAME.test(volumeHandle)) {
      yield {
        field: HANDLE,
        message: `The driver cannot read the handle ${quoted(volumeHandle)}, so the disk cannot be attached.`,
        fix: 'write "projects/PROJECT/zones/ZONE/disks/NAME", or "regions/REGION" for a regional disk.',
      };
    } else yield* missingZone(volume, GKE_ZONE);
    yield* sharedFilesystem(volume);
  },
);

export const gcePdRules: readonly Rule[] = [conflicting, tooFewZones, emptyReadOnly, machineFamily, staticVolume];
