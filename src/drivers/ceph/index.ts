import type { Driver } from '../driver';

export const cephDrivers: readonly Driver[] = [];
