import { isPruneProtected, isRecreatable } from '../../gitops/annotations';
import type { FieldPath } from '../../kubernetes/object';
import { PersistentVolume } from '../../kubernetes/storage-kinds';
import type { ChangeRule } from '../change-rule';
import { isUnder, namesOf } from '../fields';
import { keepsData, RETAIN_FIRST } from './reclaim';

const MUTABLE = [
  'capacity',
  'accessModes',
  'claimRef',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'mountOptions',
  'volumeAttributesClassName',
];

function isFrozen(field: FieldPath, { spec }: PersistentVolume): boolean {
  if (isUnder(field, 'spec', 'nodeAffinity')) return spec.nodeAffinity !== undefined;
  if (isUnder(field, 'spec', 'csi', 'controllerExpandSecretRef'))
    return spec.csi?.controllerExpandSecretRef !== undefined;
  return isUnder(field, 'spec') && !MUTABLE.includes(String(field[1]));
}

const volumeImmutable: ChangeRule = {
  id: 'change/volume-immutable',
  severity: 'error',
  symptom: 'The sync fails with "spec.persistentvolumesource is immutable after creation", or "field is immutable".',
  cause: 'The source, the volume mode and the node affinity of a PersistentVolume cannot be updated.',
  fix: 'Add a volume with a new name, or retain this one and create it again.',
  source: 'kubernetes/kubernetes pkg/apis/core/validation/validation.go',
  check(transition, report) {
    for (const { before, after, fields } of transition.changed(PersistentVolume)) {
      const frozen = fields.filter((field) => isFrozen(field, before));
      if (frozen.length === 0) continue;
      const forced = isRecreatable(after);
      report({
        object: after,
        field: frozen[0],
        effect: forced ? 'data-at-risk' : 'refused',
        message: `The API server refuses to update ${namesOf(frozen)} of a volume${forced ? ', and it is marked to be forced, so the sync deletes it' : ', so the sync fails'}.`,
        existingVolumes: forced
          ? 'The volume stays Terminating until its claim is deleted, and is then reclaimed.'
          : 'The volume stays as it is.',
        fix: 'add a volume with a new name, or retain this one and create it again.',
        steps: [
          RETAIN_FIRST,
          'Stop the workload, and delete the claim and the volume.',
          'Apply both again, with the new settings.',
        ],
      });
    }
  },
};

const volumeAtRisk: ChangeRule = {
  id: 'change/volume-not-retained',
  severity: 'warning',
  symptom: 'Data disappears when a claim or a volume is deleted.',
  cause: 'A PersistentVolume whose reclaim policy is not Retain takes its data with it.',
  fix: 'Keep the policy at Retain until the data is no longer needed.',
  source: 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go',
  check(transition, report) {
    for (const { before, after } of transition.changed(PersistentVolume)) {
      if (!keepsData(before) || keepsData(after)) continue;
      report({
        object: after,
        field: ['spec', 'persistentVolumeReclaimPolicy'],
        effect: 'data-at-risk',
        message: `The reclaim policy changes from Retain to ${after.spec.persistentVolumeReclaimPolicy}.`,
        existingVolumes: 'Its data is destroyed when its claim is deleted, or at once if it is already Released.',
        fix: 'keep Retain, or check that the volume is Bound and backed up.',
      });
    }
    for (const old of transition.removed(PersistentVolume).filter((each) => !isPruneProtected(each))) {
      const message = 'The volume is removed. A sync that prunes deletes it as soon as no claim is bound to it.';
      report(
        keepsData(old)
          ? {
              object: old,
              message,
              severity: 'info',
              effect: 'safe',
              existingVolumes: 'Its data stays on the storage.',
              fix: 'remove its claim first, or it stays Terminating.',
            }
          : {
              object: old,
              message,
              effect: 'data-at-risk',
              existingVolumes: 'Its data is destroyed with it.',
              fix: 'set its reclaim policy to Retain in an earlier change.',
            },
      );
    }
  },
};

export const volumeChangeRules = [volumeImmutable, volumeAtRisk];
