import type { RE2JS } from 're2js';

/** Compiles a pattern as Go does: the syntax is RE2's, and no match takes exponential time. Throws if Go would refuse it. */
export function compileGoRegExp(pattern: string): RE2JS {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and few runs need it
  return (require('re2js') as { RE2JS: typeof RE2JS }).RE2JS.compile(pattern);
}
