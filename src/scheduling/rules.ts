import type { Rule } from '../rules/rule';

export const schedulingRules: readonly Rule[] = [];
