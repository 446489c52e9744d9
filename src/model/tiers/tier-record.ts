import { byText } from '../../text/order';
import type { Platform } from '../platform';

/** What a synth knows of its tiers and no manifest shows. A generated folder keeps it in its record. */
export interface TierRecord {
  /** The snapshot class of each tier that has one. */
  readonly snapshotClasses?: Readonly<Record<string, string>>;
  /** Each retired tier, with the tiers that replace it. */
  readonly retired?: Readonly<Record<string, readonly string[]>>;
}

/** Each retired tier, with the tiers that replace it. */
export function retiredTiersIn(records: readonly TierRecord[] = []): Map<string, readonly string[]> {
  return new Map(records.flatMap(({ retired = {} }) => Object.entries(retired)));
}

export function tierRecordOf(platform: Platform | undefined): TierRecord {
  const tiers = (platform?.tiers ?? []).toSorted((a, b) => byText(a.name, b.name));
  const active = tiers.filter(({ props }) => !props.retired);
  const snapshotClasses = active.flatMap(({ name, snapshotClassName }) =>
    snapshotClassName ? [[name, snapshotClassName] as const] : [],
  );
  const retired = tiers
    .filter(({ props }) => props.retired)
    .map(({ name }) => [name, active.filter(({ props }) => props.replaces === name).map((each) => each.name)] as const);
  return {
    snapshotClasses: snapshotClasses.length > 0 ? Object.fromEntries(snapshotClasses) : undefined,
    retired: retired.length > 0 ? Object.fromEntries(retired) : undefined,
  };
}
