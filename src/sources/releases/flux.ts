import { posix } from 'node:path';
import { listAt, nameOf, textAt, valueAt, type KubeObject, type Manifest } from '../../kubernetes/object';
import { placeIn } from '../deployment';
import type { Values } from '../render/chart-places';
import type { Neighbours } from './neighbours';
import type { FoundRelease, RemoteRelease } from './release';
import { isUnreadable, setValue, valuesAt, valuesInText, withoutSpec } from './written-values';

/** fluxcd/helm-controller, docs/spec/v2/helmreleases.md. */
export function fluxRelease(manifest: Manifest, neighbours: Neighbours): FoundRelease {
  const { object } = manifest;
  const { chart, version, hasFiles } = chartOf(manifest, neighbours);
  const referred = listAt(object, 'spec', 'valuesFrom').map((each) => valuesFrom(each, manifest, neighbours));
  const found = referred.filter((each) => each !== undefined);
  const patches = listAt(object, 'spec', 'postRenderers').flatMap((each) =>
    ['patches', 'patchesJson6902', 'patchesStrategicMerge'].flatMap((key) => listAt(each, 'kustomize', key)),
  );
  return {
    release: {
      chart,
      version,
      ...helmReleaseNames(object),
      // A reference with a targetPath overrides even the inline values.
      values: [
        ...found.filter(({ isSet }) => !isSet),
        valuesAt(manifest, ['spec', 'values']),
        ...found.filter(({ isSet }) => isSet),
      ],
      place: placeIn(manifest),
      isPartial: hasFiles || found.length < referred.length,
      patches: patches.map((each) => textAt(each, 'patch') || JSON.stringify(each)),
    },
    holder: withoutSpec(manifest, 'values', 'valuesFrom'),
    isInstalled: true,
  };
}

export function helmReleaseNames(object: KubeObject): Pick<RemoteRelease, 'name' | 'namespace'> {
  const targetNamespace = textAt(object, 'spec', 'targetNamespace');
  return {
    name: textAt(object, 'spec', 'releaseName') || [targetNamespace, nameOf(object)].filter(Boolean).join('-'),
    namespace: targetNamespace || object.metadata.namespace,
  };
}

function chartOf(manifest: Manifest, neighbours: Neighbours): { chart: string; version: string; hasFiles?: boolean } {
  const { object } = manifest;
  const reference = valueAt(object, ['spec', 'chartRef']);
  const namespace = textAt(reference, 'namespace') || object.metadata.namespace;
  const source = neighbours.find(textAt(reference, 'kind'), textAt(reference, 'name'), namespace, manifest)?.object;
  if (source?.kind === 'OCIRepository') {
    const version = textAt(source, 'spec', 'ref', 'semver') || textAt(source, 'spec', 'ref', 'tag') || 'latest';
    return { chart: posix.basename(textAt(source, 'spec', 'url')), version };
  }
  // A source that is out of sight is nearly always called after its chart.
  if (reference && !source) return { chart: textAt(reference, 'name'), version: 'unknown' };
  const spec = source?.spec ?? valueAt(object, ['spec', 'chart', 'spec']);
  const isInGit = textAt(spec, 'sourceRef', 'kind') === 'GitRepository';
  return {
    chart: posix.basename(textAt(spec, 'chart')),
    version: isInGit ? 'unknown' : textAt(spec, 'version'),
    hasFiles: listAt(spec, 'valuesFiles').length > 0,
  };
}

function valuesFrom(reference: unknown, release: Manifest, neighbours: Neighbours): Values | undefined {
  if (textAt(reference, 'kind') !== 'ConfigMap') return undefined;
  const found = neighbours.find('ConfigMap', textAt(reference, 'name'), release.object.metadata.namespace, release);
  const field = ['data', textAt(reference, 'valuesKey') || 'values.yaml'];
  if (!found || valueAt(found.object, field) === undefined || 'sops' in found.object) return undefined;
  const path = textAt(reference, 'targetPath');
  if (path) return setValue(path, textAt(found.object, ...field), () => placeIn(found, field));
  const values = valuesInText(found, field, () => neighbours.filesOf(found));
  return isUnreadable(values) ? undefined : values;
}
