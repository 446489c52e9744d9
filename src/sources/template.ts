import { toYaml } from '../formats/yaml/write';
import { valueAt } from '../kubernetes/object';

/** The template uses more of Go's language than values, simple functions of them and `if`. */
export class TemplateTooRich extends Error {}

/** Argo CD's `normalize`: a name that DNS takes. */
export function normalized(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^-a-z\d.]/g, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '');
}

const text = (value: unknown): string => {
  if (value === undefined || typeof value === 'object') throw new TemplateTooRich();
  return String(value as string);
};

// As in Go, a piped value is the last argument.
const FUNCTIONS = new Map<string, (...args: unknown[]) => unknown>([
  ['index', (root, ...steps) => valueAt(root, steps.map(text))],
  ['get', (root, key) => valueAt(root, [text(key)]) ?? ''],
  ['default', (fallback, value) => value || fallback],
  ['quote', (value) => JSON.stringify(text(value))],
  ['toJson', (value) => JSON.stringify(value)],
  ['toString', text],
  ['int', (value) => Math.trunc(Number(text(value)))],
  ['bool', (value) => text(value) === 'true'],
  ['lower', (value) => text(value).toLowerCase()],
  ['upper', (value) => text(value).toUpperCase()],
  ['normalize', (value) => normalized(text(value))],
  ['replace', (old, now, value) => text(value).replaceAll(text(old), () => text(now))],
  [
    'trimPrefix',
    (prefix, value) => (text(value).startsWith(text(prefix)) ? text(value).slice(text(prefix).length) : value),
  ],
  [
    'trimSuffix',
    (suffix, value) =>
      text(value).endsWith(text(suffix)) ? text(value).slice(0, text(value).length - text(suffix).length) : value,
  ],
  ['toYaml', (value) => toYaml(value).trimEnd()],
  ['nindent', (spaces, value) => `\n${text(value)}`.replaceAll('\n', `\n${' '.repeat(Math.min(Number(spaces), 200))}`)],
]);

/** Fills in a Go template that only reads `data`, as `.name` or as `name`, and may branch with `if`. Throws `TemplateTooRich` on anything more. */
export function fillTemplate(template: string, data: object, [open, close] = ['{{', '}}']): string {
  const [start, end] = [open, close].map((each) => each.replace(/\W/g, '\\$&'));
  const action = new RegExp(`(?:\\s*${start}- |${start})(.*?)(?: -${end}\\s*|${end})`, 'gs');
  const branches: { isOn: boolean; wasOn: boolean }[] = [];
  const isOn = (): boolean => branches.every((each) => each.isOn);
  const parts = template.split(action).map((part, index) => {
    if (index % 2 === 0) return isOn() ? part : '';
    const [, keyword, condition = ''] = /^\s*(if|else if|else|end|range|with|define|block)\b(.*)$/s.exec(part) ?? [];
    if (keyword === undefined) return isOn() ? text(evaluate(part, data)) : '';
    const last = keyword === 'if' ? { wasOn: false } : branches.pop();
    if (!last || (!keyword.endsWith('if') && condition.trim() !== '')) throw new TemplateTooRich();
    if (keyword === 'end') return '';
    const isTaken = isOn() && !last.wasOn && (keyword === 'else' || isTrue(evaluate(condition, data)));
    branches.push({ isOn: isTaken, wasOn: last.wasOn || isTaken });
    return '';
  });
  if (branches.length > 0) throw new TemplateTooRich();
  return parts.join('');
}

// Whether a missing key is false or an error depends on the template's options, and a variable may be anything.
function isTrue(value: unknown): boolean {
  if (value === undefined || (typeof value === 'string' && value.includes('${'))) throw new TemplateTooRich();
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

function evaluate(pipeline: string, data: object): unknown {
  const commands: string[][] = [[]];
  for (const [word] of pipeline.matchAll(/"(?:[^"\\]|\\["\\nt])*"|`[^`]*`|\||[^\s|]+/g)) {
    if (word === '|') commands.push([]);
    else commands.at(-1)?.push(word);
  }
  const operand = (word: string): unknown => {
    if (/^(?:"(?:[^"\\\n]|\\.)*"|0|[1-9]\d*|true|false)$/.test(word)) return JSON.parse(word);
    if (word.startsWith('`')) return word.slice(1, -1);
    const steps = word.replace(/^\$?\./, '').split('.');
    if (!/^\$?[\w.]+$/.test(word) || (/^\w/.test(word) && !Object.hasOwn(data, steps[0] ?? '')))
      throw new TemplateTooRich();
    return word === '.' ? data : valueAt(data, steps);
  };
  return commands.reduce<unknown[]>((piped, [head = '', ...words]) => {
    const call = FUNCTIONS.get(head);
    if (call) return [call(...words.map(operand), ...piped)];
    if (words.length + piped.length > 0) throw new TemplateTooRich();
    return [operand(head)];
  }, [])[0];
}

/** A copy of plain data in which every key and text has gone through `fill`. */
export function filledIn(value: unknown, fill: (text: string) => string): unknown {
  if (typeof value === 'string') return fill(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => filledIn(each, fill));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [fill(key), filledIn(each, fill)]));
}
