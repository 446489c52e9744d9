import { nameOf } from '../../../kubernetes/object';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { parseGoBool } from '../../../model/parameters/parameters';
import { requestOf, selectsByTier } from '../matching/class-request';
import { candidatesOf, matchPool, poolsOfTier } from '../matching';
import { TIER_LABEL, tierLabelValue } from '../names';
import { poolLabel, type Pool } from '../backend/pools';
import { classRule, MOST_POOLS, reasons } from './class-rule';

const SOURCE = 'NetApp/trident: storage_class/storage_class.go';

export const tierPools = classRule(
  {
    id: 'trident/tier-pools',
    severity: 'error',
    symptom: "Volumes get another tier's settings, or never land on one of their tier's backends.",
    cause:
      "A class selects the virtual pool of a tier that is not its own, or a tier's class misses one of its own pools.",
    fix: `Let each tier's class keep its selector, and add "!${TIER_LABEL}" to the selector of any other class.`,
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const request = requestOf(storageClass);
    const tier = tierLabelValue(nameOf(storageClass));
    if (!request.registered) return;
    const own = poolsOfTier(tier, cluster).map((pool) => ({ pool, ...matchPool(request, pool) }));
    const others = candidatesOf(storageClass, cluster).filter(({ pool }) => pool.labels[TIER_LABEL] !== tier);
    const field = ['parameters'];

    if (own.length === 0) {
      const taken = others.filter(({ pool }) => pool.labels[TIER_LABEL] !== undefined);
      if (taken.length === 0 || selectsByTier(request)) return;
      const tiers = listed(new Set(taken.map(({ pool }) => quoted(pool.labels[TIER_LABEL] ?? ''))), 'and', 4);
      const message = `The class also selects what belongs to the tier ${tiers}, so its volumes may get that tier's settings.`;
      yield { field, severity: 'warning', message, fix: `add "!${TIER_LABEL}" to its selector.` };
      return;
    }
    // excludeStoragePools and additionalStoragePools exist to alter a selection, so what they alter is no fault.
    const unexcluding = request.excludeStoragePools ? { ...request, excludeStoragePools: undefined } : request;
    const missed = own.filter(
      ({ pool }) => !isPlaceholder(pool.backend.driver) && matchPool(unexcluding, pool).answer === 'no',
    );
    const foreign = others.filter(
      ({ pool }) =>
        matchPool({ ...request, additionalStoragePools: undefined }, pool).answer !== 'no' ||
        pool.labels[TIER_LABEL] !== undefined,
    );
    if (missed.length > 0) {
      const message = `The class misses its own tier's pools, so their settings do not apply. ${reasons(missed)}`;
      yield { field, message, fix: 'remove the parameter that rules them out.' };
    }
    if (foreign.length > 0) {
      const names = listed(
        foreign.map(({ pool }) => poolLabel(pool)),
        'and',
        MOST_POOLS,
      );
      const message = `The class selects ${names}, outside its tier, so some volumes will lack the tier's settings.`;
      yield { field, message, fix: `keep the selector "${TIER_LABEL}=${tier}", and add no other tier's pool.` };
    }
  },
);

const TRAITS: Readonly<Record<string, (pool: Pool) => string | undefined>> = {
  driver: ({ backend }) => backend.driver,
  protocol: ({ backend }) => backend.protocol,
  encryption: ({ defaults }) => String(parseGoBool(defaults.encryption) ?? false),
  LUKSEncryption: ({ defaults }) => String(parseGoBool(defaults.LUKSEncryption) ?? false),
  snapshotPolicy: ({ defaults }) => defaults.snapshotPolicy ?? 'none',
  spaceReserve: ({ defaults }) => defaults.spaceReserve ?? 'none',
  unixPermissions: ({ defaults }) => defaults.unixPermissions?.replace(/^0|^---rwxrwxrwx$/, '') || '777',
  'QoS policy': ({ defaults }) => defaults.qosPolicy ?? defaults.adaptiveQosPolicy,
  tieringPolicy: ({ defaults }) => defaults.tieringPolicy,
};

/** What sets pools apart only for a class that chooses by neither label nor name. */
const PLACEMENT: typeof TRAITS = {
  aggregate: ({ backend }) => backend.config.aggregate,
  labels: ({ labels }) => JSON.stringify(Object.entries(labels).sort()),
};

function differ(pools: readonly Pool[], traitOf: (pool: Pool) => string | undefined): boolean {
  const first = pools[0] && traitOf(pools[0]);
  return pools.some((pool) => traitOf(pool) !== first);
}

export const unlikePools = classRule(
  {
    id: 'trident/unlike-pools',
    severity: 'warning',
    symptom: 'Volumes of one class differ in protocol, speed, encryption or snapshots, with no pattern.',
    cause: 'The class matches pools that are not alike, and Trident picks among them at random.',
    fix: 'Narrow the class with a selector or storagePools.',
    source: SOURCE,
  },
  function* (storageClass, cluster) {
    const request = requestOf(storageClass);
    if (!request.registered || selectsByTier(request)) return;
    const pools = candidatesOf(storageClass, cluster)
      .filter(({ answer }) => answer === 'yes')
      .map(({ pool }) => pool);
    const chooses = request.selectors.size > 0 || request.storagePools || request.additionalStoragePools;
    const zonal = pools.some(({ supportedTopologies }) => supportedTopologies.length > 0);
    const overridden = [
      request.attributes.has('encryption') && 'encryption',
      request.attributes.has('provisioningType') && 'spaceReserve',
    ];
    const differences = Object.entries({ ...TRAITS, ...(!chooses && !zonal && PLACEMENT) })
      .filter(([name, of]) => !overridden.includes(name) && differ(pools, of))
      .map(([name]) => name);
    if (differences.length === 0) return;
    yield {
      field: ['parameters'],
      message: `The class selects ${listed(pools.map(poolLabel), 'and', MOST_POOLS)}, which differ in ${listed(differences)}. Trident picks one at random for each volume.`,
      fix: 'narrow the class with "selector" or "storagePools".',
    };
  },
);
