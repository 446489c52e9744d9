import type { TierType } from '../platform/tier-type';
import { cephDrivers } from './ceph';
import { wellKnownDrivers } from './custom';
import { customTier } from './custom/tier';
import type { Driver } from './driver';
import { everestDrivers } from './everest';
import { localDrivers } from './local';
import { longhornDrivers } from './longhorn';
import { nfsDrivers } from './nfs';
import { openEbsDrivers } from './openebs';
import { tridentDrivers } from './trident';

/** The first driver that serves a name gets it, so the catch-alls come last. */
const BUILT_IN: readonly Driver[] = [
  ...openEbsDrivers,
  ...localDrivers,
  ...tridentDrivers,
  ...everestDrivers,
  ...cephDrivers,
  ...nfsDrivers,
  ...longhornDrivers,
  ...wellKnownDrivers,
];

/** The drivers for one run. An outside driver takes precedence over a built-in one that serves the same name. */
export function driversWith(outside: readonly Driver[] = []): readonly Driver[] {
  return outside.length === 0 ? BUILT_IN : [...outside, ...BUILT_IN];
}

/** One for each `type` that a platform file may name. */
export function tierTypesOf(drivers: readonly Driver[]): TierType[] {
  const tiers: TierType[] = [...drivers.flatMap(({ tier }) => tier ?? []), customTier];
  return tiers.filter((tier) => tiers.find(({ type }) => type === tier.type) === tier);
}
