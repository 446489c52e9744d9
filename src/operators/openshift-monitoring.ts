import type { Made } from '../model/charts/chart';
import type { Value } from '../model/charts/value';
import type { OperatorSettings } from '../model/operator-settings';

/** Two, or one on a single node. It reads as a variable, so that no rule counts on either. */
const REPLICAS = '<replicas>';

type Component = readonly [key: string, kind: string, name: string, isOnByDefault: boolean];

function settings(namespace: string, name: string, components: readonly Component[]): OperatorSettings {
  const resourceOf = (values: Value, [key, kind, own, isOnByDefault]: Component): Made[] => {
    const block = values.at(key);
    if (!block.enables('enabled', isOnByDefault)) return [];
    const spec = {
      replicas: REPLICAS,
      storage: { volumeClaimTemplate: block.at('volumeClaimTemplate').or() },
      nodeSelector: block.at('nodeSelector').or(),
      tolerations: block.at('tolerations').or(),
    };
    const metadata = { name: own, namespace };
    return [{ from: block, object: { apiVersion: 'monitoring.coreos.com/v1', kind, metadata, spec } }];
  };
  return {
    namespace,
    name,
    key: 'config.yaml',
    objects: (values) => components.flatMap((each) => resourceOf(values, each)),
  };
}

/** openshift/cluster-monitoring-operator pkg/manifests/{types,manifests}.go, and assets/ for the names. */
export const openShiftMonitoring: readonly OperatorSettings[] = [
  settings('openshift-monitoring', 'cluster-monitoring-config', [
    ['prometheusK8s', 'Prometheus', 'k8s', true],
    ['alertmanagerMain', 'Alertmanager', 'main', true],
  ]),
  settings('openshift-user-workload-monitoring', 'user-workload-monitoring-config', [
    ['prometheus', 'Prometheus', 'user-workload', true],
    ['thanosRuler', 'ThanosRuler', 'user-workload', true],
    ['alertmanager', 'Alertmanager', 'user-workload', false],
  ]),
];
