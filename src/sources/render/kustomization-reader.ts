import { posix } from 'node:path';
import { isRecord, textOf, type FieldPath } from '../../kubernetes/object';
import { quoted } from '../../text/phrases';
import { NO_OBJECT } from '../read-file';
import type { RemoteRelease } from '../releases/release';
import { isUnreadable } from '../releases/written-values';
import { documentsIn, type Obstacle, type Repository } from '../repository';
import { deployed, encryptedFile, isEncrypted, type Skipped } from '../skipped';
import { joined } from '../trees/tree';
import { storageWords, type Build, type Locate } from './build';
import { chartBuild, valuesIn } from './chart';
import {
  BuiltInPlugin,
  FileReference,
  kustomizationFileIn,
  type Amendments,
  type Kustomization,
} from './kustomization';
import { patchIn, type Patch, type PatchField } from './patches';

export function readKustomization(repository: Repository, folder: string, amendments?: Amendments): Kustomization {
  const known = repository.memo(kustomizationsByFolder);
  if (amendments) return new Reader(repository, folder).read(amendments);
  const kustomization = known.get(folder) ?? new Reader(repository, folder).read();
  known.set(folder, kustomization);
  return kustomization;
}

function kustomizationsByFolder(): Map<string, Kustomization> {
  return new Map();
}

function foldersBeingRead(): Set<string> {
  return new Set();
}

const OBSTACLES: Record<Obstacle, (reference: string) => string> = {
  remote: () => 'a remote base or file. Nothing is downloaded, so what it adds is not judged.',
  outside: (reference) => `${quoted(reference)} lies outside the repository, so it is not read.`,
  missing: (reference) => `${quoted(reference)} does not exist here.`,
  excluded: (reference) => `${quoted(reference)} is excluded.`,
};

const PATCH_FIELDS: readonly PatchField[] = ['patchesstrategicmerge', 'patches', 'patchesjson6902'];
const PLUGIN_FIELDS = ['generators', 'transformers', 'validators'];
const BUILT_IN_PLUGIN = /^(?:\w+Transformer|ConfigMapGenerator|SecretGenerator)$/;
/** The keys under which a kustomization, or the configuration of a built-in plugin, names files. */
const PATH_KEYS = ['path', 'paths', 'files', 'envs', 'env', 'targetfilepath', 'configurations', 'crds'];
/** The keys whose entries may have those. A `path` anywhere else is a field's. */
const HOLDER_KEYS = ['configmapgenerator', 'secretgenerator', 'replacements', 'openapi'];

/** Go's JSON decoder matches keys in any case, and takes "ſ" for "s". */
function folded(value: unknown): Record<string, unknown> {
  const entries = Object.entries(isRecord(value) ? value : {});
  return Object.fromEntries(entries.map(([key, item]) => [key.normalize('NFKC').toLowerCase(), item]));
}

interface Entry {
  readonly value: unknown;
  readonly locate: Locate;
}

class Reader {
  private readonly files: string[] = [];
  private readonly skipped: Skipped[] = [];
  private readonly releases: RemoteRelease[] = [];
  private readonly missing: string[] = [];

  constructor(
    private readonly repository: Repository,
    private readonly folder: string,
  ) {}

  read(amendments?: Amendments): Kustomization {
    const { repository, folder } = this;
    const file = kustomizationFileIn(repository, folder);
    const own = file === undefined ? undefined : this.ownDocument(file);
    const sources: Entry[] = [
      own ?? [],
      amendments ? { value: amendments.settings, locate: amendments.locate } : [],
    ].flat();
    const list = (name: string): Entry[] =>
      sources.flatMap(({ value, locate }) => {
        const key = Object.keys(value as object).find((each) => each.normalize('NFKC').toLowerCase() === name) ?? '';
        const items = folded(value)[name];
        return (Array.isArray(items) ? items : []).map((item: unknown, index) => ({
          value: item,
          locate: (field: FieldPath) => locate([key, index, ...field]),
        }));
      });

    const { apiversion, kind, metadata, buildmetadata, resources, bases, components, ...rest } = Object.assign(
      {},
      ...sources.map(({ value }) => folded(value)),
    ) as Record<string, unknown>;
    const locate = sources[0]?.locate ?? (() => ({ file: repository.tree.label(folder) }));
    const handled = [...PATCH_FIELDS, ...PLUGIN_FIELDS, 'helmcharts', 'helmglobals', 'helmchartinflationgenerator'];
    const plugins = PLUGIN_FIELDS.map((name) => [name, list(name).flatMap((each) => this.plugins(each))] as const);
    const settings = {
      ...this.withReferences(
        Object.fromEntries(Object.entries(rest).filter(([key]) => !handled.includes(key))),
        locate,
      ),
      ...Object.fromEntries(plugins.filter(([, configs]) => configs.length > 0)),
    };

    const open = repository.memo(foldersBeingRead);
    open.add(folder);
    const generated = (amendments?.resources ?? []).map((value) => ({ value, locate }));
    const included = [...list('resources'), ...list('bases'), ...generated].flatMap((each) => this.include(each));
    const parts = list('components').flatMap((each) => this.include(each));
    open.delete(folder);
    return {
      path: file ?? folder,
      isComponent: kind === 'Component',
      settings,
      resources: included,
      components: parts.filter((each) => typeof each !== 'string'),
      charts: [...list('helmcharts'), ...list('helmchartinflationgenerator')].flatMap((each) =>
        this.chart(each, textOf(folded(rest.helmglobals).charthome) || 'charts'),
      ),
      patches: PATCH_FIELDS.flatMap((name) => list(name).flatMap((each) => this.patch(name, each))),
      releases: this.releases,
      files: this.files,
      skipped: this.skipped,
      missing: this.missing,
    };
  }

  private ownDocument(file: string): Entry | undefined {
    const { repository } = this;
    const label = repository.tree.label(file);
    if (this.file({ value: posix.basename(file), locate: () => ({ file: label }) }) === undefined) return undefined;
    const [document] = repository.documents(file);
    if (document && isRecord(document.value))
      return { value: document.value, locate: (field) => ({ file: label, line: document.lineOf(field) }) };
    this.skipped.push(...repository.content(file).skipped.map(deployed));
    return undefined;
  }

  private setAside({ value, locate }: Entry, reason: string, mayHoldStorage: boolean): void {
    this.skipped.push({ ...locate([]), reason, mayHoldStorage, subject: JSON.stringify(value) });
  }

  /** `essential` references hold objects or patches. Others, such as a generator's files, are often kept out of Git. */
  private follow(entry: Entry, essential: boolean): string | undefined {
    const reference = textOf(entry.value);
    const { path, obstacle } = this.repository.resolve(this.folder, reference);
    if (!obstacle) return path;
    this.setAside(entry, OBSTACLES[obstacle](reference), essential && obstacle !== 'excluded');
    if (essential && obstacle === 'missing') this.missing.push(reference);
    return undefined;
  }

  private file(entry: Entry, essential = true): string | undefined {
    const path = this.follow(entry, essential);
    if (path === undefined || this.repository.tree.entry(path) !== 'file') return undefined;
    this.files.push(path);
    return path;
  }

  private include(entry: Entry): (string | Kustomization)[] {
    const { repository } = this;
    const path = entry.value === null ? undefined : this.follow(entry, true);
    if (path === undefined) return [];
    if (repository.tree.entry(path) === 'file') {
      this.files.push(path);
      return this.isReadable(path) ? [path] : [];
    }
    const isCycle = repository.memo(foldersBeingRead).has(path);
    if (!isCycle && kustomizationFileIn(repository, path)) return [readKustomization(repository, path)];
    const reference = textOf(entry.value);
    this.missing.push(reference);
    this.setAside(entry, `${quoted(reference)} ${isCycle ? 'includes itself' : 'has no kustomization'}.`, true);
    return [];
  }

  private isReadable(file: string, mustBeObjects = true): boolean {
    const { repository } = this;
    if (isEncrypted(repository.text(file))) {
      this.skipped.push(encryptedFile(repository, file));
      return false;
    }
    // A patch may lack what an object must have.
    const faults = repository
      .content(file)
      .skipped.filter(({ reason }) => mustBeObjects || !reason.startsWith(NO_OBJECT));
    this.skipped.push(...faults.map(deployed));
    return faults.length === 0;
  }

  private patch(field: PatchField, entry: Entry): Patch[] {
    const { repository } = this;
    const isBare = typeof entry.value === 'string';
    const { path, patch, ...settings } = isBare
      ? { [/\n|^\s*\{/.test(entry.value) ? 'patch' : 'path']: entry.value }
      : folded(entry.value);
    if (!path) {
      const text = textOf(patch);
      const locate = (line: number): ReturnType<Locate> => {
        const start = entry.locate(isBare ? [] : ['patch']);
        return { ...start, line: start.line && start.line + (text.includes('\n') ? line - Number(isBare) : 0) };
      };
      return [patchIn(field, text, settings, locate)];
    }
    const file = this.file({ ...entry, value: path });
    if (file === undefined || !this.isReadable(file, false)) return [];
    return [patchIn(field, repository.text(file), settings, (line) => ({ file: repository.tree.label(file), line }))];
  }

  private plugins(entry: Entry): BuiltInPlugin[] {
    const text = textOf(entry.value);
    const file = text.includes('\n') ? undefined : this.file(entry, false);
    const configs = (file === undefined ? documentsIn(text) : this.repository.documents(file)).map(
      ({ value }) => value,
    );
    const builtIn = configs.filter(
      (each) => isRecord(each) && each.apiVersion === 'builtin' && BUILT_IN_PLUGIN.test(textOf(each.kind)),
    );
    if (builtIn.length < Math.max(configs.length, 1)) {
      const reason = 'a Kustomize plugin. None is run, so what it makes or changes is not judged.';
      const value = [entry.value, configs];
      const words = storageWords(this.repository.drivers, this.repository.operators);
      this.setAside({ ...entry, value }, reason, words.test(JSON.stringify(configs)));
    }
    return builtIn.map((each) => new BuiltInPlugin(this.withReferences(each as Record<string, unknown>, entry.locate)));
  }

  private withReferences(holder: Readonly<Record<string, unknown>>, locate: Locate): Record<string, unknown> {
    const convert = (name: string, value: unknown): unknown => {
      if (Array.isArray(value)) return value.flatMap((each) => convert(name, each) ?? []);
      if (HOLDER_KEYS.includes(name)) return isRecord(value) ? this.withReferences(value, locate) : undefined;
      const [, key, reference = ''] =
        (name === 'files' ? /^(?:([^=]*)=)?(.*)$/s : /^()(.*)$/s).exec(textOf(value)) ?? [];
      const file = reference === '' ? undefined : this.file({ value: reference, locate }, false);
      return file && new FileReference(file, name === 'files' ? `${key ?? posix.basename(reference)}=` : '');
    };
    return Object.fromEntries(
      Object.entries(holder).map(([key, value]) => {
        const name = key.normalize('NFKC').toLowerCase();
        return [key, PATH_KEYS.includes(name) || HOLDER_KEYS.includes(name) ? convert(name, value) : value];
      }),
    );
  }

  private chart(entry: Entry, home: string): Build[] {
    const { repository } = this;
    const {
      name,
      version,
      releasename,
      namespace,
      valuesfile,
      additionalvaluesfiles,
      valuesinline,
      valuesmerge,
      chartname,
    } = folded(entry.value);
    const valueFiles = [valuesfile, additionalvaluesfiles]
      .flat()
      .flatMap((value) => (value ? (this.file({ ...entry, value }, false) ?? []) : []));
    // Kustomize keeps a chart that it has pulled under either name.
    const folder = [`${textOf(name)}-${textOf(version)}/${textOf(name)}`, textOf(name)]
      .map((each) => repository.resolve(this.folder, `${home}/${each}`))
      .find(({ path, obstacle }) => !obstacle && repository.tree.entry(joined(path, 'Chart.yaml')))?.path;
    const inline = { value: valuesinline, locate: (field: FieldPath) => entry.locate(['valuesInline', ...field]) };
    if (!name || folder === undefined) {
      const readable = valueFiles.filter((file) => !isEncrypted(repository.text(file)));
      const layers = readable.flatMap((file) => valuesIn(repository, file));
      // The inline values go over valuesFile, or under it, and the additional files over both.
      const [first, rest] = valuesfile ? [layers.slice(0, 1), layers.slice(1)] : [[], layers];
      const own =
        valuesmerge === 'replace' ? [inline] : valuesmerge === 'merge' ? [inline, ...first] : [...first, inline];
      this.releases.push({
        chart: textOf(name ?? chartname),
        version: textOf(version),
        name: textOf(releasename) || 'release-name',
        namespace: textOf(namespace) || undefined,
        values: [...own, ...rest],
        place: entry.locate([]),
        isPartial:
          !name ||
          layers.some(isUnreadable) ||
          readable.length < [valuesfile, additionalvaluesfiles].flat().filter(Boolean).length,
        doubt: valuesmerge === 'merge' ? "the chart's own values may override the inline ones" : undefined,
      });
      return [];
    }
    const release = { name: textOf(releasename), namespace: textOf(namespace), values: [...valueFiles, inline] };
    return [chartBuild(repository, folder, release)];
  }
}
