import { isDnsSubdomain } from '../../../kubernetes/names';
import { claimNamesOf } from '../../../model/cluster/resources';
import type { OperatorClaim } from '../../../model/cluster/resources/resource';
import type { Step, Transition } from '../../../model/rules/change-rule';
import { untilFailure } from '../../../text/shell';
import { classOfOperatorClaim } from '../reclaim';
import { expansionSteps, patchClaimCommands } from './grow';
import { isAddressable } from './kubectl';

const APPLY =
  "Apply the change, or merge it. The operator's resource can be updated, so Argo CD and Flux need no pause.";

/** For an operator that keeps a larger size to new claims. Undefined unless every claim's name is known, and it can grow. */
export function growByHandSteps(old: OperatorClaim, now: OperatorClaim, transition: Transition): Step[] | undefined {
  const { object } = now.scope;
  const names = claimNamesOf(old);
  const first = expansionSteps(classOfOperatorClaim(old, transition.before), transition);
  const isNamed = names.length > 0 && names.length === old.count && names.every(isDnsSubdomain);
  if (!first || !isNamed || !isAddressable(object)) return undefined;
  const spec = { resources: { requests: { storage: now.spec.resources?.requests?.storage } } };
  const commands = untilFailure(patchClaimCommands(object, names, spec));
  return [...first, { text: 'Grow each claim, which cannot be undone.', commands }, APPLY];
}

/** For an operator that grows the claims itself, once their class allows it. */
export function allowGrowthSteps(old: OperatorClaim, transition: Transition): Step[] | undefined {
  const first = expansionSteps(classOfOperatorClaim(old, transition.before), transition);
  return first?.length ? [...first, APPLY] : undefined;
}
