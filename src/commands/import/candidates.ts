import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import type { Cluster } from '../../model/cluster/cluster';
import { authoredMetadata } from '../../kubernetes/server-fields';
import type { Kind } from '../../kubernetes/kind';
import { formatField, nameOf, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { PersistentVolume, StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { CLASS_FIELDS } from '../../rules/objects/layouts';
import { objectName } from '../../formats/props/fields';
import { listed } from '../../text/phrases';
import { secretsIn } from '../../text/secrets';
import type { Ledger } from '../../model/import/draft';
import { installerOf } from './installers';

const OBJECT_FIELDS = ['apiVersion', 'kind', 'metadata'];
/** external-provisioner gives each of its volumes this attribute. Its annotation is no sign: static samples have it too. */
const PROVISIONER_MARK = 'storage.kubernetes.io/csiProvisionerIdentity';

/** The StorageClasses that a platform can take over, each as an API server would hold it. */
export function classesToImport(cluster: Cluster, ledger: Ledger): StorageClass[] {
  return toImport(StorageClass, CLASS_FIELDS, cluster, ledger);
}

export function snapshotClassesToImport(cluster: Cluster, ledger: Ledger): VolumeSnapshotClass[] {
  return toImport(VolumeSnapshotClass, ['driver', 'deletionPolicy', 'parameters'], cluster, ledger);
}

export function attributeClassesToImport(cluster: Cluster, ledger: Ledger): VolumeAttributesClass[] {
  return toImport(VolumeAttributesClass, ['driverName', 'parameters'], cluster, ledger);
}

/** The volumes that a person wrote, of the drivers whose tiers have `volumes`. */
export function volumesToImport(cluster: Cluster, ledger: Ledger): PersistentVolume[] {
  const isStatic = ({ spec: { csi } }: PersistentVolume): boolean =>
    !!csi && !!cluster.driverNamed(csi.driver)?.adoptVolume && !csi.volumeAttributes?.[PROVISIONER_MARK];
  return toImport(PersistentVolume, ['spec', 'status'], cluster, ledger, isStatic);
}

function toImport<T extends KubeObject>(
  kind: Kind<T>,
  fields: readonly string[],
  cluster: Cluster,
  ledger: Ledger,
  isWanted: (object: T) => boolean = () => true,
): T[] {
  const readable = new Set<KubeObject>(cluster.all(kind));
  for (const object of cluster.malformed.keys()) {
    if (object.kind === kind.name && !readable.has(object))
      ledger.leaveOut(object, 'An API server would refuse it. "cdk8s-storage check" says why.');
  }

  const obstacleTo = (object: T): string | undefined => {
    const name = nameOf(object);
    if (cluster.get(kind, name) !== object) return 'A later object in the input has its name, and replaces it.';
    const installer = installerOf(object, cluster);
    if (installer) return installer;
    if (!objectName.safeParse(object.metadata.name).success) return 'An API server would refuse its name.';
    const secrets = secretFields(object).map(formatField);
    if (secrets.length === 0) return undefined;
    return `It holds a secret in ${listed(secrets)}, which no platform may. Change the exposed value, and make a new ${kind.name.endsWith('Class') ? 'class' : 'volume'} that names a Secret.`;
  };

  return cluster
    .all(kind)
    .filter(isWanted)
    .flatMap((object) => {
      const obstacle = obstacleTo(object);
      if (obstacle) {
        ledger.leaveOut(object, obstacle);
        return [];
      }
      const unquoted = cluster.malformed.get(object)?.map(({ path }) => formatField(path as FieldPath));
      if (unquoted)
        ledger.note(
          object,
          `An API server refuses the unquoted value of ${listed(unquoted)}. The platform has it as text.`,
        );
      const unknown = Object.keys(object).filter((key) => ![...OBJECT_FIELDS, ...fields].includes(key));
      if (unknown.length === 0) return [object];
      const names = listed(unknown.map((key) => formatField([key])));
      ledger.note(
        object,
        `A ${kind.name} has no field ${names}, so no cluster holds it, and the platform does not either.`,
      );
      return [Object.fromEntries(Object.entries(object).filter(([key]) => !unknown.includes(key))) as T];
    });
}

function secretFields(object: KubeObject): FieldPath[] {
  return secretsIn({ ...object, metadata: authoredMetadata(object.metadata) });
}
