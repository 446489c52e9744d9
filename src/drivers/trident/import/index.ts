import { basename, extname } from 'node:path';
import type { Cluster } from '../../../model/cluster/cluster';
import { authoredMetadata } from '../../../kubernetes/server-fields';
import type { AdoptedBackends, Entry, Ledger, Owner, Props } from '../../../model/import/draft';
import { ownerOf } from '../../../model/import/owners';
import { given } from '../../../model/import/trimming';
import { isDnsSubdomain } from '../../../kubernetes/names';
import { formatField, isRecord, nameOf } from '../../../kubernetes/object';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import { listed, quoted } from '../../../text/phrases';
import { poolTiers } from './pools';
import { withoutSecrets } from './secrets';
import { backendProps, respelled } from './spec';
import { writtenBackendsOf, type Backend } from '../backend/read';
import { derivedName, guessedName, knownAs } from '../backend/naming';
import { BackendRecord, TridentBackendConfig, TridentOrchestrator } from '../kinds';
import { DEFAULT_NAMESPACE, TRIDENT } from '../names';
import { guessedBackendName } from '../rules/backend-name';
import { tridentTier } from '../tier';

/** A backend's entry, and what it takes to make it again with fewer pools. */
interface Adopted {
  readonly entry: Entry;
  readonly target: Props;
  readonly fixed: Props;
}

// addBackend in core/orchestrator_core.go binds a TridentBackendConfig to the backend that has its name.
const TRIDENTCTL: Owner = {
  title: 'tridentctl',
  steps: [
    'Check that each "backendName" is the one that "tridentctl get backend" shows. Trident binds by that name, and under any other it makes a second backend.',
    'Create the Secret that "credentials" names, in Trident\'s namespace.',
    'Never run "tridentctl delete backend". Once applied, "kubectl get tbc" shows Bound, with the old UUID.',
  ],
};

export function adoptBackends(classes: readonly StorageClass[], cluster: Cluster, ledger: Ledger): AdoptedBackends {
  const backends = distinctBackends(cluster, ledger);
  const ids = new Set(backends.flatMap(({ isFile, object }) => (isFile ? [] : nameOf(object))));
  const adopted = backends.flatMap(
    (backend) =>
      adoptBackend(backend.isFile ? newId(backend, ids) : nameOf(backend.object), backend, cluster, ledger) ?? [],
  );

  const names = new Set(backends.map(knownAs));
  for (const record of cluster.all(BackendRecord)) {
    if (!names.has(record.backendName ?? ''))
      ledger.leaveOut(record, "It is Trident's record of a backend that is not in the input. Add that backend's JSON.");
  }

  const poolsOf = ({ storage }: Props): unknown[] => (Array.isArray(storage) ? storage : []);
  const pools = new Map(adopted.map(({ entry, target }) => [entry.id, poolsOf(target)]));
  const { tiers, counts } = poolTiers(
    pools,
    { type: tridentTier, backends: adopted.map(({ entry }) => entry) },
    classes,
    cluster,
  );
  const entries = adopted.map(({ entry, target, fixed }) => {
    const count = counts.get(entry.id) ?? 0;
    if (count === 0) return entry;
    const { storage, ...rest } = target;
    const own = poolsOf(target).slice(0, -count);
    const props = backendProps(entry.id, { ...rest, ...(own.length > 0 && { storage: own }) }, fixed);
    return { ...entry, props: props ?? entry.props };
  });
  return { backends: entries, tiers };
}

/** One TridentBackendConfig for each object name, and one JSON for each backend that no such object describes. */
function distinctBackends(cluster: Cluster, ledger: Ledger): Backend[] {
  const all = writtenBackendsOf(cluster);
  const byBackendName = new Map(all.map((backend) => [knownAs(backend), backend]));
  const byObjectName = new Map(all.map((backend) => [nameOf(backend.object), backend]));
  return all.filter((backend) => {
    const last = backend.isFile ? byBackendName.get(knownAs(backend)) : byObjectName.get(nameOf(backend.object));
    if (last !== backend)
      ledger.leaveOut(backend.object, `Another backend in the input, or a ${TridentBackendConfig.name}, has its name.`);
    return last === backend;
  });
}

/** An object name for a backend that has had none. */
function newId({ name, object }: Backend, used: Set<string>): string {
  const words = (name ?? basename(nameOf(object), extname(nameOf(object))))
    .toLowerCase()
    .slice(0, 200)
    .match(/[a-z0-9]+/g);
  const stem = name !== undefined && isDnsSubdomain(name) ? name : (words?.join('-') ?? 'backend');
  let id = stem;
  for (let count = 2; used.has(id); count++) id = `${stem}-${count}`;
  used.add(id);
  return id;
}

function adoptBackend(id: string, backend: Backend, cluster: Cluster, ledger: Ledger): Adopted | undefined {
  const { object, isFile, traits, config } = backend;
  const { kept: written, removed } = withoutSecrets(isRecord(object.spec) ? object.spec : {});
  const { kept: metadata, removed: hidden } = withoutSecrets(given(authoredMetadata(object.metadata)));
  const spec = respelled(written) as Props;
  const secret = config.credentials?.name || `${id}-credentials`;
  const added = spec.credentials === undefined && (traits || removed.length > 0) && { credentials: { name: secret } };
  const backendName = backend.name ?? derivedName(backend);
  const target: Props = {
    ...spec,
    ...added,
    backendName: spec.backendName || (backendName ?? guessedName(backend)),
    // Nothing deletes the backend of a JSON, so there the safe policy is the one that changes nothing.
    deletionPolicy: spec.deletionPolicy || (isFile ? 'retain' : 'delete'),
  };

  const installed = cluster.all(TridentOrchestrator)[0]?.spec?.namespace;
  const namespace = object.metadata.namespace ?? installed;
  const type = config.credentials?.type === 'awsarn' ? 'awsarn' : undefined;
  const fixed = given({
    namespace,
    metadata: given(metadata),
    // The prop takes only a valid name. An invalid one stays in the raw `spec`, which overrides the prop.
    credentials: traits && given({ name: type || isDnsSubdomain(secret) ? secret : `${id}-credentials`, type }),
    adopted: traits && !config.storage?.length ? true : undefined,
  });
  const props = isDnsSubdomain(id) ? backendProps(id, target, fixed) : undefined;
  if (!props) {
    const reason = 'It has no valid name, no known driver or no management address, so Trident cannot be running it.';
    ledger.leaveOut(object, reason);
    return undefined;
  }

  const { name, namespace: own } = object.metadata;
  const expected = { ...object, metadata: { name, namespace: own, ...metadata }, spec: { ...written, ...added } };
  ledger.take(expected, isFile ? TRIDENTCTL : ownerOf(object));
  const note = (text: string): void => ledger.note(object, text);
  const where = `the Secret ${quoted(secret)} in the namespace ${namespace ?? DEFAULT_NAMESPACE}`;
  if (removed.length > 0)
    note(
      `${listed(removed.map(formatField))} cannot be in a platform. Before you apply it, put the login and keys in ${where}.`,
    );
  else if (added) note(`It names no login. Before you apply the platform, create ${where}.`);
  if (hidden.length > 0) note(`The platform lacks its ${listed(hidden.map(formatField))}, where a secret is.`);
  if (namespace === undefined)
    note(`It has no namespace, so the platform uses "${DEFAULT_NAMESPACE}". If Trident is elsewhere, set "namespace".`);
  if (target.deletionPolicy === 'delete')
    note('Deleting the object deletes the backend, as before. To keep it instead, remove "deletionPolicy".');
  const doubt =
    target.backendName === guessedName(backend)
      ? `Set "backendName" of ${id} to what "tridentctl get backend" shows. The JSON has none, and Trident made one up. Until then, a synth stops.`
      : undefined;
  if (doubt) note(doubt);
  return { entry: { id, type: TRIDENT, props, doubt, stoppedBy: guessedBackendName.id }, target, fixed };
}
