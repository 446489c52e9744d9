import type { ChangeRule } from '../../../model/rules/change-rule';
import { isPruneProtected, whyKept } from '../../../kubernetes/gitops-annotations';
import { nameOf } from '../../../kubernetes/object';
import { listed, quoted } from '../../../text/phrases';
import { backendsOf, fieldIn, readBackend, type Backend } from '../backend/read';
import { DEFAULT_STORAGE_PREFIX } from '../names';
import { backendSpelling, editedBackends, isBackend, markUnderstood } from './edited-backends';

const CONTROLLER = 'NetApp/trident frontend/crd/controller/trident_backend_config.go';

function isRetained({ config }: Backend): boolean {
  // Trident acts on "delete" in lower case only.
  return (config.deletionPolicy ?? 'delete') !== 'delete';
}

const backendImmutable: ChangeRule = {
  id: 'trident/backend-update-refused',
  severity: 'error',
  symptom: "The sync succeeds, but the backend's last operation is Failed and it keeps all its old settings.",
  cause: 'Trident refuses another storageDriverName or storagePrefix, and a sanType to or from nvme.',
  fix: 'Add a backend with a new name, and keep this one for the volumes that it has.',
  source: 'NetApp/trident core/orchestrator_core.go (updateBackendByBackendUUID)',
  spelling: backendSpelling,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      const prefix = ({ config }: Backend): string => config.storagePrefix ?? DEFAULT_STORAGE_PREFIX;
      const frozen = [
        ...(old.driver === now.driver ? [] : ['storageDriverName']),
        ...(old.traits && prefix(old) !== prefix(now) ? ['storagePrefix'] : []),
        ...(old.driver === now.driver && (old.protocol === 'nvme') !== (now.protocol === 'nvme') ? ['sanType'] : []),
      ];
      // Tracing reaches only Trident's log.
      markUnderstood(transition, now, ...frozen, 'debugTraceFlags');
      const [first] = frozen;
      if (first === undefined) continue;
      report.problem({
        object: now.object,
        field: fieldIn(now, first),
        effect: 'refused',
        message: `Trident refuses to update ${listed(frozen)} of a backend, and with that every other edit to it.`,
        existingVolumes: 'They go on working, with the old settings.',
        fix: 'undo this edit, and add a backend with a new name.',
        steps: [
          'Undo this edit, and add a backend with a new name and the new settings.',
          'Set userState: suspended on the old backend, so that it takes no new volumes.',
          'Remove the old backend when its last volume is gone.',
        ],
      });
    }
  },
};

const backendRemoved: ChangeRule = {
  id: 'trident/backend-removed',
  severity: 'warning',
  symptom: 'A backend is stuck in the state "deleting", and its classes provision nothing.',
  cause:
    'With deletionPolicy delete, removing a TridentBackendConfig deletes its backend once the last volume is gone.',
  fix: 'Set deletionPolicy: retain before the config leaves Git, or empty the backend first.',
  source: CONTROLLER,
  check(transition, report) {
    for (const { before, after } of transition.differences) {
      if (after || !before || !isBackend(before) || isPruneProtected(before)) continue;
      const backend = readBackend(before);
      if (backend.isFile || isRetained(backend)) {
        report.problem({
          object: before,
          severity: 'info',
          effect: 'safe',
          message: 'The definition is removed, but the backend stays in Trident and still takes new volumes.',
          existingVolumes: 'They are not affected.',
          fix: 'delete the backend with tridentctl once it has no volumes.',
        });
        continue;
      }
      report.problem({
        object: before,
        effect: 'new-volumes-only',
        message:
          'A sync that prunes puts the backend in the state "deleting", in which it takes no new volumes or clones.',
        existingVolumes: 'They stay usable, and the backend goes with the last of them.',
        fix: 'set deletionPolicy: retain in an earlier change, or move its volumes off first.',
      });
    }
    for (const { old, now } of editedBackends(transition)) {
      markUnderstood(transition, now, 'deletionPolicy');
      if (old.isFile || now.isFile || !isRetained(old) || isRetained(now)) continue;
      report.problem({
        object: now.object,
        field: fieldIn(now, 'deletionPolicy'),
        effect: 'data-at-risk',
        message: 'The deletion policy becomes delete, so the backend is deleted if this config ever leaves Git.',
        existingVolumes: 'They are not affected now.',
        fix: 'keep deletionPolicy: retain, unless this is the first step of removing the backend on purpose.',
      });
    }
  },
};

const backendRenamed: ChangeRule = {
  id: 'trident/backend-renamed',
  severity: 'error',
  symptom: 'A new TridentBackendConfig never binds, or clones lose the settings of their pool.',
  cause: 'One config owns a backend, and virtual pools are named after their backend.',
  fix: 'Keep both names. To rename a config, retain the backend and delete the old config first.',
  source: CONTROLLER,
  check(transition, report) {
    for (const { old, now } of editedBackends(transition)) {
      if (old.name !== undefined && now.name !== undefined && old.name !== now.name) {
        markUnderstood(transition, now, 'backendName');
        const virtual = old.pools.some(({ index }) => index !== undefined);
        report.problem({
          object: now.object,
          field: fieldIn(now, 'backendName'),
          severity: virtual ? 'warning' : 'info',
          effect: virtual ? 'new-volumes-only' : 'safe',
          message: `The backend is renamed from ${quoted(old.name)} to ${quoted(now.name)}${virtual ? ', and its virtual pools with it' : ''}.`,
          existingVolumes: virtual
            ? "They go on working, but remember their pool's old name, so their clones no longer find it."
            : 'They follow it.',
          fix: 'keep the name, or check every class and script that names the backend.',
        });
      } else if (!old.isFile && !now.isFile && nameOf(old.object) !== nameOf(now.object)) {
        const stays = isPruneProtected(old.object);
        report.problem({
          object: now.object,
          field: ['metadata', 'name'],
          ...(stays ? { effect: 'refused' } : { effect: 'new-volumes-only', severity: 'warning' }),
          message: `Trident refuses this config for as long as ${quoted(nameOf(old.object))} owns the backend. That one is ${stays ? `${whyKept(old.object)}, so it stays` : isRetained(old) ? 'pruned only afterwards' : 'pruned, which starts to delete the backend'}.`,
          existingVolumes: 'They go on working.',
          fix: 'keep the name, or delete the old config before this one is applied.',
          steps: [
            'Set deletionPolicy: retain on the old config, and sync.',
            'Delete the old config.',
            'Apply the new one, which adopts the backend.',
          ],
        });
      }
    }
  },
};

const backendMoved: ChangeRule = {
  id: 'trident/backend-moved',
  severity: 'warning',
  symptom: 'A TridentBackendConfig never gets a status, and edits to it have no effect.',
  cause: 'Its namespace changed, and Trident sees only its own.',
  fix: "Keep every backend in Trident's namespace.",
  source: 'NetApp/trident frontend/crd/controller/crd_controller.go',
  // Backends are paired by their name in Trident, so a move is no difference between them.
  check({ before, after }, report) {
    const namespaces = new Map(backendsOf(before).map(({ name, object }) => [name, object.metadata.namespace]));
    for (const { name, object } of backendsOf(after)) {
      const [was, is] = [namespaces.get(name), object.metadata.namespace];
      if (!was || !is || was === is) continue;
      report.problem({
        object,
        field: ['metadata', 'namespace'],
        effect: 'new-volumes-only',
        message: `The config moves from the namespace ${quoted(was)} to ${quoted(is)}, and Trident sees only one of them. To a sync, the old config is removed.`,
        existingVolumes: 'They go on working.',
        fix: `keep it in ${quoted(was)}, unless Trident and the backend's Secret are in ${quoted(is)}.`,
      });
    }
  },
};

export const backendChangeRules = [backendImmutable, backendRemoved, backendRenamed, backendMoved];
