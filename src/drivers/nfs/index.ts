import type { Driver } from '../driver';

export const nfsDrivers: readonly Driver[] = [];
