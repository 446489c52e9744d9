import type { Cluster } from '../cluster/cluster';
import type { KubeObject } from '../kubernetes/object';

export const monitoringObjects: (cluster: Cluster) => KubeObject[] = () => [];
