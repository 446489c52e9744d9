import type { ChangeRule } from '../../../model/rules/change-rule';
import { poolEditRules } from './pool-edits';
import { removalRules } from './removal';

export const cephChangeRules: readonly ChangeRule[] = [...removalRules, ...poolEditRules];
