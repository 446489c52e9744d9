import { groupOf, listAt, valueAt, type KubeObject } from '../../kubernetes/object';
import type { Deployer } from '../deployment';
import { applicationDeliveries, applicationTargets } from './application';
import { applicationSetDelivery } from './application-set';
import { globbedBy } from './generators';

const is = (object: KubeObject, kind: string): boolean => object.kind === kind && groupOf(object) === 'argoproj.io';

export const argocd: Deployer = {
  mark: /kind["']?:\s*["']?[Aa]p+l\w{5,11}\b/,
  owns: (object) => groupOf(object) === 'argoproj.io',

  targetsOf(object) {
    if (is(object, 'Application')) return applicationTargets(object);
    if (!is(object, 'ApplicationSet')) return [];
    const spec = valueAt(object, ['spec', 'template', 'spec']);
    return [...applicationTargets({ ...object, spec }), ...listAt(object, 'spec', 'generators').flatMap(globbedBy)];
  },

  deliveriesOf(manifest, context) {
    if (is(manifest.object, 'Application')) return applicationDeliveries(manifest, context);
    return is(manifest.object, 'ApplicationSet') ? applicationSetDelivery(manifest, context) : [];
  },
};
