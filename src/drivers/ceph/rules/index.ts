import type { Rule } from '../../../model/rules/rule';
import { backendRules } from './backends';
import { claimRules } from './claims';
import { classRules } from './classes';
import { referenceRules } from './references';
import { secretRules } from './secrets';

export const cephRules: readonly Rule[] = [
  ...classRules,
  ...secretRules,
  ...referenceRules,
  ...backendRules,
  ...claimRules,
];
