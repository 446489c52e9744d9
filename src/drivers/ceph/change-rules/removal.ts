import type { Cluster } from '../../../model/cluster/cluster';
import type { ChangeRule, Consequence, Transition } from '../../../model/rules/change-rule';
import { isPruneProtected, whyKept } from '../../../kubernetes/gitops-annotations';
import type { Kind } from '../../../kubernetes/kind';
import { labelOf, nameOf, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { listed } from '../../../text/phrases';
import { classesOf, homeOf, poolsUsedBy } from '../classes';
import { CephBlockPool, CephCluster, CephFilesystem, CephObjectStore, ObjectBucketClaim } from '../kinds';
import { layoutOf } from '../pool-layout';

/** What deleting one kind of Rook object does. */
interface Deletion<T extends KubeObject> {
  readonly kind: Kind<T>;
  /** Why its data outlives it, as a sentence; undefined where it does not. */
  survival(object: T): string | undefined;
  /** What Rook does otherwise. It first waits for whatever depends on the object, but nothing can call it off. */
  readonly loss: string;
  classesOn(name: string, cluster: Cluster): StorageClass[];
}

const pool: Deletion<CephBlockPool> = {
  kind: CephBlockPool,
  survival: ({ spec }) => (spec?.name ? `${spec.name} is one of Ceph's own pools, and holds no volumes.` : undefined),
  loss: 'Rook deletes the pool from Ceph. While it holds images the object hangs in Terminating, which cannot be undone.',
  classesOn: (name, cluster) =>
    classesOf(cluster, 'rbd').filter((each) => poolsUsedBy(each).some((use) => use.name === name)),
};

const filesystem: Deletion<CephFilesystem> = {
  kind: CephFilesystem,
  survival: ({ spec }) =>
    spec?.preserveFilesystemOnDelete || spec?.preservePoolsOnDelete || !spec?.dataPools?.length
      ? 'Its pools stay in Ceph, but Rook stops its metadata servers, and then no volume can be read.'
      : undefined,
  loss: 'Rook deletes the filesystem and its pools. While it holds subvolumes the object hangs in Terminating, which cannot be undone.',
  classesOn: (name, cluster) => classesOf(cluster, 'cephfs').filter(({ parameters }) => parameters?.fsName === name),
};

const store: Deletion<CephObjectStore> = {
  kind: CephObjectStore,
  survival({ spec = {} }) {
    const { sharedPools, dataPool = {}, preservePoolsOnDelete } = spec;
    const isKept = sharedPools?.dataPoolName
      ? sharedPools.preserveRadosNamespaceDataOnDelete
      : preservePoolsOnDelete || !layoutOf(dataPool);
    return isKept ? 'Its data stays in Ceph, but Rook removes the way to its buckets.' : undefined;
  },
  loss: "Rook deletes the store's data. While it holds buckets the object hangs in Terminating, which cannot be undone.",
  classesOn: (name, cluster) =>
    classesOf(cluster, 'bucket').filter(({ parameters }) => parameters?.objectStoreName === name),
};

const cephCluster: Deletion<CephCluster> = {
  kind: CephCluster,
  survival: ({ spec }) =>
    spec?.external?.enable ? 'The external cluster keeps its data, but Rook drops its connection to it.' : undefined,
  loss: 'Rook tears down the whole Ceph cluster. While it has pools the object hangs in Terminating, which cannot be undone.',
  classesOn: (_, cluster) => cluster.all(StorageClass).filter((each) => cluster.driverOf(each)?.system === 'ceph'),
};

function* removals<T extends KubeObject>(deletion: Deletion<T>, transition: Transition): Generator<Consequence> {
  const { before, after } = transition;
  const [removed, added] = [transition.removed(deletion.kind), transition.added(deletion.kind)];
  for (const object of removed) {
    const { namespace } = object.metadata;
    const users = deletion
      .classesOn(nameOf(object), after)
      .filter((each) => !namespace || homeOf(each, after) === namespace);
    const survival = isPruneProtected(object)
      ? `It is ${whyKept(object)}, so it stays in the cluster, where Git no longer manages it. Any other delete removes it.`
      : deletion.survival(object);
    const isOpen = transition.unreadable(object).some((field) => /preserve|external|dataPool/.test(field.join('.')));
    // Retiring a tier only drops its classes, so it is no advice where they have gone already.
    const hadClasses = deletion.classesOn(nameOf(object), before).length > 0;
    const successor = removed.length === 1 && added.length === 1 ? added[0] : undefined;
    yield {
      object,
      effect: 'data-at-risk',
      severity: survival || isOpen ? 'warning' : 'error',
      message: [
        successor
          ? `It is removed. If ${labelOf(successor)} is its new name, that one starts empty.`
          : 'It is removed.',
        survival ?? deletion.loss,
        ...(users.length > 0 ? [`It is still used by ${listed(users.map(labelOf), 'and', 5)}.`] : []),
      ].join(' '),
      existingVolumes: isPruneProtected(object)
        ? 'They keep working for as long as the object stays in the cluster.'
        : 'They cannot move elsewhere, and are out of reach once it is gone.',
      fix: `keep it under its name until its data has moved${hadClasses ? '; a tier does that with retired: true' : ''}.`,
      steps: [
        `Put it back under its old name.${hadClasses ? ' For a tier, say retired: true, which drops only its classes.' : ''}`,
        'Copy the data to claims of another class, and delete the old claims and their volumes.',
        'Remove it in a later change, with a waiver for this rule.',
      ],
    };
  }
}

function destroys<T extends KubeObject>(deletion: Deletion<T>, object: KubeObject, cluster: Cluster): boolean {
  const known =
    object.kind === deletion.kind.name && cluster.get(deletion.kind, nameOf(object), object.metadata.namespace);
  return !!known && deletion.survival(known) === undefined;
}

// A class that names a bucket only grants access to it (lib-bucket-provisioner, `handleDeleteClaim`).
function destroysBucket(object: KubeObject, cluster: Cluster): boolean {
  if (object.kind !== ObjectBucketClaim.name) return false;
  const claim = cluster.get(ObjectBucketClaim, nameOf(object), object.metadata.namespace);
  const storageClass = cluster.get(StorageClass, claim?.spec?.storageClassName ?? '');
  return !!storageClass && storageClass.reclaimPolicy !== 'Retain' && !storageClass.parameters?.bucketName;
}

const backendRemoved: ChangeRule = {
  id: 'ceph/backend-removed',
  severity: 'error',
  symptom: 'A pool, filesystem, store or cluster hangs in Terminating, and then its data is deleted.',
  cause: 'Its object was removed or renamed. It is a warning where prune protection or a preserve flag keeps the data.',
  fix: 'Keep the object until its volumes are gone. For a tier, use retired: true.',
  source: 'rook/rook design/ceph/resource-dependencies.md and pkg/operator/ceph/file/filesystem.go',
  destroys: (object, cluster) =>
    destroys(pool, object, cluster) ||
    destroys(filesystem, object, cluster) ||
    destroys(store, object, cluster) ||
    destroys(cephCluster, object, cluster) ||
    destroysBucket(object, cluster),
  check(transition, report) {
    [
      ...removals(pool, transition),
      ...removals(filesystem, transition),
      ...removals(store, transition),
      ...removals(cephCluster, transition),
    ].forEach((each) => report.problem(each));
  },
};

const preservationDropped: ChangeRule = {
  id: 'ceph/preservation-dropped',
  severity: 'warning',
  symptom: 'A later delete or prune destroys data that used to be safe from it.',
  cause: "A preserve flag was turned off or left out, or a CephCluster's cleanupPolicy was confirmed.",
  fix: 'Keep the setting, unless this change prepares a teardown.',
  source: 'rook/rook Documentation/CRDs: ceph-filesystem-crd.md, ceph-object-store-crd.md and ceph-cluster-crd.md',
  check(transition, report) {
    const warn = (object: KubeObject, field: FieldPath, message: string): void =>
      report.problem({
        object,
        field,
        effect: 'data-at-risk',
        message,
        existingVolumes: 'They are not affected until the object is deleted.',
        fix: 'undo this, unless it prepares a teardown.',
      });
    const compare = <T extends KubeObject>(deletion: Deletion<T>, flag: string): void => {
      for (const { before, after, fields } of transition.changed(deletion.kind)) {
        transition.understood(
          after,
          fields.filter((field) => /^preserve\w+OnDelete$/.test(String(field.at(-1)))),
        );
        if (deletion.survival(before) && !deletion.survival(after))
          warn(
            after,
            ['spec', flag],
            'Its data is no longer preserved: deleting this object will now delete it from Ceph.',
          );
      }
    };
    compare(filesystem, 'preserveFilesystemOnDelete');
    compare(store, 'preservePoolsOnDelete');
    for (const { before, after } of transition.changed(CephCluster)) {
      transition.understood(after, [['spec', 'cleanupPolicy', 'confirmation']]);
      if (!before.spec?.cleanupPolicy?.confirmation && after.spec?.cleanupPolicy?.confirmation)
        warn(
          after,
          ['spec', 'cleanupPolicy'],
          'Its cleanupPolicy is confirmed: deleting this object will now wipe the disks.',
        );
    }
  },
};

export const removalRules = [backendRemoved, preservationDropped];
