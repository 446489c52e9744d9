import type { Cluster } from '../../../model/cluster/cluster';
import { FS_TYPE } from '../../../kubernetes/csi-parameters';
import type { FieldPath } from '../../../kubernetes/object';
import { GiB } from '../../../kubernetes/quantity';
import type { AccessMode } from '../../../kubernetes/storage-kinds';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Problem, Rule } from '../../../model/rules/rule';
import { SIZE_FIELD } from '../../../rules/claims/request-rules';
import { renameFix } from '../../../rules/objects/stray-key';
import { listed, quoted } from '../../../text/phrases';
import { didYouMean, nearest } from '../../../text/spelling';
import { matching, oneOf, type ValueCheck } from '../../../model/parameters/parameters';
import { claimAnnotationsOf, missingBeside, parseStringMap, SFS_KEY, systemTagIn } from '../claim-annotations';
import { DISK_TYPES, DSS_DISK_TYPES, MAX_DISK_GIB, takesIops } from '../disk-types';
import { KEY, manual } from '../names';
import { diskFsType, iopsOf, namePrefix, obsFsType, obsType, reclaimPolicy, tagsJson, throughput } from '../parameters';
import { isDisk, isShared, TITLE_OF, type Storage } from '../storage';
import { annotationField, claimUses, dynamicClaimUses, volumeUses, type ClaimUse } from '../uses';
import { DIRECTORY_KEYS } from './turbo';

type AnnotationProblem = Omit<Problem, 'object' | 'field'> & { readonly key: string };

const KNOWN_KEYS: ReadonlySet<string> = new Set(Object.values(KEY));

const invalidAnnotation: Rule = {
  id: 'everest/invalid-annotation',
  severity: 'error',
  symptom: 'A claim stays Pending, or its volume lacks a setting that the claim seems to ask for.',
  cause: 'Everest reads settings from annotations, and one is misspelt, incomplete or has a value that it refuses.',
  fix: 'Correct the annotation.',
  source: manual('evs/using_an_evs_disk_through_a_dynamic_pv'),
  check(cluster, report) {
    for (const use of dynamicClaimUses(cluster)) {
      for (const { key, severity = use.worst, ...texts } of annotationProblems(use, cluster))
        report.problem({ object: use.object, field: annotationField(use.claim, key), severity, ...texts });
    }
  },
};

function* annotationProblems(
  { storage, settings, annotations }: ClaimUse,
  cluster: Cluster,
): Generator<AnnotationProblem> {
  const type = settings[KEY.diskType];
  for (const [key, value] of Object.entries(annotations)) {
    const check = checkOf(storage, key, type);
    // Everest writes annotations of its own, so only a near miss is taken for a mistake.
    const intended = key.startsWith('everest.io/') && !KNOWN_KEYS.has(key) && nearest(key, KNOWN_KEYS);
    if (intended) {
      const losesEncryption = intended === KEY.cryptKeyId && !(intended in settings);
      yield {
        key,
        severity: losesEncryption ? dataHazard(cluster) : 'warning',
        message: `Everest does not read ${quoted(key)}${losesEncryption ? ', so the volume is not encrypted' : ''}.`,
        fix: renameFix(annotations, intended),
      };
    } else if (type && ((key === KEY.iops && !takesIops(type)) || (key === KEY.throughput && type !== 'GPSSD2'))) {
      yield { key, severity: 'warning', message: `${type} disks do not take "${key}".`, fix: 'remove it.' };
    } else if (check && !check.accepts(value)) {
      const silent = key === KEY.dirQuota;
      yield {
        key,
        severity: silent ? 'warning' : undefined,
        message: `"${key}" cannot be ${quoted(value)}. ${silent ? 'The directory gets no quota.' : 'The claim stays Pending.'}`,
        fix: `use ${check.expected}.${didYouMean(value, check.options ?? [])}`,
      };
    }
  }

  const systemTag = isDisk(storage) && systemTagIn(parseStringMap(annotations[KEY.tags] ?? '{}'));
  if (systemTag) {
    const message = `CCE sets the tag "${systemTag}" on every disk itself, so this value may be refused or lost.`;
    yield { key: KEY.tags, severity: 'warning', message, fix: 'use another key.' };
  }

  const together =
    storage === 'sfs' ? Object.values(SFS_KEY) : storage === 'obs' ? [KEY.secretName, KEY.secretNamespace] : [];
  const key = together.find((each) => each in annotations);
  const absent = listed(missingBeside(together, settings).map(quoted));
  if (key && absent)
    yield { key, severity: 'warning', message: `"${key}" works only together with ${absent}.`, fix: `add ${absent}.` };
}

function checkOf(storage: Storage, key: string, diskType: string | undefined): ValueCheck | undefined {
  if (key === KEY.namePrefix) return namePrefix;
  if (storage === 'obs') return key === FS_TYPE ? obsFsType.check : key === KEY.obsType ? obsType.check : undefined;
  if (storage === 'sfs-turbo') {
    if (key === KEY.path) return matching(/^\//, 'an absolute path');
    return key === KEY.reclaimPolicy ? reclaimPolicy : key === KEY.dirQuota ? oneOf('true', 'false') : undefined;
  }
  if (!isDisk(storage)) return undefined;
  switch (key) {
    case KEY.diskType:
      return oneOf(...(storage === 'dss' ? DSS_DISK_TYPES : DISK_TYPES));
    case KEY.iops:
      return iopsOf(diskType);
    case KEY.throughput:
      return throughput.check;
    case KEY.tags:
      return tagsJson;
    case FS_TYPE:
      return diskFsType.check;
    default:
      return undefined;
  }
}

const missingAnnotation: Rule = {
  id: 'everest/missing-annotation',
  severity: 'error',
  symptom: 'A volume is made without the encryption, the DSS pool, the tags or the access key of its tier.',
  cause:
    'Everest reads these settings from the claim and not from its class, and the claim lacks them. It is a warning, but a missing encryption key stops a synth.',
  fix: 'Add the annotations, or make the claim with cdk8s-storage/workloads.',
  source: manual('evs/using_an_evs_disk_through_a_dynamic_pv'),
  check(cluster, report) {
    for (const { object, claim, storage, settings } of dynamicClaimUses(cluster)) {
      const recorded = claim.storageClass ? claimAnnotationsOf(claim.storageClass) : {};
      const wanted = new Set([...Object.keys(recorded), ...(storage === 'dss' ? [KEY.dedicatedStorageId] : [])]);
      const absent = [...wanted].filter((key) => !(key in settings) && !DIRECTORY_KEYS.includes(key));
      if (absent[0] === undefined) continue;
      const additions = absent.map((key) => `"${key}"${recorded[key] ? `: ${quoted(recorded[key])}` : ''}`);
      report.problem({
        object,
        field: annotationField(claim, absent[0]),
        severity: absent.includes(KEY.cryptKeyId) ? dataHazard(cluster) : 'warning',
        message: `${quoted(claim.name)} lacks ${listed(absent.map(quoted))}. Its class cannot supply that, so the volume is made without it.`,
        fix: `annotate it with ${listed(additions)}.`,
      });
    }
  },
};

const unsupportedRequest: Rule = {
  id: 'everest/unsupported-request',
  severity: 'error',
  symptom: "A claim on one of CCE's own classes stays Pending, or a static volume cannot be used as it says.",
  cause: 'Disks and local volumes are ReadWriteOnce, the other kinds ReadWriteMany, and a disk holds at most 32 TiB.',
  fix: 'Use the access mode and the size that the storage supports.',
  source: manual('storage_basics'),
  check(cluster, report) {
    // The general rules judge the claims whose class is in the input.
    for (const { object, claim, storage, builtIn, worst: severity } of claimUses(cluster).values()) {
      if (!builtIn || !claim.dynamic) continue;
      const problem = claim.volumeMode === 'Filesystem' && wrongMode(storage, claim.accessModes, claim.field);
      if (problem) report.problem({ object, severity, ...problem });
      if (isDisk(storage) && (claim.bytes ?? 0) > MAX_DISK_GIB * GiB) {
        report.problem({
          object,
          field: [...claim.field, ...SIZE_FIELD],
          severity,
          message: `A disk holds at most ${MAX_DISK_GIB}Gi, so ${quoted(claim.name)} stays Pending.`,
          fix: 'ask for less, or use shared storage.',
        });
      }
    }
    // Kubernetes binds a static volume whatever modes it claims to have.
    for (const { object, storage } of volumeUses(cluster)) {
      const problem = object.spec.volumeMode !== 'Block' && wrongMode(storage, object.spec.accessModes ?? [], ['spec']);
      if (problem) report.problem({ object, severity: 'warning', ...problem });
    }
  },
};

function wrongMode(storage: Storage, modes: readonly AccessMode[], at: FieldPath): Omit<Problem, 'object'> | undefined {
  const [right, wrong] = isShared(storage)
    ? (['ReadWriteMany', 'ReadWriteOnce'] as const)
    : (['ReadWriteOnce', 'ReadWriteMany'] as const);
  if (!modes.includes(wrong)) return undefined;
  return {
    field: [...at, 'accessModes'],
    message: `Everest's ${TITLE_OF[storage]} volumes do not support ${wrong}, so pods cannot use this one that way.`,
    fix: `use ${right}.`,
  };
}

export const claimRules = [invalidAnnotation, missingAnnotation, unsupportedRequest];
