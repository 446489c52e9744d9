import type { Cluster } from '../cluster/cluster';
import type { KubeObject } from '../kubernetes/object';

export const tenantObjects: (cluster: Cluster) => KubeObject[] = () => [];
