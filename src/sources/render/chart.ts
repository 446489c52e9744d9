import { posix } from 'node:path';
import { toJson } from '../../formats/json';
import { isRecord, textOf, valueAt, type FieldPath, type Manifest, type Place } from '../../kubernetes/object';
import { parseManifests } from '../parse';
import { dependencyRelease, inheritedThrough, type RemoteDependency } from '../releases/dependencies';
import { setValue } from '../releases/written-values';
import { documentsIn, type Repository } from '../repository';
import { encryptedFile, isEncrypted, type Skipped } from '../skipped';
import { filesBelow, joined } from '../trees/tree';
import { complaint, type Build, type Rendered } from './build';
import { placeInChart, type Values } from './chart-places';
import { digest } from './renderer';

export interface Release {
  readonly name?: string;
  readonly namespace?: string;
  /** Files of the repository and inline values, the weakest first. */
  readonly values?: readonly (string | Values)[];
  readonly parameters?: readonly Parameter[];
  /** Some of its values were set aside. */
  readonly isPartial?: boolean;
}

export interface Parameter {
  readonly flag: string;
  readonly values: Values;
}

/** A value that is given as `--set` would give it. */
export function parameter(name: string, value: string, locate: Values['locate'], isText = false): Parameter {
  const escaped = /^\{.*\}$/.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
  const values = setValue(name, value, locate, isText);
  return { flag: `--set${isText ? '-string' : ''}=${name}=${escaped}`, values };
}

export function isChart({ tree }: Repository, folder: string): boolean {
  return tree.entry(joined(folder, 'Chart.yaml')) === 'file';
}

export const REMOTE_CHART = 'a remote chart. Nothing is downloaded, so its objects are not judged.';

export function chartBuild(repository: Repository, folder: string, release: Release = {}): Build {
  const { tree, renderer } = repository;
  const known = repository.memo(chartsByFolder);
  const chart = known.get(folder) ?? readChart(repository, folder, []);
  known.set(folder, chart);

  const skipped = [...chart.skipped];
  const valueFiles = (release.values ?? []).filter((each) => typeof each === 'string');
  const values = (release.values ?? []).flatMap((each) => {
    if (typeof each !== 'string') return isRecord(each.value) ? [each] : [];
    if (!isEncrypted(repository.text(each))) return valuesIn(repository, each);
    skipped.push(encryptedFile(repository, each));
    return [];
  });
  const texts = values.map(({ text, value }) => text ?? toJson(value));
  const flags = [
    `--name-template=${/^[a-z\d][a-z\d.-]{0,52}$/.test(release.name ?? '') ? release.name : 'release-name'}`,
    `--namespace=${release.namespace || 'default'}`,
    ...(release.parameters ?? []).map(({ flag }) => flag),
    '--skip-tests',
    // A schema can refer to a URL, which Helm would fetch. Only those inside an archive cannot be left out.
    ...([...chart.copies.keys()].some((name) => name.endsWith('.tgz')) ? ['--skip-schema-validation'] : []),
  ];
  const name = digest(chart.digest, ...flags, ...texts);

  const prepare = (): string[] => {
    for (const [path, { bytes }] of chart.copies) renderer.stage(`${chart.digest}/${path}`, bytes);
    texts.forEach((text, index) => renderer.stage(`${name}.${index}`, () => text));
    return [
      renderer.pathOf(chart.digest),
      ...flags,
      ...texts.map((_, index) => `--values=${renderer.pathOf(`${name}.${index}`)}`),
    ];
  };
  const layers = [...chart.values, ...values, ...(release.parameters ?? []).map((each) => each.values)];
  const parent = {
    name: release.name || posix.basename(tree.realPath(folder)),
    namespace: release.namespace || undefined,
    isPartial: release.isPartial || skipped.length > chart.skipped.length,
    doubt: release.values ? undefined : 'nothing in the input says which values the chart is installed with',
  };
  const manifestsIn = (text: string): Manifest[] => {
    const path = /^# Source: [^/]*\/(.*)/m.exec(text)?.[1] ?? '';
    const scope = [...path.matchAll(/(?<=^|\/)charts\/([^/]+)/g)].map(([, name = '']) => name);
    // An alias stands in the path in place of the dependency's name.
    const unaliased = (each: string): string => each.replace(/(?<=^|\/)charts\/[^/]+/g, 'charts');
    const template = (
      chart.copies.get(path) ?? [...chart.copies].find(([each]) => unaliased(each) === unaliased(path))?.[1]
    )?.file;
    const scoped = layers.map(({ value, locate }): Values => ({
      value: valueAt(value, scope),
      locate: (field) => locate([...scope, ...field]),
    }));
    const file = tree.label(template ?? joined(folder, 'Chart.yaml'));
    return parseManifests(text, file, [], { unreadable: () => undefined }).map(({ object }) => {
      const placeOf = (field: FieldPath): Place =>
        placeInChart(object, field, { file, text: template ? repository.text(template) : '' }, scoped);
      const awaitsValues = (field: FieldPath): boolean => {
        const { file: place, line = 1 } = placeOf(field);
        const isTemplated =
          place === file && !!template && !!repository.text(template).split('\n')[line - 1]?.includes('{{');
        return isTemplated || (valueAt(object, field) ?? '') === '';
      };
      return { object, source: { file, placeOf, ...((!release.values || release.isPartial) && { awaitsValues }) } };
    });
  };

  return {
    path: joined(folder, 'Chart.yaml'),
    files: new Set([...chart.files, ...valueFiles]),
    label: tree.label(joined(folder, 'Chart.yaml')),
    needsProgram: true,
    digest: () => name,
    inputs: () => repository.inputs([...chart.files.filter((file) => file.endsWith('.yaml')), ...valueFiles]),
    written: [],
    releases: chart.remotes.flatMap((each) => dependencyRelease(each, layers, parent) ?? []),
    skipped,
    mentions: (pattern) =>
      [...chart.copies].some(
        ([path, { file }]) => path.endsWith('.tgz') || (isTemplate(path) && pattern.test(repository.text(file))),
      ) || texts.some((text) => pattern.test(text)),
    async render(): Promise<Rendered> {
      if (![...chart.copies.keys()].some((path) => isTemplate(path) || path.endsWith('.tgz'))) return { manifests: [] };
      const outcome = await renderer.helm(name, prepare);
      if ('output' in outcome) return { manifests: outcome.output.split(/^---\n(?=# Source: )/m).flatMap(manifestsIn) };
      const lacks =
        skipped.length + chart.remotes.length > 0 || release.isPartial
          ? ' without what was set aside'
          : release.values
            ? ''
            : ' with its own values alone';
      const reason =
        'error' in outcome
          ? `Helm cannot render it${lacks}: ${complaint(outcome.error)}.`
          : 'Install helm, so that it can be rendered.';
      return {
        manifests: [],
        failure: { reason, isFault: 'error' in outcome && lacks === '', isTotal: true, unrendered: [] },
      };
    },
  };
}

function isTemplate(path: string): boolean {
  return /(?:^|\/)templates\//.test(path);
}

export function valuesIn(repository: Repository, file: string): Values[] {
  const [document] = repository.documents(file);
  const label = repository.tree.label(file);
  return [
    {
      text: repository.text(file),
      value: document?.value,
      locate: (field) => ({ file: label, line: document?.lineOf(field) }),
    },
  ];
}

interface Chart {
  /** By path in the staged chart. */
  readonly copies: ReadonlyMap<string, { readonly file: string; readonly bytes: () => string | Uint8Array }>;
  /** Those that are the chart's alone, unlike a manifest that happens to lie beside Chart.yaml. */
  readonly files: readonly string[];
  readonly values: readonly Values[];
  readonly skipped: readonly Skipped[];
  readonly remotes: readonly RemoteDependency[];
  readonly digest: string;
}

function chartsByFolder(): Map<string, Chart> {
  return new Map();
}

/** Dependencies in the repository are copied in. The others are struck from the list, or Helm would ask for them. */
function readChart(repository: Repository, folder: string, parents: readonly string[]): Chart {
  const { tree } = repository;
  const subfolder = joined(folder, 'charts');
  const isReadable = (path: string): boolean => !repository.resolve('.', path).obstacle;
  const isCopied = (path: string): boolean =>
    !/^(?:\.(?!helmignore$).*|node_modules|values\.schema\.json|\w+\.lock)$/.test(posix.basename(path)) &&
    isReadable(path) &&
    (posix.dirname(path) !== subfolder || path.endsWith('.tgz'));
  const own = filesBelow(tree, folder, isCopied);
  tree.prefetch?.(own);
  const inChart = (file: string): string => posix.relative(`/${folder}`, `/${file}`);
  const copies = new Map(
    own.map((file) => [inChart(file), { file, bytes: (): string | Uint8Array => tree.bytes(file) }]),
  );
  const files = own.filter((file) =>
    /^(?:(?:templates|crds|charts|ci)\/|(?:Chart|requirements|values)\.yaml$)/.test(inChart(file)),
  );
  const skipped: Skipped[] = [];

  const remotes: RemoteDependency[] = [];
  const children = new Map<string, Chart>();
  const entries: unknown[] = [];

  const present = new Set<string>();
  const add = (path: string): void => {
    if (parents.includes(path) || !isReadable(path) || !isChart(repository, path)) return;
    const child = readChart(repository, path, [...parents, folder]);
    const name = textOf(valueAt(repository.documents(joined(path, 'Chart.yaml'))[0]?.value, ['name']));
    // Helm's output names a template by its chart's name, whatever the folder is called.
    const place = `charts/${name.replace(/[^\w-]/g, '-')}`;
    if (present.has(name)) return;
    present.add(name);
    children.set(name, child);
    for (const [each, copy] of child.copies) copies.set(`${place}/${each}`, copy);
    files.push(...child.files);
    skipped.push(...child.skipped);
  };
  for (const name of tree.entry(subfolder) === 'folder' ? tree.names(subfolder) : []) {
    if (name.endsWith('.tgz')) present.add(name.replace(/-v?\d+\.\d+.*/, ''));
    else add(joined(subfolder, name));
  }

  for (const list of ['Chart.yaml', 'requirements.yaml']) {
    const file = copies.get(list)?.file;
    const [document] = file === undefined ? [] : documentsIn(repository.text(file));
    const { dependencies } = isRecord(document?.value) ? document.value : {};
    if (file === undefined || !Array.isArray(dependencies)) continue;
    entries.push(...(dependencies as unknown[]));
    const kept = dependencies.filter((dependency: unknown, index) => {
      const name = textOf(valueAt(dependency, ['name']));
      const [, local] = /^file:\/\/(.*)/.exec(textOf(valueAt(dependency, ['repository']))) ?? [];
      if (local !== undefined && !present.has(name)) add(repository.resolve(folder, local).path);
      if (present.has(name)) return true;
      const place = { file: tree.label(file), line: document?.lineOf(['dependencies', index]) };
      remotes.push({ chain: [dependency], values: [], place });
      return false;
    });
    // Only the list is written anew, so that a version such as 1.10 keeps its spelling.
    const text = repository.text(file).replace(/^dependencies:.*\n(?:(?:[ \t#-].*)?(?:\n|$))*/m, '');
    copies.set(list, { file, bytes: () => `${text}\ndependencies: ${JSON.stringify(kept)}\n` });
  }

  for (const [name, child] of children) {
    const listed = entries.filter((each) => valueAt(each, ['name']) === name);
    for (const entry of listed.length > 0 ? listed : [{ name }])
      remotes.push(...child.remotes.map((each) => inheritedThrough(entry, child.values, each)));
  }

  return {
    copies,
    remotes,
    files,
    skipped,
    values: copies.has('values.yaml') ? valuesIn(repository, joined(folder, 'values.yaml')) : [],
    digest: digest(...[...copies].flatMap(([path, { bytes }]) => [path, bytes()])),
  };
}
