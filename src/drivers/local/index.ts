import type { Driver } from '../driver';
import { staticDriver } from './static-driver';

export const localDrivers: readonly Driver[] = [staticDriver];
