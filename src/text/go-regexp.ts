import type * as re2js from 're2js';

/** Compiles a pattern as Go does: the syntax is RE2's, and no match takes exponential time. Throws if Go would refuse it. */
export function compileGoRegExp(pattern: string): re2js.RE2JS {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is slow to load, and most runs have no pattern.
  return (require('re2js') as typeof re2js).RE2JS.compile(pattern);
}
