import type { Usage } from './usage';

export const checkUsage: Usage = () => undefined;
