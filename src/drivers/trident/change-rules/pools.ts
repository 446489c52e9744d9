import type { Cluster } from '../../../model/cluster/cluster';
import type { ChangeRule } from '../../../model/rules/change-rule';
import { fieldsThatDiffer, isSame, isUnder, namesOf } from '../../../kubernetes/field-differences';
import { latestVersionOf } from '../../../model/changes/transition';
import { isPruneProtected } from '../../../kubernetes/gitops-annotations';
import { labelOf, nameOf, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import { StorageClass } from '../../../kubernetes/storage-kinds';
import { memoize } from '../../../text/memoize';
import { listed, quoted } from '../../../text/phrases';
import { knownAs } from '../backend/naming';
import { fieldIn, type Backend } from '../backend/read';
import { backendSpelling, editedBackends, isBackend, markUnderstood } from './edited-backends';
import { TridentBackendConfig } from '../kinds';
import { candidatesOf } from '../matching';
import { requestOf } from '../matching/class-request';
import { PROVISIONER, TIER_LABEL } from '../names';
import { poolLabel, type Pool } from '../backend/pools';

const POOLS = 'NetApp/trident storage_drivers/ontap/ontap_common.go (initializeVirtualPools)';

function virtualPools({ pools }: Backend): Pool[] {
  return pools.filter(({ index }) => index !== undefined);
}

/** Whether two virtual pools are meant to be one: the same tier's, or else labelled alike, or else written alike. */
function isSamePool(a: Pool, b: Pool | undefined): boolean {
  if (!b) return false;
  if (a.labels[TIER_LABEL] ?? b.labels[TIER_LABEL]) return a.labels[TIER_LABEL] === b.labels[TIER_LABEL];
  const [left, right] = [a, b].map(({ backend, index = 0 }) => backend.config.storage?.[index] ?? {});
  return left?.labels
    ? isSame([left.labels, left.region, left.zone], [right?.labels, right?.region, right?.zone])
    : isSame(left, right);
}

function title(pool: Pool): string {
  const tier = pool.labels[TIER_LABEL];
  return tier === undefined ? `virtual pool ${pool.index}` : `the pool of ${quoted(tier)}`;
}

/** The pools whose position now holds another pool, or nothing, while they are found elsewhere. */
function displaced(old: Backend, now: Backend): { pool: Pool; to?: number }[] {
  const pools = virtualPools(now);
  return virtualPools(old).flatMap((pool, index) => {
    const heir = pools[index];
    if (isSamePool(pool, heir)) return [];
    const to = pools.findIndex((each, at) => isSamePool(pool, each) && !isSamePool(each, old.pools[at]));
    if (to >= 0) return [{ pool, to }];
    // A renamed tier leaves the settings in place. Another tier's pool does not.
    const taken = heir?.labels[TIER_LABEL] && pool.labels[TIER_LABEL] && !isSame(pool.defaults, heir.defaults);
    return taken ? [{ pool }] : [];
  });
}

/** The old pools in their places, then the new ones. */
function workingOrder(old: Backend, now: Backend): string {
  const [was, is] = [virtualPools(old), virtualPools(now)];
  const nameIn = (pool: Pool, side: string): string => {
    const tier = pool.labels[TIER_LABEL];
    return tier === undefined ? `the ${side} virtual pool ${pool.index}` : quoted(tier);
  };
  const added = is.filter((pool) => !was.some((each) => isSamePool(each, pool)));
  const gone = was.filter((pool) => pool.labels[TIER_LABEL] && !is.some((each) => isSamePool(pool, each)));
  const order = [...was.map((pool) => nameIn(pool, 'old')), ...added.map((pool) => nameIn(pool, 'new'))];
  return [
    `write them in this order: ${order.join(', ')}.`,
    gone.length > 0 &&
      `Keep ${listed(gone.map((pool) => nameIn(pool, 'old')))} on this backend, with retired: true if no longer wanted.`,
    added.some(({ labels }) => !labels[TIER_LABEL]) &&
      was.some(({ labels }) => labels[TIER_LABEL]) &&
      "A backend's own virtualPools come before its tiers' pools, so add the new one as a tier.",
  ]
    .filter(Boolean)
    .join(' ');
}

const poolShifted: ChangeRule = {
  id: 'trident/pool-position-shifted',
  severity: 'error',
  symptom: "Clones and restores of old volumes get another tier's settings.",
  cause:
    'Trident names virtual pools by position, and each volume remembers that name. A pool was removed, inserted or moved.',
  fix: 'Only append pools. Keep a tier that is no longer wanted in its place, with retired: true.',
  source: POOLS,
  guardsSynth: true,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      const moves = displaced(old, now);
      const [first] = moves;
      if (!first) continue;
      const words = moves.map(({ pool, to }) =>
        to === undefined
          ? `${title(pool)} gives position ${pool.index} to another tier`
          : `${title(pool)} moves from position ${pool.index} to ${to}`,
      );
      report.problem({
        object: now.object,
        field: fieldIn(now, 'storage', first.pool.index ?? 0),
        effect: 'data-at-risk',
        message: `Trident names virtual pools by position. Here, ${listed(words, 'and', 10)}. Clones and restores of old volumes would get another pool's settings.`,
        existingVolumes:
          "They remember their pool's position, so their clones and restores get another pool's settings.",
        fix: `${workingOrder(old, now)} If the old order was never deployed, waive ${poolShifted.id} for ${labelOf(now.object)}.`,
      });
    }
  },
};

const poolRemoved: ChangeRule = {
  id: 'trident/pool-removed',
  severity: 'warning',
  symptom: "Clones of old volumes lose their pool's settings, and later get those of the next pool that is added.",
  cause: 'The last virtual pool was removed, which frees its position.',
  fix: 'Keep the pool for as long as it has volumes: set retired: true on its tier.',
  source: POOLS,
  guardsSynth: true,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      const gone = virtualPools(old).slice(virtualPools(now).length);
      if (gone.length === 0 || displaced(old, now).length > 0) continue;
      report.problem({
        object: now.object,
        field: fieldIn(now, 'storage'),
        effect: 'data-at-risk',
        message: `The backend loses ${listed(gone.map(title), 'and', 3)}. The next pool that is added takes that position.`,
        existingVolumes: "They go on working, but their clones and restores no longer get that pool's settings.",
        fix: 'keep the pool for as long as it has volumes, which a tier with retired: true does.',
      });
    }
  },
};

const FOR_NEW_VOLUMES =
  /^(?:defaults|labels|region|zone|supportedTopologies|aggregate|flexgroupAggregateList|useBalancedPlacement|userState|limit\w+)$/;

const poolEdited: ChangeRule = {
  id: 'trident/pool-edited',
  severity: 'info',
  symptom: 'Old and new volumes of one class have different snapshot policies, permissions or QoS.',
  cause: "A pool's settings are applied when a volume is made, and never afterwards.",
  fix: 'Change existing volumes in ONTAP if they should follow.',
  source: POOLS,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      const edited = (what: string, at: FieldPath, fields: readonly FieldPath[]): void => {
        const [first] = fields;
        if (!first) return;
        report.problem({
          object: now.object,
          field: fieldIn(now, ...at, ...first),
          effect: 'new-volumes-only',
          message: `New volumes from ${what} follow a change to ${namesOf(fields)}.`,
          existingVolumes: 'They keep the settings that they were made with.',
          fix: 'change existing volumes in ONTAP if they should follow.',
        });
      };
      const [left, right] = [
        backendSpelling.normalize(old.object, now.object),
        backendSpelling.normalize(now.object, old.object),
      ];
      const fields = fieldsThatDiffer(left?.spec, right?.spec).filter(([key]) => FOR_NEW_VOLUMES.test(String(key)));
      edited('this backend', [], fields);
      // Of another driver's pools, only the fields that ONTAP's have too are read.
      markUnderstood(transition, now, ...fields.map(([key]) => String(key)), ...(now.traits ? ['storage'] : []));
      if (displaced(old, now).length > 0) continue;
      virtualPools(old).forEach((pool, index) => {
        const [was, is] = [old, now].map(({ config }) => config.storage?.[index]);
        if (is) edited(title(pool), ['storage', index], fieldsThatDiffer(was, is));
      });
    }
  },
};

const classMatchesOthers: ChangeRule = {
  id: 'trident/class-pools-changed',
  severity: 'warning',
  symptom: 'New volumes of a class that nobody touched land on other storage, or stay Pending.',
  cause:
    "A class matches every pool that offers what it asks, so editing backends changes it. A backend's first virtual pool hides its aggregates.",
  fix: 'Give the class a selector or storagePools that names only the pools that it is meant for.',
  source: 'NetApp/trident storage_class/storage_class.go',
  check(transition, report) {
    const { before, after, differences } = transition;
    const reselected = transition
      .changed(StorageClass)
      .some(({ fields }) => fields.some((field) => isUnder(field, 'metadata', 'annotations')));
    if (!reselected && !differences.some((each) => isBackend(latestVersionOf(each)))) return;
    const edits = editedBackends(transition);
    const newNames = new Map(edits.map(({ old, now }) => [knownAs(old), knownAs(now)]));
    const hiding = edits
      .filter(({ old, now }) => virtualPools(old).length === 0 && virtualPools(now).length > 0)
      .map(({ old }) => knownAs(old));
    // It leaves Git, but not the cluster, so its pools go on matching.
    const staying = new Set<KubeObject>(transition.removed(TridentBackendConfig).filter(isPruneProtected));
    const poolsOf = (storageClass: StorageClass, cluster: Cluster): Map<string, Pool> =>
      new Map(
        candidatesOf(storageClass, cluster).map(({ pool }) => {
          const name = knownAs(pool.backend);
          const place = pool.index === undefined ? pool.name : (pool.labels[TIER_LABEL] ?? pool.index);
          return [`${(cluster === before && newNames.get(name)) || name} ${place}`, pool];
        }),
      );
    const beyond = (a: Map<string, Pool>, b: Map<string, Pool>): Pool[] =>
      [...a].flatMap(([key, pool]) => (b.has(key) ? [] : [pool]));
    const shiftOf = memoize(
      ([old, now]: readonly [StorageClass, StorageClass]) => {
        const [was, is] = [poolsOf(old, before), poolsOf(now, after)];
        const lost = beyond(was, is).filter(({ backend }) => !staying.has(backend.object));
        return { gained: beyond(is, was), lost, left: is.size };
      },
      (versions) => versions.map((each) => requestOf(each).key).join(),
    );

    for (const now of after.all(StorageClass)) {
      const old = before.get(StorageClass, nameOf(now));
      if (
        now.provisioner !== PROVISIONER ||
        old?.provisioner !== PROVISIONER ||
        !isSame(old.parameters, now.parameters)
      )
        continue;
      const { gained, lost, left } = shiftOf([old, now]);
      if (gained.length + lost.length === 0) continue;
      const spell = (verb: string, pools: Pool[]): string[] =>
        pools.length > 0 ? [`${verb} ${listed(pools.map(poolLabel), 'and', 3)}`] : [];
      report.problem({
        object: now,
        field: ['parameters'],
        effect: 'new-volumes-only',
        message: [
          `With the same parameters, the class ${[...spell('now matches', gained), ...spell('no longer matches', lost)].join(', and ')}.`,
          ...(lost.some(({ backend }) => hiding.includes(knownAs(backend)))
            ? ["A backend's first virtual pool hides its aggregates."]
            : []),
          left === 0
            ? 'No pool in the input is left for it, so new claims may stay Pending.'
            : 'New volumes may land on other storage than before.',
        ].join(' '),
        existingVolumes: 'They stay where they are.',
        fix:
          gained.length > 0
            ? 'if that is not meant, recreate the class with a selector or storagePools that names only its own pools.'
            : 'if that is not meant, keep a pool that offers what the class asks.',
      });
    }
  },
};

export const poolChangeRules = [poolShifted, poolRemoved, poolEdited, classMatchesOthers];
