import { claimNamed, claimsOf, type Claim } from '../../../model/cluster/claims';
import type { Cluster } from '../../../model/cluster/cluster';
import type { FieldPath } from '../../../kubernetes/object';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import type { Problem, Rule } from '../../../model/rules/rule';
import { renameFix } from '../../../rules/objects/stray-key';
import { quoted } from '../../../text/phrases';
import { nearest } from '../../../text/spelling';
import { goBool, oneOf, type ValueCheck } from '../../../model/parameters/parameters';
import { familyOfClass } from '../capabilities';
import { DEFAULTS_FIELDS } from '../backend/config-fields';
import { candidatesOf } from '../matching';
import { PREFIX, PROVISIONER } from '../names';
import { snapshotReserve, unixPermissions } from './backend-values';
import { sanFilesystem } from './class-settings';

const KNOWN = [
  ...['snapshotPolicy', 'snapshotReserve', 'snapshotDirectory', 'unixPermissions', 'exportPolicy', 'fileSystem'],
  ...['splitOnClone', 'skipRecoveryQueue', 'protocol', 'autogrowPolicy', 'mirrorRelationship', 'smbShareAccessControl'],
  ...['cloneFromPVC', 'cloneFromSnapshot', 'cloneFromNamespace', 'cloneToNamespace', 'readOnlyClone'],
  ...['shareFromPVC', 'shareToNamespace', 'importOriginalName', 'importBackendUUID', 'importNoRename', 'notManaged'],
  ...['luksEncryption', 'blockSize', 'tieringPolicy', 'tieringMinimumCoolingDays'],
];
const RENAMED: ReadonlyMap<string, string> = new Map([
  ['snapshotDir', 'snapshotDirectory'],
  ['fileSystemType', 'fileSystem'],
  ['fsType', 'fileSystem'],
]);

type AnnotationFault = Pick<Problem, 'message' | 'fix' | 'severity'>;

export const claimAnnotation: Rule = {
  id: 'trident/invalid-annotation',
  severity: 'error',
  symptom: 'A claim stays Pending, or its volume lacks a setting that the claim asks for.',
  cause: `A ${PREFIX} annotation is misspelt, has a value that Trident refuses, or is overridden by the backend.`,
  fix: 'Correct the annotation, or set the value on the pool.',
  source: 'NetApp/trident: frontend/csi/controller_helpers/kubernetes/config.go and helper.go',
  check(cluster, report) {
    for (const claim of claimsOf(cluster)) {
      for (const [key, value] of Object.entries(claim.metadata.annotations ?? {})) {
        if (!key.startsWith(PREFIX)) continue;
        const name = key.slice(PREFIX.length);
        const fault = KNOWN.includes(name) ? badValue(name, value, claim, cluster) : misspelt(name, claim);
        const field: FieldPath = [...claim.field.slice(0, -1), 'metadata', 'annotations', key];
        if (fault) report.problem({ ...fault, object: claim.object, field });
      }
    }
  },
};

// Trident's own controllers write annotations too, so only a likely misspelling is reported.
function misspelt(name: string, { metadata }: Claim): AnnotationFault | undefined {
  const intended = RENAMED.get(name) ?? nearest(name, KNOWN);
  if (!intended && !(DEFAULTS_FIELDS as readonly string[]).includes(name)) return undefined;
  return {
    severity: 'warning',
    message: `Trident ignores the annotation ${quoted(PREFIX + name)}.`,
    fix: intended
      ? renameFix(metadata.annotations, PREFIX + intended)
      : `set defaults.${name} on the backend or its pool.`,
  };
}

function badValue(name: string, value: string, claim: Claim, cluster: Cluster): AnnotationFault | undefined {
  const { storageClass, dynamic } = claim;
  if (storageClass?.provisioner !== PROVISIONER || !dynamic || value === '') return undefined;
  const subject = `The annotation ${quoted(PREFIX + name)}`;
  const check = checkFor(name, claim, storageClass, cluster);
  if (check && !check.accepts(value)) {
    // A clone takes most settings from its source, so the value may never be parsed.
    const fresh = !claim.spec.dataSource && !claim.spec.dataSourceRef;
    const certain = name === 'protocol' || (fresh && ['snapshotReserve', 'fileSystem'].includes(name));
    return {
      severity: certain ? 'error' : 'warning',
      message: `${subject} cannot be ${quoted(value)} on this claim. ${certain ? 'The claim stays Pending.' : 'Trident will refuse or ignore it.'}`,
      fix: `use ${check.expected}.`,
    };
  }
  if (name === 'cloneFromPVC') return outgrowsSource(value, claim, cluster);
  if (name !== 'exportPolicy') return undefined;
  if (!candidatesOf(storageClass, cluster).some(({ pool }) => pool.backend.config.autoExportPolicy)) return undefined;
  const message = `${subject} has no effect: the backend's autoExportPolicy overrides it.`;
  return { severity: 'warning', message, fix: 'remove it, or use a backend without autoExportPolicy.' };
}

// Trident compares the request with the source's volume, which may be larger than its claim says.
function outgrowsSource(
  name: string,
  { metadata, object, bytes = 0 }: Claim,
  cluster: Cluster,
): AnnotationFault | undefined {
  const namespace = metadata.annotations?.[`${PREFIX}cloneFromNamespace`] ?? object.metadata.namespace;
  if (bytes <= (claimNamed(cluster, name, namespace)?.bytes ?? Infinity)) return undefined;
  return {
    severity: 'warning',
    message: `The clone asks for more than its source ${quoted(name)}, and Trident refuses one that is larger than the source's volume.`,
    fix: "ask for the source's size, and grow the clone afterwards.",
  };
}

function checkFor(name: string, claim: Claim, storageClass: StorageClass, cluster: Cluster): ValueCheck | undefined {
  const family = name === 'fileSystem' || name === 'protocol' ? familyOfClass(storageClass, cluster) : undefined;
  switch (name) {
    case 'snapshotReserve':
      return snapshotReserve;
    case 'unixPermissions':
      return unixPermissions;
    case 'snapshotDirectory':
    case 'splitOnClone':
    case 'skipRecoveryQueue':
    case 'readOnlyClone':
      return goBool;
    case 'fileSystem':
      return family === 'san' && claim.volumeMode === 'Filesystem' ? sanFilesystem : undefined;
    case 'protocol':
      if (claim.volumeMode === 'Block' || family === 'san') return oneOf('block');
      return claim.accessModes.includes('ReadWriteMany') || family === 'nas' ? oneOf('file') : oneOf('file', 'block');
    default:
      return undefined;
  }
}
