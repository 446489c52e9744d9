/** What a driver from outside the package is written with; see docs/own-driver.md. */

// The package's own copy, since schemas of two zod versions do not mix.
export { z } from 'zod';
export type { Capabilities, Driver } from '../src/drivers/driver';
export { StorageClass } from '../src/kubernetes/storage-kinds';
export { tierShape } from '../src/platform/tier-props';
export type { TierType } from '../src/platform/tier-type';
export type { Rule } from '../src/rules/rule';
