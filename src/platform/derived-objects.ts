import type { Cluster } from '../cluster/cluster';
import type { KubeObject } from '../kubernetes/object';
import { monitoringObjects } from '../monitoring/objects';
import { schedulingObjects } from '../scheduling/objects';
import { tenantObjects } from '../tenants/objects';

/** The objects that follow from the app as a whole, and so can be made only once all of it is known. */
export function derivedObjects(cluster: Cluster): KubeObject[] {
  return [...schedulingObjects(cluster), ...tenantObjects(cluster), ...monitoringObjects(cluster)];
}
