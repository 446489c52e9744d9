import type { StringMap } from '../../kubernetes/object';
import { isPlaceholder } from '../../text/placeholder';
import type { VolumeService } from './names';
import type { Fault } from './pool-layout';

const NEEDED_FEATURE = new Map([
  ['object-map', 'exclusive-lock'],
  ['fast-diff', 'object-map'],
  ['journaling', 'exclusive-lock'],
]);

/** Class parameters that are valid alone, and that the driver refuses where they stand. */
export function* conflictsIn(service: VolumeService, parameters: StringMap): Generator<Fault> {
  if (service === 'cephfs') {
    if (!parameters.topologyConstrainedPools) return;
    yield { field: ['topologyConstrainedPools'], reason: 'is refused by CephFS', fix: 'remove it, or use RBD.' };
    return;
  }
  const { imageFeatures = '', mounter = '' } = parameters;
  const features = isPlaceholder(imageFeatures) ? [] : imageFeatures.split(',');
  for (const [feature, needed] of NEEDED_FEATURE) {
    if (!features.includes(feature) || features.includes(needed)) continue;
    yield { field: ['imageFeatures'], reason: `has ${feature}, which needs ${needed}`, fix: `add ${needed}.` };
  }
  if (features.includes('journaling') && mounter !== 'rbd-nbd' && !isPlaceholder(mounter)) {
    yield {
      field: ['imageFeatures'],
      reason: 'has journaling, which the kernel cannot map',
      fix: 'remove journaling, or set mounter to "rbd-nbd".',
    };
  }
  if (!parameters.stripeUnit !== !parameters.stripeCount) {
    const [given, absent] = parameters.stripeUnit ? ['stripeUnit', 'stripeCount'] : ['stripeCount', 'stripeUnit'];
    yield { field: [given], reason: `needs ${absent} beside it`, fix: 'give both, or neither.' };
  }
}
