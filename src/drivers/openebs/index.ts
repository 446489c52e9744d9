import type { Driver } from '../driver';
import { hostpathDriver } from './hostpath/driver';

export const openEbsDrivers: readonly Driver[] = [hostpathDriver];
