import { claimsOf, defaultClassesOf, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { isPruneProtected, recreationOf } from '../../kubernetes/gitops-annotations';
import { labelOf, nameOf } from '../../kubernetes/object';
import { hasEmptyParameters, StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { groupBy, sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import type { ChangeRule } from '../../model/rules/change-rule';
import { fieldsUnder, isSame, isUnder, namesOf } from '../../kubernetes/field-differences';
import { isUnfilled } from '../../model/changes/unreadable';
import { retiredTiersIn } from '../../model/tiers/tier-record';
import { recreateClassSteps, retuneAdvice } from './steps/class';

const VALIDATION = 'kubernetes/kubernetes pkg/apis/storage/validation/validation.go';
const IMMUTABLE = ['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'];

const classImmutable: ChangeRule = {
  id: 'change/class-immutable',
  severity: 'error',
  symptom: 'The sync fails with "updates to parameters are forbidden", and so does every later one.',
  cause: 'The provisioner, parameters, reclaim policy and binding mode of a StorageClass cannot be updated.',
  fix: 'Add a class with a new name, or have this one deleted and created again, which changes no volume.',
  source: VALIDATION,
  check(transition, report) {
    for (const edit of transition.changed(StorageClass)) {
      const { before, after, fields } = edit;
      const frozen = fieldsUnder(fields, ...IMMUTABLE);
      transition.understood(after, frozen);
      if (frozen.length === 0) continue;
      const policy = before.reclaimPolicy ?? 'Delete';
      const existingVolumes =
        policy === (after.reclaimPolicy ?? 'Delete')
          ? 'They keep the settings that they were made with.'
          : `They keep the reclaim policy ${policy} until each PersistentVolume is patched.`;
      const base = { object: after, field: frozen[0], existingVolumes };
      if (frozen.length === 1 && hasEmptyParameters(after) && isSame(before.parameters ?? {}, {})) {
        const message = 'The API server takes "parameters: {}" for a change to the parameters, and refuses the update.';
        report.problem({ ...base, effect: 'refused', message, fix: 'leave the empty parameters out.' });
        continue;
      }
      if (recreationOf(before, after)) {
        report.problem({
          ...base,
          severity: 'info',
          effect: 'new-volumes-only',
          message: `It changes ${namesOf(frozen)}, and is marked to be deleted and created again.`,
          fix: 'take the mark off once every cluster has synced, so that the next such edit is caught.',
          steps: retuneAdvice(edit, transition.after),
        });
        continue;
      }
      report.problem({
        ...base,
        effect: 'refused',
        message: `The API server refuses to update ${namesOf(frozen)} of a class, so the sync fails.`,
        fix: 'put the new settings in a class with a new name, or have this one recreated.',
        steps: [...retuneAdvice(edit, transition.after), ...recreateClassSteps(after)],
      });
    }
  },
};

const classEdited: ChangeRule = {
  id: 'change/class-edited',
  severity: 'info',
  symptom: 'Old and new volumes of one class behave differently.',
  cause: 'Mount options and topology are copied from the class when a volume is made.',
  fix: 'Patch the mount options of existing PersistentVolumes if they should follow.',
  source: 'kubernetes-sigs/sig-storage-lib-external-provisioner controller/controller.go',
  check(transition, report) {
    for (const { after, fields } of transition.changed(StorageClass)) {
      const copied = fieldsUnder(fields, 'mountOptions', 'allowedTopologies');
      transition.understood(after, [...copied, ...fieldsUnder(fields, 'allowVolumeExpansion')]);
      if (copied.length > 0) {
        report.problem({
          object: after,
          field: copied[0],
          effect: 'new-volumes-only',
          message: `New volumes get other ${listed(new Set(copied.map(([name]) => String(name))))}.`,
          existingVolumes: 'They keep the mount options and the nodes that they were given.',
          fix: copied.some(([name]) => name === 'mountOptions')
            ? 'to change existing volumes too, patch spec.mountOptions of each PersistentVolume and restart its pods.'
            : 'check that pods which use an old and a new volume together still have a node.',
        });
      }
      if (!after.allowVolumeExpansion && fields.some(([name]) => name === 'allowVolumeExpansion')) {
        report.problem({
          object: after,
          field: ['allowVolumeExpansion'],
          effect: 'safe',
          message: 'Expansion is turned off.',
          existingVolumes: 'They keep their size, and can no longer grow.',
          fix: 'let any resize that is under way finish first.',
        });
      }
    }
  },
};

const classRemoved: ChangeRule = {
  id: 'change/class-removed',
  severity: 'warning',
  symptom: 'New claims stay Pending with "storageclass not found", and bound ones cannot grow.',
  cause: 'A class was removed or renamed. Claims and StatefulSet templates name it, and cannot be pointed at another.',
  fix: 'Keep the class until nothing makes claims on it. Retire its tier, rather than deleting it.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/storage/persistentvolume/resize/admission.go',
  check(transition, report) {
    const removed = transition.removed(StorageClass);
    const [gone, added] = [removed, transition.added(StorageClass)].map((list) =>
      groupBy(list, (each) => each.provisioner),
    );
    const retired = retiredTiersIn(transition.after.records);
    for (const old of removed) {
      if (isPruneProtected(old)) continue;
      const [successor, rival] = added?.get(old.provisioner) ?? [];
      const renamed = successor && !rival && gone?.get(old.provisioner)?.length === 1;
      const removal = `The class is removed${renamed ? `, and ${quoted(nameOf(successor))} does not take over its claims` : ''}`;
      const grows = old.allowVolumeExpansion === true;
      const replacements = retired.get(nameOf(old));
      report.problem({
        object: old,
        effect: 'new-volumes-only',
        message: `${removal}. New claims that name it stay Pending.${stillNamedBy(transition.after.memo(claimsByClass).get(nameOf(old)))}`,
        existingVolumes: `They stay bound and usable${grows ? ', but can no longer grow' : ''}.`,
        fix: 'keep the class until no StatefulSet, job or chart makes claims on it.',
        steps: [
          `Point everything that makes new claims at ${listed(replacements?.map(quoted) ?? [], 'or') || 'another class'}. Leave bound claims as they are: their class cannot change.`,
          ...(grows ? ['Grow any claim that will need it, while the class is there.'] : []),
          replacements
            ? 'Apply the change. The retired tier keeps what its volumes rest on.'
            : 'Remove the class. For a tier, set retired: true, which keeps what its volumes rest on.',
        ],
      });
    }
  },
};

function stillNamedBy(claims: readonly Claim[] = []): string {
  const users = sortedUnique(claims.map(({ object }) => labelOf(object)));
  return users.length > 0 ? ` It is still named by ${listed(users, 'and', 3)}.` : '';
}

function claimsByClass(cluster: Cluster): Map<string | undefined, Claim[]> {
  return groupBy(claimsOf(cluster), ({ className }) => className);
}

const defaultClassChanged: ChangeRule = {
  id: 'change/default-class',
  severity: 'warning',
  symptom: 'Claims that name no class land on other storage, or stay Pending.',
  cause: 'The default class is filled in when a claim is created, so a change splits old claims from new ones.',
  fix: 'Name the class in the claims that must stay where they are.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/storage/storageclass/setdefault/admission.go',
  check({ before, after }, report) {
    const [old, now] = [defaultClassesOf(before), defaultClassesOf(after)];
    // A class that one side cannot read may be the default there too.
    const isAbsent = (each: StorageClass, others: readonly StorageClass[], side: Cluster): boolean =>
      !others.some((other) => nameOf(other) === nameOf(each)) &&
      side.has(StorageClass, nameOf(each)) === !!side.get(StorageClass, nameOf(each));
    const lost = old.find((each) => isAbsent(each, now, after));
    const gained = now.find((each) => isAbsent(each, old, before));
    const object = gained ?? (lost && (after.get(StorageClass, nameOf(lost)) ?? lost));
    if (!object) return;
    const spell = (classes: readonly StorageClass[]): string =>
      listed(classes.map((each) => quoted(nameOf(each)))) || 'none';
    report.problem({
      object,
      field: ['metadata', 'annotations'],
      severity: old.length === 0 ? 'info' : 'warning',
      effect: 'new-volumes-only',
      message: `The default class changes from ${spell(old)} to ${spell(now)}. New claims that name no class ${now.length > 0 ? 'follow it' : 'stay Pending'}, even those of a StatefulSet that scales up.`,
      existingVolumes: 'They keep the class that they were given.',
      fix: 'name the class in each claim and chart that must not follow the default.',
    });
  },
};

const snapshotClassChanged: ChangeRule = {
  id: 'change/snapshot-class',
  severity: 'warning',
  symptom: 'Scheduled snapshots fail, or deleting a VolumeSnapshot now deletes the copy on the storage system.',
  cause: 'A snapshot class was removed or edited. Each snapshot copies its policy and driver when it is taken.',
  fix: 'Point backup schedules at the class that they should use before the change.',
  source: 'kubernetes-csi/external-snapshotter pkg/common-controller/snapshot_controller.go',
  check(transition, report) {
    const base = { effect: 'new-volumes-only', existingVolumes: 'They and their snapshots are not affected.' } as const;
    for (const old of transition.removed(VolumeSnapshotClass).filter((each) => !isPruneProtected(each))) {
      const message = 'The snapshot class is removed, so new snapshots that name it are never taken.';
      report.problem({ ...base, object: old, message, fix: 'point backup schedules at another class first.' });
    }
    for (const { before, after, fields } of transition.changed(VolumeSnapshotClass)) {
      const settings = fields.filter((field) => !isUnder(field, 'metadata'));
      transition.understood(after, settings);
      if (settings.length === 0) continue;
      const deletes = before.deletionPolicy === 'Retain' && after.deletionPolicy === 'Delete';
      report.problem({
        ...base,
        object: after,
        field: settings[0],
        severity: deletes ? 'warning' : 'info',
        message: deletes
          ? 'New snapshots are deleted from the storage system together with their VolumeSnapshot, or its namespace.'
          : `New snapshots get another ${namesOf(settings)}.`,
        fix: 'check that the backup schedules which use this class still do what they should.',
      });
    }
  },
};

const FROZEN_ELSEWHERE: Readonly<Record<string, RegExp>> = {
  CSIDriver: /^spec\.(?:attachRequired|volumeLifecycleModes)/,
  VolumeAttributesClass: /^(?:driverName|parameters)/,
};

const driverSettingImmutable: ChangeRule = {
  id: 'change/driver-setting-immutable',
  severity: 'error',
  symptom: 'The sync fails with "field is immutable".',
  cause: 'A VolumeAttributesClass cannot be updated, nor can the attachment and lifecycle modes of a CSIDriver.',
  fix: 'Add an attributes class with a new name. Delete a CSIDriver and create it again.',
  source: VALIDATION,
  check(transition, report) {
    for (const difference of transition.differences) {
      const { before, after, fields } = difference;
      if (!before || !after?.apiVersion.startsWith('storage.k8s.io/') || recreationOf(before, after)) continue;
      const pattern = Object.hasOwn(FROZEN_ELSEWHERE, after.kind) ? FROZEN_ELSEWHERE[after.kind] : undefined;
      const frozen = fields.filter((field) => pattern?.test(field.join('.')) && !isUnfilled(difference, field));
      if (frozen.length === 0) continue;
      transition.understood(after, frozen);
      report.problem({
        object: after,
        field: frozen[0],
        effect: 'refused',
        message: `The API server refuses to update ${namesOf(frozen)}, so the sync fails.`,
        existingVolumes: 'They are not affected.',
        fix:
          after.kind === 'CSIDriver'
            ? 'delete the CSIDriver just before the sync, as the upgrade notes of its driver direct.'
            : 'add an attributes class with a new name, and point the claims at it.',
      });
    }
  },
};

const attributesClassRemoved: ChangeRule = {
  id: 'change/attributes-class-removed',
  since: 2,
  severity: 'warning',
  symptom: 'A VolumeAttributesClass stays Terminating, or new claims that name it stay Pending.',
  cause: 'It was removed or renamed while claims still name it.',
  fix: 'Point the claims at another class first.',
  source: 'kubernetes/enhancements keps/sig-storage/3751-volume-attributes-class',
  check(transition, report) {
    const removed = transition.removed(VolumeAttributesClass).filter((each) => !isPruneProtected(each));
    if (removed.length === 0) return;
    const claims = groupBy(claimsOf(transition.after), ({ spec }) => spec.volumeAttributesClassName);
    for (const old of removed) {
      report.problem({
        object: old,
        effect: 'new-volumes-only',
        message: `The class is removed, so new claims that name it stay Pending.${stillNamedBy(claims.get(nameOf(old)))}`,
        existingVolumes: 'They keep their settings. The class stays Terminating while one of them has it.',
        fix: 'point the claims at another VolumeAttributesClass first.',
      });
    }
  },
};

export const classChangeRules = [
  attributesClassRemoved,
  classImmutable,
  classEdited,
  classRemoved,
  defaultClassChanged,
  snapshotClassChanged,
  driverSettingImmutable,
];
