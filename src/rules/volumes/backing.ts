import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import type { Capabilities, Limit } from '../../model/driver';
import {
  CSIDriver,
  MANY_NODES,
  StorageClass,
  type AccessMode,
  type PersistentVolume,
} from '../../kubernetes/storage-kinds';
import { couldBeCsiName } from '../../kubernetes/names';
import { isPlaceholder } from '../../text/placeholder';
import { isKnownBound, isWhole } from '../claims/demand';
import { onlyNodeOf } from '../workloads/placement';
import { candidatesFor, volumeOf } from './matching';
import type { CsiSource } from './static-volume-rule';

/** What stands behind a claim. What its own volume says outweighs its class. */
export interface Backing {
  readonly volume?: PersistentVolume;
  /** The CSI driver's name, or the provisioner's. Absent for a volume of an in-tree type, and where not known. */
  readonly driverName?: string;
  readonly capabilities: Capabilities;
}

export function backingOf(cluster: Cluster, claim: Claim): Backing {
  const known = claim.className !== undefined || isWhole(claim) ? claim.storageClass : undefined;
  const storageClass = known ?? usualClassNamed(cluster, claim.className);
  const ofClass = storageClass && {
    driverName: cluster.driverNameOf(storageClass),
    capabilities: cluster.capabilitiesOf(storageClass),
  };
  const volume =
    volumeOf(cluster, claim) ??
    (ofClass && ofClass.capabilities.provisions !== false ? undefined : candidatesFor(cluster, claim).first);
  // The volumes of a class that provisions nothing may be of any driver.
  if (!volume)
    return ofClass?.capabilities.provisions === false
      ? { capabilities: ofClass.capabilities }
      : (ofClass ?? { capabilities: {} });

  const { csi, nfs, hostPath, local, nodeAffinity } = volume.spec;
  const driverName = csi?.driver;
  const inherited =
    csi && driverName !== ofClass?.driverName ? staticCapabilities(cluster, csi) : ofClass?.capabilities;
  const capabilities: Capabilities = {
    ...inherited,
    ...(hostPath !== undefined && { exclusive: false }),
    ...(nfs && { reach: 'cluster', exclusive: false }),
    ...((local || onlyNodeOf(nodeAffinity?.required)) && { reach: 'node' }),
  };
  return { volume, driverName, capabilities };
}

/** What a class that is not in the input most likely is, by its name. */
function usualClassNamed(cluster: Cluster, name: string | undefined): StorageClass | undefined {
  if (name === undefined || cluster.has(StorageClass, name)) return undefined;
  return cluster.memo(usualClasses).get(name);
}

function usualClasses({ drivers }: Cluster): Map<string, StorageClass> {
  const all = drivers.flatMap(({ usualClasses: own = {} }) => Object.entries(own));
  return new Map(all.map(([name, provisioner]) => [name, bareClass(provisioner, name)]));
}

/** What confines the claim's pods to one node or zone, if anything does. */
export type Confinement = 'one pod' | 'node-local' | 'one attachment';

export function confinementOf(cluster: Cluster, claim: Claim): Confinement | undefined {
  if (claim.accessModes.includes('ReadWriteOncePod')) return 'one pod';
  const { volume, driverName, capabilities } = backingOf(cluster, claim);
  // The attach controller goes by the volume's modes, which may be wider than the claim's.
  const modes: readonly AccessMode[] = volume?.spec.accessModes ?? claim.accessModes;
  const once = modes.length > 0 && modes.every((mode) => mode === 'ReadWriteOnce');
  if (capabilities.reach === 'node') return once || volume ? 'node-local' : undefined;
  return once && isExclusive(cluster, { driverName, capabilities }) ? 'one attachment' : undefined;
}

/** Whether Kubernetes attaches this CSI volume to one node at a time. */
export function attachesOnce(cluster: Cluster, { spec: { csi, accessModes = [] } }: PersistentVolume): boolean {
  if (!csi || MANY_NODES.some((mode) => accessModes.includes(mode))) return false;
  const capabilities = capabilitiesOfSource(cluster, csi);
  return capabilities.reach !== 'node' && isExclusive(cluster, { driverName: csi.driver, capabilities });
}

function isExclusive(cluster: Cluster, { driverName, capabilities }: Backing): boolean {
  const attaches = driverName === undefined || cluster.get(CSIDriver, driverName)?.spec?.attachRequired !== false;
  return capabilities.exclusive ?? attaches;
}

/** The CSI driver that would take a snapshot or make a clone of a claim. */
export interface Copier {
  /** Absent where it is not known, or cannot do that. */
  readonly driverName?: string;
  readonly impossible: boolean;
  readonly limit?: Limit;
}

export function copierOf(cluster: Cluster, claim: Claim, ability: 'snapshots' | 'clone'): Copier {
  const { volume, driverName, capabilities } = backingOf(cluster, claim);
  // A volume that is named but not in the input need not come from the class's driver.
  const driver = volume || claim.dynamic || isKnownBound(claim) ? driverName : undefined;
  const isUnable = !!driver && !isPlaceholder(driver) && (capabilities[ability] === false || !couldBeCsiName(driver));
  return isUnable || (volume && !volume.spec.csi)
    ? { impossible: true, limit: capabilities.limitedBy?.[ability] }
    : { impossible: false, driverName: driver };
}

/** A static volume's attributes play the part of a class's parameters. */
export function capabilitiesOfSource(cluster: Cluster, { driver, volumeAttributes }: CsiSource): Capabilities {
  return cluster.driverNamed(driver)?.capabilities({ ...bareClass(driver), parameters: volumeAttributes }) ?? {};
}

function staticCapabilities(cluster: Cluster, csi: CsiSource): Capabilities {
  const { reach, exclusive } = capabilitiesOfSource(cluster, csi);
  return { reach, exclusive };
}

function bareClass(provisioner: string, name?: string): StorageClass {
  return { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', metadata: { name }, provisioner };
}
