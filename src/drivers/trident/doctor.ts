import { z } from 'zod';
import type { Cluster } from '../../model/cluster/cluster';
import type { DoctorRule, DriverDoctor } from '../../model/rules/doctor-rule';
import { defineKind } from '../../kubernetes/kind';
import { nameOf, valueAt, type KubeObject } from '../../kubernetes/object';
import { formatQuantity } from '../../kubernetes/quantity';
import { PersistentVolume } from '../../kubernetes/storage-kinds';
import { listed } from '../../text/phrases';
import { backendLabel, backendsOf } from './backend/read';
import { BackendRecord, TridentBackendConfig, TridentOrchestrator } from './kinds';
import { candidatesOf } from './matching';
import { DEFAULT_NAMESPACE, GROUP } from './names';

const TridentVolume = defineKind(GROUP, 'TridentVolume', 'Namespaced', {
  config: z.object({ name: z.string(), internalName: z.string(), size: z.string() }).partial().optional(),
  state: z.string().optional(),
});

interface Trouble {
  readonly object: KubeObject;
  /** Completes a sentence that starts with the backend. */
  readonly state: string;
  /** False when only an update failed, so that the backend runs on with its earlier settings. */
  readonly down: boolean;
  readonly fix: string;
}

const READ_LOG =
  'check that Trident reaches the management LIF and that the login in its Secret works; "tridentctl logs" has more.';

/** By backend name. Trident's own record says whether it is online; the config's status says why an update failed. */
function troubles(cluster: Cluster): Map<string, Trouble> {
  const found = new Map<string, Trouble>();
  const text = (object: KubeObject, ...field: string[]): string =>
    String(valueAt(object, field) ?? '')
      .trim()
      .slice(0, 500)
      .replace(/\.$/, '');
  const because = (reason: string): string => (reason ? `: ${reason}` : '');

  for (const object of cluster.all(BackendRecord)) {
    const name = object.backendName ?? nameOf(object);
    const state = text(object, 'state');
    if (['failed', 'offline', 'unknown'].includes(state)) {
      found.set(name, {
        object,
        state: `${state === 'failed' ? 'has' : 'is'} ${state}${because(text(object, 'stateReason'))}`,
        down: true,
        fix: READ_LOG,
      });
    } else if (state === 'deleting') {
      found.set(name, {
        object,
        state: 'is being deleted, and stays until its last volume is gone',
        down: true,
        fix: 'delete its volumes, or create the backend again.',
      });
    }
  }
  for (const backend of backendsOf(cluster)) {
    const { object } = backend;
    const name = backendLabel(backend);
    const phase = text(object, 'status', 'phase');
    if (phase !== 'Lost' && text(object, 'status', 'lastOperationStatus') !== 'Failed') continue;
    const down = phase !== 'Bound' || found.has(name);
    const what = phase === 'Lost' ? 'is lost' : down ? 'has failed' : 'refused its last update';
    found.set(name, {
      object,
      state: what + because(text(object, 'status', 'message')),
      down,
      fix: `mend what the message reports. If it is the connection, ${READ_LOG}`,
    });
  }
  return found;
}

const backendFailed: DoctorRule = {
  id: 'trident/backend-failed',
  severity: 'error',
  symptom: 'Claims stay Pending with "no available backends", or an edit to a backend has no effect.',
  cause: 'Trident could not create, update or reach the backend.',
  fix: "Mend what the backend's status reports.",
  source: 'NetApp/trident frontend/crd/controller/trident_backend_config.go',
  check({ cluster }, report) {
    for (const [name, { object, state, down, fix }] of cluster.memo(troubles)) {
      const consequence = down ? 'It takes no new volumes.' : 'It runs on with its earlier settings.';
      report.problem({ object, message: `The backend ${name} ${state}. ${consequence}`, fix });
    }
  },
};

const orphanedVolume: DoctorRule = {
  id: 'trident/orphaned-volume',
  severity: 'warning',
  symptom: 'ONTAP holds volumes that nothing in Kubernetes uses, and their backend cannot be deleted.',
  cause:
    'A retained PersistentVolume was deleted, which leaves its TridentVolume and its data; or a deleted volume still has snapshots.',
  fix: 'Delete it with tridentctl, or import it into a new claim.',
  source: 'NetApp/trident core/orchestrator_core.go',
  check(examination, report) {
    const { cluster } = examination;
    const handles = new Set(cluster.all(PersistentVolume).map(({ spec }) => spec.csi?.volumeHandle));
    for (const object of cluster.all(TridentVolume)) {
      const { name = nameOf(object), internalName = name, size = '' } = object.config ?? {};
      if (cluster.has(PersistentVolume, name) || handles.has(name)) continue;
      if (examination.listing(PersistentVolume) !== 'read') {
        report.unchecked(object, 'Whether it has a PersistentVolume is not known, since none were read.');
        continue;
      }
      const space = /^\d+$/.test(size) ? formatQuantity(Number(size)) : 'space';
      report.problem({
        object,
        message: `No PersistentVolume belongs to this TridentVolume, and ${internalName} still holds ${space} on the backend.`,
        fix:
          object.state === 'deleting'
            ? 'delete its snapshots; Trident then removes it.'
            : `if nobody needs the data, run "tridentctl delete volume ${name} -n ${object.metadata.namespace ?? DEFAULT_NAMESPACE}", which destroys it.`,
      });
    }
  },
};

export const tridentDoctorRules: readonly DoctorRule[] = [backendFailed, orphanedVolume];

export const tridentDoctor: DriverDoctor = {
  kinds: [TridentBackendConfig, BackendRecord, TridentVolume, TridentOrchestrator],
  verbatimKinds: [TridentBackendConfig],
  whyPending({ storageClass }, cluster) {
    const names = new Set(
      storageClass && candidatesOf(storageClass, cluster).map(({ pool }) => backendLabel(pool.backend)),
    );
    const known = cluster.memo(troubles);
    // Where no config shows which backends the class selects, it is enough that all of them are down.
    const relevant =
      names.size > 0 ? [...names] : cluster.all(BackendRecord).map((each) => each.backendName ?? nameOf(each));
    if (relevant.length === 0 || !relevant.every((name) => known.get(name)?.down)) return undefined;
    return {
      severity: 'error',
      why: `No backend of its class can take a volume: ${listed(
        relevant.map((name) => `${name} ${known.get(name)?.state}`),
        'and',
        3,
      )}.`,
      fix: known.get(relevant[0] ?? '')?.fix ?? READ_LOG,
    };
  },
};
