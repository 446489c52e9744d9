import { InputError } from '../input-error';
import type { FieldPath } from '../kubernetes/object';
import { lineFinder } from './lines';
import { load, MAX_DEPTH, parseYaml, type Dialect } from './yaml';

/** Aliases may add this many values to a file, beyond one for each of its characters. */
const MAX_ALIAS_VALUES = 1_000_000;

export interface Document {
  readonly value: unknown;
  readonly lineOf: (field: FieldPath) => number;
}

/** Parses a YAML or JSON file. Every result is a finite tree within the limits above, so it is safe to walk. */
export function parseDocuments(text: string, file: string, dialect: Dialect): Document[] {
  const documents: Document[] = [];
  let allowance = text.length + MAX_ALIAS_VALUES;

  for (const { part, line, values } of parsedParts(text, file, dialect)) {
    const measure = (value: unknown, depth: number): void => {
      if (--allowance < 0) {
        throw new InputError(
          `${file}:${line}: aliases expand to over ${MAX_ALIAS_VALUES} values. Use fewer nested aliases.`,
        );
      }
      if (typeof value !== 'object' || value === null) return;
      if (depth > MAX_DEPTH) {
        throw new InputError(`${file}:${line}: nested deeper than ${MAX_DEPTH} levels, or an alias contains itself.`);
      }
      for (const child of Object.values(value)) measure(child, depth + 1);
    };
    for (const value of values) {
      // The YAML parser limits depth by itself. Only aliases and JSON get past it.
      if (part.includes('*') || JSON_START.test(part)) measure(value, 0);
      documents.push({ value, lineOf: lineFinder(part, line) });
    }
  }
  return documents;
}

interface Part {
  readonly part: string;
  readonly line: number;
}

const JSON_START = /^\s*[{[]/;
const BATCH = 200;

// In batches: the parser's events for a whole large file would fill the heap, and a call per document doubles the time.
function* parsedParts(text: string, file: string, dialect: Dialect): Generator<Part & { values: unknown[] }> {
  const parts = [...split(text)];
  for (let start = 0; start < parts.length; start += BATCH) {
    const batch = parts.slice(start, start + BATCH);
    const together = parseTogether(batch, dialect);
    for (const [index, { part, line }] of batch.entries()) {
      const values = together ? [together[index]] : dialect.repeatedKeys === 'last wins' ? parseJson(part) : undefined;
      yield { line, ...(values ? { part, values } : parseYaml(part, file, line, dialect)) };
    }
  }
}

// Undefined unless each part is exactly one valid document. One by one, the parts then show which is not.
function parseTogether(batch: readonly Part[], dialect: Dialect): unknown[] | undefined {
  try {
    const values = batch.every(({ part }) => part.startsWith('---'))
      ? load(batch.map(({ part }) => part).join(''), dialect)
      : [];
    return values.length === batch.length ? values : undefined;
  } catch {
    return undefined;
  }
}

function* split(text: string): Generator<Part> {
  let start = 0;
  let line = 1;
  // JSON documents simply follow one another, as from `kubectl get -o json >> file`.
  const boundary = /^\s*\{/.test(text) ? /^---(?=\s|$)|^(?<=\}\n{1,3})(?=\{)/gm : /^---(?=\s|$)/gm;
  for (const { index } of text.matchAll(boundary)) {
    const part = text.slice(start, index);
    if (part === '' || (!part.startsWith('---') && /^%/m.test(part) && !/^[^%#\n]/m.test(part))) continue; // Directives belong to what follows.
    yield { part, line };
    for (let at = part.indexOf('\n'); at >= 0; at = part.indexOf('\n', at + 1)) line++;
    start = index;
  }
  yield { part: text.slice(start), line };
}

function parseJson(text: string): [unknown] | undefined {
  try {
    return JSON_START.test(text) ? [JSON.parse(text)] : undefined;
  } catch {
    return undefined; // It may be flow-style YAML. If not, the YAML parser names the line.
  }
}
