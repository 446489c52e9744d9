import type { Cluster } from '../cluster/cluster';
import type { Companion } from '../output/companion';

export const acceptanceCompanion: (cluster: Cluster) => Companion | undefined = () => undefined;
