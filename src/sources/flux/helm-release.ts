import { labelOf, listAt, textAt, textOf, valueAt, type KubeObject, type Manifest } from '../../kubernetes/object';
import { placeIn, type Delivery, type DeployerContext, type Target } from '../deployment';
import { helmReleaseNames } from '../releases/flux';
import { valuesAt } from '../releases/written-values';
import { chartBuild, isChart, parameter, type Release } from '../render/chart';
import type { Values } from '../render/chart-places';
import { documentsIn, type Repository } from '../repository';
import { kubeConfigOf } from './kustomization';
import { sourceOf } from './sources';

/** Undefined for a chart from a chart repository or a registry. */
export function chartTarget(object: KubeObject, repository: Repository): Target | undefined {
  const chart = valueAt(object, ['spec', 'chart', 'spec']);
  if (textAt(chart, 'sourceRef', 'kind') !== 'GitRepository') return undefined;
  return { source: sourceOf(valueAt(chart, ['sourceRef']), repository), path: textAt(chart, 'chart') };
}

export function helmReleaseDelivery(manifest: Manifest, context: DeployerContext): Delivery[] {
  const { object } = manifest;
  const { repository } = context;
  const target = chartTarget(object, repository);
  const folder = target && context.find(target);
  if (!target || folder === undefined || !isChart(repository, folder)) return [];
  if (listAt(object, 'spec', 'postRenderers').length > 0) {
    const reason = "a release's postRenderers. Its chart is judged without them.";
    context.setAside({ ...placeIn(manifest, ['spec', 'postRenderers']), reason, mayHoldStorage: false });
  }

  const files = listAt(object, 'spec', 'chart', 'spec', 'valuesFiles').flatMap(
    (path) => context.find({ ...target, path: textOf(path) }) ?? [],
  );
  const referred = listAt(object, 'spec', 'valuesFrom').map((each, index) =>
    valuesFrom(manifest, each, index, context),
  );
  const { name, namespace } = helmReleaseNames(object);
  const build = chartBuild(repository, folder, {
    name,
    namespace,
    values: [...files, ...referred.flatMap(({ values = [] }) => values), valuesAt(manifest, ['spec', 'values'])],
    parameters: referred.flatMap(({ parameters = [] }) => parameters),
    isPartial: referred.some(({ isPartial }) => isPartial),
  });
  const sync = { tool: 'helm', owner: labelOf(object), prune: true, force: false } as const;
  return [{ id: `flux ${labelOf(object)}`, build, destination: kubeConfigOf(object), namespace, sync, cascades: true }];
}

function valuesFrom(release: Manifest, reference: unknown, index: number, context: DeployerContext): Release {
  const key = textAt(reference, 'valuesKey') || 'values.yaml';
  const kind = textAt(reference, 'kind');
  const found =
    kind === 'ConfigMap'
      ? context.settings(kind, textAt(reference, 'name'), release.object.metadata.namespace)
      : undefined;
  if (!found) {
    const reason = 'values that are secret, or not in the repository. The chart is rendered without them.';
    context.setAside({ ...placeIn(release, ['spec', 'valuesFrom', index]), reason, mayHoldStorage: false });
    return { isPartial: true };
  }
  const text = textAt(found.object, 'data', key);
  const locate: Values['locate'] = () => placeIn(found, ['data', key]);
  const path = textAt(reference, 'targetPath');
  return path
    ? { parameters: [parameter(path, text, locate)] }
    : { values: [{ text, value: documentsIn(text)[0]?.value, locate }] };
}
