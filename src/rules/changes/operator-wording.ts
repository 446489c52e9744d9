import { claimNamesOf } from '../../model/cluster/resources';
import type { OperatorClaim } from '../../model/cluster/resources/resource';
import { listed, quoted } from '../../text/phrases';

export const OPERATOR_SOURCE = "Each operator's controller and webhook";
export const UNTOUCHED = 'They stay as they are.';

/** `the claims "pg-1" and "pg-2"`, or `the data claims` where their names are not known. */
export function claimsCalled(claims: readonly OperatorClaim[]): string {
  const names = claims.map(claimNamesOf);
  const noun = claims.length === 1 && claims[0]?.count === 1 ? 'claim' : 'claims';
  if (names.every((each) => each.length > 0)) return `the ${noun} ${listed(names.flat().map(quoted), 'and', 3)}`;
  return `the ${listed(new Set(claims.map(({ source }) => source.role)))} ${noun}`;
}

export function operatorOf({ operator }: OperatorClaim): string {
  return operator?.title ?? 'its operator';
}

/** A clause that follows a description of the edit. */
export function refusedBy(claim: OperatorClaim, outcome: 'refused' | 'stalls'): string {
  return outcome === 'refused'
    ? `which ${operatorOf(claim)} refuses`
    : `which ${operatorOf(claim)} cannot carry out, so it reports an error until that is undone`;
}

/** The fix for an edit that cannot reach the claims that exist. */
export function wayRound({ source, scope }: OperatorClaim): string {
  return source.nodeSet?.onRemove === 'migrated'
    ? 'undo the edit, or give the node set a new name with it, so that the data is moved to new claims.'
    : `undo the edit, or move the data to a new ${scope.object.kind}.`;
}
