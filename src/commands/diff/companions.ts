import { basename, dirname } from 'node:path';
import type { Cluster } from '../../model/cluster/cluster';
import { InputError } from '../../text/input-error';
import { formatField, formatRef, labelOf, type KubeObject } from '../../kubernetes/object';
import { parseDocuments } from '../../formats/yaml/documents';
import { parseManifests } from '../../sources/parse';
import { KUBERNETES_SCALARS } from '../../formats/yaml/scalars';
import { sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { unknownOutcome, type Change } from './change';
import { driverIdentityOf } from '../../model/changes/compare';
import { fieldsThatDiffer, namesOf } from '../../kubernetes/field-differences';
import { volcanoListChanged } from '../../features/volcano/change-rules';
import type { ChangeWaivers } from '../../model/rules/spent-waivers';
import { valuesOf } from './values';
import { companionChanged } from '../../rules/changes/companion-file';

/** A generated folder's files that are no manifests, by their path in it. */
export type Companions = ReadonlyMap<string, { readonly file: string; readonly text: string }>;

const README = 'README.md';

interface Sides {
  readonly companions: readonly [Companions, Companions];
  readonly clusters: readonly [Cluster, Cluster];
}

type FileVerdict = Pick<Change, 'message'> & Partial<Pick<Change, 'fields' | 'values'>> & { readonly harmless?: true };

/** The changes to companion files, less those that repeat one of the `known` changes to objects. */
export function companionChanges(sides: Sides, known: readonly Change[], waivers: ChangeWaivers): Change[] {
  const [[old, now], [, after]] = [sides.companions, sides.clusters];
  // Hand-written manifests and dumps have none to compare with.
  if (old.size === 0 || now.size === 0) return [];
  const changeTo = (name: string, { harmless, fields = [], values = [], message }: FileVerdict): Change => {
    const object: KubeObject = { apiVersion: '', kind: 'File', metadata: { name } };
    const fix = 'check what the tool that reads it does with that, and how it gets the new file, before merging.';
    return {
      action: !old.has(name) ? 'added' : now.has(name) ? 'changed' : 'removed',
      fields,
      values,
      message,
      object: { kind: object.kind, name },
      file: (now.get(name) ?? old.get(name))?.file,
      ...(after.name && { cluster: after.name }),
      ...(harmless
        ? { effect: 'safe', severity: 'info', existingVolumes: 'They are not affected.', steps: [] }
        : unknownOutcome(companionChanged, fix, waivers.acceptsEdit(companionChanged.id, object))),
    };
  };
  const names = sortedUnique([...old.keys(), ...now.keys()]).filter(
    (name) => name !== 'Kustomization' && old.get(name)?.text !== now.get(name)?.text,
  );
  const changes = names.flatMap((name) => {
    const [was, is] = [old.get(name)?.text, now.get(name)?.text];
    if (name === README) return versionChange(was, is).map((verdict) => changeTo(name, verdict));
    return isRepeat(name, [was, is], sides, known) ? [] : [changeTo(name, verdictOn(name, was, is))];
  });
  // The README follows every other change, and is worth a line only on its own.
  if (changes.length + known.length > 0 || !names.includes(README)) return changes;
  return [changeTo(README, { message: 'Its text differs.', harmless: true })];
}

function verdictOn(name: string, was: string | undefined, is: string | undefined): FileVerdict {
  if (was === undefined) return { message: 'It is new, and does nothing until a tool is given it.', harmless: true };
  if (name.endsWith('.txt'))
    return { message: 'Its commands differ. No sync runs them, so run what is new by hand.', harmless: true };
  if (is === undefined) return { message: 'It is removed, so a tool that refers to it fails, or loses its settings.' };
  const [left, right] = [was, is].map((text) => dataIn(text, name));
  if (left === undefined || right === undefined) return { message: 'It differs, and no rule reads this file.' };
  const fields = fieldsThatDiffer(left, right);
  if (fields.length === 0) return { message: 'Only its comments or its layout differ.', harmless: true };
  return {
    message: `It differs in ${namesOf(fields)}, which no rule could judge.`,
    fields: fields.map(formatField),
    values: valuesOf(left, right, fields),
  };
}

function dataIn(text: string, name: string): unknown {
  if (!/(?:\.yml|\.json|\/Kustomization)$/.test(name)) return undefined;
  return orNothing(() => {
    const documents = parseDocuments(text, name, { scalars: KUBERNETES_SCALARS, repeatedKeys: 'last wins' });
    return documents.length > 1 ? documents.map(({ value }) => value) : (documents[0]?.value ?? {});
  });
}

/** Whether the file only says again, for another tool, what a known change says: a backend, or Volcano's list. */
function isRepeat(
  name: string,
  texts: readonly (string | undefined)[],
  { clusters }: Sides,
  known: readonly Change[],
): boolean {
  if (basename(dirname(name)) === 'volcano') return known.some(({ rule }) => rule === volcanoListChanged.id);
  const [, after] = clusters;
  const identities = texts
    .flatMap(
      (text) => (text && name.endsWith('.json') && orNothing(() => parseManifests(text, name, after.drivers))) || [],
    )
    .flatMap(({ object }) => driverIdentityOf(object, after) ?? []);
  if (identities.length === 0) return false;
  const changed = new Set(known.map(({ object }) => formatRef(object)));
  return clusters.some(({ objects }) =>
    objects.some((each) => changed.has(labelOf(each)) && identities.includes(driverIdentityOf(each, after) ?? '')),
  );
}

/** A chart's version is written nowhere but in the README's commands. */
function versionChange(was = '', is = ''): FileVerdict[] {
  const [old, now] = [versionsIn(was), versionsIn(is)];
  const values = [...now].flatMap(([section, version]) =>
    old.has(section) && old.get(section) !== version ? [{ field: section, old: old.get(section), new: version }] : [],
  );
  if (values.length === 0) return [];
  const fields = values.map(({ field }) => field);
  return [{ message: `It names another version under ${listed(fields.map(quoted))}.`, fields, values }];
}

function versionsIn(readme: string): Map<string, string> {
  return new Map(
    readme.split(/^## /m).flatMap((section) => {
      const version = /(?:--version |targetRevision: |\bversion: )"?v?(\d[\w.+-]*)/.exec(section)?.[1];
      return version === undefined ? [] : [[section.slice(0, section.indexOf('\n')), version] as const];
    }),
  );
}

function orNothing<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
