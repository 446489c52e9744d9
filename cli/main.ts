import { run } from './run';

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
