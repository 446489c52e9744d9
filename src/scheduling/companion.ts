import type { Cluster } from '../cluster/cluster';
import type { Companion } from '../output/companion';

export const schedulingCompanion: (cluster: Cluster) => Companion | undefined = () => undefined;
