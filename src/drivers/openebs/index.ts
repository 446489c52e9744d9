import type { Driver } from '../driver';

export const openEbsDrivers: readonly Driver[] = [];
