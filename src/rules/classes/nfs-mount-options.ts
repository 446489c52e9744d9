import { isDeepStrictEqual } from 'node:util';
import type { Cluster } from '../../model/cluster/cluster';
import type { FieldPath, KubeObject } from '../../kubernetes/object';
import { PersistentVolume, StorageClass } from '../../kubernetes/storage-kinds';
import { nfsMountFaults, type MountFault } from '../../model/parameters/nfs-mount-grammar';
import type { Problem, Rule, RuleInfo } from '../../model/rules/rule';
import { capabilitiesOfSource } from '../volumes/backing';

const TEXTS: Record<MountFault['kind'], Omit<RuleInfo, 'source'>> = {
  invalid: {
    id: 'mount-options/invalid-value',
    severity: 'error',
    symptom:
      'Claims fail to provision, or they bind and their pods stay in ContainerCreating with a FailedMount event.',
    cause: 'An NFS mount option has a value that the kernel refuses. Kubernetes does not validate mount options.',
    fix: 'Use a value that the finding lists. Volumes that exist keep their own copy, in spec.mountOptions.',
  },
  conflict: {
    id: 'mount-options/conflict',
    severity: 'error',
    symptom: 'Pods stay in ContainerCreating with a FailedMount event, or one of two options is dropped.',
    cause: 'Two NFS mount options cannot go together, such as two versions, UDP with version 4, or "hard" with "soft".',
    fix: 'Keep one of them.',
  },
  unknown: {
    id: 'mount-options/unknown-option',
    severity: 'warning',
    symptom: 'Pods stay in ContainerCreating, and mount says that an incorrect mount option was specified.',
    cause: 'The option is misspelt, is meant for another filesystem, or is newer than this package.',
    fix: 'Correct it or remove it. Waive the finding if the kernel of every node knows the option.',
  },
  smb: {
    id: 'mount-options/smb-option',
    severity: 'error',
    since: 2,
    symptom: 'Pods stay in ContainerCreating, and mount says that an incorrect mount option was specified.',
    cause: 'An NFS volume has an option that only SMB knows, such as dir_mode or uid.',
    fix: 'Remove the option.',
  },
  ineffective: {
    id: 'mount-options/no-effect',
    severity: 'warning',
    symptom: 'Volumes mount, but without the setting that the options seem to promise.',
    cause: 'The option belongs to another NFS version, or has a size that the kernel adjusts.',
    fix: 'Remove the option, or change the version or the size.',
  },
  unsafe: {
    id: 'mount-options/risks-data',
    severity: 'warning',
    symptom: 'After a network or server outage, files are corrupt or missing.',
    cause: '"soft" and "softerr" give up on writes. "bg" lets a pod start before its volume is mounted.',
    fix: 'Use "hard", and leave out "bg".',
  },
};

export const nfsMountOptionRules: readonly Rule[] = Object.entries(TEXTS).map(([kind, texts]) => ({
  ...texts,
  source: 'nfs-utils utils/mount/{nfs.man,network.c}; Linux fs/nfs/fs_context.c',
  check(cluster, report) {
    for (const problem of cluster.memo(allProblems)) if (problem.kind === kind) report.problem(problem);
  },
}));

function allProblems(cluster: Cluster): (Problem & MountFault)[] {
  const judge = (object: KubeObject, field: FieldPath, entries: readonly string[] = []): (Problem & MountFault)[] =>
    nfsMountFaults(entries).map((fault) => ({ ...fault, object, field: [...field, fault.entry] }));
  return [
    ...cluster
      .all(StorageClass)
      .filter((each) => each.mountOptions && cluster.capabilitiesOf(each).nfs)
      .flatMap((each) => judge(each, ['mountOptions'], each.mountOptions)),
    ...cluster
      .all(PersistentVolume)
      .flatMap((each) => judge(each, ['spec', 'mountOptions'], ownOptions(each, cluster))),
  ];
}

/** An NFS volume's options, unless they are only a copy of its class's, which get the finding. */
function ownOptions({ spec }: PersistentVolume, cluster: Cluster): readonly string[] | undefined {
  const { mountOptions, csi } = spec;
  // The in-tree plugin drops repeated entries (kubernetes `pkg/volume/util/util.go`, JoinMountOptions).
  if (spec.nfs) return mountOptions?.map((entry, index) => (mountOptions.indexOf(entry) === index ? entry : ''));
  if (!csi || !mountOptions) return undefined;

  const storageClass = cluster.get(StorageClass, spec.storageClassName ?? '');
  if (storageClass && cluster.driverNameOf(storageClass) === csi.driver && cluster.capabilitiesOf(storageClass).nfs)
    return isDeepStrictEqual(mountOptions, storageClass.mountOptions) ? undefined : mountOptions;
  return capabilitiesOfSource(cluster, csi).nfs ? mountOptions : undefined;
}
