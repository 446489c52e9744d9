import type { Driver } from '../driver';

export const localDrivers: readonly Driver[] = [];
