import type { Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import { fsTypeOf } from '../../../kubernetes/csi-parameters';
import { nameOf, type StringMap } from '../../../kubernetes/object';
import { formatQuantity, MiB, parseQuantity } from '../../../kubernetes/quantity';
import { VolumeSnapshotClass, type StorageClass, type VolumeSnapshot } from '../../../kubernetes/storage-kinds';
import { dataSourceOf, snapshotIn, snapshottedClaim, type DataSource } from '../../../rules/claims/data-source';
import { copyRule } from '../../../rules/claims/copies';
import { claimsOn, subjectOf, writtenClaims } from '../../../rules/claims/demand';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import type { Rule } from '../../../model/rules/rule';
import { defaultSnapshotClasses } from '../../../rules/snapshots/class-rules';
import { needsNewVolume, volumeOf } from '../../../rules/volumes/matching';
import { quoted } from '../../../text/phrases';
import { parseGoBool } from '../../../model/parameters/parameters';
import { SIZE_STEP } from '../capabilities';
import { CONTROLLER, LONGHORN, NODE_SERVER, VALIDATOR } from '../names';
import { takesBackups } from '../parameters/snapshots';

/** A claim that Longhorn has yet to provision. */
interface Request {
  readonly claim: Claim;
  readonly storageClass: StorageClass;
  readonly parameters: StringMap;
  readonly source?: DataSource;
}

function requests(cluster: Cluster): Request[] {
  return claimsOn(cluster, ({ provisioner }) => provisioner === LONGHORN).flatMap((claim) => {
    const { storageClass } = claim;
    if (!needsNewVolume(cluster, claim)) return [];
    return [{ claim, storageClass, parameters: storageClass.parameters ?? {}, source: dataSourceOf(claim) }];
  });
}

/** The size of the volume that Longhorn makes for a request (util/util.go). */
function volumeSize(bytes: number): number {
  return Math.ceil(Math.max(bytes, 10 * MiB) / SIZE_STEP) * SIZE_STEP;
}

function isShared({ accessModes }: Claim): boolean {
  return accessModes.includes('ReadWriteMany');
}

const migratableFilesystem: Rule = {
  id: 'longhorn/migratable-filesystem',
  severity: 'error',
  symptom: 'A ReadWriteMany claim binds, but no share manager starts, and pods on further nodes cannot mount it.',
  cause: 'migratable makes ReadWriteMany mean a block device for a migrating virtual machine, instead of an NFS share.',
  fix: 'Use a class without migratable for shared filesystems.',
  source: 'longhorn/website nodes-and-volumes/volumes/rwx-volumes.md',
  check(cluster, report) {
    for (const claim of writtenClaims(cluster)) {
      if (!isShared(claim) || claim.volumeMode !== 'Filesystem') continue;
      // A volume that exists keeps the parameters it was made with, whatever its class says now.
      const { storageClass } = claim;
      const csi = volumeOf(cluster, claim)?.spec.csi;
      const [driver, parameters] = csi
        ? [csi.driver, csi.volumeAttributes]
        : [storageClass?.provisioner, storageClass?.parameters];
      if (driver !== LONGHORN || !parseGoBool(parameters?.migratable) || !(csi || needsNewVolume(cluster, claim)))
        continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} asks for a shared filesystem, but its ${csi ? 'volume' : 'class'} is migratable, which is for the block volumes of virtual machines. No share manager starts, so pods on further nodes cannot mount it.`,
        fix: 'use a class without migratable, or set volumeMode to Block for a virtual machine.',
      });
    }
  },
};

const cannotShare: Rule = {
  id: 'longhorn/cannot-share',
  severity: 'error',
  symptom: 'A ReadWriteMany claim stays Pending, or binds and gives its pod no device (a warning).',
  cause:
    'Unless a class is migratable, Longhorn shares a volume over NFS. That cannot be strict-local, and carries no block device.',
  fix: 'Use ReadWriteOnce, or a class that suits the claim.',
  source: `${VALIDATOR}; ${NODE_SERVER}`,
  check(cluster, report) {
    for (const { claim, storageClass, parameters } of cluster.memo(requests)) {
      if (!isShared(claim) || parseGoBool(parameters.migratable)) continue;
      const at = { object: claim.object, field: [...claim.field, 'accessModes'] };
      const name = quoted(nameOf(storageClass));
      if (parameters.dataLocality === 'strict-local') {
        report.problem({
          ...at,
          message: `${subjectOf(claim)} asks for ReadWriteMany, but class ${name} has dataLocality "strict-local". It stays Pending.`,
          fix: 'use ReadWriteOnce, or a class with another dataLocality.',
        });
      } else if (claim.volumeMode === 'Block') {
        report.problem({
          ...at,
          severity: 'warning',
          message: `${subjectOf(claim)} asks for a shared block device, but class ${name} is not migratable, and so shares over NFS, which has none to give a pod.`,
          fix: 'use a migratable class for a virtual machine, or volumeMode Filesystem.',
        });
      }
    }
  },
};

function sizeFault({ claim, storageClass, parameters, source }: Request, size: number): [string, string] | undefined {
  const isEmpty = !source && !parameters.fromBackup && !parameters.backingImage;
  if (isEmpty && claim.volumeMode === 'Filesystem' && fsTypeOf(storageClass) === 'xfs' && size < 300 * MiB)
    return ['too small for xfs', 'at least 300Mi'];
  if (parseGoBool(parameters.encrypted) && size <= 16 * MiB) return ['too small for the LUKS header', 'more than 16Mi'];
  const block = parseQuantity(parameters.backupBlockSize);
  if (block === 16 * MiB && size % block !== 0)
    return ["no multiple of the class's backupBlockSize", 'a multiple of 16Mi'];
  return undefined;
}

const claimSize: Rule = {
  id: 'longhorn/claim-size',
  severity: 'error',
  symptom: 'The claim stays Pending.',
  cause: 'xfs needs 300Mi, encryption needs more than 16Mi, and a volume is a whole number of backup blocks.',
  fix: 'Ask for the size that the finding gives.',
  source: `${CONTROLLER} and datastore/longhorn.go`,
  check(cluster, report) {
    for (const request of cluster.memo(requests)) {
      const { claim } = request;
      const size = volumeSize(claim.bytes ?? 0);
      const [fault, wanted] = (claim.bytes && sizeFault(request, size)) || [];
      if (!fault) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, ...SIZE_FIELD],
        message: `${subjectOf(claim)} gives a volume of ${formatQuantity(size)}, which is ${fault}. It stays Pending.`,
        fix: `ask for ${wanted}.`,
      });
    }
  },
};

const cloneEngine = copyRule(
  {
    id: 'longhorn/clone-engine',
    severity: 'error',
    symptom: 'A cloned claim stays Pending.',
    cause: "Its class has another dataEngine than its source's.",
    fix: "Clone into a class with the source's engine. To change engines, restore a backup.",
    source: VALIDATOR,
  },
  (provisioner) => provisioner === LONGHORN,
  function* ({ claim, how, from, to }) {
    const engineOf = ({ parameters }: StorageClass): string => parameters?.dataEngine || 'v1';
    if (how !== 'clone' || engineOf(from) === engineOf(to)) return;
    yield {
      field: [...claim.field, 'storageClassName'],
      message: `${subjectOf(claim)} clones a ${engineOf(from)} volume into a ${engineOf(to)} class, which Longhorn refuses.`,
      fix: `use a class with the ${engineOf(from)} data engine.`,
    };
  },
);

/** The size of the volume in a snapshot, if the input shows that the snapshot is a backup. */
function backupSize(cluster: Cluster, snapshot: VolumeSnapshot): number | undefined {
  const { spec, status } = snapshot;
  const snapshotClass = spec.volumeSnapshotClassName
    ? cluster.get(VolumeSnapshotClass, spec.volumeSnapshotClassName)
    : cluster.memo(defaultSnapshotClasses).get(LONGHORN)?.[0];
  if (snapshotClass?.driver !== LONGHORN || !takesBackups(snapshotClass.parameters)) return undefined;
  return parseQuantity(status?.restoreSize) || snapshottedClaim(cluster, snapshot)?.bytes;
}

const restoreSize: Rule = {
  id: 'longhorn/restore-size',
  severity: 'error',
  symptom: 'A claim that restores a backup stays Pending, or does not get the size it asks for.',
  cause: 'Longhorn restores a backup only at the size of the volume it was taken from.',
  fix: "Ask for the source's size, and expand the claim once it is bound.",
  source:
    'longhorn/website snapshots-and-backups/csi-snapshot-support/csi-volume-snapshot-associated-with-longhorn-backup.md',
  check(cluster, report) {
    for (const { claim, source } of cluster.memo(requests)) {
      const snapshot = snapshotIn(cluster, source);
      const size = snapshot && backupSize(cluster, snapshot);
      // A smaller request fails on every driver, so claim/cannot-copy reports it.
      if (!size || volumeSize(claim.bytes ?? 0) <= volumeSize(size)) continue;
      const exact = formatQuantity(volumeSize(size));
      report.problem({
        object: claim.object,
        field: [...claim.field, ...SIZE_FIELD],
        message: `${subjectOf(claim)} is larger than the backup that it restores, and Longhorn needs exactly ${exact}.`,
        fix: `ask for ${exact}, and expand the claim once it is bound.`,
      });
    }
  },
};

export const claimRules = [migratableFilesystem, cannotShare, claimSize, cloneEngine, restoreSize];
