import type { BackendLookup, TierContext } from '../../../model/tiers/tier-type';
import { memoize } from '../../../text/memoize';
import { listed } from '../../../text/phrases';
import { ASA_R2_OFFERS, refusedSettings } from '../backend/asa-r2';
import { assumedBackend, readBackend, type Backend } from '../backend/read';
import type { TridentBackendProps } from '../backend/props';
import type { PoolConfig } from '../backend/config-fields';
import { takesAdaptiveQos } from '../backend/conditions';
import { settingConflicts } from '../backend/conflicts';
import { traitsOf } from '../ontap-drivers';
import { parsePoolList } from '../matching/pool-list';
import { nasSettings, propNameOf, sanSettings } from '../backend/pool-props';
import { renderBackend } from '../backend/render';
import { addsPool, backendRefsOf, poolOf } from './pool';
import { poolShape, type PlainTierProps } from './props';

export interface TierBackend extends Backend {
  /** Absent for a backend that is managed elsewhere. */
  readonly props?: TridentBackendProps;
}

// Every tier on a backend asks. The platform gives it only its namespace, which no tier reads.
const declaredBackend = memoize(
  ({ id, props }: { id: string; props: TridentBackendProps }) => readBackend(renderBackend(id, props, {}), props),
  JSON.stringify,
);

/** The backends that a tier names, without any tier's pool. Refuses whatever they cannot do for it. */
export function backendsFor(
  props: PlainTierProps,
  context: TierContext & BackendLookup<TridentBackendProps>,
): TierBackend[] {
  const backends = backendRefsOf(props).map((ref, index): TierBackend => {
    if (typeof ref === 'string') {
      const own = context.backend(ref);
      return { props: own, ...declaredBackend({ id: ref, props: own }) };
    }
    const field = Array.isArray(props.backend) ? ['backend', index] : ['backend'];
    if (ref.nasType && traitsOf(ref.driver)?.family === 'san')
      context.refuse([...field, 'nasType'], `is not possible: "${ref.existing}" is an ${ref.driver} backend`);
    return assumedBackend(ref.existing, { storageDriverName: ref.driver, nasType: ref.nasType });
  });
  if (new Set(backends.map(({ name }) => name)).size < backends.length)
    context.refuse(['backend'], 'names one backend twice');
  const kinds = new Set(
    backends.flatMap(({ traits, protocol }) => (traits?.family === 'san' ? 'block' : (protocol ?? []))),
  );
  if (kinds.size > 1)
    context.refuse(['backend'], `mixes ${listed(kinds)} storage, so a claim could get either. Make a tier of each`);
  if (props.snapshots && backends.some(({ traits }) => traits?.snapshots === false))
    context.refuse(
      ['snapshots'],
      'is not possible: NetApp does not support snapshots on ontap-nas-economy, even with snapshotDir. Use ontap-nas',
    );

  if (addsPool(props)) refuseBadPool(props, backends, context);
  else refusePoolSettings(props, backends, context);
  if (backends.some(({ asaR2 }) => asaR2)) refuseOnAsaR2(props, context);
  refuseUnlisted(props, backends, context);
  return backends;
}

function refuseBadPool(props: PlainTierProps, backends: readonly TierBackend[], { refuse }: TierContext): void {
  if (props.selector !== undefined || props.storagePools !== undefined)
    refuse(['virtualPool'], 'cannot be true beside "selector" or "storagePools", which select pools that exist');
  if (backends.length === 0) refuse(['backend'], 'is required (the name of a backend, or a list)');
  const { encryption, provisioningType } = props.attributes ?? {};
  if (encryption !== undefined && props.encryption === !encryption)
    refuse(['attributes', 'encryption'], 'contradicts "encryption". Remove it');
  if (provisioningType && props.spaceReserve === (provisioningType === 'thin' ? 'volume' : 'none'))
    refuse(['attributes', 'provisioningType'], 'contradicts "spaceReserve", and would override it. Remove it');

  for (const backend of backends) {
    const { name, driver, traits, config, props: own } = backend;
    if (!own || !traits) {
      const why = own ? 'is not one for ONTAP' : 'is managed elsewhere';
      return refuse(['backend'], `cannot take the tier's pool: "${name}" ${why}. Say "virtualPool: false"`);
    }
    if (own.adopted && !own.hideAggregates && !config.storage?.length) {
      refuse(
        ['backend'],
        `is "${name}", which is adopted and has no virtual pool yet. The first one hides its aggregates: classes that name an aggregate stop matching, and the others get this tier's settings. To go ahead, set "hideAggregates: true" on the backend; or say "virtualPool: false" here`,
      );
    }
    const foreign = firstGiven(props, traits.family === 'nas' ? sanSettings : nasSettings);
    if (foreign) refuse([foreign], `is not possible: "${name}" is an ${driver} backend`);
    if (props.adaptiveQosPolicy !== undefined && !takesAdaptiveQos(backend))
      refuse(['adaptiveQosPolicy'], 'is not possible: qtrees take no adaptive QoS policy');
    for (const { field, message } of settingConflicts(props, backend)) refuse(field, message);
  }
}

function refuseOnAsaR2(props: PlainTierProps, { name, refuse }: TierContext): void {
  const { defaults } = poolOf(name, props) as PoolConfig;
  for (const { key, message } of refusedSettings(defaults)) refuse([propNameOf(key)], message);
  for (const [key, offer] of Object.entries(ASA_R2_OFFERS)) {
    const asked = props.attributes?.[key as keyof typeof ASA_R2_OFFERS] ?? offer;
    if (asked !== offer)
      refuse(
        ['attributes', key],
        `cannot be "${asked}" on an ASA r2: the class would select none of its pools. Remove it`,
      );
  }
}

function refusePoolSettings(props: PlainTierProps, backends: readonly TierBackend[], { refuse }: TierContext): void {
  if (backends.length === 0 && (props.virtualPool ?? props.selector ?? props.storagePools) === undefined)
    refuse(['backend'], 'is required (the name of a backend, or a list)');
  const setting = firstGiven(props, poolShape);
  if (!setting) return;
  const elsewhere = backends.find((backend) => !backend.props);
  const why = elsewhere
    ? `the backend "${elsewhere.name}" is managed elsewhere`
    : 'a tier with "selector", "storagePools" or "virtualPool: false" has no pool of its own';
  refuse([setting], `is not possible: it is a setting of a pool, and ${why}. Set it on the backend`);
}

// `storagePools` alone decides where volumes go, while `backend` would still give the driver and the mount options.
function refuseUnlisted(props: PlainTierProps, backends: readonly TierBackend[], { refuse }: TierContext): void {
  if (props.storagePools === undefined) return;
  const entries = [props.storagePools, props.additionalStoragePools ?? ''].flatMap(
    (list) => parsePoolList(list).value?.entries ?? [],
  );
  const unlisted = backends.find(({ name = '' }) => !entries.some(({ backend }) => backend.test(name)));
  if (unlisted)
    refuse(['storagePools'], `selects nothing on "${unlisted.name}", which "backend" names. Make the two agree`);
}

function firstGiven(props: PlainTierProps, shape: object): string | undefined {
  return Object.entries(props).find(([key, value]) => value !== undefined && key in shape)?.[0];
}
