import type { Usage } from './usage';

export const initUsage: Usage = () => undefined;
