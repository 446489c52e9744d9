import type { Cluster } from '../../../model/cluster/cluster';
import { isRecord, nameOf, valueAt, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { isLive } from '../../../model/cluster/provenance';
import type { TridentBackendProps } from './props';
import type { BackendConfig } from './config-fields';
import { decodeConfig, type Decoded } from './decode-config';
import { asksForFsx } from '../fsx-class';
import { BackendRecord, TridentBackendConfig, TridentBackendFile, TridentConfigurator } from '../kinds';
import { GROUP, PROVISIONER, TRIDENT } from '../names';
import { traitsOf, type OntapTraits } from '../ontap-drivers';
import { poolsOf, type Pool } from './pools';

/** A TridentBackendConfig or a backend JSON, as Trident understands it. */
export interface Backend extends Decoded {
  readonly object: KubeObject;
  /** True for a backend JSON. */
  readonly isFile: boolean;
  /** What pool lists call it. Undefined for a JSON without `backendName`, which Trident names after a LIF. */
  readonly name?: string;
  /** Empty if the spec names none. */
  readonly driver: string;
  /** Undefined unless the driver is one of ONTAP's. Of any other backend, little is known. */
  readonly traits?: OntapTraits;
  /** `nfs`, `smb`, `iscsi`, `nvme` or `fcp`. */
  readonly protocol?: string;
  /** Only a platform can say so: no manifest shows it. */
  readonly asaR2: boolean;
  /** In Trident's order: a virtual pool's position is its name. */
  readonly pools: readonly Pool[];
}

export function readBackend(object: KubeObject, props?: TridentBackendProps): Backend {
  const decoded = decodeConfig(isRecord(object.spec) ? object.spec : {});
  const { backendName, storageDriverName: driver = '', nasType = 'nfs', sanType = 'iscsi' } = decoded.config;
  const isFile = object.kind === TridentBackendFile.name;
  const traits = traitsOf(driver);
  const pools: Pool[] = [];
  const backend: Backend = {
    object,
    ...decoded,
    isFile,
    name: backendName ?? (isFile ? undefined : nameOf(object)),
    driver,
    traits,
    protocol: traits && (traits.family === 'nas' ? nasType : sanType).toLowerCase(),
    asaR2: props?.driver === 'ontap-san' && props.asaR2 === true,
    pools,
  };
  for (const pool of poolsOf(backend)) pools.push(pool);
  return backend;
}

/** A backend that is not in the input, of which only this much is known. */
export function assumedBackend(name: string, spec: BackendConfig): Backend {
  return readBackend({ apiVersion: `${GROUP}/v1`, kind: TridentBackendConfig.name, metadata: { name }, spec });
}

/** What a message calls the backend. */
export function backendLabel({ name, object }: Backend): string {
  return name ?? nameOf(object);
}

/** The path from the backend's object to a field of its config, in the letter case that the user wrote. */
export function fieldIn({ object }: Backend, ...path: FieldPath): FieldPath {
  const field: (string | number)[] = ['spec'];
  for (const step of path) {
    const parent = valueAt(object, field);
    const keys = isRecord(parent) ? Object.keys(parent) : [];
    field.push(keys.findLast((key) => key.toLowerCase() === String(step).toLowerCase()) ?? step);
  }
  return field;
}

/** Every backend in the input, even those that share a name. */
export function writtenBackendsOf(cluster: Cluster): readonly Backend[] {
  return cluster.memo(readAll);
}

/** One backend per name. A TridentBackendConfig takes over a JSON of the same name, as it does in Trident. */
export function backendsOf(cluster: Cluster): readonly Backend[] {
  return cluster.memo(onePerName);
}

/** Whether a class can select nothing beyond `backendsOf`. */
export function knowsAllBackends(cluster: Cluster): boolean {
  return cluster.memo(hasNoHiddenBackend);
}

/** The props from which the platform made this object, if it did. */
export function declaredProps(object: KubeObject, cluster: Cluster): TridentBackendProps | undefined {
  return object.kind === TridentBackendConfig.name ? cluster.memo(propsById).get(nameOf(object)) : undefined;
}

function readAll(cluster: Cluster): Backend[] {
  return [...cluster.all(TridentBackendFile), ...cluster.all(TridentBackendConfig)].map((object) =>
    readBackend(object, declaredProps(object, cluster)),
  );
}

function propsById({ platform }: Cluster): Map<string, TridentBackendProps> {
  const declared = platform?.backends.filter(({ type }) => type === TRIDENT) ?? [];
  return new Map(declared.map(({ id, props }) => [id, props as TridentBackendProps]));
}

function onePerName(cluster: Cluster): Backend[] {
  return [...new Map(writtenBackendsOf(cluster).map((backend) => [backend.name ?? backend, backend])).values()];
}

function hasNoHiddenBackend(cluster: Cluster): boolean {
  const names = new Set(backendsOf(cluster).map(({ name }) => name));
  // The operator makes backends from these. Only a dump of a live cluster holds those backends too.
  const makers = [
    ...cluster.all(TridentConfigurator),
    ...cluster
      .all(StorageClass)
      .filter(({ provisioner, parameters }) => provisioner === PROVISIONER && asksForFsx(parameters)),
  ];
  return (
    cluster.complete &&
    makers.every(isLive) &&
    cluster.all(BackendRecord).every(({ backendName }) => names.has(backendName))
  );
}
