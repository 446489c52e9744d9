import type { Rule } from '../../model/rules/rule';
import { listed } from '../../text/phrases';
import { judgeSize, mixesOncePod, VALIDATION_SOURCE } from '../claims/request-rules';
import { isMisspelt } from '../objects/field-rules';
import { VOLUME_SOURCES } from '../objects/layouts';
import { volumesOf } from './matching';

export const invalidVolume: Rule = {
  id: 'volume/invalid',
  severity: 'error',
  symptom: 'The API server refuses the volume.',
  cause:
    'A PersistentVolume needs accessModes, a valid capacity and exactly one source, and a local one needs nodeAffinity. ReadWriteOncePod goes with no other mode. Where the object might be a Kustomize patch, a missing field is a warning.',
  fix: 'Add or correct the field.',
  source: VALIDATION_SOURCE,
  check(cluster, report) {
    for (const object of volumesOf(cluster)) {
      const { accessModes = [], capacity, local, nodeAffinity } = object.spec;
      judgeSize(report, { object, field: ['spec', 'capacity', 'storage'] }, capacity?.storage);
      const sources = VOLUME_SOURCES.filter((each) => object.spec[each]);
      const missing = [
        ...(accessModes.length === 0 ? ['accessModes'] : []),
        ...(capacity?.storage === undefined ? ['capacity.storage'] : []),
        ...(sources.length === 0 && !VOLUME_SOURCES.some((each) => isMisspelt(object, ['spec', each]))
          ? ['a source such as csi']
          : []),
      ];
      if (missing.length > 0) {
        const certain = cluster.complete || !!cluster.platform;
        report.problem({
          object,
          field: ['spec'],
          severity: certain ? 'error' : 'warning',
          message: `The volume lacks ${listed(missing)}. ${certain ? 'The' : 'Unless this is a patch, the'} API server will refuse it.`,
          fix: `add ${listed(missing)}.`,
        });
      } else if (local && !nodeAffinity?.required?.nodeSelectorTerms?.length) {
        report.problem({
          object,
          field: ['spec', 'local'],
          message: 'A local volume must say which node has it, so the API server will refuse this one.',
          fix: 'add nodeAffinity.required, with a term on kubernetes.io/hostname.',
        });
      }
      if (sources.length > 1) {
        report.problem({
          object,
          field: ['spec'],
          message: `The volume has more than one source, ${listed(sources)}, so the API server will refuse it.`,
          fix: 'keep one of them.',
        });
      }
      if (mixesOncePod(accessModes)) {
        report.problem({
          object,
          field: ['spec', 'accessModes'],
          message: 'The volume lists ReadWriteOncePod with another mode, so the API server will refuse it.',
          fix: 'keep ReadWriteOncePod alone, or remove it.',
        });
      }
    }
  },
};
