import { secretFor } from '../../../kubernetes/csi-parameters';
import { nameOf } from '../../../kubernetes/object';
import { CSIDriver, StorageClass } from '../../../kubernetes/storage-kinds';
import { Deployment } from '../../../kubernetes/workload-kinds';
import type { Cluster } from '../../../model/cluster/cluster';
import { agreed, configValues } from '../../../model/cluster/installation';
import type { Rule } from '../../../model/rules/rule';
import { conflictRule } from '../../../rules/classes/conflict-rule';
import { listed, quoted } from '../../../text/phrases';
import { isPlaceholder } from '../../../text/placeholder';
import { cephFsParameters } from '../cephfs/parameters';
import { cephClustersByNamespace, rookNamespaces } from '../classes';
import { CephCsiDriver, CLUSTER_ID_KINDS } from '../kinds';
import { isRookSecret, prefixOf, provisionerName, serves, volumeServiceOf } from '../names';
import { rbdParameters } from '../rbd/parameters';

const conflictingParameters = conflictRule(
  {
    id: 'ceph/conflicting-parameters',
    severity: 'error',
    symptom: 'The class applies cleanly, and then every claim fails.',
    cause: 'An image feature or a stripe setting lacks one that it depends on, or a CephFS class has topology pools.',
    fix: 'Add what is needed, or remove the setting.',
    source: 'ceph/ceph-csi internal/rbd/rbd_util.go and internal/cephfs/store/volumeoptions.go',
  },
  rbdParameters,
  cephFsParameters,
);

const unknownClusterId: Rule = {
  id: 'ceph/unknown-cluster-id',
  severity: 'warning',
  symptom: 'Claims stay Pending, with an event that the configuration for a cluster ID is missing.',
  cause: "clusterID is neither a CephCluster's namespace nor the id of a RADOS namespace or subvolume group.",
  fix: "Set clusterID to the CephCluster's namespace, not its name.",
  source: 'rook/rook Documentation/CRDs/Block-Storage/ceph-block-pool-rados-namespace-crd.md',
  check(cluster, report) {
    const namespaces = cluster.memo(rookNamespaces);
    if (namespaces.has('') || CLUSTER_ID_KINDS.some((kind) => cluster.all(kind).length > 0)) return;
    for (const object of cluster.all(StorageClass).filter(({ provisioner }) => volumeServiceOf(provisioner))) {
      const { clusterID } = object.parameters ?? {};
      const { name, namespace = '' } = secretFor(object.parameters, 'provisioner') ?? {};
      if (!clusterID || namespaces.has(clusterID) || !isRookSecret(name) || !namespaces.has(namespace)) continue;
      // Rook's ids for RADOS namespaces and subvolume groups are hashes.
      if (/^[0-9a-f]{32}$/.test(clusterID)) continue;
      report.problem({
        object,
        field: ['parameters', 'clusterID'],
        message: `The class uses the Secrets of the cluster in ${quoted(namespace)}, but its clusterID is ${quoted(clusterID)}. Unless Ceph-CSI was told of that id elsewhere, every claim fails.`,
        fix: `set clusterID to ${quoted(namespace)}.`,
      });
    }
  },
};

/** The names that Rook would give this provisioner. Empty when the input does not show them. */
function namesFor(provisioner: string, cluster: Cluster): string[] {
  const service = volumeServiceOf(provisioner);
  const prefix = statedPrefix(provisioner, cluster)?.prefix;
  if (!service) {
    if (prefix) return [provisionerName('bucket', prefix)];
    const namespaces = [...cluster.memo(cephClustersByNamespace).keys()];
    const isSettled = prefixOf('bucket', provisioner) !== undefined && cluster.complete && !namespaces.includes('');
    return isSettled ? namespaces.map((each) => provisionerName('bucket', each)) : [];
  }
  const declared = [...cluster.all(CSIDriver), ...cluster.all(CephCsiDriver)].map(nameOf);
  const registered = declared.filter((name) => volumeServiceOf(name) === service);
  const prefixes = prefix ? [prefix] : cluster.memo(operatorNamespaces);
  return [...registered, ...prefixes.map((each) => provisionerName(service, each))];
}

/** The prefix that the operator's ConfigMap gives provisioners of this kind, and the setting that does. */
function statedPrefix(provisioner: string, cluster: Cluster): { setting: string; prefix: string } | undefined {
  const setting = volumeServiceOf(provisioner)
    ? 'CSI_DRIVER_NAME_PREFIX'
    : serves('bucket', provisioner) && 'ROOK_OBC_PROVISIONER_NAME_PREFIX';
  const prefix = setting && agreed(configValues(cluster, setting, 'rook-ceph-operator-config'));
  return setting && prefix && !isPlaceholder(prefix) ? { setting, prefix } : undefined;
}

function operatorNamespaces(cluster: Cluster): string[] {
  const operators = cluster.all(Deployment).filter((each) => nameOf(each) === 'rook-ceph-operator');
  return operators.flatMap(({ metadata }) => metadata.namespace ?? []);
}

const provisionerPrefix: Rule = {
  id: 'ceph/provisioner-prefix',
  severity: 'error',
  symptom: 'Claims stay Pending, waiting for a provisioner that never answers.',
  cause:
    "Rook starts the names of its CSI drivers with the operator's namespace, and that of its bucket provisioner with the CephCluster's. The class has another prefix. It is a warning unless the input is complete and the operator's ConfigMap sets the prefix.",
  fix: 'Correct the prefix, unless the install overrides it.',
  source:
    'rook/rook Documentation/Storage-Configuration/Ceph-CSI/csi-configuration.md and pkg/operator/ceph/object/objectstore.go',
  check(cluster, report) {
    for (const object of cluster.all(StorageClass)) {
      const names = namesFor(object.provisioner, cluster);
      if (names.length === 0 || names.includes(object.provisioner)) continue;
      const stated = statedPrefix(object.provisioner, cluster);
      // Ceph-CSI may also be installed apart from Rook, under any name, but then has Secrets of its own.
      const isRooks =
        !volumeServiceOf(object.provisioner) || isRookSecret(secretFor(object.parameters, 'provisioner')?.name);
      const isCertain = stated && isRooks && cluster.complete;
      report.problem({
        object,
        field: ['provisioner'],
        severity: isCertain ? 'error' : 'warning',
        message: `Nothing in the input answers to ${quoted(object.provisioner)}${stated ? `, since ${stated.setting} is ${quoted(stated.prefix)}` : ''}. ${isCertain ? 'Claims' : 'Unless the install sets that prefix, claims'} of this class stay Pending.`,
        fix: `use ${listed(new Set(names.map(quoted)), 'or')}.`,
      });
    }
  },
};

export const classRules = [conflictingParameters, provisionerPrefix, unknownClusterId];
