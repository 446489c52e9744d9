import type { Construct } from 'constructs';
import type { z } from 'zod';
import type { Driver } from '../../src/drivers/driver';
import { tierTypesOf } from '../../src/drivers/registry';
import { Tier } from '../tier';

/** What the `type` of an entry under `tiers` or `backends` stands for. */
export interface EntryType {
  readonly props: z.ZodType;
  create(platform: Construct, id: string, props: never): Construct;
}

export function tierTypes(drivers: readonly Driver[]): Map<string, EntryType> {
  const types = new Map<string, EntryType>();
  for (const tier of tierTypesOf(drivers)) {
    types.set(tier.type, { props: tier.props, create: (platform, id, props) => new Tier(platform, id, props, tier) });
  }
  return types;
}

export function backendTypes(): Map<string, EntryType> {
  return new Map();
}
