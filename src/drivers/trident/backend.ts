import type { Cluster } from '../../cluster/cluster';
import { isRecord, nameOf, valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import type { BackendConfig } from './config-fields';
import { decodeConfig, type Decoded } from './decode-config';
import { BackendRecord, TridentBackendConfig, TridentBackendFile } from './kinds';
import { GROUP } from './names';
import { traitsOf, type OntapTraits } from './ontap-drivers';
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
  /** In Trident's order: a virtual pool's position is its name. */
  readonly pools: readonly Pool[];
}

export function readBackend(object: KubeObject): Backend {
  const decoded = decodeConfig(isRecord(object.spec) ? object.spec : {});
  const { backendName, storageDriverName: driver = '', nasType = 'nfs', sanType = 'iscsi' } = decoded.config;
  const isFile = object.kind === TridentBackendFile.name;
  const traits = traitsOf(driver);
  const pools: Pool[] = [];
  const backend: Backend = {
    ...decoded,
    object,
    isFile,
    name: backendName ?? (isFile ? undefined : nameOf(object)),
    driver,
    traits,
    protocol: traits && (traits.family === 'nas' ? nasType : sanType).toLowerCase(),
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

function readAll(cluster: Cluster): Backend[] {
  return [...cluster.all(TridentBackendFile), ...cluster.all(TridentBackendConfig)].map(readBackend);
}

function onePerName(cluster: Cluster): Backend[] {
  return [...new Map(writtenBackendsOf(cluster).map((backend) => [backend.name ?? backend, backend])).values()];
}

function hasNoHiddenBackend(cluster: Cluster): boolean {
  const names = new Set(backendsOf(cluster).map(({ name }) => name));
  return cluster.complete && cluster.all(BackendRecord).every(({ backendName }) => names.has(backendName));
}
