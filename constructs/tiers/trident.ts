export { TridentBackend } from '../trident/backend';
export { TridentTier, type TridentTierProps } from '../trident/tier';
export type { TridentBackendProps } from '../../src/drivers/trident/backend-props';
