import { groupOf, isRecord, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { quoted } from '../../text/phrases';
import { nearest } from '../../text/spelling';
import { writtenClaims } from '../claims/demand';
import type { Report, Rule } from '../../model/rules/rule';
import { CLAIM_SPEC, LAYOUTS, type Layout } from './layouts';
import { alreadySetFix, renameFix } from './stray-key';
import { isLive, isPatch } from '../../model/cluster/provenance';

export const unknownField: Rule = {
  id: 'object/unknown-field',
  severity: 'error',
  symptom:
    'kubectl refuses the object. A client without strict validation applies it, and the setting is silently lost.',
  cause:
    'A class, claim, volume or snapshot has a field that is misspelt or at the wrong level. A field that resembles no known one is a warning, since a later Kubernetes may have it.',
  fix: 'Correct the spelling, or move the field.',
  source: 'kubernetes/api storage/v1/types.go and core/v1/types.go',
  check(cluster, report) {
    // Read as written: a misplaced field is often why an object is malformed.
    const unlessPatch: Report = { ...report, problem: (each) => isPatch(cluster, each.object) || report.problem(each) };
    for (const object of cluster.objects) {
      const layout = layoutOf(object);
      if (!layout || isLive(object)) continue;
      judgeFields(unlessPatch, object, [], object, layout);
      if (layout.spec && isRecord(object.spec)) judgeFields(unlessPatch, object, ['spec'], object.spec, layout.spec);
    }
    // An operator's CRD may add fields of its own to a claim's spec.
    const warn: Report = { ...report, problem: (problem) => report.problem({ ...problem, severity: 'warning' }) };
    for (const { origin, object, field, spec, operated } of writtenClaims(cluster)) {
      if (origin === 'claim' || isLive(object) || (operated && !operated.operator)) continue;
      judgeFields(operated ? warn : report, object, field, spec, CLAIM_SPEC);
    }
  },
};

/** Whether a field is missing only because of a slip that `object/unknown-field` reports. */
export function isMisspelt(object: KubeObject, field: FieldPath): boolean {
  const [at, name] = [field.slice(0, -1), String(field.at(-1))];
  const own = layoutOf(object);
  const layout = at.length === 0 ? own : at.at(-1) === 'spec' ? (own?.spec ?? CLAIM_SPEC) : undefined;
  const parent = valueAt(object, at);
  if (!layout?.fields.includes(name) || !isRecord(parent)) return false;
  const isStray = (key: string): boolean => !layout.fields.includes(key);
  return (
    Object.keys(parent).some((key) => isStray(key) && intendedField(key, layout) === name) ||
    (isStray('spec') && at.length === 0 && valueAt(parent, ['spec', name]) !== undefined)
  );
}

function layoutOf(object: KubeObject): Layout | undefined {
  return LAYOUTS.find(([kind]) => kind.name === object.kind && kind.group === groupOf(object))?.[1];
}

function intendedField(key: string, { fields, renames = {} }: Layout): string | undefined {
  return Object.hasOwn(renames, key) ? renames[key] : nearest(key, fields);
}

function fixFor(object: KubeObject, at: FieldPath, key: string, layout: Layout): string | undefined {
  const move = Object.hasOwn(layout.moves, key) ? layout.moves[key] : undefined;
  if (typeof move === 'string') return move;
  if (!move) {
    const intended = intendedField(key, layout);
    return intended && renameFix(valueAt(object, at), intended);
  }
  // Metadata stands beside a spec, not in it.
  const place = [...(move.under === 'metadata' ? at.slice(0, -1) : at), ...move.under.split('.'), key];
  return valueAt(object, place) === undefined ? `move it under ${move.under}.` : alreadySetFix(`${move.under}.${key}`);
}

function judgeFields(report: Report, object: KubeObject, at: FieldPath, value: object, layout: Layout): void {
  const { title, fields } = layout;
  for (const key of Object.keys(value)) {
    if (fields.includes(key) || key.startsWith('$')) continue; // $patch and its kin are patch directives.
    const fix = fixFor(object, at, key, layout);
    report.problem({
      object,
      field: [...at, key],
      anyValue: true,
      severity: fix ? 'error' : 'warning',
      message: `${quoted(key)} is not a field of ${title}. Strict validation refuses the object; without it, the field is dropped.`,
      fix: fix ?? 'remove it.',
    });
  }
}
