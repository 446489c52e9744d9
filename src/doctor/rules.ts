import type { Driver } from '../drivers/driver';
import { objectDrift, volcanoDrift } from './drift';
import type { DoctorRule } from './examination';
import { attachLimit, driverMissing } from './nodes';
import { claimPending, podPending } from './pending';
import { volumeNodeGone } from './stranded';
import { volcanoPodWaits } from './volcano';
import { releasedVolume, snapshotCrdsMissing } from './volumes';

const GENERAL = [
  volcanoPodWaits,
  podPending,
  claimPending,
  driverMissing,
  attachLimit,
  releasedVolume,
  volumeNodeGone,
  snapshotCrdsMissing,
  objectDrift,
  volcanoDrift,
];

export function doctorRulesFor(drivers: readonly Driver[]): DoctorRule[] {
  return [...GENERAL, ...new Set(drivers.flatMap(({ doctor }) => doctor?.rules ?? []))];
}
