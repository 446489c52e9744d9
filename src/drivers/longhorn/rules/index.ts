import type { Rule } from '../../../model/rules/rule';
import { claimRules } from './claims';
import { classRules } from './classes';
import { installationRules } from './installation';
import { jobRules } from './jobs';

export const longhornRules: readonly Rule[] = [...classRules, ...installationRules, ...claimRules, ...jobRules];
