import type { StringMap } from '../../../kubernetes/object';
import { parseGoBool } from '../../../model/parameters/parameters';
import type { Backend } from './read';
import type { PoolConfig, PoolDefaults } from './config-fields';

/** What a class selects, with everything that it inherits from its backend. */
export interface Pool {
  readonly backend: Backend;
  /** A virtual pool's position in `storage`. */
  readonly index?: number;
  /** Undefined where only the array knows. Such a pool stands for all of the SVM's aggregates. */
  readonly name?: string;
  readonly labels: StringMap;
  readonly region?: string;
  readonly zone?: string;
  readonly supportedTopologies: readonly StringMap[];
  /** Only what is written, on the pool or the backend: Trident's own defaults are not filled in. */
  readonly defaults: PoolDefaults;
}

const MANAGED_POOL = 'managed_storage_pool';

/** Follows getStorageBackendSpecsCommon and initializeVirtualPools in storage_drivers/ontap/ontap_common.go. */
export function poolsOf(backend: Backend): Pool[] {
  const { config, name, driver, traits } = backend;
  const inherit = (own: PoolConfig, place: Pick<Pool, 'index' | 'name'>): Pool => ({
    backend,
    ...place,
    labels: { ...config.labels, ...own.labels },
    region: own.region ?? config.region,
    zone: own.zone ?? config.zone,
    supportedTopologies: own.supportedTopologies ?? config.supportedTopologies ?? [],
    defaults: { ...config.defaults, ...own.defaults },
  });
  if (config.storage?.length) {
    return config.storage.map((own, index) =>
      inherit(own, { index, name: traits && name !== undefined ? `${name}_pool_${index}` : undefined }),
    );
  }
  const managed = backend.asaR2 || driver === 'ontap-nas-flexgroup' || parseGoBool(config.useBalancedPlacement);
  return [inherit({}, { name: traits && (managed ? MANAGED_POOL : config.aggregate) })];
}

/** What a message calls the pool: `backend:pool`, as in a pool list. */
export function poolLabel({ backend, name, index }: Pool): string {
  const unnamed = index === undefined ? '(any aggregate)' : `(virtual pool ${index})`;
  return `${backend.name ?? backend.object.metadata.name}:${name ?? unnamed}`;
}
