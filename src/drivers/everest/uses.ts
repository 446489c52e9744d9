import { claimsOf, type Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { FS_TYPE } from '../../kubernetes/csi-parameters';
import { splitMountOptions } from '../../kubernetes/mount-options';
import type { FieldPath, KubeObject, StringMap } from '../../kubernetes/object';
import { PersistentVolume, StorageClass } from '../../kubernetes/storage-kinds';
import { BUILT_IN_CLASSES, type BuiltInClass } from './built-ins';
import { claimAnnotationsOf } from './claim-annotations';
import { isEverestName, KEY } from './names';
import { storageOf, storageOfDriver, type Storage } from './storage';
import { everestSection } from './section';

/** A class, a claim or a volume of Everest's, with the settings that hold for it. */
export interface Use<T extends KubeObject = KubeObject> {
  readonly object: T;
  readonly storage: Storage;
  readonly settings: StringMap;
  readonly mountOptions: readonly string[];
}

export interface ClaimUse extends Use {
  readonly claim: Claim;
  readonly annotations: StringMap;
  /** Set when its class is not in the input, and has the name of one that CCE creates. */
  readonly builtIn?: BuiltInClass;
  /** The highest severity of a finding on it: a warning while nothing but a class name points to Everest. */
  readonly worst: 'error' | 'warning';
}

export function classUses(cluster: Cluster): readonly Use<StorageClass>[] {
  return cluster.memo(findClassUses);
}

export function volumeUses(cluster: Cluster): readonly Use<PersistentVolume>[] {
  return cluster.memo(findVolumeUses);
}

export function claimUses(cluster: Cluster): ReadonlyMap<Claim | undefined, ClaimUse> {
  return cluster.memo(findClaimUses);
}

/** The claims that Everest has yet to provision. */
export function dynamicClaimUses(cluster: Cluster): ClaimUse[] {
  return [...claimUses(cluster).values()].filter(({ claim }) => claim.dynamic);
}

export function isCce(cluster: Cluster): boolean {
  return everestSection.in(cluster) !== undefined || classUses(cluster).length + volumeUses(cluster).length > 0;
}

/** Where a claim's annotation is written, or would be. */
export function annotationField({ field }: Claim, key: string): FieldPath {
  return [...field.slice(0, -1), 'metadata', 'annotations', key];
}

function findClassUses(cluster: Cluster): Use<StorageClass>[] {
  return cluster.all(StorageClass).flatMap((object) => {
    const storage = isEverestName(object.provisioner) && storageOf(object);
    if (!storage) return [];
    const settings = { ...object.parameters, ...claimAnnotationsOf(object) };
    return { object, storage, settings, mountOptions: splitMountOptions(object.mountOptions ?? []) };
  });
}

function findVolumeUses(cluster: Cluster): Use<PersistentVolume>[] {
  return cluster.all(PersistentVolume).flatMap((object) => {
    const { csi, mountOptions = [] } = object.spec;
    const storage = storageOfDriver(csi?.driver);
    if (!storage) return [];
    const settings = { ...csi?.volumeAttributes, ...(csi?.fsType && { [FS_TYPE]: csi.fsType }) };
    return { object, storage, settings, mountOptions: splitMountOptions(mountOptions) };
  });
}

function findClaimUses(cluster: Cluster): Map<Claim, ClaimUse> {
  const classes = new Map<StorageClass | undefined, Use>(classUses(cluster).map((use) => [use.object, use]));
  const uses = new Map<Claim, ClaimUse>();
  for (const claim of claimsOf(cluster)) {
    const { object, storageClass, className = '' } = claim;
    const builtIn = storageClass || cluster.has(StorageClass, className) ? undefined : BUILT_IN_CLASSES.get(className);
    const storage = (classes.get(storageClass) ?? builtIn)?.storage;
    if (!storage) continue;
    const { annotations = {} } = claim.metadata;
    const { parameters = {} } = storageClass ?? builtIn ?? {};
    const certain =
      cluster.complete || isCce(cluster) || Object.keys(annotations).some((key) => key.startsWith('everest.io/'));
    uses.set(claim, {
      object,
      claim,
      annotations,
      builtIn,
      storage: storage === 'evs' && KEY.dedicatedStorageId in annotations ? 'dss' : storage,
      settings: claim.metadata.annotations ? { ...parameters, ...annotations } : parameters,
      mountOptions: [],
      worst: certain ? 'error' : 'warning',
    });
  }
  return uses;
}
