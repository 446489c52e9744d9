import { isDeepStrictEqual } from 'node:util';
import type { ChangeRule, Transition } from '../../../model/rules/change-rule';
import { fieldsThatDiffer, fieldsUnder } from '../../../kubernetes/field-differences';
import { parseQuantity } from '../../../kubernetes/quantity';
import { listed, quoted } from '../../../text/phrases';
import { CephBlockPool, CephFilesystem, CephObjectStore, type PoolSpec } from '../kinds';
import { POOL_GUIDE } from '../names';
import { isErasureCoded, isReplicated, layoutOf } from '../pool-layout';
import { dataPoolsOf, poolsOfBlockPool, poolsOfFilesystem, poolsOfStore, type Pool } from '../pools';

/** Each pool of a changed object with its former settings, paired as Rook pairs them: by its name in Ceph. */
function editedPools(transition: Transition): (Pool & { readonly was: PoolSpec })[] {
  const sides = [
    ...transition.changed(CephBlockPool).map(({ before, after }) => [before, after].map(poolsOfBlockPool)),
    ...transition.changed(CephFilesystem).map(({ before, after }) => [before, after].map(poolsOfFilesystem)),
    ...transition.changed(CephObjectStore).map(({ before, after }) => [before, after].map(poolsOfStore)),
  ];
  return sides.flatMap(([before = [], after = []]) =>
    after.flatMap((pool) => {
      const was = before.find(({ name }) => name === pool.name)?.spec;
      return was && layoutOf(was) && layoutOf(pool.spec) ? [{ ...pool, was }] : [];
    }),
  );
}

/** Tells the transition that a rule has judged these settings of each pool. */
function markUnderstood(transition: Transition, ...settings: string[]): void {
  for (const { object, field, spec, was } of editedPools(transition)) {
    const differing = fieldsUnder(fieldsThatDiffer(was, spec), ...settings);
    transition.understood(
      object,
      differing.map((each) => [...field, ...each]),
    );
  }
}

const layoutChanged: ChangeRule = {
  id: 'ceph/pool-layout-changed',
  severity: 'error',
  symptom: 'The change applies cleanly, but the pool keeps its old layout, and Rook may fail to reconcile it.',
  cause: 'Ceph cannot turn a replicated pool into an erasure-coded one or back, nor change the number of chunks.',
  fix: 'Make a new pool and class, and copy the data.',
  source: 'ceph/ceph doc/rados/operations/erasure-code.rst',
  check(transition, report) {
    for (const { object, field, name, spec, was } of editedPools(transition)) {
      if (layoutOf(was) === layoutOf(spec) || (isReplicated(was) && isReplicated(spec))) continue;
      transition.understood(object, [
        [...field, 'erasureCoded'],
        [...field, 'replicated'],
      ]);
      report.problem({
        object,
        field: [...field, isErasureCoded(spec) ? 'erasureCoded' : 'replicated'],
        effect: 'refused',
        message: `The pool ${quoted(name)} goes from ${layoutOf(was)} to ${layoutOf(spec)}, which Ceph cannot do to a pool that exists.`,
        existingVolumes: 'They keep the old layout, and so do new ones.',
        fix: 'leave this pool as it is, and move the data to a new one.',
        steps: [
          'Undo the change to this pool.',
          'Add a pool with the new layout under another name, and a class for it.',
          'Copy the data to claims of that class, and then retire the old one.',
        ],
      });
    }
  },
};

const replicasLowered: ChangeRule = {
  id: 'ceph/replicas-lowered',
  severity: 'warning',
  symptom: 'A failure that the pool used to survive stops its volumes, or loses their data.',
  cause: 'A lower size takes effect at once, on the data that is already in the pool.',
  fix: 'Keep the size, and give data that needs fewer copies a pool of its own.',
  source: POOL_GUIDE,
  check(transition, report) {
    markUnderstood(transition, 'replicated.size', 'replicated.requireSafeReplicaSize');
    for (const { object, field, name, spec, was } of editedPools(transition)) {
      const [from, to] = [was.replicated?.size ?? 0, spec.replicated?.size ?? 0];
      if (to === 0 || to >= from) continue;
      report.problem({
        object,
        field: [...field, 'replicated', 'size'],
        effect: 'data-at-risk',
        message: `The pool ${quoted(name)} goes from ${layoutOf(was)} to ${layoutOf(spec)}. ${to === 1 ? 'One failed disk then loses data.' : 'It survives fewer failures.'}`,
        existingVolumes: 'Ceph deletes their surplus copies at once.',
        fix: 'keep the size, or first check that Ceph is healthy and the data is backed up.',
      });
    }
  },
};

const quotaLowered: ChangeRule = {
  id: 'ceph/pool-quota-lowered',
  severity: 'warning',
  symptom: 'Writes to every volume or bucket of a pool hang or fail at once.',
  cause: "A pool's quota was added or lowered. It counts what the pool holds already, and a full pool takes no writes.",
  fix: 'Compare the new quota with what "ceph df" shows before merging.',
  source: 'ceph/ceph doc/rados/operations/pools.rst',
  check(transition, report) {
    markUnderstood(transition, 'quotas.maxSize', 'quotas.maxObjects');
    // Ceph takes 0 for no limit.
    const limit = (amount: string | number | undefined): number => parseQuantity(amount) || Infinity;
    for (const { object, field, name, spec, was } of editedPools(transition)) {
      for (const key of ['maxSize', 'maxObjects'] as const) {
        const [from, to] = [was.quotas?.[key], spec.quotas?.[key]];
        if (limit(to) >= limit(from)) continue;
        report.problem({
          object,
          field: [...field, 'quotas', key],
          effect: 'data-at-risk',
          message: `${key} of the pool ${quoted(name)} goes from ${limit(from) === Infinity ? 'no limit' : from} to ${to}.`,
          existingVolumes: 'If the pool holds more than that, none of them can be written to.',
          fix: 'compare it with what "ceph df" shows before merging.',
        });
      }
    }
  },
};

const placementChanged: ChangeRule = {
  id: 'ceph/pool-placement-changed',
  severity: 'warning',
  symptom: 'Ceph moves all the data of a pool, or the pool stays where it was although Git says otherwise.',
  cause:
    'Its failureDomain, deviceClass or crushRoot changed. Rook updates the CRUSH rule only with enableCrushUpdates.',
  fix: 'Check that the new place has enough domains and space, and change one pool at a time.',
  source: POOL_GUIDE,
  check(transition, report) {
    const defaults = { failureDomain: 'host', deviceClass: '', crushRoot: 'default' };
    markUnderstood(transition, ...Object.keys(defaults));
    for (const { object, field, name, spec, was } of editedPools(transition)) {
      const keys = (['failureDomain', 'deviceClass', 'crushRoot'] as const).filter(
        (key) => (was[key] || defaults[key]) !== (spec[key] || defaults[key]),
      );
      if (keys.length === 0) continue;
      report.problem({
        object,
        field: [...field, ...keys.slice(0, 1)],
        effect: 'data-at-risk',
        message: `The pool ${quoted(name)} gets another ${listed(keys)}. If Rook applies that, which needs enableCrushUpdates, Ceph moves its data.`,
        existingVolumes:
          'They slow down during the move, and hang if the new place has too few domains or too little space.',
        fix: 'check that the new place has enough domains and space, and change one pool at a time.',
      });
    }
  },
};

const dataPoolMoved: ChangeRule = {
  id: 'ceph/data-pool-moved',
  severity: 'error',
  symptom: "A filesystem's pool gets another pool's settings, or holds data that nothing manages (a warning).",
  cause:
    'Rook knows a data pool by its name, or by its position if it has none, and one was removed, renamed or shifted.',
  fix: 'Only append to dataPools, and never rename an entry.',
  source: 'rook/rook pkg/operator/ceph/file/filesystem.go',
  check(transition, report) {
    for (const { before, after: object } of transition.changed(CephFilesystem)) {
      const [old, now] = [dataPoolsOf(before), dataPoolsOf(object)];
      const stays = (pool: Pool, others: readonly Pool[]): boolean =>
        others.some(({ name, spec }) => name === pool.name && isDeepStrictEqual(spec, pool.spec));
      if (old.length > 0 && old.every((each) => stays(each, now)))
        transition.understood(object, [['spec', 'dataPools']]);
      for (const pool of old.filter((each) => !stays(each, now))) {
        const shifted =
          !pool.spec.name && now.find((each) => isDeepStrictEqual(each.spec, pool.spec) && !stays(each, old));
        if (!shifted && now.some(({ name }) => name === pool.name)) continue;
        transition.understood(object, [['spec', 'dataPools']]);
        report.problem({
          object,
          field: shifted ? shifted.field : ['spec', 'dataPools'],
          effect: 'data-at-risk',
          severity: shifted ? 'error' : 'warning',
          message: shifted
            ? `The data pool ${quoted(pool.name)} has no name and changes position, so its settings go to ${quoted(shifted.name)}, which is another pool.`
            : `The data pool ${quoted(pool.name)} is removed or renamed. It stays in Ceph, where Rook no longer manages it.`,
          existingVolumes: `Their files stay in ${quoted(pool.name)}.`,
          fix: 'put the entry back as it was, and add new pools at the end.',
        });
      }
    }
  },
};

export const poolEditRules = [layoutChanged, replicasLowered, quotaLowered, placementChanged, dataPoolMoved];
