import type { Cluster } from '../../model/cluster/cluster';
import { formatField, nameOf, type FieldPath } from '../../kubernetes/object';
import { MiB, parseQuantity } from '../../kubernetes/quantity';
import type { AccessMode } from '../../kubernetes/storage-kinds';
import { listed, quoted } from '../../text/phrases';
import { isPlaceholder } from '../../text/placeholder';
import { isMisspelt } from '../objects/field-rules';
import { isPatch } from '../../model/cluster/provenance';
import type { Problem, Report, Rule } from '../../model/rules/rule';
import { needsNewVolume } from '../volumes/matching';
import { claimsOf } from '../../model/cluster/claims';
import { awaitsVolume, isWhole, subjectOf, writtenClaims } from './demand';
import { refusalsOf, type Refusal } from './refusals';

export const VALIDATION_SOURCE = 'kubernetes/kubernetes pkg/apis/core/validation/validation.go';
export const SIZE_FIELD: FieldPath = ['resources', 'requests', 'storage'];
const DRIVER_SOURCE = "Each driver's CreateVolume, or its vendor's manual";

export const incompleteClaim: Rule = {
  id: 'claim/incomplete',
  severity: 'error',
  symptom: 'The API server refuses the claim. If it comes from a template, no pod is ever created.',
  cause:
    'A claim needs accessModes and resources.requests.storage. Where the object might be a Kustomize patch, this is a warning.',
  fix: 'Add the missing field.',
  source: VALIDATION_SOURCE,
  check(cluster, report) {
    const mayHavePatches = claimsOf(cluster).length > writtenClaims(cluster).length;
    for (const { object } of mayHavePatches ? claimsOf(cluster) : [])
      if (isPatch(cluster, object))
        report.unchecked(object, 'It is a patch. Check the output of "kustomize build" instead.');
    for (const claim of writtenClaims(cluster)) {
      if (isWhole(claim) || claim.operated?.source.completes) continue;
      const missing = [
        ...(claim.accessModes.length === 0 ? [['accessModes']] : []),
        ...(claim.spec.resources?.requests?.storage === undefined ? [SIZE_FIELD] : []),
      ]
        .filter((field) => !isMisspelt(claim.object, [...claim.field, ...field.slice(0, 1)]))
        .map(formatField);
      if (missing.length === 0) continue;
      // A patch replaces a list of templates whole, but may hold any part of a claim.
      const certain =
        cluster.complete || !!cluster.platform || !['claim', 'ephemeral', 'operator'].includes(claim.origin);
      report.problem({
        object: claim.object,
        field: claim.field,
        severity: certain ? 'error' : 'warning',
        message: `${subjectOf(claim)} has no ${listed(missing, 'or')}. ${certain ? 'The' : 'Unless this is a patch, the'} API server will refuse it.`,
        fix: `add ${listed(missing)}.`,
      });
    }
  },
};

export const invalidSize: Rule = {
  id: 'claim/invalid-size',
  severity: 'error',
  symptom: 'The API server refuses the claim, or the volume is a tiny fraction of what was meant.',
  cause:
    'The size is not a positive quantity (10GB, 10gi), or has a unit that cannot be meant: 500m is half a byte, and a bare 10 is ten bytes. The latter is a warning.',
  fix: 'Write the size with a unit such as Mi, Gi or Ti.',
  source: 'kubernetes/apimachinery pkg/api/resource/quantity.go',
  check(cluster, report) {
    for (const { object, field, spec, bytes, operated, storageClass } of writtenClaims(cluster)) {
      if (bytes !== undefined && bytes >= MiB) continue;
      const takesAnyDisk = bytes === 1 && operated?.source.wholeDisk;
      if (takesAnyDisk && (!storageClass || cluster.capabilitiesOf(storageClass).provisions === false)) continue;
      judgeSize(report, { object, field: [...field, ...SIZE_FIELD] }, spec.resources?.requests?.storage);
    }
  },
};

/** Judges the size of a claim or a volume. */
export function judgeSize(
  report: Report,
  at: Pick<Problem, 'object' | 'field'>,
  size: string | number | undefined,
): void {
  if (size === undefined) return;
  const text = String(size);
  const bytes = parseQuantity(size);
  if (bytes !== undefined && (bytes >= MiB || (bytes > 0 && /(?:Ki|k|Mi|M|Gi|G)$/.test(text)))) return;
  if (isPlaceholder(text)) return report.unchecked(at.object, `Its size, ${quoted(text)}, has yet to be filled in.`);
  const [, digits, unit] = /^(\d+(?:\.\d+)?) ?([kmgt]?)i?b?$/i.exec(text) ?? [];
  const fix = `write ${Number(digits) > 0 ? `${digits}${unit?.toUpperCase() || 'G'}i, if that is what you mean` : 'a size such as 10Gi'}.`;
  if (bytes === undefined || bytes <= 0)
    report.problem({
      ...at,
      message: `${quoted(text)} is not a positive quantity, so the API server will refuse it.`,
      fix,
    });
  else report.problem({ ...at, severity: 'warning', message: `The size ${quoted(text)} means ${bytes} bytes.`, fix });
}

export const accessMode: Rule = {
  id: 'claim/access-mode',
  severity: 'error',
  symptom: 'The claim is refused or stays Pending, or its volume cannot be mounted.',
  cause:
    'The claim asks for an access mode that its class does not offer in that volume mode, or for ReadWriteOncePod together with another mode.',
  fix: 'Ask for a mode that the class offers, or use another class. ReadWriteMany filesystems need file storage.',
  source: `${DRIVER_SOURCE}; ${VALIDATION_SOURCE}`,
  check(cluster, report) {
    for (const claim of writtenClaims(cluster)) {
      if (!mixesOncePod(claim.accessModes)) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'accessModes'],
        message: `${subjectOf(claim)} lists ReadWriteOncePod with another mode, so the API server will refuse it.`,
        fix: 'keep ReadWriteOncePod alone, or remove it.',
      });
    }
    reportRefusals(cluster, report, 'accessModes');
  },
};

export function mixesOncePod(modes: readonly AccessMode[]): boolean {
  return modes.includes('ReadWriteOncePod') && new Set(modes).size > 1;
}

export const volumeMode: Rule = {
  id: 'claim/volume-mode',
  severity: 'error',
  symptom: 'The claim stays Pending.',
  cause: 'The claim asks for a volume mode that its class does not offer, such as a raw block device on file storage.',
  fix: 'Change volumeMode, or use another class.',
  source: DRIVER_SOURCE,
  check: (cluster, report) => reportRefusals(cluster, report, 'volumeMode'),
};

export const sizeOutOfRange: Rule = {
  id: 'claim/size-out-of-range',
  severity: 'error',
  symptom: 'The claim stays Pending.',
  cause: 'The claim is smaller or larger than any volume that its class can make.',
  fix: 'Ask for a size within the bounds, or use another class.',
  source: DRIVER_SOURCE,
  check: (cluster, report) => reportRefusals(cluster, report, 'size'),
};

export const notAVolumeClass: Rule = {
  id: 'claim/not-a-volume-class',
  severity: 'error',
  symptom: 'The claim stays Pending, and no provisioner reports on it.',
  cause: 'The class serves something other than PersistentVolumeClaims, such as buckets.',
  fix: 'Use a class that serves volumes, or ask for a bucket with an ObjectBucketClaim.',
  source: 'kube-object-storage/lib-bucket-provisioner',
  check: (cluster, report) => reportRefusals(cluster, report, 'class'),
};

export const selectorOnDynamicClaim: Rule = {
  id: 'claim/selector-stops-provisioning',
  severity: 'error',
  symptom: 'The claim stays Pending with "claim Selector is not supported".',
  cause:
    'A claim with a selector binds only to a volume that exists, and is never provisioned. This is a warning while such a volume may exist outside the input.',
  fix: 'Remove the selector, or create a volume with those labels.',
  source: 'kubernetes-csi/external-provisioner pkg/controller/controller.go',
  check(cluster, report) {
    for (const claim of writtenClaims(cluster)) {
      const { storageClass, spec } = claim;
      if (!spec.selector || !storageClass || cluster.capabilitiesOf(storageClass).provisions === false) continue;
      if (!needsNewVolume(cluster, claim)) continue;
      report.problem({
        object: claim.object,
        field: [...claim.field, 'selector'],
        severity: cluster.complete && !cluster.driverOf(storageClass)?.ownProvisioner ? 'error' : 'warning',
        message: `${subjectOf(claim)} has a selector, so class ${quoted(nameOf(storageClass))} will not provision for it, and no volume in the input suits it. It stays Pending until one exists.`,
        fix: 'remove the selector, or create a volume with those labels.',
      });
    }
  },
};

function reportRefusals(cluster: Cluster, report: Report, about: Refusal['about']): void {
  for (const problem of cluster.memo(findRefusals)) if (problem.about === about) report.problem(problem);
}

function findRefusals(cluster: Cluster): (Problem & Pick<Refusal, 'about'>)[] {
  return writtenClaims(cluster).flatMap((claim) => {
    const { storageClass, object } = claim;
    if (!storageClass || !awaitsVolume(cluster, claim)) return [];
    const capabilities = cluster.capabilitiesOf(storageClass);
    const refusals =
      capabilities.provisions === false && capabilities.volumes !== false ? [] : refusalsOf(capabilities, claim);
    if (refusals.length === 0 || !needsNewVolume(cluster, claim)) return [];
    // What may be a patch says too little: the rest of it may change the volume mode.
    if ((claim.origin === 'claim' || claim.operated) && !isWhole(claim)) return [];
    // An operator that completes a claim may choose the volume mode that suits the class.
    const isModeOpen = claim.operated?.operator && claim.operated.source.completes && !claim.spec.volumeMode;
    const name = `${claim.className === undefined ? 'The default class' : 'Class'} ${quoted(nameOf(storageClass))}`;
    const certain = refusals.filter(({ about }) => !isModeOpen || about === 'size' || about === 'class');
    return certain.map(({ about, reason, fix, slipsThrough }) => ({
      about,
      severity: slipsThrough ? 'warning' : 'error',
      object,
      field: [...claim.field, ...(about === 'size' ? SIZE_FIELD : [about === 'class' ? 'storageClassName' : about])],
      message: `${name} (${cluster.driverOf(storageClass)?.title}) ${reason}. ${subjectOf(claim)} will ${slipsThrough ? 'bind, but its volume is not safe on two nodes' : 'not get a working volume'}.`,
      fix,
    }));
  });
}
