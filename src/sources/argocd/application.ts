import { posix } from 'node:path';
import picomatch from 'picomatch';
import {
  definedFields,
  isRecord,
  labelOf,
  listAt,
  nameOf,
  textAt,
  textOf,
  valueAt,
  type FieldPath,
  type KubeObject,
  type Manifest,
} from '../../kubernetes/object';
import type { SyncPolicy } from '../../kubernetes/sync-policy';
import { CHARTS } from '../../registry/charts';
import { placeIn, type Delivery, type DeployerContext, type Target } from '../deployment';
import type { Build, Locate } from '../render/build';
import { chartBuild, isChart, valuesIn } from '../render/chart';
import { kustomizationFileIn } from '../render/kustomization';
import { kustomizeBuild } from '../render/kustomize';
import { fixedBuild, plainBuild } from '../render/plain';
import { argoRelease, inlineValuesOf, parametersOf, releaseNamesOf, remoteChartOf } from '../releases/argocd';
import { deployed, isEncrypted } from '../skipped';
import { filesBelow } from '../trees/tree';
import { unfollowed } from '../unfollowed';

export const FINALIZER = 'resources-finalizer.argocd.argoproj.io';

export function sourceFields(application: KubeObject): FieldPath[] {
  const several = listAt(application, 'spec', 'sources').map((_, index) => ['spec', 'sources', index]);
  return several.length > 0 ? several : [['spec', 'source']];
}

function targetOf(source: unknown): Target {
  return { source: textAt(source, 'repoURL'), path: textAt(source, 'path') };
}

export function applicationTargets(application: KubeObject): Target[] {
  const sources = sourceFields(application).map((field) => valueAt(application, field));
  return sources.filter((source) => textAt(source, 'path')).map(targetOf);
}

export function syncPolicyOfApplication(object: KubeObject): SyncPolicy {
  const automated = valueAt(object, ['spec', 'syncPolicy', 'automated']);
  const options = listAt(object, 'spec', 'syncPolicy', 'syncOptions').map(textOf);
  const isAutomated = automated !== undefined && valueAt(automated, ['enabled']) !== false;
  // Whoever syncs by hand may prune, so only an automated sync settles that it does not happen.
  const prune =
    (!isAutomated || valueAt(automated, ['prune']) === true) &&
    !options.some((each) => /^Prune=(?:false|confirm)$/.test(each));
  return { tool: 'argocd', owner: labelOf(object), prune, force: false, options };
}

export function applicationDeliveries(manifest: Manifest, context: DeployerContext): Delivery[] {
  const { object } = manifest;
  const destination = textAt(object, 'spec', 'destination', 'name') || textAt(object, 'spec', 'destination', 'server');
  const isElsewhere = !/^(?:|in-cluster|https:\/\/kubernetes\.default(?:\.svc[\w.]*)?(?::443)?\/?)$/.test(destination);
  const sync = syncPolicyOfApplication(object);
  const finalizers = listAt(object, 'metadata', 'finalizers').map(textOf);

  return sourceFields(object).flatMap((at, index) => {
    const found = buildOf(manifest, at, context);
    if (!found) return [];
    return {
      id: `argocd ${nameOf(object)} ${index}`,
      ...found,
      destination: isElsewhere ? destination.replace(/^https:\/\/(?:.*@)?|\/$/g, '') : undefined,
      namespace: textAt(object, 'spec', 'destination', 'namespace') || undefined,
      sync,
      cascades: finalizers.some((each) => each.startsWith(FINALIZER)) && !sync.options?.includes('Delete=false'),
    };
  });
}

// Argo CD takes the kind of source from the keys that are set, or else from the files (util/app/discovery/discovery.go).
function buildOf(
  manifest: Manifest,
  at: FieldPath,
  context: DeployerContext,
): Pick<Delivery, 'build' | 'governs'> | undefined {
  const { repository } = context;
  const source = valueAt(manifest.object, at);
  const has = (key: string): boolean => valueAt(source, [key]) !== undefined;
  const locate: Locate = (field) => placeIn(manifest, [...at, ...field]);
  // A described chart may also be taken from its project's Git repository.
  const isForeign = has('path') && context.rootOf(textAt(source, 'repoURL')) === undefined;
  const described = CHARTS.find(({ name }) => isForeign && name === posix.basename(textAt(source, 'path')));
  const chart = remoteChartOf(source) ?? (has('helm') || described?.classSwitch ? described?.name : undefined);
  if (chart) return { build: remoteReleaseOf(manifest, at, chart, context) };
  if (has('plugin')) {
    const reason = 'an Argo CD plugin. None is run, so its folder is judged as it stands.';
    context.setAside({ ...locate(['plugin']), reason, mayHoldStorage: false });
  }
  const folder = has('path') ? context.find(targetOf(source)) : undefined;
  if (folder === undefined) {
    if (!isForeign || !isRecord(inlineValuesOf(manifest, at).value)) return undefined;
    const name = posix.basename(posix.join(textAt(source, 'repoURL'), textAt(source, 'path')), '.git');
    return { build: remoteReleaseOf(manifest, at, name, context) };
  }

  if (!has('directory') && !has('helm') && kustomizationFileIn(repository, folder)) {
    const keys = ['namePrefix', 'nameSuffix', 'namespace', 'commonAnnotations', 'replicas', 'patches', 'components'];
    const settings = definedFields(Object.fromEntries(keys.map((key) => [key, valueAt(source, ['kustomize', key])])));
    const pairs = valueAt(source, ['kustomize', 'commonLabels']);
    const labels = valueAt(source, ['kustomize', 'labelWithoutSelector'])
      ? { labels: [{ pairs }] }
      : { commonLabels: pairs };
    const amendments = {
      settings: { ...settings, ...(pairs ? labels : {}) },
      locate: (field: FieldPath) => locate(['kustomize', ...field]),
    };
    // A plugin may also apply what the kustomization leaves out.
    return { build: kustomizeBuild(repository, folder, amendments), governs: has('plugin') ? undefined : folder };
  }
  if (!has('directory') && isChart(repository, folder)) return { build: releaseOf(manifest, at, folder, context) };
  return directoryOf(manifest, source, folder, locate, context);
}

/** The source's valueFiles, with undefined for each that is out of reach. `folder` is the chart's, if it is here. */
function valueFilesOf(
  { object }: Manifest,
  source: unknown,
  folder: string | undefined,
  context: DeployerContext,
): (string | [] | undefined)[] {
  const { repository } = context;
  const helm = valueAt(source, ['helm']);
  const references = listAt(object, 'spec', 'sources');
  return listAt(helm, 'valueFiles').map((written) => {
    const [, reference, path = ''] = /^(?:\$([\w-]+)\/)?(.*)$/s.exec(textOf(written)) ?? [];
    // The chart's own values.yaml is its defaults.
    if (folder === undefined && reference === undefined) return path === 'values.yaml' ? [] : undefined;
    const origin = reference === undefined ? source : references.find((each) => textAt(each, 'ref') === reference);
    const start = reference === undefined && !path.startsWith('/') ? folder : context.rootOf(textAt(origin, 'repoURL'));
    const found = start === undefined ? undefined : repository.resolve(start, path.replace(/^\//, ''));
    if (found && !found.obstacle && repository.tree.entry(found.path) === 'file') return found.path;
    return found?.obstacle === 'missing' && valueAt(helm, ['ignoreMissingValueFiles']) ? [] : undefined;
  });
}

function remoteReleaseOf(manifest: Manifest, at: FieldPath, chart: string, context: DeployerContext): Build {
  const { repository } = context;
  const files = valueFilesOf(manifest, valueAt(manifest.object, at), undefined, context).flat();
  const layers = files.flatMap((file) =>
    file === undefined || isEncrypted(repository.text(file)) ? [undefined] : valuesIn(repository, file),
  );
  return {
    ...fixedBuild([]),
    isLoose: false,
    files: new Set(files.filter((file) => file !== undefined)),
    releases: [argoRelease(manifest, at, chart, layers)],
  };
}

function releaseOf(manifest: Manifest, at: FieldPath, folder: string, context: DeployerContext): Build {
  const source = valueAt(manifest.object, at);
  const files = valueFilesOf(manifest, source, folder, context);
  files.forEach((file, index) => {
    const reason = 'values that are not in this repository. The chart is rendered without them.';
    if (file === undefined)
      context.setAside({ ...placeIn(manifest, [...at, 'helm', 'valueFiles', index]), reason, mayHoldStorage: false });
  });
  return chartBuild(context.repository, folder, {
    ...releaseNamesOf(manifest, at),
    values: [...files.flatMap((each) => each ?? []), inlineValuesOf(manifest, at)],
    parameters: parametersOf(manifest, at),
    isPartial: files.includes(undefined) || valueAt(source, ['plugin']) !== undefined,
  });
}

function directoryOf(
  manifest: Manifest,
  source: unknown,
  folder: string,
  locate: Locate,
  context: DeployerContext,
): Pick<Delivery, 'build' | 'governs'> {
  const { repository } = context;
  const { tree } = repository;
  const recurse = valueAt(source, ['directory', 'recurse']) === true;
  // In these globs, a star also matches a slash.
  const matches = (key: string, file: string): boolean | undefined => {
    const glob = textAt(source, 'directory', key);
    return glob
      ? picomatch.isMatch(posix.relative(`/${folder}`, `/${file}`), glob, { bash: true, dot: true })
      : undefined;
  };
  const isVisited = (path: string): boolean =>
    !posix.basename(path).startsWith('.') &&
    !repository.resolve('.', `./${path}`).obstacle &&
    (recurse || tree.entry(path) === 'file');
  const files = filesBelow(tree, folder, isVisited).filter(
    (file) => !matches('exclude', file) && matches('include', file) !== false,
  );
  if (files.some((file) => file.endsWith('.jsonnet'))) {
    const programs = files.filter((file) => /\.(?:j|lib)sonnet$/.test(file)).map((file) => repository.text(file));
    const known = unfollowed(repository, [manifest.object], [], programs);
    context.setAside({ ...locate(['path']), reason: 'Jsonnet, which is not rendered.', ...known });
  }
  const manifests = files.filter((file) => /\.(?:ya?ml|json)$/.test(file));
  // A plugin's input need not parse.
  if (valueAt(source, ['plugin']) !== undefined) return { build: plainBuild(repository, folder, manifests) };
  return { build: plainBuild(repository, folder, manifests, deployed), governs: recurse ? folder : undefined };
}
