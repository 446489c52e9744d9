import type { Driver } from '../driver';

export const everestDrivers: readonly Driver[] = [];
