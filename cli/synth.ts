import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { appsIn } from '../constructs/platform-file/load';
import { renderFleet } from '../constructs/render';
import { readText } from '../src/manifests/decode';
import { STANDARD_INPUT, streamAsFile } from '../src/manifests/read';
import { leftoverFolders, planFolder, type FileChange } from '../src/output/plan';
import { stage } from '../src/output/transaction';
import { PlatformFile } from '../src/platform/platform-file';
import { formatFindings, palette, tally } from '../src/reports/text';
import { FindingsError } from '../src/rules/findings-error';
import type { Finding } from '../src/rules/rule';
import { counted } from '../src/text/phrases';
import { loadDrivers } from '../src/drivers/load';
import { EXIT, hasColour, type Terminal } from './terminal';

export interface SynthOptions {
  readonly output: string;
  readonly check?: boolean;
  readonly prune?: boolean;
  readonly driver?: readonly string[];
}

export async function synth(path: string, options: SynthOptions, terminal: Terminal): Promise<number> {
  const { stdout, stderr } = terminal;
  const print = (findings: readonly Finding[]): void => {
    if (findings.length > 0) stderr.write(`${formatFindings(findings, palette(hasColour(stderr, terminal)))}\n`);
  };
  const drivers = await loadDrivers(options.driver);
  const source =
    path === STANDARD_INPUT
      ? await streamAsFile(terminal.stdin, '(standard input)')
      : { file: path, read: () => readText(path) };
  const file = new PlatformFile(source.read(), source.file);

  let rendered: ReturnType<typeof renderFleet>;
  try {
    rendered = renderFleet(appsIn(file, { outdir: options.output, drivers }));
  } catch (error) {
    if (!(error instanceof FindingsError)) throw error;
    print(error.findings);
    stderr.write(`${tally(error.findings)}, so nothing was written.\n`);
    return EXIT.findings;
  }
  const { folders, findings } = rendered;
  print(findings);

  const leftovers = leftoverFolders(options.output, folders);
  const pruned = options.prune ? leftovers.map((each) => ({ path: each, files: new Map<string, string>() })) : [];
  for (const each of options.prune ? [] : leftovers)
    stderr.write(`${each} is not a cluster of ${file.path}. It is kept; --prune removes it.\n`);
  const changes = [...folders, ...pruned].flatMap(planFolder);

  const subject = `${counted(folders.length, 'cluster')} in ${options.output}`;
  if (changes.length === 0) {
    stdout.write(`${subject}: up to date.\n`);
    return EXIT.clean;
  }
  if (options.check) {
    stdout.write(
      changes
        .map(
          ({ path: each, content, exists }) =>
            `${content === undefined ? 'extra  ' : exists ? 'stale  ' : 'missing'}  ${each}\n`,
        )
        .join(''),
    );
    stdout.write(`${subject}: stale. Run the same command without --check, and commit the result.\n`);
    return EXIT.findings;
  }
  const signal = await writeUnlessInterrupted(changes);
  if (signal) {
    stderr.write('Interrupted, so nothing was written.\n');
    return 128 + constants.signals[signal];
  }
  const removed = changes.filter(({ content }) => content === undefined).length;
  stdout.write(
    `${subject}: wrote ${counted(changes.length - removed, 'file')}${removed > 0 ? `, removed ${removed}` : ''}.\n`,
  );
  return EXIT.clean;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

// With a listener in place, a signal waits for the event loop, so it can never cut the renames short.
async function writeUnlessInterrupted(changes: readonly FileChange[]): Promise<NodeJS.Signals | undefined> {
  let received: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals): void => void (received = signal);
  for (const signal of SIGNALS) process.on(signal, note);
  try {
    const transaction = stage(changes);
    // Signals are delivered in the poll phase, and only the second wait is sure to span one.
    await setImmediate();
    await setImmediate();
    if (received) transaction.discard();
    else transaction.commit();
    return received;
  } finally {
    for (const signal of SIGNALS) process.off(signal, note);
  }
}
