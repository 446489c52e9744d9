import { z } from 'zod';
import { InputError } from '../../text/input-error';
import { formatField, valueAt, withValueAt, type FieldPath } from '../../kubernetes/object';
import { listed } from '../../text/phrases';
import { isSecretKey, secretsIn } from '../../text/secrets';
import { didYouMean } from '../../text/spelling';
import { describeChoice, describeIssue, shown } from './issues';
import { propFor } from './other-names';

type Issue = z.core.$ZodIssue;

export interface PropProblem {
  readonly field: FieldPath;
  /** Completes a sentence that starts with the name of the field. */
  readonly message: string;
}

/** Props that fail their schema, or that contradict another construct's. */
export class PropsError extends InputError {
  override readonly name = 'PropsError';

  readonly #problems: readonly PropProblem[];

  /** A message alone is about the construct as a whole. */
  constructor(place: string, cause: readonly PropProblem[] | string) {
    const problems = typeof cause === 'string' ? [{ field: [], message: cause }] : cause;
    super(problems.map((problem) => `${place}: ${formatProblem(problem)}`).join('\n'));
    this.#problems = problems;
  }

  get problems(): readonly PropProblem[] {
    return this.#problems;
  }
}

export function formatProblem({ field, message }: PropProblem): string {
  return `${field.length > 0 ? `${formatField(field)} ` : ''}${message}${/[.?]$/.test(message) ? '' : '.'}`;
}

/** zod would first generate code for each schema, which takes longer than all the checks of a usual run. */
export const INTERPRETED = { jitless: true } as const;

/** Returns the props as the schema parses them, or throws with every problem at once. */
export function validated<T>(schema: z.ZodType<T>, props: unknown, place: string): T {
  const result = schema.safeParse(props, INTERPRETED);
  if (!result.success) throw new PropsError(place, problemsWith(schema, props));
  // Any text may end up in a generated file, so no schema has to remember this.
  const secrets = secretsIn(result.data, { byKey: false }).map((field) => ({ field, message: INLINE_SECRET }));
  if (secrets.length > 0) throw new PropsError(place, secrets);
  return result.data;
}

export function problemsWith(schema: z.ZodType, value: unknown): PropProblem[] {
  return issuesOf(schema, value).flatMap(toProblems);
}

/** The keys of a value, at any depth, that its schema does not have. */
export function unknownKeys(schema: z.ZodType, value: unknown): FieldPath[] {
  return issuesOf(schema, value).flatMap((issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...(issue.path as FieldPath), key]) : [],
  );
}

/**
 * Mends the one liberty that a file may take: a scalar quoted where it need not be, or bare where it is text.
 * Nothing is lost, since files are read with `AS_TYPED_SCALARS`.
 */
export function retyped(schema: z.ZodType, value: unknown): unknown {
  return issuesOf(schema, value).reduce((root, issue) => {
    const scalar = inExpectedType(issue, issue.input);
    return scalar === undefined ? root : withValueAt(root, issue.path as FieldPath, scalar);
  }, value);
}

function inExpectedType(issue: Issue, input: unknown): unknown {
  if (!['string', 'number', 'boolean'].includes(typeof input)) return undefined;
  const text = String(input);
  if (issue.code === 'invalid_value')
    return issue.values.find((value) => String(value) === text || value === decimal(text));
  if (issue.code === 'invalid_union') {
    return issue.errors
      .flat()
      .map((each) => inExpectedType(each, input))
      .find((scalar) => scalar !== undefined);
  }
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.expected === 'string') return text;
  if (issue.expected === 'boolean') return /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined;
  return issue.expected === 'number' ? decimal(text) : undefined;
}

// Not with a leading zero, which some would read as octal.
function decimal(text: string): number | undefined {
  return /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) ? Number(text) : undefined;
}

// Marks the issues for which the schema has no message of its own, and carries what only the schema knows.
const STOCK = '\0';

function stockMessage(issue: z.core.$ZodRawIssue): string {
  const { inst } = issue;
  if (inst instanceof z.ZodObject) return STOCK + JSON.stringify(Object.keys(inst.shape));
  if (inst instanceof z.ZodDiscriminatedUnion) {
    return STOCK + JSON.stringify([...(inst._zod.propValues[inst._zod.def.discriminator] ?? [])]);
  }
  return `${STOCK}[]`;
}

function issuesOf(schema: z.ZodType, value: unknown): Issue[] {
  // Of a union's branches, the user meant the one that takes this type of value.
  const flatten = (issue: Issue, base: readonly PropertyKey[]): Issue[] => {
    const path = [...base, ...issue.path];
    if (issue.code === 'invalid_key') return issue.issues.map((each) => ({ ...each, path, input: undefined }) as Issue);
    const fitting = issue.code === 'invalid_union' && issue.errors.filter((branch) => !branch.some(refusesOutright));
    const [closest] = fitting ? fitting.sort((a, b) => a.length - b.length) : [];
    return closest
      ? closest.flatMap((each) => flatten(each, path))
      : [{ ...issue, path, input: valueAt(value, path as FieldPath) } as Issue];
  };
  return (
    schema
      .safeParse(value, { error: stockMessage, ...INTERPRETED })
      .error?.issues.flatMap((issue) => flatten(issue, [])) ?? []
  );
}

function refusesOutright(issue: Issue): boolean {
  return issue.path.length === 0 && (issue.code === 'invalid_type' || issue.code === 'invalid_value');
}

function toProblems(issue: Issue): PropProblem[] {
  const field = issue.path as FieldPath;
  if (!issue.message.startsWith(STOCK)) {
    const value =
      issue.message.startsWith('must') && !issue.message.includes('. ') ? shown(field, issue.input) : undefined;
    return [
      {
        field,
        message:
          value === undefined || issue.code === 'invalid_value' ? issue.message : `${issue.message}; it is ${value}`,
      },
    ];
  }
  const known = JSON.parse(issue.message.slice(STOCK.length)) as string[];
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => ({ field: [...field, key], message: unknownKey(key, known) }));
  if (issue.code === 'invalid_union' && known.length > 0)
    return [{ field, message: describeChoice(field, issue.input, known) }];
  return [{ field, message: describeIssue({ ...issue, message: 'is not valid' }) }];
}

export const INLINE_SECRET =
  'would put a secret in Git. Keep it in a Kubernetes Secret, and give the name of that Secret';

function unknownKey(key: string, known: readonly string[]): string {
  if (isSecretKey(key)) return `${INLINE_SECRET}${known.includes('credentials') ? ' as credentials.name' : ''}`;
  const prop = propFor(key, known);
  if (prop) return `is not a known key. That setting goes in "${prop}"`;
  return `is not a known key.${didYouMean(key, known)} Allowed: ${listed(known, 'and') || 'none'}`;
}
