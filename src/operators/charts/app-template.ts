import { templated, truncated, type Chart, type Made, type Release } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';
import { isBelow } from '../../text/version';
import { otherVolume, volumesAndMounts, type Volume } from './app-template-volumes';
import { claim, claimSpec, workload } from './manifests';

const KINDS = new Map([
  ['deployment', 'Deployment'],
  ['statefulset', 'StatefulSet'],
  ['daemonset', 'DaemonSet'],
]);

/** bjw-s-labs/helm-charts charts/other/app-template, whose templates are those of charts/library/common. */
export const appTemplate: Chart = {
  name: 'app-template',
  versions: [
    ['2.5.0', '2.6.0'],
    ['3.0.2', '3.7.3'],
    ['4.1.0', '4.1.1'],
  ],
  defaults: (version) =>
    isBelow(version, '3.0.0')
      ? {
          controllers: { main: { containers: { main: {} } } },
          persistence: { config: { enabled: false, accessMode: 'ReadWriteOnce', size: '1Gi' } },
        }
      : {},

  objects(release) {
    const { values, namespace, version } = release;
    // Before 2.0 there is one controller. Before 2.5 a volume is off unless it says otherwise.
    const isFirst = isBelow(version, '2.0.0');
    const items = values
      .at('persistence')
      .entries()
      .filter(([, item]) => item.isSet && item.enables('enabled', !isBelow(version, '2.5.0')));
    const onClaims = items.filter(([, item]) => ['', 'persistentVolumeClaim', 'pvc'].includes(item.at('type').text));
    const made = onClaims.filter(([, item]) => !item.at('existingClaim').isSet);
    const claimNameOf = (id: string, item: Value): Value =>
      item.at('existingClaim').isOn
        ? templated(item.at('existingClaim'), release)
        : item.at('nameOverride').map(() => nameOf(release, id, item, made.length, 'claim'));
    const volumes = items.flatMap(([id, item]) =>
      onClaims.some(([each]) => each === id)
        ? { id, item, source: () => ({ persistentVolumeClaim: { claimName: claimNameOf(id, item) } }) }
        : (otherVolume(id, item) ?? []),
    );

    const claims = made.map(([id, item]) => {
      const keep = item.at('retain').map(() => (item.at('retain').isSet ? 'keep' : undefined));
      const annotations = {
        ...templated(values.at('global', 'annotations'), release).fields(),
        ...templated(item.at('annotations'), release).fields(),
        ...(keep.isSet && { 'helm.sh/resource-policy': keep }),
      };
      const metadata = {
        name: claimNameOf(id, item),
        namespace,
        labels: templated(item.at('labels').or(), release),
        annotations,
      };
      return claim(item, metadata, { ...specOf(item, release), volumeName: item.at('volumeName').or() });
    });
    const controllers: [string, Value][] = isFirst
      ? [['main', values.at('controller')]]
      : values
          .at('controllers')
          .entries()
          .filter(([, each]) => each.enables('enabled', true));
    return [
      ...claims,
      ...controllers.flatMap(([id, each]) => controller(release, id, each, controllers.length, volumes)),
    ];
  },

  ignored: ({ values }) => [
    ...values
      .at('persistence')
      .entries()
      .map(([, item]) => item)
      .filter((item) => item.at('storageClassName').isSet && !item.at('existingClaim').isSet)
      .map((item) => ({
        value: item.at('storageClassName'),
        consequence: 'The claim does not get this class.',
        fix: 'call it storageClass.',
      })),
    ...values
      .at('controllers')
      .entries()
      .flatMap(([, each]) => [
        each.at('persistence'),
        each.at('volumeClaimTemplates'),
        ...(each.at('type').text === 'statefulset' ? [] : [each.at('statefulset', 'volumeClaimTemplates')]),
      ])
      .filter(({ isSet }) => isSet)
      .map((value) => ({
        value,
        consequence: 'No claim is made, so the data is lost with the pod.',
        fix: 'use the top-level persistence, or statefulset.volumeClaimTemplates in a controller of type statefulset.',
      })),
  ],
};

function specOf(item: Value, release: Release): object {
  return {
    ...claimSpec(
      [item.at('accessMode')],
      item.at('size').map((size) => (size ? item.at('size').text : undefined)),
      item.at('storageClass'),
    ),
    dataSource: templated(item.at('dataSource').or(), release),
    dataSourceRef: templated(item.at('dataSourceRef').or(), release),
  };
}

function fullname({ name, values }: Release): string {
  const own = values.at('global', 'nameOverride').text || name;
  const override = values.at('global', 'fullnameOverride').text || values.at('fullnameOverride').text;
  return truncated(override || (name.includes(own) ? name : `${name}-${own}`));
}

/** From 4.0 an item's key is appended only where there are several, so that a second claim renames the first. */
function nameOf(release: Release, id: string, item: Value, count: number, what: 'claim' | 'controller'): string {
  const { values, version } = release;
  const base = fullname(release);
  const text = (key: string): string => templated(item.at(key), release).text;
  if (isBelow(version, '4.0.0')) {
    const own = text('nameOverride');
    if (own) return own === '-' || (what === 'controller' && own === base) ? base : `${base}-${own}`;
    const isBare = isBelow(version, '3.0.0')
      ? what === 'controller' && id === 'main'
      : id === base || (what === 'controller' && count === 1);
    return isBare ? base : `${base}-${id}`;
  }
  if (text('forceRename')) return text('forceRename').toLowerCase();
  const suffixed = (name: string, suffix: string): string =>
    suffix === '' || name.endsWith(`-${suffix}`) ? name : `${name}-${suffix}`;
  const prefixed = text('prefix') && text('prefix') !== base ? `${text('prefix')}-${base}` : base;
  const isKeyed = (count > 1 || values.at('global', 'alwaysAppendIdentifierToResourceName').isOn) && id !== prefixed;
  return suffixed(suffixed(prefixed, isKeyed ? id : ''), text('suffix')).toLowerCase();
}

function controller(release: Release, id: string, own: Value, count: number, all: readonly Volume[]): Made[] {
  const { values, namespace } = release;
  const type = own.at('type').text || 'deployment';
  const templates = type === 'statefulset' ? own.at('statefulset', 'volumeClaimTemplates').items() : [];
  const mounting = volumesAndMounts(release, id, own, [
    ...all,
    ...templates.map((item) => ({ id: item.at('name').text, item })),
  ]);
  if (mounting.volumes.length + templates.length === 0) return [];

  const option = (key: string): Value =>
    (own.at('pod', key).isSet ? own.at('pod', key) : values.at('defaultPodOptions', key)).or();
  const pod = {
    ...mounting,
    schedulerName: option('schedulerName'),
    nodeSelector: templated(option('nodeSelector'), release),
    affinity: templated(option('affinity'), release),
  };
  const metadata = { name: nameOf(release, id, own, count, 'controller'), namespace };
  const kind = KINDS.get(type);
  if (!kind) {
    const job = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
    const spec = type === 'job' ? job : { schedule: own.at('cronjob', 'schedule'), jobTemplate: { spec: job } };
    return [
      { from: own, object: { apiVersion: 'batch/v1', kind: type === 'job' ? 'Job' : 'CronJob', metadata, spec } },
    ];
  }
  const rolling = {
    maxUnavailable: own.at('rollingUpdate', 'unavailable').or(),
    maxSurge: own.at('rollingUpdate', 'surge').or(),
  };
  const strategy = own.at('strategy').or('Recreate');
  const spec = {
    replicas: kind === 'DaemonSet' ? undefined : own.at('replicas').map((replicas) => replicas ?? 1),
    strategy:
      kind === 'Deployment'
        ? { type: strategy, rollingUpdate: strategy.text === 'Recreate' ? undefined : rolling }
        : undefined,
    persistentVolumeClaimRetentionPolicy: own.at('statefulset', 'persistentVolumeClaimRetentionPolicy').or(),
    volumeClaimTemplates:
      templates.length === 0
        ? undefined
        : templates.map((each) => ({
            metadata: {
              name: each.at('name'),
              labels: each.at('labels').or(),
              annotations: each.at('annotations').or(),
            },
            spec: specOf(each, release),
          })),
  };
  // Another pod's affinity may select these.
  const labels = {
    ...templated(option('labels'), release).fields(),
    'app.kubernetes.io/name': values.at('global', 'nameOverride').text || release.name,
    'app.kubernetes.io/instance': release.name,
    [`app.kubernetes.io/${isBelow(release.version, '4.0.0') ? 'component' : 'controller'}`]: id,
  };
  return [workload(own, kind, metadata, spec, pod, labels)];
}
