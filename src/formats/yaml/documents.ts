import type { FieldPath } from '../../kubernetes/object';
import { parseJson } from '../json';
import { NOT_TEXT } from './decode';
import { lineFinder, lineOfSecondObject } from './lines';
import { load, MAX_DEPTH, parseYaml, SyntaxFault, type Dialect } from './yaml';

/** Aliases may add this many values to a file, beyond one for each of its characters. */
const MAX_ALIAS_VALUES = 1_000_000;

export interface Document {
  readonly value: unknown;
  readonly lineOf: (field: FieldPath) => number;
}

/** Takes a document that cannot be read, with its text, so that the file's other documents still can be. */
export type SetAside = (fault: SyntaxFault, text: string) => void;

/** Parses a YAML or JSON file. Every result is a finite tree within the limits above, so it is safe to walk. */
export function parseDocuments(text: string, file: string, dialect: Dialect, setAside?: SetAside): Document[] {
  const documents: Document[] = [];
  let allowance = text.length + MAX_ALIAS_VALUES;

  const measure = (value: unknown, line: number, depth = 0): void => {
    if (--allowance < 0)
      throw new SyntaxFault(file, line, `aliases expand to over ${MAX_ALIAS_VALUES} values. Use fewer nested aliases.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_DEPTH)
      throw new SyntaxFault(file, line, `nested deeper than ${MAX_DEPTH} levels, or an alias contains itself.`);
    for (const child of Object.values(value)) measure(child, line, depth + 1);
  };

  for (const each of batchedParts(text, dialect)) {
    const { line } = each;
    try {
      const { part, values } = each.values ? { part: each.part, values: each.values } : parseAlone(each, file, dialect);
      for (const value of values) {
        // The YAML parser limits depth by itself. Only aliases and JSON get past it.
        if (part.includes('*') || JSON_START.test(part)) measure(value, line);
        const lineOf = lineFinder(part, line);
        const garbled = part.includes(NOT_TEXT) && garbledField(value, []);
        if (garbled) throw new SyntaxFault(file, lineOf(garbled), `a value is ${NOT_UTF8}`);
        documents.push({ value, lineOf });
      }
    } catch (error) {
      if (!setAside || !(error instanceof SyntaxFault)) throw error;
      setAside(error, each.part);
    }
  }
  return documents;
}

const NOT_UTF8 = 'not valid text. Open the file, and save it as UTF-8.';

function garbledField(value: unknown, at: FieldPath): FieldPath | undefined {
  if (String(at.at(-1)).includes(NOT_TEXT) || (typeof value === 'string' && value.includes(NOT_TEXT))) return at;
  if (typeof value !== 'object' || value === null) return undefined;
  return Object.entries(value)
    .map(([key, child]) => garbledField(child, [...at, key]))
    .find(Boolean);
}

interface Part {
  readonly part: string;
  readonly line: number;
}

const JSON_START = /^\s*[{[]/;
const BATCH = 200;

// In batches: the parser's events for a whole large file would fill the heap, and a call per document doubles the time.
function* batchedParts(text: string, dialect: Dialect): Generator<Part & { values?: unknown[] }> {
  const parts = [...splitDocuments(text)];
  for (let start = 0, offset = 0; start < parts.length; start += BATCH) {
    const batch = parts.slice(start, start + BATCH);
    // Parsed strings point into their source, so joining the parts would keep a second copy of the file.
    const source = text.slice(offset, offset + batch.reduce((sum, { part }) => sum + part.length, 0));
    offset += source.length;
    const together = batch.every(({ part }) => part.startsWith('---')) ? parseStrictly(source, dialect) : undefined;
    // Unless each part is exactly one valid document, they are parsed one by one, which shows which is not.
    const values = together?.length === batch.length ? together : undefined;
    yield* batch.map(({ part, line }, index) => ({ part, line, values: values && [values[index]] }));
  }
}

function parseStrictly(text: string, dialect: Dialect): unknown[] | undefined {
  try {
    return load(text, { ...dialect, repeatedKeys: 'refused' });
  } catch {
    return undefined;
  }
}

function parseAlone({ part, line }: Part, file: string, dialect: Dialect): { part: string; values: unknown[] } {
  if (part.includes('\0')) throw new SyntaxFault(file, line, NOT_UTF8);
  // What only starts like JSON may be flow-style YAML. If not, the YAML parser names the line.
  const json = dialect.repeatedKeys === 'last wins' && JSON_START.test(part) && parseJson(part);
  const values = json ? [json] : parseStrictly(part, dialect);
  if (values) return { part, values };
  const parsed = parseYaml(part, file, line, dialect);
  const second = lineOfSecondObject(parsed.part, line);
  if (second === undefined) return parsed;
  throw new SyntaxFault(
    file,
    second,
    'a second object starts inside the first, which would never be applied. Put "---" between them, or "- " in a list.',
  );
}

export function* splitDocuments(text: string): Generator<Part> {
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
