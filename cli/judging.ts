import { driversWith } from '../src/drivers/registry';
import { readConfig } from '../src/policy/config';
import { Policy } from '../src/policy/policy';
import { isAtLeast } from '../src/rules/engine';
import { allRules } from '../src/rules/registry';
import type { Finding } from '../src/rules/rule';
import { loadDrivers } from '../src/drivers/load';
import { EXIT } from './terminal';

/** What `withJudgingOptions` declares. */
export interface JudgingOptions<Format extends string> {
  readonly format: Format;
  readonly failOn: 'error' | 'warning';
  readonly config?: string;
  readonly driver?: readonly string[];
}

/** Loads the `--driver` modules and the config file. `policy.drivers` holds every driver in play. */
export async function loadPolicy(options: Pick<JudgingOptions<string>, 'config' | 'driver'>): Promise<Policy> {
  const drivers = driversWith(await loadDrivers(options.driver));
  return new Policy(readConfig(options.config, allRules(drivers)), drivers);
}

export function exitCodeFor(findings: readonly Finding[], { failOn }: JudgingOptions<string>): number {
  return findings.some(({ severity }) => isAtLeast(severity, failOn)) ? EXIT.findings : EXIT.clean;
}
