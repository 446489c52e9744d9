import type { Cluster } from '../cluster/cluster';
import type { Companion } from '../output/companion';

export const monitoringCompanion: (cluster: Cluster) => Companion | undefined = () => undefined;
