import type { Usage } from './usage';

export const diffUsage: Usage = () => undefined;
