import { posix } from 'node:path';
import { listAt, nameOf, textAt, valueAt, type FieldPath, type Manifest } from '../../kubernetes/object';
import { placeIn } from '../deployment';
import { parameter, type Parameter } from '../render/chart';
import type { Values } from '../render/chart-places';
import type { RemoteRelease } from './release';
import { isUnreadable, valuesAt, valuesInText } from './written-values';

/** The chart that a source takes from a chart repository or a registry. */
export function remoteChartOf(source: unknown): string | undefined {
  const url = textAt(source, 'repoURL');
  const isInRegistry = url.startsWith('oci://') && valueAt(source, ['helm']) !== undefined;
  return posix.basename(textAt(source, 'chart') || (isInRegistry ? url : '')) || undefined;
}

export function releaseNamesOf({ object }: Manifest, at: FieldPath): Pick<RemoteRelease, 'name' | 'namespace'> {
  return {
    name: textAt(object, ...at, 'helm', 'releaseName') || nameOf(object),
    namespace:
      textAt(object, ...at, 'helm', 'namespace') || textAt(object, 'spec', 'destination', 'namespace') || undefined,
  };
}

/** With both, Argo CD takes valuesObject alone. */
export function inlineValuesOf(manifest: Manifest, at: FieldPath): Values {
  return valueAt(manifest.object, [...at, 'helm', 'valuesObject'])
    ? valuesAt(manifest, [...at, 'helm', 'valuesObject'])
    : valuesInText(manifest, [...at, 'helm', 'values']);
}

export function parametersOf(manifest: Manifest, at: FieldPath): Parameter[] {
  return listAt(manifest.object, ...at, 'helm', 'parameters').map((each, index) =>
    parameter(
      textAt(each, 'name'),
      textAt(each, 'value'),
      () => placeIn(manifest, [...at, 'helm', 'parameters', index, 'value']),
      valueAt(each, ['forceString']) === true,
    ),
  );
}

/** `files` has an entry for each of the source's valueFiles, which is undefined for one that cannot be read. */
export function argoRelease(
  manifest: Manifest,
  at: FieldPath,
  chart: string,
  files: readonly (Values | undefined)[],
): RemoteRelease {
  const { object } = manifest;
  const [source, helm] = [valueAt(object, at), valueAt(object, [...at, 'helm'])];
  const parameters = parametersOf(manifest, at).map(({ values }) => values);
  const values = [...files.filter((each) => each !== undefined), inlineValuesOf(manifest, at), ...parameters];
  return {
    chart,
    version: textAt(source, 'targetRevision'),
    ...releaseNamesOf(manifest, at),
    values,
    place: placeIn(manifest, at),
    isPartial: files.includes(undefined) || values.some(isUnreadable) || listAt(helm, 'fileParameters').length > 0,
    // A Git revision is not the chart's version.
    ...(!remoteChartOf(source) && { doubt: `${chart} is taken from another Git repository` }),
  };
}
