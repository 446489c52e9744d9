import { MiB } from '../../kubernetes/quantity';
import { ONE_NODE, type AccessMode, type StorageClass } from '../../kubernetes/storage-kinds';
import type { Capabilities, Limit } from '../../model/driver';
import { parseGoBool } from '../../model/parameters/parameters';
import { safeguardsOf } from './safeguards';

export const SIZE_STEP = 2 * MiB;

const SHARED: readonly AccessMode[] = ['ReadWriteMany'];
const SHARDS: Limit = { because: 'its dataLayout.type is "sharded"', instead: 'a replicated class' };
const NO_SHARE: Limit = {
  because: 'it is migratable or strict-local',
  instead: 'a class that is neither migratable nor strict-local',
};

export function capabilities({ parameters = {} }: StorageClass): Capabilities {
  const migratable = parseGoBool(parameters.migratable) === true;
  const local = parameters.dataLocality === 'strict-local';
  const sharded = parameters['dataLayout.type'] === 'sharded';
  const overNfs = !migratable && !local;
  const safeguards = safeguardsOf(parameters);
  return {
    accessModes: {
      Filesystem: overNfs ? [...ONE_NODE, ...SHARED] : ONE_NODE,
      Block: migratable ? [...ONE_NODE, ...SHARED] : ONE_NODE,
    },
    ...safeguards,
    // Longhorn's own rules judge these, since they can name the parameter that is in the way.
    undecidedModes: { Filesystem: overNfs ? [] : SHARED, Block: migratable ? [] : SHARED },
    expansion: true,
    snapshots: true,
    modification: false,
    // A backup must be restored at its exact size, which longhorn/restore-size judges.
    restore: sharded ? false : 'at least',
    clone: sharded ? false : 'equal',
    limitedBy: {
      ...safeguards.limitedBy,
      ...(sharded && { restore: SHARDS, clone: SHARDS }),
      ...(!overNfs && { 'ReadWriteMany Filesystem': NO_SHARE }),
    },
    size: { step: SIZE_STEP },
    reach: local ? 'node' : 'cluster',
    // A share is open to everyone, and any other volume belongs to root. No `fsGroupPolicy` is stated: Longhorn has
    // the default one, which skips only those shares, and its sidecar supplies a filesystem type where a class has none.
    worldWritable: overNfs ? undefined : false,
  };
}
