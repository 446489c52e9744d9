import type { Driver } from '../driver';

export const longhornDrivers: readonly Driver[] = [];
