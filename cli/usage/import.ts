import type { Usage } from './usage';

export const importUsage: Usage = () => undefined;
