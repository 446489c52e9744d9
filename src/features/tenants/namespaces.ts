import { valueAt } from '../../kubernetes/object';
import { OF_CLASS } from '../../kubernetes/quota-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import { tenantObjects } from './objects';
import { tenantsSection } from './props';

/** The tenants whose quota leaves room for a claim on the class. */
export function namespacesUsing(className: string, cluster: Cluster): string[] {
  const limit = ['spec', 'hard', `${className}${OF_CLASS}persistentvolumeclaims`];
  const quotas = cluster.memo(tenantObjects).filter((each) => valueAt(each, limit) === '0');
  const denied = new Set(quotas.map(({ metadata }) => metadata.namespace));
  return Object.keys(tenantsSection.in(cluster) ?? {}).filter((namespace) => !denied.has(namespace));
}
