import { formatQuantity, GiB } from '../../../kubernetes/quantity';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { claimsOf } from '../../../model/cluster/claims';
import { claimsOn } from '../../../rules/claims/demand';
import { VOLUME } from '../../../model/parameters/claim-tokens';
import { anyCase, keyAsWritten, parseGoBool } from '../../../model/parameters/parameters';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Rule } from '../../../model/rules/rule';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import { claimsThatCollide, filledIn } from '../../../rules/classes/colliding-claims';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { quoted } from '../../../text/phrases';
import { diskTable } from '../disk/parameters';
import { fileSkuOf, fileTable } from '../file/parameters';
import { DISK_PROVISIONERS, DISK_SOURCE, FILE_PROVISIONERS, FILE_SOURCE } from '../names';
import { sharedNameOf } from '../shared-names';

const source = `${DISK_SOURCE}; ${FILE_SOURCE}`;

const conflicts = conflictRule(
  {
    id: 'azure/conflicting-parameters',
    severity: 'error',
    since: 2,
    symptom: 'The class applies cleanly, and then its claims stay Pending, or get another volume than was meant.',
    cause:
      'Two parameters cannot go together, such as IOPS on a disk with fixed performance, or NFS on a Standard SKU.',
    fix: 'Change or remove one of them.',
    source,
  },
  diskTable,
  fileTable,
);

const sharedName: Rule = {
  id: 'azure/deletion-erases-other-claims',
  severity: 'error',
  symptom: "One claim is deleted, and other claims' files vanish.",
  cause:
    'shareName or diskName gives several claims one share or disk, which the driver deletes with any of them. It stops a synth, and is an error when the input holds two such claims on a named storage account.',
  fix: `Remove the name, or put ${VOLUME} in it. If claims are meant to share, set reclaimPolicy to Retain.`,
  source,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const { provisioner, parameters, reclaimPolicy } = object;
      const shared = [...DISK_PROVISIONERS, ...FILE_PROVISIONERS].includes(provisioner) && sharedNameOf(object);
      if (!shared || reclaimPolicy === 'Retain') continue;
      const { key, template, who } = shared;
      // Otherwise the driver may put two shares of one name in different accounts.
      const pair = anyCase(parameters, 'storageAccount') && claimsThatCollide(cluster, object, filledIn(template));
      report.problem({
        object,
        field: ['parameters', keyAsWritten(parameters, key)],
        severity: pair ? 'error' : dataHazard(cluster),
        anyValue: true,
        message:
          `${who} get one ${key === 'diskName' ? 'disk' : 'share'} from ${key} ${quoted(template)}. Deleting one claim deletes it, with the data of the others.` +
          (pair ? ` That holds for ${pair}.` : ''),
        fix: `remove ${key}, or put ${VOLUME} in it. If claims are meant to share, set reclaimPolicy to Retain, and persistentVolumeReclaimPolicy on the volumes that exist.`,
      });
    }
  },
};

function smallestVolume({ provisioner, parameters }: StorageClass): { gib: number; because: string } | undefined {
  if (DISK_PROVISIONERS.includes(provisioner) && parseGoBool(anyCase(parameters, 'enablePerformancePlus')))
    return { gib: 513, because: 'with enablePerformancePlus' };
  const sku =
    (FILE_PROVISIONERS.includes(provisioner) && !anyCase(parameters, 'shareName') && fileSkuOf(parameters)) || '';
  return /^premium|v2/i.test(sku) ? { gib: /v2/i.test(sku) ? 32 : 100, because: `on ${sku}` } : undefined;
}

const roundedUp: Rule = {
  id: 'azure/claim-rounded-up',
  severity: 'warning',
  since: 2,
  symptom: 'A small claim gets a much larger volume, which is billed in full.',
  cause:
    'The drivers raise a request to 100 GiB on a Premium share, 32 GiB on a v2 share, and 513 GiB with enablePerformancePlus. It is reported when that more than doubles it.',
  fix: 'Ask for the size that you will get, or use another class.',
  source,
  check(cluster, report) {
    for (const { object, field, storageClass, dynamic, bytes } of claimsOn(
      cluster,
      smallestVolume,
      claimsOf(cluster),
    )) {
      const smallest = dynamic && smallestVolume(storageClass);
      if (!smallest || !bytes || bytes * 2 >= smallest.gib * GiB) continue;
      report.problem({
        object,
        field: [...field, ...SIZE_FIELD],
        message: `The claim asks for ${formatQuantity(bytes)}, but the smallest volume ${smallest.because} has ${smallest.gib}Gi. That is what is made and billed.`,
        fix: `ask for ${smallest.gib}Gi, or use another class.`,
      });
    }
  },
};

export const classRules = [conflicts, sharedName, roundedUp];
