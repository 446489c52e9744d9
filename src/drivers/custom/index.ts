import type { Driver } from '../driver';

export const wellKnownDrivers: readonly Driver[] = [];
