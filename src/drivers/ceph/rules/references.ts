import type { Cluster } from '../../../model/cluster/cluster';
import type { Kind } from '../../../kubernetes/kind';
import { nameOf, type FieldPath } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { reportAbsent } from '../../../rules/objects/absence';
import { isPlaceholder } from '../../../text/placeholder';
import type { Problem, Report, Rule } from '../../../model/rules/rule';
import { listed, quoted } from '../../../text/phrases';
import { didYouMean } from '../../../text/spelling';
import { cephClusterIn, classesOf, homeOf, poolsUsedBy, rookNamespaces } from '../classes';
import { CephBlockPool, CephFilesystem, CephObjectStore, ObjectBucketClaim } from '../kinds';
import { isErasureCoded } from '../pool-layout';
import { dataPoolsOf, poolNamed } from '../pools';

interface Reference {
  readonly object: StorageClass;
  readonly field: FieldPath;
  readonly kind: Kind;
  readonly name: string;
}

function references(cluster: Cluster): Reference[] {
  const named = (object: StorageClass, key: string, kind: Kind): Reference[] => {
    const name = object.parameters?.[key];
    return name ? [{ object, field: ['parameters', key], kind, name }] : [];
  };
  return [
    ...classesOf(cluster, 'rbd').flatMap((object) =>
      poolsUsedBy(object).map(({ name, field }) => ({ object, field, kind: CephBlockPool, name })),
    ),
    ...classesOf(cluster, 'cephfs').flatMap((object) => named(object, 'fsName', CephFilesystem)),
    ...classesOf(cluster, 'bucket').flatMap((object) => named(object, 'objectStoreName', CephObjectStore)),
  ];
}

function judgeReference({ object, field, kind, name }: Reference, cluster: Cluster, report: Report): void {
  const home = homeOf(object, cluster);
  if (cluster.has(kind, name, home) || (kind === CephBlockPool && poolNamed(cluster, name, home))) return;
  // Pools of an external cluster, or of one that Rook does not run, have no objects.
  const namespaces = cluster.memo(rookNamespaces);
  const isExternal = kind !== CephObjectStore && cephClusterIn(cluster, home)?.spec?.external?.enable;
  if (!cluster.complete || isPlaceholder(name) || isExternal || !(namespaces.has(home ?? '') || namespaces.has(''))) {
    report.unchecked(object, `The input has no ${kind.name} ${quoted(name)}; it may exist elsewhere.`);
    return;
  }
  report.problem({
    object,
    field,
    message: `There is no ${kind.name} ${quoted(name)} in the namespace ${quoted(home ?? '')}. Every claim of this class stays Pending.`,
    fix: `create it, or name one that exists.${didYouMean(name, cluster.all(kind).map(nameOf))}`,
  });
}

const missingBackend: Rule = {
  id: 'ceph/missing-backend',
  severity: 'error',
  symptom: 'Claims stay Pending, with an event that a pool, filesystem or store was not found.',
  cause: "The class names one that does not exist in its Ceph cluster's namespace.",
  fix: 'Create the CephBlockPool, CephFilesystem or CephObjectStore, or correct the name.',
  source:
    'ceph/ceph-csi docs/deploy-rbd.md and docs/deploy-cephfs.md; rook/rook pkg/operator/ceph/object/bucket/provisioner.go',
  check(cluster, report) {
    for (const each of references(cluster)) judgeReference(each, cluster, report);
  },
};

const poolNotInFilesystem: Rule = {
  id: 'ceph/pool-not-in-filesystem',
  severity: 'error',
  symptom: 'CephFS claims stay Pending, with an event about an invalid pool layout.',
  cause:
    "The class's pool is not the full name of one of the filesystem's data pools: <filesystem>-<name>, or <filesystem>-data<index> for a pool without a name.",
  fix: 'Use the full name, or leave the parameter out to use the first data pool.',
  source: 'rook/rook pkg/operator/ceph/file/filesystem.go',
  check(cluster, report) {
    for (const object of classesOf(cluster, 'cephfs')) {
      const { fsName = '', pool } = object.parameters ?? {};
      const filesystem = cluster.get(CephFilesystem, fsName, homeOf(object, cluster));
      const names = filesystem ? dataPoolsOf(filesystem).map(({ name }) => name) : [];
      if (!pool || [pool, ...names].some(isPlaceholder) || names.length === 0 || names.includes(pool)) continue;
      report.problem({
        object,
        field: ['parameters', 'pool'],
        message: `The filesystem ${fsName} has no data pool ${quoted(pool)}. Every claim of this class fails.`,
        fix: `use ${listed(names.map(quoted), 'or', 8)}.`,
      });
    }
  },
};

const erasureCodedImagePool: Rule = {
  id: 'ceph/erasure-coded-image-pool',
  severity: 'error',
  symptom: 'RBD claims stay Pending, with "operation not supported".',
  cause: "The class's pool is erasure-coded, and such a pool cannot hold the metadata of images.",
  fix: 'Name the erasure-coded pool in dataPool, and a replicated one in pool.',
  source: 'rook/rook deploy/examples/csi/rbd/storageclass-ec.yaml',
  check(cluster, report) {
    for (const object of classesOf(cluster, 'rbd')) {
      for (const { name, field, holdsImages } of poolsUsedBy(object)) {
        const pool = poolNamed(cluster, name, homeOf(object, cluster));
        if (!holdsImages || !pool || !isErasureCoded(pool.spec)) continue;
        report.problem({
          object,
          field,
          message: `The pool ${quoted(name)} is erasure-coded, so it cannot hold image metadata. Every claim on it fails.`,
          fix: 'move it to dataPool, and name a replicated pool here.',
        });
      }
    }
  },
};

const bucketClaimClass: Rule = {
  id: 'ceph/bucket-claim-class',
  severity: 'error',
  symptom: 'An ObjectBucketClaim stays Pending, and gets no Secret or ConfigMap.',
  cause: 'Its class does not exist, or makes volumes instead of buckets.',
  fix: 'Name a bucket class in storageClassName.',
  source: 'rook/rook pkg/operator/ceph/object/bucket/provisioner.go',
  check(cluster, report) {
    for (const object of cluster.all(ObjectBucketClaim)) {
      const name = object.spec?.storageClassName ?? '';
      const storageClass = cluster.get(StorageClass, name);
      const problem = (fault: string): Problem => ({
        object,
        field: ['spec', 'storageClassName'],
        message: `The class ${quoted(name)} ${fault}, so no bucket is made.`,
        fix: 'name a bucket class.',
      });
      if (storageClass && cluster.capabilitiesOf(storageClass).accessModes) report.problem(problem('makes volumes'));
      if (!cluster.has(StorageClass, name) && !isPlaceholder(name))
        reportAbsent(cluster, report, `The input has no class ${quoted(name)}.`, problem('does not exist'));
    }
  },
};

export const referenceRules = [missingBackend, poolNotInFilesystem, erasureCodedImagePool, bucketClaimClass];
