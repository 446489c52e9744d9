import { z } from 'zod';
import { INTERPRETED } from '../../formats/props/validate';
import type { Kind } from '../../kubernetes/kind';
import { withValueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';

export interface Conformed {
  /** Absent when rules cannot read the object. */
  readonly object?: KubeObject;
  readonly issues: readonly z.core.$ZodIssue[];
}

/**
 * Checks an object against its kind. One whose only fault is an unquoted string is still judged, as if quoted,
 * so that one run shows all that is wrong with it.
 */
export function conform(object: KubeObject, kind: Kind): Conformed {
  if (isWellFormed(object, kind)) return { object, issues: [] };
  const issues = kind.schema.safeParse(object, { reportInput: true }).error?.issues ?? [];
  const blank = issues.find(isBlankPolicy);
  if (blank) return conform(withValueAt(object, blank.path as FieldPath, 'Retain') as KubeObject, kind);
  if (!issues.every(isUnquoted)) return { issues };
  const mended = issues.reduce<unknown>(
    (root, { path, input }) => withValueAt(root, path as FieldPath, String(input)),
    object,
  );
  return { object: mended as KubeObject, issues };
}

// The clusters of a fleet share objects. Claims are too many to be worth remembering.
const wellFormed = new WeakMap<KubeObject, Kind>();

function isWellFormed(object: KubeObject, kind: Kind): boolean {
  if (kind.scope === 'Cluster' && wellFormed.get(object) === kind) return true;
  const valid = z.validate(kind.schema, object, INTERPRETED);
  if (valid && kind.scope === 'Cluster') wellFormed.set(object, kind);
  return valid;
}

/** Compiling a schema costs about as much as checking this many objects without. */
const WORTH_COMPILING = 500;

/** The same kind, in the form that checks this many objects soonest. */
export function preparedFor(count: number, kind: Kind): Kind {
  return count < WORTH_COMPILING ? kind : { ...kind, schema: z.compile(kind.schema) };
}

const RECLAIM_POLICIES = ['reclaimPolicy', 'spec.persistentVolumeReclaimPolicy'];

// A chart with an unset value writes this. The API server accepts it, and a volume then defaults to Retain.
function isBlankPolicy({ code, input, path }: z.core.$ZodIssue): boolean {
  return code === 'invalid_value' && input === '' && RECLAIM_POLICIES.includes(path.join('.'));
}

export function isUnquoted(issue: z.core.$ZodIssue): boolean {
  return (
    issue.code === 'invalid_type' && issue.expected === 'string' && ['number', 'boolean'].includes(typeof issue.input)
  );
}
