import type { Rule } from '../rules/rule';

export const tenantRules: readonly Rule[] = [];
