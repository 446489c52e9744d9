import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { CSI_PREFIX } from '../../kubernetes/csi-parameters';
import { valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import {
  PROVISIONED_BY,
  hasEmptyParameters,
  PersistentVolume,
  StorageClass,
  VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';
import { quoted } from '../../text/phrases';
import { secretsIn } from '../../text/secrets';
import { dataHazard } from '../../model/rules/data-hazard';
import { CLASS_FIELDS } from '../objects/layouts';
import { isPatch } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';
import { isMisplacedRetain, topLevelFix } from './misplaced-field';

export const misplacedField: Rule = {
  id: 'class/field-in-parameters',
  severity: 'error',
  symptom: 'The class keeps the default for a setting, such as reclaimPolicy Delete, although it seems to change it.',
  cause:
    'A field of the class is indented under parameters. It is a warning, but reclaimPolicy Retain there stops a synth. Nothing else is known about the parameters of a driver that has no schema here, so its classes are also listed as unchecked.',
  fix: 'Move the field to the top level of the class.',
  source: 'kubernetes/api storage/v1/types.go',
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const driver = cluster.driverOf(object);
      const keys = Object.keys(object.parameters ?? {});
      if (driver?.parameters) continue;
      if (!driver)
        report.unchecked(
          object,
          `The driver ${quoted(object.provisioner)} is not known, so only the general rules apply.`,
        );
      else if (cluster.capabilitiesOf(object).provisions !== false)
        report.unchecked(
          object,
          `The parameters of ${quoted(object.provisioner)} are not known, so only the general rules apply.`,
        );
      // Several drivers do read a parameter called mountOptions.
      for (const key of keys.filter((each) => CLASS_FIELDS.includes(each) && each !== 'mountOptions')) {
        report.problem({
          object,
          field: ['parameters', key],
          severity: isMisplacedRetain(object, key) ? dataHazard(cluster) : 'warning',
          message: `"${key}" is a field of the class. Under parameters, Kubernetes does not read it.`,
          fix: topLevelFix(object, key),
        });
      }
    }
    for (const object of cluster.all(VolumeSnapshotClass)) {
      if (Object.keys(object.parameters ?? {}).length > 0 && !cluster.driverNamed(object.driver)?.snapshotParameters)
        report.unchecked(object, `The snapshot parameters of ${quoted(object.driver)} are not known.`);
    }
  },
};

export const emptyParameters: Rule = {
  id: 'class/empty-parameters',
  severity: 'warning',
  symptom: 'The class is created, and a later apply fails with "updates to parameters are forbidden".',
  cause: 'The API server stores "parameters: {}" as no parameters, and takes "{}" in an update for a change to them.',
  fix: 'Leave the empty parameters out.',
  source: 'kubernetes/kubernetes pkg/apis/storage/validation/validation.go',
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      if (!hasEmptyParameters(object) || isPatch(cluster, object)) continue;
      report.problem({
        object,
        field: ['parameters'],
        message: 'The API server creates a class with "parameters: {}", and then refuses every later apply of it.',
        fix: 'leave the empty parameters out.',
      });
    }
  },
};

export const inlineSecret: Rule = {
  id: 'class/inline-secret',
  severity: 'error',
  symptom: 'A password or key is in Git, and anyone who may list classes or volumes can read it.',
  cause:
    'A parameter, volume attribute or mount option holds the secret itself. This is a warning, except in a synth, which never writes a secret.',
  fix: `Put it in a Secret, refer to that with the ${CSI_PREFIX}*-secret-name and -namespace parameters, and change the exposed value.`,
  source: 'kubernetes-csi/docs book/src/secrets-and-credentials-storage-class.md',
  check(cluster, report) {
    const exposed = (object: KubeObject, field: FieldPath, what: string): void =>
      report.problem({
        object,
        field,
        anyValue: true,
        severity: cluster.platform ? 'error' : 'warning',
        message: `${what} holds a secret in plain text. Anyone who may read this ${object.kind} can see it.`,
        fix: 'move it to a Secret that the driver reads, and change the exposed value.',
      });
    const judge = (object: KubeObject, ...places: FieldPath[]): void => {
      for (const at of places)
        for (const [step = ''] of secretsIn(valueAt(object, at)))
          exposed(object, [...at, step], typeof step === 'number' ? 'A mount option' : quoted(step));
    };

    for (const each of cluster.all(StorageClass)) judge(each, ['parameters'], ['mountOptions']);
    for (const each of cluster.all(VolumeSnapshotClass)) judge(each, ['parameters']);
    for (const each of cluster.all(VolumeAttributesClass)) judge(each, ['parameters']);
    for (const each of cluster.all(PersistentVolume)) {
      // A provisioned volume only repeats its class.
      if (each.metadata.annotations?.[PROVISIONED_BY]) continue;
      judge(each, ['spec', 'csi', 'volumeAttributes'], ['spec', 'flexVolume', 'options'], ['spec', 'mountOptions']);
    }
  },
};
