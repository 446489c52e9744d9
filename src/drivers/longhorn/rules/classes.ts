import { secretFor } from '../../../kubernetes/csi-parameters';
import { labelOf } from '../../../kubernetes/object';
import { keysOfSecret, Secret } from '../../../kubernetes/secret-kind';
import { StorageClass, VolumeSnapshotClass } from '../../../kubernetes/storage-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import { isPatch } from '../../../model/cluster/provenance';
import { parseGoBool } from '../../../model/parameters/parameters';
import type { Rule } from '../../../model/rules/rule';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { nfsOptionsRule } from '../../../rules/classes/nfs-options-rule';
import { requiredSecretsRule } from '../../../rules/classes/required-secrets';
import { CONTROLLER, LONGHORN, NODE_SERVER, VALIDATOR } from '../names';
import { ignoresStrictTopology } from '../parameters/conflicts';
import { classParameters } from '../parameters';
import { settingOf } from '../settings';

export function longhornClasses(cluster: Cluster): StorageClass[] {
  return cluster.all(StorageClass).filter(({ provisioner }) => provisioner === LONGHORN);
}

const conflictingParameters = conflictRule(
  {
    id: 'longhorn/conflicting-parameters',
    severity: 'error',
    symptom: 'The class applies cleanly, and then its claims fail or a setting has no effect.',
    cause: 'Two settings are valid alone and do not work together, such as strict-local with several replicas.',
    fix: 'Change one of the settings that the finding names.',
    source: VALIDATOR,
    check(cluster, report) {
      for (const object of longhornClasses(cluster)) {
        const { parameters = {} } = object;
        const warn = (key: string, message: string, fix: string): void =>
          report.problem({ object, field: ['parameters', key], severity: 'warning', message, fix });
        if (parameters.dataLocality === 'strict-local' && Number(parameters.numberOfReplicas ?? 0) === 0) {
          const replicas = Number(settingOf(cluster, 'default-replica-count', parameters.dataEngine || 'v1'));
          if (replicas !== 1) {
            report.problem({
              object,
              field: ['parameters', 'dataLocality'],
              severity: replicas > 1 && !isPatch(cluster, object) ? 'error' : 'warning',
              message: `strict-local needs one replica, and the class leaves the number to the setting default-replica-count. ${replicas > 1 ? `That is ${replicas}, so` : 'At 3, as shipped,'} every claim fails.`,
              fix: 'set numberOfReplicas to "1".',
            });
          }
        }
        if (parameters.dataLocality === 'strict-local' && object.allowedTopologies?.length) {
          warn(
            'dataLocality',
            'Longhorn pins a strict-local volume to its node, and allowedTopologies can give it an affinity that conflicts with that.',
            'remove allowedTopologies.',
          );
        }
        if (ignoresStrictTopology(object)) {
          warn(
            'strictTopology',
            '"strictTopology" has no effect while volumes are made before their pod has a node.',
            'set volumeBindingMode to WaitForFirstConsumer.',
          );
        }
      }
    },
  },
  classParameters,
);

const ENCRYPTED = ['parameters', 'encrypted'];

function encrypts({ parameters }: StorageClass): boolean {
  return parseGoBool(parameters?.encrypted) === true;
}

const encryptionSecret = requiredSecretsRule(
  {
    id: 'longhorn/encryption-secret',
    severity: 'error',
    symptom:
      'An encrypted claim binds and no pod can mount it, or its filesystem does not grow while in use (a warning).',
    cause: 'The class names no Secret for that step, or the Secret has no CRYPTO_KEY_VALUE.',
    fix: 'Name the Secret for the roles provisioner, node-stage, node-publish and node-expand.',
    source: NODE_SERVER,
    check(cluster, report) {
      for (const object of longhornClasses(cluster)) {
        const staging = secretFor(object.parameters, 'node-stage');
        if (!encrypts(object) || !staging || isPatch(cluster, object)) continue;
        const secret = cluster.get(Secret, staging.name ?? '', staging.namespace);
        const keys = keysOfSecret(secret);
        // An empty Secret is waiting for a controller to fill it.
        if (!secret || keys.length === 0 || keys.includes('CRYPTO_KEY_VALUE')) continue;
        report.problem({
          object: secret,
          message: `It has no CRYPTO_KEY_VALUE, so no pod can mount a volume of ${labelOf(object)}.`,
          fix: 'put the passphrase under that key.',
        });
      }
    },
  },
  {
    serves: (name) => name === LONGHORN,
    roles: {
      'node-stage': (object) =>
        encrypts(object) && {
          field: ENCRYPTED,
          message: 'The class encrypts, but has no node-stage Secret. Claims bind, and no pod can mount them.',
        },
      'node-expand': (object) =>
        encrypts(object) &&
        !!secretFor(object.parameters, 'node-stage') && {
          field: ENCRYPTED,
          message:
            'The class has no node-expand Secret, so Longhorn silently skips growing a filesystem that is in use.',
        },
    },
  },
);

const invalidNfsOptions = nfsOptionsRule(
  {
    id: 'longhorn/invalid-nfs-options',
    severity: 'warning',
    symptom: 'ReadWriteMany claims bind, and their pods cannot mount them, or mount them without a setting.',
    cause: 'Longhorn hands nfsOptions to mount as they are, and one is misspelt, out of range or at odds with another.',
    fix: 'Correct the option that the finding names.',
    source: NODE_SERVER,
  },
  (cluster) =>
    longhornClasses(cluster).map((object) => ({
      object,
      field: ['parameters', 'nfsOptions'],
      options: [object.parameters?.nfsOptions ?? ''],
      maybeUnused: true,
      scope: 'For ReadWriteMany claims',
      // Longhorn's own options have softerr, so that a lost share does not hang its nodes.
      tolerated: 'unsafe',
    })),
);

const snapshotIsBackup: Rule = {
  id: 'longhorn/snapshot-is-backup',
  severity: 'warning',
  symptom: 'VolumeSnapshots are slow, or fail for want of a backup target.',
  cause: 'The snapshot class has no type, and Longhorn then takes a backup.',
  fix: 'Set the parameter type to "snap" or "bak".',
  source: CONTROLLER,
  check(cluster, report) {
    for (const object of cluster.all(VolumeSnapshotClass)) {
      if (object.driver !== LONGHORN || object.parameters?.type) continue;
      report.problem({
        object,
        field: ['parameters'],
        message: 'The class has no "type", so each snapshot is a backup, and fails unless a backup target is set.',
        fix: 'set type to "snap" for a snapshot inside the volume, or to "bak" if backups are meant.',
      });
    }
  },
};

export const classRules = [conflictingParameters, encryptionSecret, invalidNfsOptions, snapshotIsBackup];
