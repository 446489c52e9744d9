import { claimsOf } from '../../../model/cluster/claims';
import { claimsOn } from '../../../rules/claims/demand';
import type { Rule } from '../../../model/rules/rule';
import { quoted } from '../../../text/phrases';
import { familyOfClass } from '../capabilities';
import { PROVISIONER } from '../names';

export const combinedAccessModes: Rule = {
  id: 'trident/combined-access-modes',
  severity: 'error',
  symptom: 'A claim on a SAN class stays Pending with "no available backends".',
  cause: 'Trident takes ReadWriteOnce and ReadOnlyMany together for ReadWriteMany, and a filesystem then needs NAS.',
  fix: 'Ask for ReadWriteOnce alone, or use a NAS class.',
  source: 'NetApp/trident: frontend/common (CombineAccessModes), core/orchestrator_core.go (getProtocol)',
  check(cluster, report) {
    const claims = claimsOn(cluster, ({ provisioner }) => provisioner === PROVISIONER, claimsOf(cluster));
    for (const { object, field, name, storageClass, dynamic, volumeMode, accessModes } of claims) {
      if (!dynamic || volumeMode !== 'Filesystem') continue;
      const combined = accessModes.includes('ReadWriteOnce') && accessModes.includes('ReadOnlyMany');
      // The general rules report a ReadWriteMany that is written out.
      if (!combined || accessModes.includes('ReadWriteMany') || familyOfClass(storageClass, cluster) !== 'san')
        continue;
      report.problem({
        object,
        field: [...field, 'accessModes'],
        message: `Trident takes the accessModes ReadWriteOnce with ReadOnlyMany for ReadWriteMany, which no filesystem on SAN offers. ${quoted(name)} stays Pending.`,
        fix: 'ask for ReadWriteOnce alone, or use a NAS class.',
      });
    }
  },
};
