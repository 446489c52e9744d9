import { isPruneProtected } from '../../../kubernetes/gitops-annotations';
import { formatField, nameOf, type KubeObject } from '../../../kubernetes/object';
import type { Cluster } from '../../../model/cluster/cluster';
import { hasNamesake, isPatch } from '../../../model/cluster/provenance';
import { dataHazard } from '../../../model/rules/data-hazard';
import type { Report, Rule } from '../../../model/rules/rule';
import { groupBy } from '../../../text/order';
import { counted, quoted } from '../../../text/phrases';
import { cephClusterIn } from '../classes';
import { CephFilesystem, CephObjectStore, MOST_ACTIVE_SERVERS } from '../kinds';
import { LONGEST_STORE_NAME, POOL_GUIDE } from '../names';
import { domainsNeeded, isErasureCoded, isReplicated, layoutFaults, layoutOf, type Fault } from '../pool-layout';
import { dataPoolsOf, poolsIn, repeatedPools, startsErasureCoded, type Pool } from '../pools';

const FILESYSTEM_GUIDE = 'rook/rook Documentation/CRDs/Shared-Filesystem/ceph-filesystem-crd.md';

function refuse(report: Report, object: KubeObject, { field, reason, fix }: Fault): void {
  report.problem({
    object,
    field,
    message: `${formatField(field)} ${reason}. The ${object.kind} will not become ready.`,
    fix,
  });
}

/** False for what may be one part of an object, as in a Kustomize overlay, where a missing field proves nothing. */
function isWhole(object: KubeObject, cluster: Cluster): boolean {
  return !isPatch(cluster, object) && !hasNamesake(cluster, object);
}

function* poolFaults({ object, spec, role }: Pool, cluster: Cluster): Generator<Fault> {
  yield* layoutFaults(spec);
  // A store may leave its pools empty, to use ones that exist.
  if (!isReplicated(spec) && !isErasureCoded(spec) && object.kind !== CephObjectStore.name && isWhole(object, cluster))
    yield { field: [], reason: 'is neither replicated nor erasure-coded', fix: 'add replicated: { size: 3 }.' };
  if (role === 'metadata' && isErasureCoded(spec) && !isReplicated(spec))
    yield { field: ['erasureCoded'], reason: 'is not possible for metadata', fix: 'make this pool replicated.' };
  const layout = layoutOf(spec);
  const ceph = cephClusterIn(cluster, object.metadata.namespace);
  if (ceph?.spec?.mon?.stretchCluster?.zones?.length && layout && spec.replicated?.size !== 4) {
    yield {
      field: [isReplicated(spec) ? 'replicated' : 'erasureCoded'],
      reason: `gives ${layout}, but ${nameOf(ceph)} is a stretch cluster`,
      fix: 'use 4 replicas, with replicasPerFailureDomain 2.',
    };
  }
}

const invalidPool: Rule = {
  id: 'ceph/invalid-pool',
  severity: 'error',
  symptom: 'A pool, filesystem or store applies cleanly and never becomes ready, so claims on it stay Pending.',
  cause: 'The layout of one of its pools breaks a rule that the operator enforces and the CRD does not.',
  fix: 'Give the pool one valid layout. Metadata is always replicated, and a stretch cluster needs 4 replicas.',
  source: 'rook/rook pkg/operator/ceph/pool/validate.go',
  check(cluster, report) {
    for (const pool of poolsIn(cluster)) {
      for (const fault of poolFaults(pool, cluster))
        refuse(report, pool.object, { ...fault, field: [...pool.field, ...fault.field] });
    }
  },
};

const invalidFilesystem: Rule = {
  id: 'ceph/invalid-filesystem',
  severity: 'error',
  symptom: 'The CephFilesystem is refused or never becomes ready.',
  cause:
    'Two data pools share a name, the count of metadata servers is out of range, or the first data pool is erasure-coded (a warning).',
  fix: 'Name each data pool differently, put a replicated one first, and run 1 to 50 active metadata servers.',
  source: FILESYSTEM_GUIDE,
  check(cluster, report) {
    for (const object of cluster.all(CephFilesystem)) {
      const count = object.spec?.metadataServer?.activeCount ?? (isWhole(object, cluster) ? 0 : 1);
      if (count < 1 || count > MOST_ACTIVE_SERVERS) {
        const field = ['spec', 'metadataServer', 'activeCount'];
        refuse(report, object, {
          field,
          reason: `must be from 1 to ${MOST_ACTIVE_SERVERS}`,
          fix: 'set it, to 1 for most filesystems.',
        });
      }
      const pools = dataPoolsOf(object);
      for (const { field, name } of repeatedPools(pools))
        refuse(report, object, { field, reason: `is a second pool ${quoted(name)}`, fix: 'give it another name.' });
      if (startsErasureCoded(pools)) {
        report.problem({
          object,
          field: ['spec', 'dataPools', 0],
          severity: 'warning',
          message:
            'The first data pool is erasure-coded. It holds a small object for every file, so Ceph refuses it unless forced, and it can never be replaced.',
          fix: 'put a replicated pool first, and name the erasure-coded one in the class.',
        });
      }
    }
  },
};

const invalidStore: Rule = {
  id: 'ceph/invalid-store',
  severity: 'error',
  symptom: 'The CephObjectStore never becomes ready, and bucket claims stay Pending.',
  cause: `Its name has over ${LONGEST_STORE_NAME} characters, or its gateway has no port.`,
  fix: 'Shorten the name, and set gateway.port or gateway.securePort.',
  source: 'rook/rook pkg/apis/ceph.rook.io/v1/object.go',
  check(cluster, report) {
    for (const object of cluster.all(CephObjectStore)) {
      const { port = 0, securePort = 0, externalRgwEndpoints = [] } = object.spec?.gateway ?? {};
      if (nameOf(object).length > LONGEST_STORE_NAME && externalRgwEndpoints.length === 0) {
        const reason = `has more than ${LONGEST_STORE_NAME} characters`;
        refuse(report, object, { field: ['metadata', 'name'], reason, fix: 'shorten it.' });
      }
      if (port <= 0 && securePort <= 0 && isWhole(object, cluster))
        refuse(report, object, { field: ['spec', 'gateway'], reason: 'has no port', fix: 'set port or securePort.' });
    }
  },
};

const singleReplica: Rule = {
  id: 'ceph/single-replica',
  severity: 'warning',
  symptom: 'One failed disk destroys data in every volume of the pool.',
  cause: 'The pool keeps one copy, and each volume is spread over all its disks.',
  fix: 'Keep 3 replicas, unless the data may be lost.',
  source: POOL_GUIDE,
  check(cluster, report) {
    for (const { object, field, name, spec } of poolsIn(cluster)) {
      if (spec.replicated?.size !== 1 || spec.replicated.requireSafeReplicaSize) continue;
      report.problem({
        object,
        field: [...field, 'replicated', 'size'],
        message: `The pool ${quoted(name)} keeps one copy, so one failed disk damages everything in it.`,
        fix: 'keep 3 replicas, unless the data may be lost.',
      });
    }
  },
};

const tooFewHosts: Rule = {
  id: 'ceph/too-few-hosts',
  severity: 'warning',
  symptom: 'The pool looks ready, but stays degraded, or writes to it hang.',
  cause: 'It spreads each object over more hosts than the CephCluster lists. Nothing checks this.',
  fix: 'Add storage nodes, or use fewer replicas or chunks.',
  source: POOL_GUIDE,
  check(cluster, report) {
    for (const { object, field, name, spec } of poolsIn(cluster)) {
      const storage = cephClusterIn(cluster, object.metadata.namespace)?.spec?.storage;
      const hosts = storage?.nodes?.length;
      if (!hosts || storage.useAllNodes || storage.storageClassDeviceSets?.length) continue;
      if ((spec.failureDomain || 'host') !== 'host' || domainsNeeded(spec) <= hosts) continue;
      report.problem({
        object,
        field,
        message: `The pool ${quoted(name)} needs ${domainsNeeded(spec)} hosts, but the CephCluster lists ${counted(hosts, 'storage node')}. It will stay degraded, or writes will hang.`,
        fix: 'add storage nodes, or use fewer replicas or chunks.',
      });
    }
  },
};

const mixedDeviceClasses: Rule = {
  id: 'ceph/mixed-device-classes',
  severity: 'warning',
  symptom: 'Ceph warns of overlapping roots, and stops scaling the placement groups of the pools.',
  cause: 'Some pools of a cluster name a deviceClass, and others use every OSD.',
  fix: 'Give every pool a deviceClass, metadata pools included.',
  source: POOL_GUIDE,
  check(cluster, report) {
    const laidOut = poolsIn(cluster).filter(({ spec }) => layoutOf(spec) && !spec.replicated?.hybridStorage);
    const byRoot = groupBy(laidOut, ({ object, spec }) => `${object.metadata.namespace}/${spec.crushRoot ?? ''}`);
    for (const pools of byRoot.values()) {
      const classed = pools.find(({ spec }) => spec.deviceClass);
      if (!classed) continue;
      for (const { object, field, name } of pools.filter(({ spec }) => !spec.deviceClass)) {
        report.problem({
          object,
          field,
          message: `The pool ${quoted(name)} has no deviceClass, but ${quoted(classed.name)} has one. Their CRUSH roots overlap, which stops Ceph's autoscaler.`,
          fix: 'give this pool a deviceClass too.',
        });
      }
    }
  },
};

const filesystemNotPreserved: Rule = {
  id: 'ceph/filesystem-not-preserved',
  severity: 'error',
  symptom: 'Deleting or pruning the CephFilesystem deletes its pools in Ceph.',
  cause:
    'preserveFilesystemOnDelete is false unless set, and nothing keeps the object from being pruned. It stops a synth, and is a warning elsewhere.',
  fix: 'Set preserveFilesystemOnDelete to true.',
  source: FILESYSTEM_GUIDE,
  check(cluster, report) {
    for (const object of cluster.all(CephFilesystem)) {
      // A written false is a decision.
      const { preserveFilesystemOnDelete, preservePoolsOnDelete, dataPools } = object.spec ?? {};
      if (preserveFilesystemOnDelete !== undefined || preservePoolsOnDelete || !dataPools?.length) continue;
      if (isPruneProtected(object) || !isWhole(object, cluster)) continue;
      report.problem({
        object,
        field: ['spec'],
        severity: dataHazard(cluster),
        message:
          'It has no preserveFilesystemOnDelete. If it is ever deleted or pruned, Rook deletes the filesystem and its pools.',
        fix: 'set preserveFilesystemOnDelete to true, or to false if the data may go.',
      });
    }
  },
};

export const backendRules = [
  invalidPool,
  invalidFilesystem,
  invalidStore,
  singleReplica,
  tooFewHosts,
  mixedDeviceClasses,
  filesystemNotPreserved,
];
