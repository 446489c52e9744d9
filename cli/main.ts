import { setFlagsFromString } from 'node:v8';
import { run } from './run';

// A synth runs thousands of functions briefly. Inlining them costs V8 a third of a second of CPU, and gains nothing.
if (process.argv[2] === 'synth') setFlagsFromString('--no-turbo-inlining');

// A reader that leaves early, such as `head`, is no failure. Any other lost output is.
let lostOutput = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || lostOutput) return;
  lostOutput = true;
  process.exitCode = 2;
  process.stderr.write(
    `Cannot write to standard output: ${error.code === 'ENOSPC' ? 'the disk is full' : error.message}.\n`,
  );
});
process.stderr.on('error', () => undefined);

void run(process.argv.slice(2), process).then((code) => {
  process.exitCode = lostOutput ? 2 : code;
});
