import type { Cluster } from '../../../model/cluster/cluster';
import { claimsOf } from '../../../model/cluster/claims';
import { claimsOn, type ClaimOnClass } from '../../../rules/claims/demand';
import type { FieldPath, KubeObject } from '../../../kubernetes/object';
import { MANY_NODES, StorageClass } from '../../../kubernetes/storage-kinds';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Rule } from '../../../model/rules/rule';
import { needsNewVolume } from '../../../rules/volumes/matching';
import { listed, quoted } from '../../../text/phrases';
import { parseGoBool } from '../../../model/parameters/parameters';
import { givesOwnDirectory, isLocalPath, placementOf, SOURCE } from './config';

const needsSharedFilesystem: Rule = {
  id: 'local/needs-shared-filesystem',
  severity: 'error',
  symptom: 'A ReadWriteMany or ReadOnlyMany claim on a local-path class stays Pending.',
  cause:
    'local-path serves those modes only when its config.json sets sharedFileSystemPath. It is a warning unless that ConfigMap is in the input.',
  fix: 'Ask for ReadWriteOnce, which several pods on one node can share, or use a class on shared storage.',
  source: SOURCE,
  check(cluster, report) {
    for (const claim of dynamicClaims(cluster)) {
      const { object, field, storageClass, accessModes } = claim;
      const modes = MANY_NODES.filter((mode) => accessModes.includes(mode));
      if (modes.length === 0) continue;
      const placement = placementOf(storageClass, cluster);
      if (placement === 'shared') continue;
      const isCertain = placement === 'node paths' && needsNewVolume(cluster, claim);
      report.problem({
        object,
        field: [...field, 'accessModes'],
        severity: isCertain ? 'error' : 'warning',
        message: `${isCertain ? 'Its config.json has a nodePathMap and no sharedFileSystemPath, so' : 'Unless it was installed with sharedFileSystemPath,'} local-path refuses ${listed(modes)} and the claim stays Pending.`,
        fix: 'use ReadWriteOnce, or another class.',
      });
    }
  },
};

const invalidVolumeType: Rule = {
  id: 'local/invalid-volume-type',
  severity: 'error',
  symptom: 'A claim on a local-path class stays Pending.',
  cause: "The claim's annotation volumeType, or its class's defaultVolumeType, is neither hostPath nor local.",
  fix: 'Use hostPath or local.',
  source: SOURCE,
  check(cluster, report) {
    const judge = (object: KubeObject, field: FieldPath, key: string, value: string | undefined): void => {
      if (value === undefined || /^(?:hostPath|local)$/i.test(value)) return;
      report.problem({
        object,
        field: [...field, 'metadata', 'annotations', key],
        message: `The annotation ${key} cannot be ${quoted(value)}. local-path makes no volume of that type.`,
        fix: 'use "hostPath" or "local".',
      });
    };
    for (const each of cluster.all(StorageClass)) {
      if (isLocalPath(each.provisioner))
        judge(each, [], 'defaultVolumeType', each.metadata.annotations?.defaultVolumeType);
    }
    for (const { object, field, metadata } of dynamicClaims(cluster))
      judge(object, field.slice(0, -1), 'volumeType', metadata.annotations?.volumeType);
  },
};

const unsafePathPattern: Rule = {
  id: 'local/unsafe-path-pattern',
  severity: 'error',
  symptom: "Claims on a local-path class stay Pending after an upgrade, or deleting one erases another's data.",
  cause:
    'A pathPattern must give each claim its own directory, and from v0.0.33 it must begin with <namespace>/<claim>/. It is a warning, but a shared directory stops a synth unless reclaimPolicy is Retain.',
  fix: 'Begin the pattern with {{ .PVC.Namespace }}/{{ .PVC.Name }}/.',
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const pattern = object.parameters?.pathPattern?.replaceAll(/\s/g, '');
      if (!isLocalPath(object.provisioner) || pattern === undefined) continue;
      const isOwn = givesOwnDirectory(pattern);
      const isAllowed =
        pattern.startsWith('{{.PVC.Namespace}}/{{.PVC.Name}}/') ||
        [object.parameters, object.metadata.annotations].some((each) => parseGoBool(each?.allowUnsafePathPattern));
      if (isOwn && isAllowed) continue;
      const erases = !isOwn && object.reclaimPolicy !== 'Retain';
      const written = `pathPattern ${quoted(object.parameters?.pathPattern ?? '')}`;
      report.problem({
        object,
        field: ['parameters', 'pathPattern'],
        severity: erases ? dataHazard(cluster) : 'warning',
        anyValue: true,
        message: isOwn
          ? `${written} does not begin with the namespace and the claim. From v0.0.33, every claim of this class fails.`
          : `${written} can give two claims one directory${erases ? ", and deleting either erases the other's data" : ''}.`,
        fix: `begin it with "{{ .PVC.Namespace }}/{{ .PVC.Name }}/".${erases ? ' If claims are meant to share, set reclaimPolicy to Retain.' : ''}`,
      });
    }
  },
};

export const localPathRules: readonly Rule[] = [needsSharedFilesystem, invalidVolumeType, unsafePathPattern];

function dynamicClaims(cluster: Cluster): ClaimOnClass[] {
  const claims = claimsOn(cluster, ({ provisioner }) => isLocalPath(provisioner), claimsOf(cluster));
  return claims.filter(({ dynamic }) => dynamic);
}
