import { isIP } from 'node:net';
import { nameOf } from '../../../kubernetes/object';
import { formatQuantity } from '../../../kubernetes/quantity';
import type { Rule } from '../../../model/rules/rule';
import { awaitsVolume, claimsOn, subjectOf } from '../../../rules/claims/demand';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { needsNewVolume } from '../../../rules/volumes/matching';
import { ATTRIBUTES, HANDLE, staticVolumeRule } from '../../../rules/volumes/static-volume-rule';
import { quoted } from '../../../text/phrases';
import { FILESTORE_DRIVER, REPOSITORY, SOURCE } from './names';
import { classTable } from './parameters';
import { instanceSizesOf, serviceTierOf } from './service-tiers';

const conflicting = conflictRule(
  {
    id: 'filestore/conflicting-parameters',
    severity: 'error',
    since: 2,
    symptom: 'The class applies cleanly, and its claims stay Pending.',
    cause: 'A setting does not suit the service tier, the connect mode or multishare.',
    fix: 'Change the setting as the finding says.',
    source: SOURCE,
  },
  classTable,
);

const raisedClaim: Rule = {
  id: 'filestore/claim-below-minimum',
  severity: 'error',
  since: 2,
  symptom: 'A small claim binds to a volume of up to 10Ti, which is billed in full and which no quota counted.',
  cause:
    "Each claim gets an instance of its own, and the driver raises it to the service tier's minimum. It is a warning, but it stops the synth of a filestore tier.",
  fix: 'Ask for the minimum, or use a multishare class.',
  source: SOURCE,
  check(cluster, report) {
    for (const claim of claimsOn(cluster, ({ provisioner }) => provisioner === FILESTORE_DRIVER)) {
      const { storageClass, bytes, object } = claim;
      if (!bytes) continue;
      const { min = 0 } = instanceSizesOf(storageClass.parameters) ?? {};
      if (bytes >= min || !awaitsVolume(cluster, claim) || !needsNewVolume(cluster, claim)) continue;
      const name = nameOf(storageClass);
      const isTyped = cluster.platform?.tiers.some((tier) => tier.name === name && tier.type === 'filestore');
      report.problem({
        object,
        field: [...claim.field, ...SIZE_FIELD],
        severity: isTyped ? 'error' : 'warning',
        message: `${subjectOf(claim)} asks class ${quoted(name)} for ${formatQuantity(Math.ceil(bytes))}, and gets a ${serviceTierOf(storageClass.parameters)} instance of ${formatQuantity(min)}, which is billed in full.`,
        fix: `ask for ${formatQuantity(min)}, or use a multishare class.`,
      });
    }
  },
};

const staticVolume = staticVolumeRule(
  {
    id: 'filestore/static-volume',
    severity: 'error',
    since: 2,
    symptom: 'The claim binds, and its pod stays in ContainerCreating with a FailedMount event.',
    cause:
      "The volume's attributes lack the instance's IP address or its share. A handle that names no instance is a warning: the volume mounts, but cannot be expanded or backed up.",
    fix: 'Correct the volume. Its handle and attributes are immutable, so that takes a new one.',
    source: `${REPOSITORY} pkg/csi_driver/node.go, pkg/csi_driver/volume_id.go`,
  },
  [FILESTORE_DRIVER],
  function* ({ volumeHandle, volumeAttributes: { ip, volume } = {} }) {
    // A volume of a share pool has a URI for its handle, and attributes of its own.
    if (volumeHandle.includes('://')) return;
    if (isIP(ip ?? '') === 0) {
      yield {
        field: [...ATTRIBUTES, 'ip'],
        message: `The attribute "ip" is ${ip === undefined ? 'missing' : 'not an IP address'}. No pod can mount the volume.`,
        fix: "set it to the instance's IP address.",
      };
    }
    // The handle of a share names it.
    if (volumeHandle.includes('modeMultishare')) return;
    if (!volume) {
      yield {
        field: ATTRIBUTES,
        message: 'The attribute "volume" is missing. No pod can mount the volume.',
        fix: "set it to the name of the instance's file share.",
      };
    }
    if (volumeHandle.split('/').length !== 4) {
      yield {
        field: HANDLE,
        severity: 'warning',
        message: `The handle ${quoted(volumeHandle)} names no instance, so the volume cannot be expanded or backed up.`,
        fix: 'write "modeInstance/LOCATION/INSTANCE/SHARE".',
      };
    }
  },
);

export const filestoreRules: readonly Rule[] = [conflicting, raisedClaim, staticVolume];
