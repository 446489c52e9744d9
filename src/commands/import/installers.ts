import { nameOf, type KubeObject } from '../../kubernetes/object';
import { StorageClass, VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { isLive } from '../../model/cluster/provenance';
import { KUBECTL, ownerOf, UNKNOWN } from '../../model/import/owners';

const INSTALLER = "Its driver's installer creates it, and goes on owning it.";

/** Why an object is not the user's to take over, where a driver's installer or a managed platform made it. */
export function installerOf(object: KubeObject, cluster: Cluster): string | undefined {
  const name = nameOf(object);
  const { provisioner, driver: driverName } = object;
  const driver = cluster.driverNamed(String(provisioner ?? driverName));
  const isClass = object.kind === StorageClass.name;
  if (isClass && driver?.builtInClasses?.includes(name)) return INSTALLER;
  if (object.kind === VolumeSnapshotClass.name && driver?.builtInSnapshotClasses?.includes(name)) return INSTALLER;
  // A manifest is the user's own, whatever name and labels were copied into it.
  if (!isLive(object)) return undefined;

  const mode = addOnModeOf(object);
  const owner = ownerOf(object);
  if (isClass && driver?.managedBy?.classes?.includes(name) && (mode || owner === UNKNOWN || owner === KUBECTL))
    return `${driver.managedBy.name} creates it. Claims can go on naming it; for other settings, add a tier of another name.`;
  if (mode === 'Reconcile') return "The cluster's add-on manager owns it, and would undo each change.";
  return mode && owner === UNKNOWN
    ? "The cluster's add-on manager owns it, and creates it again when it is deleted."
    : undefined;
}

/** From kubernetes, `cluster/addons/addon-manager/README.md`. */
function addOnModeOf({ metadata: { labels = {} } }: KubeObject): string | undefined {
  const older = labels['kubernetes.io/cluster-service'] === 'true' ? 'Reconcile' : undefined;
  return labels['addonmanager.kubernetes.io/mode'] ?? older;
}
