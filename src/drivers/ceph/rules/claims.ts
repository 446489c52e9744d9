import type { Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { nameOf } from '../../../kubernetes/object';
import { VolumeSnapshot, VolumeSnapshotClass, type StorageClass } from '../../../kubernetes/storage-kinds';
import { dataSourceOf, snapshottedClaim, type DataSource } from '../../../rules/claims/data-source';
import { copyRule } from '../../../rules/claims/copies';
import { claimsOn, subjectOf } from '../../../rules/claims/demand';
import type { Rule } from '../../../model/rules/rule';
import { defaultSnapshotClasses } from '../../../rules/snapshots/class-rules';
import { needsNewVolume } from '../../../rules/volumes/matching';
import { quoted } from '../../../text/phrases';
import { parseGoBool } from '../../../model/parameters/parameters';
import { serves, volumeServiceOf, type VolumeService } from '../names';

/** A claim that Ceph-CSI has yet to provision. */
interface Request {
  readonly claim: Claim;
  readonly storageClass: StorageClass;
  readonly service: VolumeService;
  readonly source?: DataSource;
}

function requests(cluster: Cluster): Request[] {
  return claimsOn(cluster, ({ provisioner }) => volumeServiceOf(provisioner)).flatMap((claim) => {
    const { storageClass } = claim;
    const service = volumeServiceOf(storageClass.provisioner);
    if (!service || claim.operated?.source.copied || !needsNewVolume(cluster, claim)) return [];
    return [{ claim, storageClass, service, source: dataSourceOf(claim) }];
  });
}

const readOnlyWithoutSource: Rule = {
  id: 'ceph/read-only-without-source',
  severity: 'error',
  symptom: 'A ReadOnlyMany claim stays Pending.',
  cause: 'Ceph-CSI refuses to make an empty volume that nobody may write to.',
  fix: 'Give the claim a dataSource, or a mode that can write.',
  source: 'ceph/ceph-csi internal/util/validate.go',
  check(cluster, report) {
    for (const { claim, source } of cluster.memo(requests)) {
      if (source || !claim.accessModes.includes('ReadOnlyMany')) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} asks for ReadOnlyMany, which Ceph-CSI allows only for a clone or a restore. It stays Pending.`,
        fix: 'give it a dataSource, or remove ReadOnlyMany and mount the volume with readOnly: true.',
      });
    }
  },
};

const backingSnapshot: Rule = {
  id: 'ceph/backing-snapshot',
  severity: 'error',
  symptom: 'A CephFS claim stays Pending.',
  cause: 'A class with backingSnapshot "true" serves nothing but read-only restores of snapshots.',
  fix: 'Leave the parameter out. The driver turns it on by itself for a read-only restore.',
  source: 'ceph/ceph-csi internal/cephfs/store/volumeoptions.go',
  check(cluster, report) {
    for (const { claim, storageClass, service, source } of cluster.memo(requests)) {
      if (service !== 'cephfs' || !parseGoBool(storageClass.parameters?.backingSnapshot)) continue;
      if (source?.kind === VolumeSnapshot.name && claim.accessModes.every((mode) => mode === 'ReadOnlyMany')) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'storageClassName'],
        message: `Class ${quoted(nameOf(storageClass))} sets backingSnapshot, so it serves only ReadOnlyMany restores of a snapshot. ${subjectOf(claim)} stays Pending.`,
        fix: 'use a class without backingSnapshot.',
      });
    }
  },
};

const copyAcrossClasses = copyRule(
  {
    id: 'ceph/copy-across-classes',
    severity: 'error',
    symptom: 'A cloned or restored claim stays Pending.',
    cause:
      'RBD copies only between classes that are both encrypted or both plain. Rook supports CephFS clones only within one class (a warning).',
    fix: "Use the source's class, or copy the data with a pod.",
    source:
      'ceph/ceph-csi internal/rbd/controllerserver.go; rook/rook Documentation/Storage-Configuration/Ceph-CSI/ceph-csi-volume-clone.md',
  },
  (provisioner) => volumeServiceOf(provisioner) !== undefined,
  function* ({ claim, how, from, to }) {
    const isEncrypted = ({ parameters }: StorageClass): boolean => parseGoBool(parameters?.encrypted) === true;
    const service = volumeServiceOf(to.provisioner);
    const fix = `use the class ${quoted(nameOf(from))}, or copy the data with a pod.`;
    if (service === 'rbd' && isEncrypted(from) !== isEncrypted(to)) {
      const change = isEncrypted(from)
        ? 'an encrypted volume into a plain class'
        : 'a plain volume into an encrypted class';
      yield { message: `${subjectOf(claim)} copies ${change}, which RBD refuses.`, fix };
    } else if (service === 'cephfs' && how === 'clone' && from !== to) {
      const message = `${subjectOf(claim)} clones a volume of another class, which Rook does not support for CephFS.`;
      yield { severity: 'warning', message, fix };
    }
  },
);

const snapshotClusterId: Rule = {
  id: 'ceph/snapshot-cluster-id',
  severity: 'error',
  symptom: 'A snapshot of a CephFS claim never becomes ready.',
  cause: "The snapshot class's clusterID differs from the volume's, as when the volume is in a subvolume group.",
  fix: "Use a snapshot class that has the volume's clusterID.",
  source: 'ceph/ceph-csi internal/cephfs/controllerserver.go',
  check(cluster, report) {
    for (const object of cluster.all(VolumeSnapshot)) {
      const storageClass = snapshottedClaim(cluster, object)?.storageClass;
      if (!storageClass || !serves('cephfs', storageClass.provisioner) || object.status?.readyToUse) continue;
      const { volumeSnapshotClassName: name } = object.spec;
      const snapshotClass = name
        ? cluster.get(VolumeSnapshotClass, name)
        : cluster.memo(defaultSnapshotClasses).get(storageClass.provisioner)?.[0];
      if (snapshotClass?.driver !== storageClass.provisioner) continue;
      const [volumeId, classId] = [storageClass.parameters?.clusterID, snapshotClass.parameters?.clusterID];
      if (!volumeId || !classId || volumeId === classId) continue;
      report.problem({
        object,
        field: ['spec', 'volumeSnapshotClassName'],
        message: `The volume has the clusterID ${quoted(volumeId)}, but the snapshot class ${nameOf(snapshotClass)} has ${quoted(classId)}. The snapshot fails.`,
        fix: `use a snapshot class whose clusterID is ${quoted(volumeId)}.`,
      });
    }
  },
};

export const claimRules = [readOnlyWithoutSource, backingSnapshot, copyAcrossClasses, snapshotClusterId];
