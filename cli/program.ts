import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import type { Terminal } from './terminal';
import { checkUsage } from './usage/check';
import { diffUsage } from './usage/diff';
import { doctorUsage } from './usage/doctor';
import { explainUsage } from './usage/explain';
import { importUsage } from './usage/import';
import { initUsage } from './usage/init';
import { synthUsage } from './usage/synth';
import { examples } from './usage/usage';

const COMMANDS = [initUsage, synthUsage, checkUsage, diffUsage, explainUsage, importUsage, doctorUsage];

export function program(terminal: Terminal, exit: (code: number) => void): Command {
  const { version } = JSON.parse(readFileSync(require.resolve('cdk8s-storage/package.json'), 'utf8')) as {
    version: string;
  };
  const root = new Command('cdk8s-storage')
    .description('Describe Kubernetes storage once, and find the faults that leave pods Pending.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.')
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
    })
    .addHelpText('after', examples('check manifests/', 'synth platform.yaml'))
    .addHelpText('after', '\nExit codes: 0, no errors; 1, findings at error level; 2, it could not run.');

  for (const declare of COMMANDS) declare(root, terminal, exit);
  return root;
}
