import type { RestingTier } from '../../../model/tiers/backend-type';
import { TIER_LABEL, tierLabelValue } from '../names';
import { commonSettings, nasSettings, placement, sanSettings } from '../backend/pool-props';
import { renderPool } from '../backend/render';
import type { ExistingBackend, PlainTierProps } from './props';

const SETTINGS = { ...commonSettings, ...nasSettings, ...sanSettings };

export function backendRefsOf({ backend = [] }: PlainTierProps): (string | ExistingBackend)[] {
  return [backend].flat();
}

export function addsPool(props: PlainTierProps): boolean {
  const selectsItself = props.selector !== undefined || props.storagePools !== undefined;
  return props.virtualPool ?? (!selectsItself && backendRefsOf(props).some((ref) => typeof ref === 'string'));
}

/** The pools that these tiers add to each of their backends. A retired tier keeps its place. */
export function poolsOfTiers(tiers: readonly RestingTier[]): object[] {
  return tiers.filter(({ props }) => addsPool(props)).map(({ name, props }) => poolOf(name, props));
}

export function poolOf(className: string, props: PlainTierProps): object {
  const pick = (shape: object): object => Object.fromEntries(Object.entries(props).filter(([key]) => key in shape));
  return renderPool({
    labels: { ...props.poolLabels, [TIER_LABEL]: tierLabelValue(className) },
    defaults: pick(SETTINGS),
    ...pick(placement),
  });
}
