import type { Rule } from '../rules/rule';

export const gitopsRules: readonly Rule[] = [];
