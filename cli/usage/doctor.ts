import type { Usage } from './usage';

export const doctorUsage: Usage = () => undefined;
