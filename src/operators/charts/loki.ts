import { fullnameOf, type Chart, type Release } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';
import { isBelow } from '../../text/version';
import { claimSpec, podMounting, workload } from './manifests';

const RETENTION = { whenDeleted: 'Delete', whenScaled: 'Delete' };

/** grafana/loki production/helm/loki, from 3.0. A chart of the same name before that has the common persistence block. */
export const loki: Chart = {
  name: 'loki',
  versions: [],
  subcharts: ['minio', 'ingester', 'compactor', 'indexGateway', 'ruler', 'read'],
  defaults: () => ({
    singleBinary: { persistence: { enabled: true, enableStatefulSetAutoDeletePVC: true, ...RETENTION } },
    write: { replicas: 3, persistence: { volumeClaimsEnabled: true } },
    backend: {
      replicas: 3,
      persistence: { volumeClaimsEnabled: true, enableStatefulSetAutoDeletePVC: true },
    },
  }),

  objects(release) {
    const { values } = release;
    // The chart does not go by its alias.
    const chartName = values.at('enterprise', 'enabled').isOn ? 'enterprise-logs' : 'loki';
    const namespace = values.at('namespaceOverride').or(release.namespace);
    return componentsOf(release).flatMap((key) => {
      const isSingle = key === 'singleBinary';
      const block = values.at(key, 'persistence');
      if (!block.enables(isSingle ? 'enabled' : 'volumeClaimsEnabled')) return [];
      const template = isSingle ? 'storage' : 'data';
      const modes = block.at('accessModes').or(['ReadWriteOnce']);
      const spec = claimSpec(modes, block.at('size').or('10Gi'), block.at('storageClass'));
      const name = isSingle
        ? fullnameOf({ ...release, chartName })
        : `${values.at('nameOverride').text || chartName}-${key}`;
      const replicas = values.at(key, 'replicas');
      const retention = isSingle
        ? { whenDeleted: block.at('whenDeleted'), whenScaled: block.at('whenScaled') }
        : RETENTION;
      return workload(
        block,
        'StatefulSet',
        { name, namespace },
        {
          replicas: !isSingle ? replicas : isLocal(values) ? 1 : replicas.or(1),
          persistentVolumeClaimRetentionPolicy: block.at('enableStatefulSetAutoDeletePVC').isOn ? retention : undefined,
          volumeClaimTemplates: [
            { metadata: { name: template }, spec: { ...spec, selector: block.at('selector').or() } },
          ],
        },
        podMounting([], [template]),
      );
    });
  },

  ignored(release) {
    const { values } = release;
    const [first] = componentsOf(release);
    if (!first) return [];
    return [
      ...[values.at('persistence'), values.at('loki', 'persistence')]
        .filter(({ isSet }) => isSet)
        .map((value) => ({
          value,
          consequence: 'No claim gets this size or class.',
          fix: `move it to ${first}.persistence.`,
        })),
      ...componentsOf(release)
        .map((key) => values.at(key, 'persistence', 'storageClassName'))
        .filter(({ isSet }) => isSet)
        .map((value) => ({ value, consequence: 'The claim does not get this class.', fix: 'call it storageClass.' })),
    ];
  },
};

function isLocal(values: Value): boolean {
  return values.at('loki', 'storage', 'type').text === 'filesystem';
}

// Before 6.0 the mode follows from the storage type and the single binary's replicas.
function componentsOf({ values, version }: Release): string[] {
  if (isBelow(version, '3.0.0')) return [];
  const implied = isLocal(values) || values.at('singleBinary', 'replicas').isSet ? 'SingleBinary' : 'SimpleScalable';
  const mode = isBelow(version, '6.0.0') ? implied : values.at('deploymentMode').text || 'SimpleScalable';
  return [
    ...(/SingleBinary|Monolithic/.test(mode) ? ['singleBinary'] : []),
    ...(mode.includes('SimpleScalable') && !isLocal(values) ? ['write', 'backend'] : []),
  ];
}
