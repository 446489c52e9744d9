import type { AccessMode } from '../kubernetes/storage-kinds';
import { memoize } from '../text/memoize';
import type { Capabilities } from './driver';

const SHORT: Record<AccessMode, string> = {
  ReadWriteOnce: 'RWO',
  ReadWriteOncePod: 'RWOP',
  ReadOnlyMany: 'ROX',
  ReadWriteMany: 'RWX',
};
const IN_ORDER = Object.keys(SHORT) as AccessMode[];

/** Such as "RWO, RWOP; block: RWO, RWX". A guaranteed mode that is not known to work or to fail is listed as unchecked. */
export function formatAccessModes(capabilities: Capabilities, guaranteed: readonly AccessMode[] = []): string {
  const undecided = guaranteed.filter((mode) => capabilities.undecidedModes?.Filesystem?.includes(mode));
  const doubt = undecided.length > 0 ? `; unchecked: ${undecided.map((mode) => SHORT[mode]).join(', ')}` : '';
  return offeredModes(capabilities) + doubt;
}

function offeredModes({ accessModes, volumes }: Capabilities): string {
  if (volumes === false) return 'not for volume claims';
  const [files, block] = [inShort(accessModes?.Filesystem ?? []), inShort(accessModes?.Block ?? [])];
  if (files && files === block) return `${files}; also as block`;
  return [files, block && `block: ${block}`].filter(Boolean).join('; ') || 'not known';
}

const inShort = memoize((modes: readonly AccessMode[]): string =>
  IN_ORDER.filter((mode) => modes.includes(mode))
    .map((mode) => SHORT[mode])
    .join(', '),
);
