import { claimsOf } from '../../cluster/claims';
import type { Cluster } from '../../cluster/cluster';
import { valueAt, type FieldPath, type KubeObject } from '../../kubernetes/object';
import { StorageClass } from '../../kubernetes/storage-kinds';
import type { Rule } from '../../rules/rule';
import { listed, quoted } from '../../text/phrases';
import type { Driver } from '../driver';
import { goBool, parseGoBool } from '../parameters';

const SOURCE = 'rancher/local-path-provisioner provisioner.go';
const SHARED_MODES = ['ReadOnlyMany', 'ReadWriteMany'] as const;

/** The plain manifest's name, or the Helm chart's `cluster.local/<release>-local-path-provisioner`. */
function serves(name: string): boolean {
  return name === 'rancher.io/local-path' || (name.startsWith('cluster.local/') && name.includes('local-path'));
}

/** Whether the provisioner's own configuration is in the input, and puts volumes on a filesystem that all nodes mount. */
function hasSharedFilesystem(cluster: Cluster): boolean {
  return cluster.objects.some((object) => {
    const config = object.kind === 'ConfigMap' && valueAt(object, ['data', 'config.json']);
    return typeof config === 'string' && /"sharedFileSystemPath"\s*:\s*"[^"]/.test(config);
  });
}

const needsSharedFilesystem: Rule = {
  id: 'local/needs-shared-filesystem',
  severity: 'warning',
  symptom: 'A ReadWriteMany or ReadOnlyMany claim on a local-path class stays Pending.',
  cause: 'local-path serves those modes only when its config.json sets sharedFileSystemPath.',
  fix: 'Ask for ReadWriteOnce, which several pods on one node can share, or use a class on shared storage.',
  source: SOURCE,
  check(cluster, report) {
    for (const { object, field, storageClass, accessModes, dynamic } of claimsOf(cluster)) {
      if (!dynamic || !storageClass || !serves(storageClass.provisioner)) continue;
      const modes = SHARED_MODES.filter((mode) => accessModes.includes(mode));
      if (modes.length === 0 || cluster.memo(hasSharedFilesystem)) continue;
      report.problem({
        object,
        field: [...field, 'accessModes'],
        message: `Unless it was installed with sharedFileSystemPath, local-path refuses ${listed(modes)} and the claim stays Pending.`,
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
      if (serves(each.provisioner)) judge(each, [], 'defaultVolumeType', each.metadata.annotations?.defaultVolumeType);
    }
    for (const { object, field, metadata, storageClass, dynamic } of claimsOf(cluster)) {
      if (!dynamic || !storageClass || !serves(storageClass.provisioner)) continue;
      judge(object, field.slice(0, -1), 'volumeType', metadata.annotations?.volumeType);
    }
  },
};

const unsafePathPattern: Rule = {
  id: 'local/unsafe-path-pattern',
  severity: 'warning',
  symptom: "Claims on a local-path class stay Pending after an upgrade, or deleting one erases another's data.",
  cause:
    'A pathPattern must give each claim its own directory, and from v0.0.33 it must begin with <namespace>/<claim>/.',
  fix: 'Begin the pattern with {{ .PVC.Namespace }}/{{ .PVC.Name }}/.',
  source: SOURCE,
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const pattern = object.parameters?.pathPattern?.replaceAll(/\s/g, '');
      if (!serves(object.provisioner) || pattern === undefined) continue;
      const isOwn = givesOwnDirectory(pattern);
      const isAllowed =
        pattern.startsWith('{{.PVC.Namespace}}/{{.PVC.Name}}/') ||
        [object.parameters, object.metadata.annotations].some((each) => parseGoBool(each?.allowUnsafePathPattern));
      if (isOwn && isAllowed) continue;
      report.problem({
        object,
        field: ['parameters', 'pathPattern'],
        message: isOwn
          ? 'pathPattern does not begin with the namespace and the claim. From v0.0.33, every claim of this class fails.'
          : "pathPattern can give two claims one directory, and deleting either erases the other's data.",
        fix: 'begin it with "{{ .PVC.Namespace }}/{{ .PVC.Name }}/".',
      });
    }
  },
};

export const localPathDriver: Driver = {
  system: 'local',
  title: 'Rancher local-path',
  serves,
  csi: false,
  ownProvisioner: true,
  parameters: [
    {
      source: SOURCE,
      unknown: { severity: 'warning', consequence: 'The provisioner ignores it.' },
      keys: {
        nodePath: {},
        pathPattern: {},
        allowUnsafePathPattern: {
          value: goBool,
          otherwise: { severity: 'warning', consequence: 'It counts as false.' },
        },
        nodeAffinityKey: {},
        userPattern: {},
        groupPattern: {},
        permPattern: {},
      },
      misplaced: { defaultVolumeType: "move it to the class's annotations." },
    },
  ],
  capabilities: ({ parameters }, cluster) => ({
    sharedData: parameters?.pathPattern !== undefined && !givesOwnDirectory(parameters.pathPattern),
    accessModes: { Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod'], Block: [] },
    undecidedModes: { Filesystem: SHARED_MODES },
    expansion: false,
    snapshots: false,
    restore: false,
    clone: false,
    // Delayed binding is required on node paths alone, and the input seldom shows which kind is in use.
    reach: cluster?.memo(hasSharedFilesystem) ? undefined : 'node',
  }),
  describe: ({ parameters }, cluster) => ({
    what: 'local-path directory',
    where: cluster.memo(hasSharedFilesystem)
      ? "wherever the provisioner's config.json says"
      : `one node, under ${parameters?.nodePath ?? "a path from the provisioner's config.json"}`,
    details: ["A claim's size is not enforced: one volume can fill the disk."],
  }),
  rules: [needsSharedFilesystem, invalidVolumeType, unsafePathPattern],
};

function givesOwnDirectory(pathPattern: string): boolean {
  const has = (field: string): boolean => new RegExp(`\\.${field}\\b`).test(pathPattern);
  return has('PVName') || has('UID') || (has('Namespace') && has('Name'));
}
