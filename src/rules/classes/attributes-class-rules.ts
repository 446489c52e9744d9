import { ATTRIBUTES_CLASS_APIS, attributesClassApi, VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { isPatch, isLive } from '../../model/cluster/provenance';
import { dataHazard } from '../../model/rules/data-hazard';
import type { Rule } from '../../model/rules/rule';
import { listed, quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { parameterProblems, reportConflicts, reportParameter } from './parameter-problems';

export const invalidAttributesClass: Rule = {
  id: 'attributes/invalid-class',
  since: 2,
  severity: 'error',
  symptom: 'The apply of a VolumeAttributesClass fails with "no matches for kind", or "at least one key/value pair".',
  cause:
    'It has no parameters, or an API version that the cluster does not serve. Before Kubernetes 1.34 the API is off by default, which is a warning.',
  fix: 'Give it a parameter, and use storage.k8s.io/v1 on Kubernetes 1.34 or later.',
  source: 'kubernetes/kubernetes pkg/apis/storage/validation/validation.go; KEP 3751',
  check(cluster, report) {
    const version = cluster.platform?.props.kubernetes?.version;
    const newest = attributesClassApi(version);
    for (const object of cluster.all(VolumeAttributesClass)) {
      if (isLive(object) || isPatch(cluster, object)) continue;
      const { apiVersion, driverName, parameters = {} } = object;
      if (Object.keys(parameters).length === 0) {
        const message = 'It has no parameters, so the API server refuses it.';
        report.problem({ object, field: ['parameters'], message, fix: 'add a parameter.' });
      } else if (!cluster.driverNamed(driverName)?.attributes)
        report.unchecked(object, `The mutable parameters of ${quoted(driverName)} are not known.`);

      const api = ATTRIBUTES_CLASS_APIS.find((each) => each.apiVersion === apiVersion);
      const at = { object, field: ['apiVersion'] };
      if (isPlaceholder(apiVersion)) continue;
      if (!api || api.since > (newest?.since ?? 0)) {
        report.problem({
          ...at,
          message: `${version ? `Kubernetes ${version}` : 'Kubernetes'} does not serve it at ${quoted(apiVersion)}, so it cannot be applied.`,
          fix: newest ? `set apiVersion to ${newest.apiVersion}.` : 'remove it, or upgrade the cluster.',
        });
      } else if (!api.onByDefault) {
        const parts = ['the API server', 'the controller manager', "the driver's sidecars"];
        report.problem({
          ...at,
          severity: 'warning',
          message: `${apiVersion} is off by default, so most clusters refuse it. Current sidecars read only v1, and without it make volumes that lack these settings.`,
          fix: `use storage.k8s.io/v1 on Kubernetes 1.34 or later, or turn on the gate VolumeAttributesClass in ${listed(parts)}.`,
        });
      }
    }
  },
};

export const attributeParameter: Rule = {
  id: 'attributes/parameter',
  since: 2,
  severity: 'error',
  symptom:
    'A new claim stays Pending, the modifyVolumeStatus of a bound one is Infeasible, or the setting has no effect.',
  cause:
    'A VolumeAttributesClass has a key that its driver cannot modify, or a value that it does not accept. Where the driver only ignores it, this is a warning.',
  fix: 'Use the keys and values that the finding lists, in a class with a new name if this one has been applied.',
  source: "each driver's ControllerModifyVolume",
  check(cluster, report) {
    for (const object of cluster.all(VolumeAttributesClass)) {
      const { driverName, parameters = {} } = object;
      const driver = cluster.driverNamed(driverName);
      if (!driver?.attributes || isPatch(cluster, object)) continue;
      for (const problem of parameterProblems(object, parameters, driver.attributes, driver, dataHazard(cluster)))
        reportParameter(report, problem);
      reportConflicts(report, object, parameters, driver.attributes);
    }
  },
};
