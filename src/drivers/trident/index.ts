import type { Driver } from '../driver';

export const tridentDrivers: readonly Driver[] = [];
