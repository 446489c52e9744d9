import type { KubeObject, StringMap } from '../../kubernetes/object';
import { listed } from '../../text/phrases';

/** The keys that a driver reads from a class, and what it does with any other. */
export interface ParameterSchema {
  /** Where these facts come from upstream. */
  readonly source: string;
  /** Picks this schema, for a driver that has several. */
  when?(parameters: StringMap): boolean;
  /** The setting that `when` tests, for messages: `type "block"`. */
  readonly appliesTo?: string;
  /** Keys under `csi.storage.k8s.io/` are the sidecar's, and are judged here only if listed. */
  readonly keys: Readonly<Record<string, Parameter>>;
  /** What the driver does to a key before it looks it up, such as lower-casing. Applied to `keys` as well. */
  normalize?(key: string): string;
  readonly unknown: Outcome;
  /** Another outcome, for a class on which the driver is more lenient than usual. */
  soften?(outcome: Outcome, object: KubeObject): Outcome | undefined;
  /** The key that turns encryption on. A class that lacks it, and has an idle key that looks like it, stops a synth. */
  readonly encryptedBy?: string;
  /** The schema that this one is a variant of, whose `conflictRule` covers it too. */
  readonly variantOf?: ParameterSchema;
  /** The fix for each key that people put here although it belongs elsewhere. `rename it to "KEY"` is not said if KEY is set. */
  readonly misplaced?: Readonly<Record<string, string>>;
  /** Values that are valid alone, and fail together. */
  conflicts?(parameters: StringMap): Iterable<Conflict>;
}

export interface Conflict {
  readonly key: string;
  /** Completes a sentence that starts with the key, or with its prop. */
  readonly reason: string;
  readonly fix: string;
  /** Set where the driver makes volumes in spite of it. By default every claim fails. */
  readonly outcome?: Outcome;
}

export interface Parameter {
  readonly required?: boolean | ((parameters: StringMap) => boolean);
  /** Completes "needs the parameter …", for one that only some classes need: `unless "endpoint" is set`. */
  readonly requiredWhen?: string;
  /** Left out, any text is accepted. */
  readonly value?: ValueCheck;
  /** What a bad or missing value does. By default it is an error: every claim or snapshot fails. */
  readonly otherwise?: Outcome;
  /** Set on a key that the driver reads but nobody should write, so that no fix suggests it. */
  readonly hidden?: boolean;
  /** For a deprecated key that the driver ignores and a sidecar still reads: the key to use. */
  readonly replacedBy?: string;
  /** Why the driver accepts the key and does nothing with it, as a sentence. A function may say that of some classes only. */
  readonly ignored?: string | ((parameters: StringMap) => string | undefined);
}

export interface Outcome {
  readonly severity: 'error' | 'warning';
  /** A sentence on what the driver does. */
  readonly consequence: string;
}

export const CLAIMS_REFUSED: Outcome = {
  severity: 'error',
  consequence: 'The driver refuses every claim of this class, so they stay Pending.',
};
export const SNAPSHOTS_REFUSED: Outcome = {
  severity: 'error',
  consequence: 'The driver refuses every snapshot of this class.',
};
export const ATTRIBUTES_REFUSED: Outcome = {
  severity: 'error',
  consequence: 'The driver refuses every claim that names this class.',
};

export interface ValueCheck {
  /** Completes "It must be …". */
  readonly expected: string;
  accepts(value: string): boolean;
  /** Spellings to suggest. */
  readonly options?: readonly string[];
}

export function oneOf(...options: readonly string[]): ValueCheck {
  return {
    expected: listed(
      options.map((each) => `"${each}"`),
      'or',
    ),
    accepts: (value) => options.includes(value),
    options,
  };
}

export function oneOfAnyCase(...options: readonly string[]): ValueCheck {
  return {
    ...oneOf(...options),
    accepts: (value) => options.some((each) => each.toLowerCase() === value.toLowerCase()),
  };
}

export function integer(min = 0, max = Infinity): ValueCheck {
  return {
    expected: max === Infinity ? `a whole number, at least ${min}` : `a whole number from ${min} to ${max}`,
    accepts: (value) => /^[+-]?\d+$/.test(value) && Number(value) >= min && Number(value) <= max,
  };
}

export function matching(pattern: RegExp, expected: string): ValueCheck {
  return { expected, accepts: (value) => pattern.test(value) };
}

/** For a driver that takes an empty value as none. */
export function orEmpty(check: ValueCheck): ValueCheck {
  return { ...check, accepts: (value) => value === '' || check.accepts(value) };
}

export const nonEmpty: ValueCheck = { expected: 'a value that is not empty', accepts: (value) => value !== '' };

/** Go's `strconv.ParseBool`; undefined where that fails. */
export function parseGoBool(value: string | undefined): boolean | undefined {
  if (/^(?:1|t|T|TRUE|true|True)$/.test(value ?? '')) return true;
  return /^(?:0|f|F|FALSE|false|False)$/.test(value ?? '') ? false : undefined;
}

export const goBool: ValueCheck = { ...oneOf('true', 'false'), accepts: (value) => parseGoBool(value) !== undefined };

/** A parameter as a driver that ignores the case of keys finds it. */
export function anyCase(parameters: StringMap | undefined, key: string): string | undefined {
  return Object.entries(parameters ?? {}).find(([written]) => written.toLowerCase() === key.toLowerCase())?.[1];
}

/** How such a key was written, for a finding to point at. */
export function keyAsWritten(parameters: StringMap | undefined, key: string): string {
  return Object.keys(parameters ?? {}).find((written) => lowerCase(written) === lowerCase(key)) ?? key;
}

/** The `normalize` of a driver that ignores the case of keys. */
export function lowerCase(key: string): string {
  return key.toLowerCase();
}
