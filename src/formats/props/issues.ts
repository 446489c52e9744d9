import type { z } from 'zod';
import type { FieldPath } from '../../kubernetes/object';
import { EMPTY } from '../yaml/scalars';
import { listed, quoted } from '../../text/phrases';
import { isSecretKey } from '../../text/secrets';
import { didYouMean } from '../../text/spelling';

type Issue = z.core.$ZodIssue;

const TYPES: Readonly<Record<string, string>> = {
  array: 'a list',
  object: 'a map',
  record: 'a map',
  int: 'a whole number',
  boolean: 'true or false',
};

/** Completes a sentence that starts with the name of the field. */
export function describeIssue(issue: Issue): string {
  const { input } = issue;
  if (input === EMPTY) return 'has no value. Give it one, or remove the key';
  switch (issue.code) {
    case 'invalid_type':
    case 'invalid_union':
      return input === undefined
        ? `is required (${expectation(issue)})`
        : `must be ${expectation(issue)}, not ${typeName(input)}`;
    case 'invalid_value':
      return describeChoice(issue.path as FieldPath, input, issue.values);
    case 'too_small':
    case 'too_big': {
      const bound = issue.code === 'too_small' ? `at least ${issue.minimum}` : `at most ${issue.maximum}`;
      if (issue.origin === 'string') return input === '' ? 'must not be empty' : `must have ${bound} characters`;
      return issue.origin === 'array' ? `must list ${bound}` : `must be ${bound}, not ${String(input)}`;
    }
    default:
      return issue.message;
  }
}

export function describeChoice(field: FieldPath, input: unknown, values: readonly unknown[]): string {
  const allowed = alternatives(values);
  if (input === undefined) return `is required (${allowed})`;
  const hint = typeof input === 'string' ? didYouMean(input, values.map(String)) : '';
  return `must be ${allowed}, not ${shown(field, input) ?? typeName(input)}.${hint}`;
}

/** A value as it may appear in a message; undefined where it could be a secret. */
export function shown(field: FieldPath, input: unknown): string | undefined {
  if (field.some((step) => isSecretKey(String(step)) || /secret|credential|cert/i.test(String(step)))) return undefined;
  if (typeof input === 'string') return input.includes('@') ? undefined : quoted(input);
  return typeof input === 'number' || typeof input === 'boolean' ? String(input) : undefined;
}

function alternatives(values: readonly unknown[]): string {
  return listed(
    values.map((value) => JSON.stringify(value)),
    'or',
  );
}

function expectation(issue: Issue): string {
  if (issue.code === 'invalid_type') return TYPES[issue.expected] ?? `a ${issue.expected}`;
  if (issue.code === 'invalid_value') return alternatives(issue.values);
  if (issue.code !== 'invalid_union') return 'another value';
  return listed(
    new Set(issue.errors.flatMap(([first]) => (first ? [first.path.length ? 'a map' : expectation(first)] : []))),
    'or',
  );
}

function typeName(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value === 'number' && !Number.isInteger(value)) return String(value);
  return Array.isArray(value) ? 'a list' : typeof value === 'object' ? 'a map' : `a ${typeof value}`;
}
