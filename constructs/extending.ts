export type { Capabilities, Driver } from '../src/drivers/driver';
export { tierShape } from '../src/platform/tier-props';
export type { TierType } from '../src/platform/tier-type';
export type { Rule } from '../src/rules/rule';
