import { claimsOf } from '../../model/cluster/claims';
import type { DoctorRule } from '../../model/rules/doctor-rule';
import { retiredTiersIn } from '../../model/tiers/tier-record';
import { listed, quoted } from '../../text/phrases';

export const claimOnRetiredTier: DoctorRule = {
  id: 'doctor/claim-on-retired-tier',
  severity: 'warning',
  since: 2,
  symptom: 'A claim cannot grow, and the tier that it is on cannot be deleted yet.',
  cause: 'Its tier is retired in the folder given to --against. A claim names its class for life.',
  fix: 'Move the claim to another tier, or delete it if its data is no longer needed.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/storage/persistentvolume/resize/admission.go',
  check({ cluster, intended }, report) {
    const retired = retiredTiersIn(intended?.cluster.records);
    for (const { origin, object, field, className = '' } of claimsOf(cluster)) {
      const successors = origin === 'claim' && retired.get(className);
      if (!successors) continue;
      report.problem({
        object,
        field: [...field, 'storageClassName'],
        message: `The claim is still on the retired tier ${quoted(className)}. It cannot grow once the class is gone, and the tier must stay in the platform for it.`,
        fix: `move it to ${listed(successors.map(quoted), 'or') || 'another tier'}, or delete it if its data is no longer needed.`,
      });
    }
  },
};
