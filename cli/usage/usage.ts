import { Option, type Command } from 'commander';
import type { Terminal } from '../terminal';

/** Declares a command and its flags. The command's code is imported only when it runs, so `check` never loads cdk8s. */
export type Usage = (root: Command, terminal: Terminal, exit: (code: number) => void) => void;

export function driverOption(): Option {
  return repeatable('--driver <module>', 'load a driver of your own');
}

export function excludeOption(): Option {
  return repeatable('--exclude <glob>', 'leave these paths out');
}

function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser((value, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export function examples(...lines: readonly string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  cdk8s-storage ${line}`).join('\n')}`;
}

/** The flags of `JudgingOptions`, for the commands that report findings. The first format is the default. */
export function withJudgingOptions(command: Command, formats: readonly [string, ...string[]]): Command {
  return command
    .addOption(new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0]))
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 1')
        .choices(['error', 'warning'])
        .default('error'),
    )
    .option('--config <file>', 'waivers and severity overrides (default: .cdk8s-storage.yaml, if there is one)')
    .addOption(driverOption());
}
