import { formatFindings, tally } from '../reports/text';
import type { Finding } from './rule';

/** Stops a synth. It holds every finding, the warnings too. */
export class FindingsError extends Error {
  override readonly name = 'FindingsError';

  constructor(readonly findings: readonly Finding[]) {
    super(`${tally(findings)}, so nothing was written.\n\n${formatFindings(findings)}`);
  }
}

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some(({ severity }) => severity === 'error');
}
