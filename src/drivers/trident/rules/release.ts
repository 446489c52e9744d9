import { valueAt, type FieldPath } from '../../../kubernetes/object';
import type { Problem, Rule } from '../../../rules/rule';
import { isBelow } from '../../../text/version';
import { backendsOf, fieldIn } from '../backend';
import { tridentClassesOf } from '../matching';
import { PREFIX } from '../names';
import { poolSections } from './backend-rule';

/** The first release that decodes each field of a backend or a pool. Those of 24.02 are not listed. */
const FIELDS: readonly (readonly [since: string, path: FieldPath])[] = [
  ['24.06', ['limitVolumePoolSize']],
  ['24.06', ['userState']],
  ['24.06', ['defaults', 'nameTemplate']],
  ['24.10', ['denyNewVolumePools']],
  ['24.10', ['defaults', 'formatOptions']],
  ['25.02', ['defaults', 'skipRecoveryQueue']],
  ['25.06', ['defaults', 'adAdminUser']],
  ['26.06', ['useBalancedPlacement']],
  ['26.06', ['gcnv']],
];
const FIBRE_CHANNEL_SINCE = '24.10';
const AUTOGROW = { since: '26.02', annotation: `${PREFIX}autogrowPolicy` };

export const featureUnavailable: Rule = {
  id: 'trident/feature-unavailable',
  severity: 'error',
  symptom: 'A setting has no effect, or a Fibre Channel backend fails, although the manual describes it.',
  cause: "It came with a later release than the platform's trident.version. Trident drops keys that it does not know.",
  fix: 'Upgrade to the release that the finding names, or do without the setting.',
  source: 'NetApp/trident: storage_drivers/types.go, at each release',
  check(cluster, report) {
    const version = cluster.platform?.props.trident?.version;
    const upgrade = (since: string): string => `upgrade Trident to ${since} or later, or remove it.`;
    const dropped = (name: unknown, since: string): Omit<Problem, 'object'> => ({
      severity: 'warning',
      message: `Trident ${version} does not know ${name}, and drops it without a word.`,
      fix: upgrade(since),
    });

    for (const backend of backendsOf(cluster).filter(({ traits }) => traits)) {
      const { object, driver, protocol } = backend;
      if (driver === 'ontap-san' && protocol === 'fcp' && isBelow(version, FIBRE_CHANNEL_SINCE)) {
        const message = `Trident ${version} has no Fibre Channel, and will refuse the backend.`;
        report.problem({ object, field: fieldIn(backend, 'sanType'), message, fix: upgrade(FIBRE_CHANNEL_SINCE) });
      }
      for (const [since, path] of FIELDS.filter(([first]) => isBelow(version, first))) {
        const section = poolSections(backend).find(({ own }) => valueAt(own, path) !== undefined);
        if (section)
          report.problem({ object, field: fieldIn(backend, ...section.at, ...path), ...dropped(path.at(-1), since) });
      }
    }
    if (!isBelow(version, AUTOGROW.since)) return;
    for (const object of tridentClassesOf(cluster).filter(
      ({ metadata }) => metadata.annotations?.[AUTOGROW.annotation],
    )) {
      const field = ['metadata', 'annotations', AUTOGROW.annotation];
      report.problem({ object, field, ...dropped('autogrowPolicy', AUTOGROW.since) });
    }
  },
};
