import { loadAll, YAMLException, type Schema } from 'js-yaml';
import { InputError } from '../input-error';

export const MAX_DEPTH = 100;

export interface Dialect {
  readonly scalars: Schema;
  readonly repeatedKeys: 'last wins' | 'refused';
}

/** Text that does not parse. `foreign` when it has the marks of a template, or of another tool's own tags. */
export class SyntaxFault extends InputError {
  constructor(
    message: string,
    readonly foreign: boolean,
  ) {
    super(message);
  }
}

export function load(text: string, { scalars, repeatedKeys }: Dialect): unknown[] {
  return loadAll(text, { schema: scalars, json: repeatedKeys === 'last wins', maxDepth: MAX_DEPTH });
}

/** How many characters may be parsed again to mend one document's indentation. */
const MENDING_BUDGET = 50_000_000;

/**
 * Parses as leniently as kubectl, and gives the text that parsed, with the same lines. Go's parser does not care how the
 * later lines of a `[…]` or a quoted string are indented, and charts rely on that, so such a line is indented for js-yaml.
 */
export function parseYaml(
  text: string,
  file: string,
  firstLine: number,
  dialect: Dialect,
): { part: string; values: unknown[] } {
  let first: YAMLException | undefined;
  let mended = -1;
  for (let part = text, budget = MENDING_BUDGET; ; budget -= part.length) {
    try {
      return { part, values: load(part, dialect) };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      first ??= error;
      const at = error.mark?.line ?? -1;
      if (error.reason !== 'deficient indentation' || at <= mended || budget < 0)
        throw fault(first, text, file, firstLine);
      const lines = part.split('\n');
      part = lines.with(at, ' '.repeat(MAX_DEPTH) + lines[at]?.trimStart()).join('\n');
      mended = at;
    }
  }
}

function fault({ mark, reason }: YAMLException, text: string, file: string, firstLine: number): SyntaxFault {
  const lines = text.split('\n');
  // `key: {{ value }}` reads as a map with a map for a key, which the parser reports without a line.
  const at = Math.max(
    mark?.line ?? 0,
    /key/.test(reason) && !mark?.line ? lines.findIndex((line) => line.includes('{{')) : 0,
  );
  // The parser's snippet, and any tag or alias that it quotes, could be part of a password.
  const cause = reason.replace(/(?: "|:? !|: ).*$/s, '');
  const near = lines.slice(Math.max(0, at - 2), at + 1).join('\n');
  const foreign = /\{\{|\{%/.test(near) || (/tag/.test(cause) && !text.includes('apiVersion'));
  return new SyntaxFault(
    `${file}:${firstLine + at}: not valid YAML or JSON: ${cause}. ${hintFor(near, cause)}`,
    foreign,
  );
}

function hintFor(lines: string, cause: string): string {
  if (cause.includes('duplicated')) return 'The same key is written twice; keep one.';
  if (/^(?:<{7}|={7}|>{7})/m.test(lines)) return 'Resolve the merge conflict.';
  if (/^```/m.test(lines)) return 'Remove the Markdown code fence around it.';
  if (/^\s*\/[/*]/m.test(lines)) return 'JSON has no comments; remove them.';
  if (lines.includes('{{'))
    return 'If this is a Helm template, render it first: helm template . | cdk8s-storage check -';
  if (/^ *\t/m.test(lines)) return 'Indent with spaces, not tabs.';
  if (/[\u00A0\u2018\u2019\u201C\u201D]/.test(lines)) return 'Replace the typographic quotes or no-break spaces.';
  if (/alias|tag/.test(cause)) return 'Quote a value that starts with *, & or !.';
  return 'Check the indentation and quoting on this line and the one before.';
}
