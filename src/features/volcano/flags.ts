import { isQualifiedName } from '../../kubernetes/names';
import { quoted } from '../../text/phrases';

export const IGNORE_FLAG = '--ignored-provisioners';

/** The scheduler's flags that take no value (`vc-scheduler --help`, v1.15.1). Any other swallows the next argument. */
const SWITCHES = new Set(
  `add-dir-header alsologtostderr cache-dumper csi-storage disable-default-scheduler-config enable-healthz enable-metrics
   enable-pprof leader-elect legacy-stderr-threshold-behavior logtostderr one-output priority-class skip-headers
   skip-log-headers version`.split(/\s+/),
);

export interface Flag {
  /** Without dashes, and with `-` for `_`, as the scheduler normalises it. */
  readonly name: string;
  readonly value?: string;
  /** The arguments that it takes up. */
  readonly start: number;
  readonly length: 1 | 2;
}

export interface SchedulerArguments {
  /** Each occurrence of the ignore flag. */
  readonly ignoreFlags: readonly Flag[];
  readonly ignored: readonly string[];
  readonly schedulerNames: readonly string[];
  /** Arguments right after the flag that look like names, and that the scheduler never reads. */
  readonly strays: readonly { readonly index: number; readonly text: string }[];
  /** Arguments on which the process exits. */
  readonly fatal: readonly { readonly index: number; readonly cause: string }[];
  /** Where flags stop being parsed: at `--`, or at the end. */
  readonly end: number;
}

/** Reads arguments as the scheduler's flag parser (spf13/pflag) does. There is no shell, so `2>&1` is just a word. */
export function parseSchedulerArguments(argv: readonly string[]): SchedulerArguments {
  const flags: Flag[] = [];
  const strays: { index: number; text: string }[] = [];
  const fatal: { index: number; cause: string }[] = [];
  let afterIgnoreFlag = false;
  let index = 0;

  for (let text = argv[0]; text !== undefined && text !== '--'; text = argv[++index]) {
    if (!text.startsWith('-') || text === '-') {
      if (/^\s+--ignored.provisioners/.test(text) || (afterIgnoreFlag && /^[\w./,-]+$/.test(text)))
        strays.push({ index, text });
      continue;
    }
    const equals = text.indexOf('=');
    const name = (equals < 0 ? text : text.slice(0, equals)).replace(/^--?/, '').replaceAll('_', '-');
    afterIgnoreFlag = text.startsWith('--') && `--${name}` === IGNORE_FLAG;
    if (!afterIgnoreFlag && /^-*ignored?-?provisioner/i.test(name)) {
      fatal.push({ index, cause: `${quoted(text)} is not a flag that it knows` });
    } else if (equals >= 0) {
      flags.push({ name, value: text.slice(equals + 1), start: index, length: 1 });
    } else if (takesNext(text, name)) {
      if (afterIgnoreFlag && index + 1 === argv.length) fatal.push({ index, cause: `${IGNORE_FLAG} has no value` });
      flags.push({ name, value: argv[index + 1], start: index++, length: 2 });
    }
  }

  const ignoreFlags = flags.filter(({ name }) => `--${name}` === IGNORE_FLAG);
  const ignored = ignoreFlags.flatMap(({ value = '', start }) => {
    const names = splitCsv(value);
    if (!names) fatal.push({ index: start, cause: `${quoted(value)} has a stray double quote` });
    return names ?? [];
  });
  const schedulerNames = flags.flatMap(({ name, value }) => (name === 'scheduler-name' && value ? [value] : []));
  return {
    ignoreFlags,
    ignored,
    schedulerNames: schedulerNames.length > 0 ? schedulerNames : ['volcano'],
    strays,
    fatal,
    end: Math.min(index, argv.length),
  };
}

function takesNext(text: string, name: string): boolean {
  return text.startsWith('--') ? !SWITCHES.has(name) : text === '-v';
}

// pflag reads a string slice as the first record of a CSV file: nothing is trimmed, and quotes must be balanced.
function splitCsv(value: string): string[] | undefined {
  const record = value.split('\n').find(Boolean);
  if (record === undefined) return [];
  const field = /(?:"((?:[^"]|"")*)"|([^",]*))(,|$)/y;
  const fields: string[] = [];
  for (let match = field.exec(record); match; match = field.exec(record)) {
    fields.push(match[1]?.replaceAll('""', '"') ?? match[2] ?? '');
    if (match[3] === '') return fields;
  }
  return undefined;
}

export function ignoreFlag(names: readonly string[]): string {
  return `${IGNORE_FLAG}=${names.join(',')}`;
}

/** As the API server judges a class's provisioner. */
export function isProvisionerName(name: string): boolean {
  return isQualifiedName(name.toLowerCase());
}
