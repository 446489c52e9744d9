import { defaultClassesOf } from '../../model/cluster/claims';
import { nameOf } from '../../kubernetes/object';
import { PersistentVolume, StorageClass } from '../../kubernetes/storage-kinds';
import { quoted } from '../../text/phrases';
import { didYouMean } from '../../text/spelling';
import { builtInNames, managedPlatforms, reportAbsent } from '../objects/absence';
import { isPlaceholder } from '../../text/placeholder';
import { hasUnreadable, isLive } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';
import { classOfVolume, needsNewVolume, volumesOf } from '../volumes/matching';
import { subjectOf, writtenClaims } from './demand';

const SOURCE = 'kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go';

export const missingClass: Rule = {
  id: 'claim/missing-class',
  severity: 'error',
  symptom: 'The claim stays Pending with "storageclass.storage.k8s.io ... not found", and its pod cannot be scheduled.',
  cause:
    'The claim names a class that does not exist, and that no volume carries either. Unless the input is complete, this is listed as unchecked.',
  fix: 'Correct storageClassName, or add the class.',
  source: SOURCE,
  check(cluster, report) {
    const builtIn = builtInNames(cluster, 'builtInClasses');
    const managed = managedPlatforms(cluster);
    const carried = new Set(
      volumesOf(cluster)
        .filter(({ spec }) => !spec.claimRef?.name)
        .map(classOfVolume),
    );
    const names = [...cluster.all(StorageClass).map(nameOf), ...carried];
    const hints = new Map<string, string>();
    const unsure = hasUnreadable(cluster, PersistentVolume);
    for (const claim of writtenClaims(cluster)) {
      const { className, object } = claim;
      if (!className || cluster.has(StorageClass, className) || carried.has(className)) continue;
      if (!needsNewVolume(cluster, claim)) continue;
      const name = quoted(className);
      const hint = hints.get(className) ?? didYouMean(className, names);
      hints.set(className, hint);
      const doubt = `Its class ${name} is not in the input.${hint}`;
      const platform = managed.find(({ classes }) => classes?.includes(className));
      // A dump would hold the built-in class, if it existed.
      if (builtIn.has(className) && !isLive(object))
        report.unchecked(object, `Its class ${name} comes with the driver, and is not in the input.`);
      else if (platform && !isLive(object))
        report.unchecked(object, `Its class ${name} is not in the input. ${platform.name} may create it.`);
      else if (unsure || isPlaceholder(className)) report.unchecked(object, doubt);
      else {
        reportAbsent(cluster, report, doubt, {
          object,
          field: [...claim.field, 'storageClassName'],
          message: `${subjectOf(claim)} names the class ${name}, which does not exist, and no free volume carries that name. It stays Pending.`,
          fix: `name an existing class, or add this one.${hint}`,
        });
      }
    }
  },
};

export const noDefaultClass: Rule = {
  id: 'claim/no-default-class',
  severity: 'error',
  symptom: 'The claim stays Pending with "no persistent volumes available for this claim and no storage class is set".',
  cause:
    'The claim names no class, no class is the default, and no volume without a class suits it. Unless the input is complete, this is listed as unchecked.',
  fix: 'Set storageClassName, or mark one class as the default.',
  source: SOURCE,
  check(cluster, report) {
    if (
      defaultClassesOf(cluster).length > 0 ||
      hasUnreadable(cluster, StorageClass) ||
      hasUnreadable(cluster, PersistentVolume)
    )
      return;
    const platform = managedPlatforms(cluster).find(({ defaultClass }) => defaultClass);
    for (const claim of writtenClaims(cluster)) {
      if (claim.className !== undefined || !needsNewVolume(cluster, claim)) continue;
      const doubt = 'It relies on a default class, and none is in the input.';
      if (platform && !isLive(claim.object)) {
        report.unchecked(claim.object, `${doubt} On ${platform.name} that is "${platform.defaultClass}".`);
        continue;
      }
      reportAbsent(cluster, report, doubt, {
        object: claim.object,
        field: claim.field,
        message: `${subjectOf(claim)} names no class, and no class is the default. It stays Pending.`,
        fix: 'set storageClassName, or mark one class as the default.',
      });
    }
  },
};
