import type { Rule } from './rule';

export const nfsMountOptionRules: readonly Rule[] = [];
