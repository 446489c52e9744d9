import { valueAt } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Rule } from '../../../model/rules/rule';
import { listed, quoted } from '../../../text/phrases';
import { NOT_REGISTERED } from '../parameters';
import { isForgiven, requestOf } from '../matching/class-request';
import { poolsFor } from '../matching';
import { LEGACY_PROVISIONER, PROVISIONER } from '../names';
import type { PoolList } from '../matching/pool-list';
import { classRule } from './class-rule';

export const legacyProvisioner: Rule = {
  id: 'trident/legacy-provisioner',
  severity: 'error',
  symptom: 'Claims stay Pending, waiting for an external provisioner.',
  cause: `The class names ${LEGACY_PROVISIONER}, which Trident answered to before it became a CSI driver.`,
  fix: `Recreate the class with the provisioner ${PROVISIONER}.`,
  source: 'NetApp/trident: frontend/csi/controller_helpers/kubernetes/plugin.go',
  check(cluster, report) {
    for (const object of cluster.all(StorageClass).filter(({ provisioner }) => provisioner === LEGACY_PROVISIONER)) {
      report.problem({
        object,
        field: ['provisioner'],
        message: `Nothing answers to "${LEGACY_PROVISIONER}", Trident's name from before CSI, so claims stay Pending.`,
        fix: `recreate the class with the provisioner "${PROVISIONER}".`,
      });
    }
  },
};

export const invalidSelector = classRule(
  {
    id: 'trident/invalid-selector',
    severity: 'error',
    symptom: 'Claims stay Pending with "unknown storage class", although the class exists.',
    cause: 'The selector does not parse. Its grammar is not that of Kubernetes: terms are separated by ";".',
    fix: 'Write terms such as k=v or k in (a, b), of letters, digits, "_" and "-", with ";" between them.',
    source: 'NetApp/trident: storage_attribute/label.go',
  },
  function* (storageClass) {
    for (const { error, field, key } of requestOf(storageClass).writtenSelectors) {
      if (error === undefined) continue;
      const skipped = field[0] === 'metadata' || isForgiven(storageClass);
      yield {
        field,
        severity: skipped ? 'warning' : 'error',
        message: `${quoted(key)} is ${quoted(String(valueAt(storageClass, field)))}, which does not parse. ${error} ${skipped ? 'Trident ignores it.' : NOT_REGISTERED}`,
        fix: 'write it like "performance=gold; site in (a, b)".',
      };
    }
  },
);

export const invalidPoolList = classRule(
  {
    id: 'trident/invalid-pool-list',
    severity: 'error',
    symptom: 'Volumes land on a backend that the class seems to rule out, or claims find no backend.',
    cause: 'Trident ignores a malformed pool list, and a name in it that is no regular expression matches nothing.',
    fix: 'Write backend:pool,pool;backend:pool, with no spaces, and ".*" for every pool.',
    source: 'NetApp/trident: storage_attribute/request.go, storage_class/storage_class.go',
  },
  function* (storageClass) {
    const { writtenLists, additionalStoragePools } = requestOf(storageClass);
    for (const { error, value, field, key } of writtenLists) {
      if (!value) {
        const effect = ['storagePools', 'excludeStoragePools'].includes(key) ? 'more' : 'other';
        const message = `${quoted(key)} is ${quoted(String(valueAt(storageClass, field)))}, which is malformed. ${error} Trident ignores the whole list, so the class selects ${effect} pools than meant.`;
        yield { field, severity: 'warning', message, fix: 'write it like "backend:pool,pool;backend:.*".' };
        continue;
      }
      const fatal = key === 'storagePools' && !additionalStoragePools && matchesNothing(value);
      for (const [fault, fix] of faultsIn(value)) {
        const message = `In ${quoted(key)}, ${fault}.${fatal ? ' The class selects no pool, so its claims stay Pending.' : ''}`;
        yield { field, severity: fatal ? 'error' : 'warning', message, fix };
      }
    }
  },
);

function matchesNothing({ entries }: PoolList): boolean {
  return entries.every(({ backend, pools }) => backend.error !== undefined || pools.every(({ error }) => error));
}

function* faultsIn({ entries, repeated }: PoolList): Generator<[fault: string, fix: string]> {
  for (const backend of repeated)
    yield [`${quoted(backend)} is written twice, and only its last entry counts`, 'join its pools with ",".'];
  for (const { text, error } of entries.flatMap(({ backend, pools }) => [backend, ...pools])) {
    if (error)
      yield [`${quoted(text)} is no RE2 expression (${error}), and matches nothing`, 'correct it; ".*" is any name.'];
    else if (text === '') yield ['a stray "," makes an empty name, which matches every pool', 'remove the comma.'];
    else if (text !== text.trim()) yield [`the space in ${quoted(text)} counts as part of the name`, 'remove it.'];
  }
}

export const unanchoredPool = classRule(
  {
    id: 'trident/unanchored-pool',
    severity: 'warning',
    symptom: "Some volumes get another pool's settings.",
    cause: 'A pool name in a list is an unanchored regular expression, so pool_1 also matches pool_10.',
    fix: 'End the name with "$".',
    source: 'NetApp/trident: storage_class/storage_class.go',
  },
  function* (storageClass, cluster) {
    for (const { value, field, key } of requestOf(storageClass).writtenLists) {
      for (const { backend, pools } of value?.entries ?? []) {
        const names = poolsFor(storageClass, cluster).flatMap((pool) =>
          pool.name !== undefined && backend.test(pool.backend.name ?? '') ? pool.name : [],
        );
        for (const { text } of pools.filter((pattern) => /^[\w-]*\d$/.test(pattern.text))) {
          const longer = names.filter((name) => new RegExp(`${text}\\d`).test(name));
          const extra = longer.filter((name) => !pools.some((pattern) => name.endsWith(pattern.text)));
          if (extra.length === 0) continue;
          const message = `In ${quoted(key)}, ${quoted(text)} also matches ${listed(extra, 'and', 4)}, since pool names are not anchored.`;
          yield { field, message, fix: `write "${text}$".` };
        }
      }
    }
  },
);
