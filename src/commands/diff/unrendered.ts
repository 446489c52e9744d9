import { fieldsThatDiffer, namesOf } from '../../kubernetes/field-differences';
import { formatField, type FieldPath } from '../../kubernetes/object';
import type { Cluster } from '../../model/cluster/cluster';
import type { Unchecked } from '../../model/rules/rule';
import type { Waivers } from '../../model/rules/waivers';
import { isStorageField, notJudged, SIZE_OR_CLASS } from '../../rules/changes/unjudged';
import { standInFor } from '../../sources/load';
import { storageWords, type Input } from '../../sources/render/build';
import { documentsIn } from '../../sources/repository';
import { mayHoldStorage } from '../../sources/skipped';
import { sortedUnique } from '../../text/order';
import { unknownOutcome, type Change } from './change';
import type { Sides } from './deployments';
import { valuesOf } from './values';

/** What is to be said of files that changed, and whose effect no render shows: values, templates, or patches on a remote base. */
export function unrenderedChanges(
  { changed }: Sides,
  after: Cluster,
  waivers: Waivers,
): { changes: Change[]; unchecked: Unchecked[] } {
  const cluster = after.name ? { cluster: after.name } : {};
  const words = storageWords(after.drivers, after.operators);
  const changes: Change[] = [];
  const unchecked: Unchecked[] = [];

  for (const { before, after: now, isPartial, looksUnchanged } of changed) {
    const deployment = now ?? before;
    const isPlain = deployment?.build.isLoose === true;
    if (!deployment || !(isPartial || isPlain)) continue;
    const [old, fresh] = [before, now].map((each) => each?.build.inputs() ?? new Map<string, Input>());
    const names = sortedUnique([...(old?.keys() ?? []), ...(fresh?.keys() ?? [])]);
    const said = changes.length;

    for (const name of names) {
      const [was, is] = [old?.get(name), fresh?.get(name)];
      const input = is ?? was;
      if (!input || was?.text.trim() === is?.text.trim()) continue;
      const object = { kind: 'File', name: /^\d+$/.test(name) ? input.file : name };
      const [left, right] = [was, is].map((each) => each && dataIn(each.text));
      const fields = left === undefined || right === undefined ? [] : fieldsThatDiffer(left, right);
      const isManifest = mayHoldStorage(input.text, after.drivers);
      const open = isManifest ? fields : fields.filter(isStorageField);
      if (was && open.length > 0 && (isPlain || looksUnchanged)) {
        const waived = waivers.excuse(notJudged.id, { apiVersion: '', kind: object.kind, metadata: object });
        changes.push({ ...unknownChange(input, open, [left, right], waived), object, ...cluster });
      } else if (isPlain && (/values/.test(input.file) || words.test(`${was?.text} ${is?.text}`))) {
        const reason =
          'It differs, and all or part of it is no manifest. If something renders it, compare what that gives.';
        unchecked.push({ object, reason, ...cluster });
      }
    }
    if (!isPlain && said === changes.length) {
      const { kind, metadata } = standInFor(deployment).object;
      const reason = 'It differs, and what was set aside of it is not compared.';
      unchecked.push({ object: { kind, name: metadata.name ?? '' }, reason, ...cluster });
    }
  }
  return { changes, unchecked };
}

function dataIn(text: string): unknown {
  const values = documentsIn(text).map(({ value }) => value);
  return values.length > 1 ? values : values[0];
}

function unknownChange(
  { file, text }: Input,
  fields: readonly FieldPath[],
  [left, right]: readonly unknown[],
  waived: boolean,
): Omit<Change, 'object'> {
  const documents = documentsIn(text);
  const [first = []] = fields;
  const line = documents.length > 1 ? documents[Number(first[0])]?.lineOf(first.slice(1)) : documents[0]?.lineOf(first);
  const fix = 'render what reads this file on both sides, and compare that.';
  return {
    action: 'changed',
    ...unknownOutcome(notJudged, fix, waived),
    message: `It differs in ${namesOf(fields)}, and what that is applied to could not be rendered.`,
    fields: fields.map(formatField),
    values: valuesOf(
      left,
      right,
      fields.filter((field) => SIZE_OR_CLASS.test(String(field.at(-1)))),
    ),
    file,
    ...(line !== undefined && { line }),
  };
}
