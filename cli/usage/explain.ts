import type { Usage } from './usage';

export const explainUsage: Usage = () => undefined;
