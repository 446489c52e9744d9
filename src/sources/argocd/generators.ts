import { posix } from 'node:path';
import picomatch from 'picomatch';
import { entriesAt, isRecord, listAt, textAt, textOf, valueAt } from '../../kubernetes/object';
import { labelSelector, selects } from '../../kubernetes/selectors';
import type { DeployerContext, Target } from '../deployment';
import { filledIn, fillTemplate, normalized } from '../template';
import { filesBelow, foldersAbove } from '../trees/tree';

export type Parameters = Readonly<Record<string, unknown>>;

/** The two template languages of an ApplicationSet. Without `goTemplate`, parameters are flat and unknown ones stay. */
export function filler(parameters: Parameters, isGo: boolean): (text: string) => string {
  if (isGo) return (text) => fillTemplate(text, parameters);
  const flat = flattened(parameters);
  return (text) => text.replace(/\{\{(.*?)\}\}/g, (written, key: string) => flat.get(key.trim()) ?? written);
}

function flattened(value: unknown, prefix = '', flat = new Map<string, string>()): Map<string, string> {
  if (typeof value !== 'object' || value === null) return flat.set(prefix, textOf(value));
  for (const [key, each] of Object.entries(value)) flattened(each, prefix ? `${prefix}.${key}` : key, flat);
  return flat;
}

/**
 * One set of parameters for each Application, after argoproj/argo-cd `applicationset/generators/`. Undefined where they
 * come from a cluster, a code host or another repository.
 */
export function generate(generator: unknown, isGo: boolean, context: DeployerContext): Parameters[] | undefined {
  const { list, git, matrix, selector } = isRecord(generator) ? generator : {};
  const all =
    list && !valueAt(list, ['elementsYaml'])
      ? listAt(list, 'elements').filter(isRecord)
      : git
        ? fromGit(git, isGo, context)
        : matrix
          ? product(listAt(matrix, 'generators'), isGo, context)
          : undefined;
  const wanted = labelSelector.safeParse(selector).data;
  return wanted ? all?.filter((each) => selects(wanted, Object.fromEntries(flattened(each)))) : all;
}

function gitGeneratorsIn(generator: unknown): unknown[] {
  const nested = ['matrix', 'merge'].flatMap((key) => listAt(generator, key, 'generators'));
  return [valueAt(generator, ['git']) ?? [], ...nested.map(gitGeneratorsIn)].flat();
}

export function globbedBy(generator: unknown): Target[] {
  return gitGeneratorsIn(generator).flatMap((git) =>
    [...listAt(git, 'directories'), ...listAt(git, 'files')].map((each) => ({
      source: textAt(git, 'repoURL'),
      path: textAt(each, 'path'),
    })),
  );
}

/** What the repository gives a generator that cannot be followed as a whole. A template in a path matches any name. */
export function gitParametersIn(generator: unknown, isGo: boolean, context: DeployerContext): Parameters[] {
  return gitGeneratorsIn(generator).flatMap(
    (git) =>
      fromGit(
        filledIn(git, (text) => text.replace(/\{\{.*?\}\}/g, '*')),
        isGo,
        context,
      ) ?? [],
  );
}

// The second generator may use the first one's parameters.
function product(
  [first, second]: readonly unknown[],
  isGo: boolean,
  context: DeployerContext,
): Parameters[] | undefined {
  const rows = generate(first, isGo, context)?.map((left) =>
    generate(filledIn(second, filler(left, isGo)), isGo, context)?.map((right) => ({ ...right, ...left })),
  );
  return rows?.every((row) => row !== undefined) ? rows.flat() : undefined;
}

function fromGit(git: unknown, isGo: boolean, context: DeployerContext): Parameters[] | undefined {
  const { repository } = context;
  const root = context.rootOf(textAt(git, 'repoURL'));
  if (root === undefined) return undefined;
  const isVisited = (path: string): boolean =>
    !posix.basename(path).startsWith('.') && !repository.resolve('.', `./${path}`).obstacle;
  const files = filesBelow(repository.tree, root, isVisited).map((file) => posix.relative(`/${root}`, `/${file}`));
  const chosen = (key: string, paths: readonly string[], bash: boolean): string[] => {
    const [include, exclude] = [false, true].map((side) =>
      picomatch(
        listAt(git, key).flatMap(
          (each) => (!!valueAt(each, ['exclude']) === side && textAt(each, 'path').replace(/^\.\//, '')) || [],
        ),
        { bash },
      ),
    );
    return paths.filter((path) => include?.(path) && !exclude?.(path));
  };
  const withPath = (folder: string, file?: string, own: Parameters = {}): Parameters => {
    const names = { basename: posix.basename(folder), ...(file && { filename: posix.basename(file) }) };
    const both = Object.entries(names).flatMap(([key, name]) => [
      [key, name] as const,
      [`${key}Normalized`, normalized(name)] as const,
    ]);
    const segments = folder.split('/');
    const path = isGo
      ? { path: { path: folder, segments, ...Object.fromEntries(both) } }
      : Object.fromEntries([
          ['path', folder],
          ...both.map(([key, name]) => [`path.${key}`, name] as const),
          ...segments.map((segment, index) => [`path[${index}]`, segment] as const),
        ]);
    const prefix = textAt(git, 'pathParamPrefix');
    const parameters = { ...own, ...(prefix ? { [prefix]: path } : path) };
    return entriesAt(git, 'values').length > 0
      ? { ...parameters, values: filledIn(valueAt(git, ['values']), filler(parameters, isGo)) }
      : parameters;
  };

  const folders = [...new Set(files.flatMap(foldersAbove))].filter((folder) => folder !== '.');
  return [
    ...chosen('directories', folders, false).map((folder) => withPath(folder)),
    // By default these globs are Git's, in which a star also matches a slash.
    ...chosen('files', files, true).flatMap((file) =>
      [repository.documents(posix.join(root, file))[0]?.value ?? {}]
        .flat()
        .filter(isRecord)
        .map((own) => withPath(posix.dirname(file), file, own)),
    ),
  ];
}
