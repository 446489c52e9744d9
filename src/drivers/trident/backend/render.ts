import { definedFields, type KubeObject } from '../../../kubernetes/object';
import { mergePatch } from '../../../kubernetes/merge-patch';
import type { TridentBackendProps } from './props';
import { BACKEND, POOL } from './config-fields';
import { TridentBackendConfig } from '../kinds';
import { DEFAULT_NAMESPACE, GROUP } from '../names';
import type { CommonProps } from '../../../model/platform';
import { tridentSection } from '../section';

type Spec = Record<string, unknown>;

/** The TridentBackendConfig, with the pools of the backend's tiers after its own. */
export function renderBackend(
  id: string,
  props: TridentBackendProps,
  platform: CommonProps,
  tierPools: readonly object[] = [],
): KubeObject {
  return {
    apiVersion: `${GROUP}/v1`,
    kind: TridentBackendConfig.name,
    metadata: {
      name: id,
      namespace: props.namespace ?? tridentSection.of(platform)?.namespace ?? DEFAULT_NAMESPACE,
      ...props.metadata,
    },
    spec: withPools(mergePatch(typedSpec(id, props), props.spec ?? {}) as Spec, tierPools),
  };
}

/** An entry of `storage`, or the same fields at the top of a backend. Everything under `defaults` is a string. */
export function renderPool(pool: Readonly<Spec>): Spec {
  const { luksEncryption, ...defaults } = (pool.defaults ?? {}) as Spec;
  const settings = stringified(defaults, { LUKSEncryption: luksEncryption });
  return definedFields(
    Object.fromEntries(Object.keys(POOL.fields).map((key) => [key, pool[key]])),
    stringified({ useBalancedPlacement: pool.useBalancedPlacement }),
    { defaults: Object.keys(settings).length > 0 ? settings : undefined },
  );
}

function typedSpec(id: string, props: TridentBackendProps): Spec {
  const { driver, virtualPools, defaults, ...rest } = props as Spec;
  const fields = Object.fromEntries(Object.entries(rest).filter(([key]) => key in BACKEND.fields));
  const { nfsMountOptions, limitAggregateUsage, cloneSplitDelay, qtreesPerFlexvol, lunsPerFlexvol } = fields;
  const { denyNewVolumePools } = fields;
  return definedFields(fields, {
    version: 1,
    storageDriverName: driver,
    backendName: fields.backendName ?? id,
    deletionPolicy: fields.deletionPolicy ?? 'retain',
    autoExportPolicy: fields.autoExportPolicy ?? (fields.autoExportCIDRs ? true : undefined),
    // Left unset, Trident falls back to ZAPI, which has no NVMe.
    useREST: fields.useREST ?? (fields.sanType === 'nvme' ? true : undefined),
    nfsMountOptions: Array.isArray(nfsMountOptions) ? nfsMountOptions.join(',') : nfsMountOptions,
    limitAggregateUsage: limitAggregateUsage === undefined ? undefined : `${limitAggregateUsage}%`,
    ...stringified({ cloneSplitDelay, qtreesPerFlexvol, lunsPerFlexvol, denyNewVolumePools }),
    ...renderPool({ defaults, ...fields }),
    storage: (virtualPools as Spec[] | undefined)?.map(renderPool),
  });
}

function withPools(spec: Spec, tierPools: readonly object[]): Spec {
  if (tierPools.length === 0) return spec;
  const key = Object.keys(spec).findLast((each) => each.toLowerCase() === 'storage') ?? 'storage';
  const own = spec[key];
  return { ...spec, [key]: [...(Array.isArray(own) ? own : []), ...tierPools] };
}

function stringified(...parts: readonly Spec[]): Spec {
  return Object.fromEntries(Object.entries(definedFields(...parts)).map(([key, value]) => [key, String(value)]));
}
