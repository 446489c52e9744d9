import { Option } from 'commander';
import { examples, type Usage } from './usage';

export const initUsage: Usage = (root, terminal, exit) => {
  root
    .command('init')
    .description('start a GitOps repository; no file is overwritten')
    .argument('[dir]', 'where', '.')
    .addOption(new Option('--format <format>', 'the language of the platform').choices(['ts', 'yaml']).default('ts'))
    .addHelpText('after', examples('init storage', 'init --format yaml'))
    .action(async (folder, options) => exit((await import('../init.js')).init(folder, options, terminal)));
};
