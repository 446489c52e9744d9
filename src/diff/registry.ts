import type { Driver } from '../drivers/driver';
import type { ChangeRule } from './change-rule';

/** The rules that judge a change. */
export function changeRulesFor(drivers: readonly Driver[]): ChangeRule[] {
  return [...new Set(drivers.flatMap((driver) => driver.changeRules ?? []))];
}
