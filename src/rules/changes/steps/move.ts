import { isSame } from '../../../kubernetes/field-differences';
import { isDnsSubdomain } from '../../../kubernetes/names';
import { nameOf, type KubeObject } from '../../../kubernetes/object';
import { authoredMetadata } from '../../../kubernetes/server-fields';
import { StorageClass, VolumeSnapshot, VolumeSnapshotClass, type ClaimSpec } from '../../../kubernetes/storage-kinds';
import type { Step, Transition } from '../../../model/rules/change-rule';
import { forEach, shellWord, untilFailure, variable } from '../../../text/shell';
import { bytesOf } from '../claim-edits';
import { classNameOf, type ClaimLike } from '../reclaim';
import { liveValue, isPrintable, kubectlIn, patchFlags, piped } from './kubectl';

/** On a moved claim, the name of the volume that it had. */
const MOVED_FROM = 'cdk8s-storage/moved-from';
const RETAIN = patchFlags({ spec: { persistentVolumeReclaimPolicy: 'Retain' } });
/** Without its uid, a released volume's claimRef reserves it for the next claim of that name, and for no other. */
const RESERVE = patchFlags({ spec: { claimRef: { name: variable('claim'), uid: null, resourceVersion: null } } });
/** Flux removes the fields of any manager named kubectl that Git lacks, and a claim's volumeName and dataSource cannot be removed. */
const CREATE = 'create --field-manager=cdk8s-storage';
const CLAIM = 'pvc "$claim"';

/** Claims that are to get other settings under the same names. `owner` gives their namespace. */
export interface Move {
  readonly owner: KubeObject;
  readonly names: readonly string[];
  readonly before: ClaimLike;
  readonly after: ClaimLike;
}

/** False where the edit asks for other data or for a volume that exists, and where neither way can copy the data. */
export function canMove(move: Move, transition: Transition): boolean {
  const { names, before, after } = move;
  const [was = {}, is = {}] = [before.spec, after.spec];
  const source = (spec: ClaimSpec): unknown => spec.dataSourceRef ?? spec.dataSource;
  const target = transition.after.get(StorageClass, classNameOf(after, transition.after) ?? '');
  return (
    names.length > 0 &&
    names.every((name) => isDnsSubdomain(`${name}-moving`)) &&
    [before, after].every((each) => isPrintable(claimFrom(each, ''))) &&
    !is.volumeName &&
    !is.selector &&
    is.storageClassName !== '' &&
    !(target && transition.after.capabilitiesOf(target).provisions === false) &&
    (!source(is) || isSame(source(is), source(was))) &&
    (was.volumeMode === 'Block') === (is.volumeMode === 'Block') &&
    (is.volumeMode !== 'Block' || snapshotClassFor(move, transition) !== undefined)
  );
}

export function retainStep(moves: readonly Move[], transition: Transition): Step {
  const classes = new Set(moves.flatMap(({ after }) => classNameOf(after, transition.after) || []));
  return {
    text: 'Check that the new class exists; apply it first if not. Set the old volumes to Retain, so that nothing below deletes data.',
    commands: untilFailure([
      ...[...classes].map((name) => `kubectl get storageclass ${shellWord(name)}`),
      ...moves.flatMap(({ owner, names }) =>
        names.map((name) => `kubectl patch pv "${volumeOf(owner, `pvc ${name}`)}" ${RETAIN}`),
      ),
    ]),
  };
}

export function copyStep(move: Move, transition: Transition): Step {
  const { owner, names, before, after } = move;
  const kubectl = kubectlIn(owner);
  const [from, to] = [classNameOf(before, transition.before), classNameOf(after, transition.after)];
  const snapshotClass = snapshotClassFor(move, transition);
  const skipIfMoved = `if [ "${liveValue(kubectl, CLAIM, '.spec.storageClassName')}" = ${shellWord(to ?? '')} ]; then continue; fi`;
  return {
    text: snapshotClass
      ? 'Take a snapshot, and make the claim again from it. Keep the snapshot until the new claim is bound and its data checked.'
      : 'Copy the data to a new volume with pv-migrate 3, and give that volume the name of the claim. If the copy fails, delete the claim whose name ends in -moving, and paste this again.',
    commands: untilFailure(
      forEach('claim', names, [
        ...(to && to !== from ? [skipIfMoved] : []),
        `old=${volumeOf(owner, CLAIM)}`,
        `kubectl patch pv "$old" ${RETAIN}`,
        untilUnused(kubectl),
        ...(snapshotClass ? bySnapshot(move, snapshotClass) : byPvMigrate(move)),
      ]),
    ),
  };
}

/** It is printed after the steps, and is not one of them. */
export function wayBack(moves: readonly Move[], stop: readonly string[], then: readonly string[]): Step {
  const swapBack = ({ owner, names, before }: Move): string[] => {
    const kubectl = kubectlIn(owner);
    const spec = { volumeName: variable('old'), storageClassName: variable('class') };
    return forEach('claim', names, [
      `old=${liveValue(kubectl, CLAIM, `.metadata.annotations.${MOVED_FROM}`)}`,
      'if [ -z "$old" ]; then continue; fi',
      `class=${liveValue('kubectl', 'pv "$old"', '.spec.storageClassName')}`,
      `new=${volumeOf(owner, CLAIM)}`,
      `if [ -n "$new" ]; then kubectl patch pv "$new" ${RETAIN}; fi`,
      untilUnused(kubectl),
      `${kubectl} delete ${CLAIM}`,
      `kubectl patch pv "$old" ${RESERVE}`,
      piped(claimFrom(before, variable('claim'), spec), `${kubectl} ${CREATE}`),
    ]);
  };
  return {
    text: `The old volumes stay until you delete them; each claim names its own in the annotation ${MOVED_FROM}. To go back to them, without what was written since: pause the sync, run this, and revert the change.`,
    commands: untilFailure([...stop, ...moves.flatMap(swapBack), ...then]),
    undoes: true,
  };
}

/** A snapshot class, if a restore makes a volume of the new class that no longer depends on the old storage. */
function snapshotClassFor({ before, after }: Move, transition: Transition): string | undefined {
  const from = transition.before.get(StorageClass, classNameOf(before, transition.before) ?? '');
  const to = transition.after.get(StorageClass, classNameOf(after, transition.after) ?? '');
  // The claim's source cannot be updated, so one that the manifest names leaves no room for the snapshot.
  if (!from || !to || after.spec?.dataSource || after.spec?.dataSourceRef) return undefined;
  const [was, is] = [transition.before.capabilitiesOf(from), transition.after.capabilitiesOf(to)];
  const fits = is.restore === 'at least' ? bytesOf(after) >= bytesOf(before) : bytesOf(after) === bytesOf(before);
  const isAlike = from.provisioner === to.provisioner && was.encrypted === is.encrypted;
  if (!was.portableSnapshots || !is.portableSnapshots || !fits || !isAlike) return undefined;
  // The change has not been applied yet, so the class must be there already.
  const driver = transition.before.driverNameOf(from);
  const classes = transition.before.all(VolumeSnapshotClass).filter((each) => each.driver === driver);
  return classes.map(nameOf).find((name) => name === nameOf(from)) ?? classes.map(nameOf).find(isDnsSubdomain);
}

function bySnapshot({ owner, after }: Move, volumeSnapshotClassName: string): string[] {
  const kubectl = kubectlIn(owner);
  const snapshot = {
    apiVersion: `${VolumeSnapshot.group}/v1`,
    kind: VolumeSnapshot.name,
    // A new name each time, since a snapshot left by an earlier try would hold older data.
    metadata: { generateName: `${variable('claim')}-` },
    spec: { volumeSnapshotClassName, source: { persistentVolumeClaimName: variable('claim') } },
  };
  const dataSource = { apiGroup: VolumeSnapshot.group, kind: VolumeSnapshot.name, name: variable('snapshot') };
  const restored = claimFrom(after, variable('claim'), { dataSource }, { [MOVED_FROM]: variable('old') });
  return [
    `snapshot=$(${piped(snapshot, `${kubectl} create -o 'jsonpath={.metadata.name}'`)})`,
    `${kubectl} wait volumesnapshot "$snapshot" '--for=jsonpath={.status.readyToUse}=true' --timeout=24h`,
    `${kubectl} delete ${CLAIM}`,
    piped(restored, `${kubectl} ${CREATE}`),
  ];
}

function byPvMigrate({ owner, before, after }: Move): string[] {
  const kubectl = kubectlIn(owner);
  const { namespace } = owner.metadata;
  const empty = claimFrom(after, `${variable('claim')}-moving`, { dataSource: undefined, dataSourceRef: undefined });
  const moved = claimFrom(after, variable('claim'), { volumeName: variable('new') }, { [MOVED_FROM]: variable('old') });
  const flags = [
    '--source "$claim" --dest "$claim-moving"',
    namespace && `--source-namespace ${namespace} --dest-namespace ${namespace}`,
    // Its default goes on to a LoadBalancer, which would put an SSH server for the data on a public address.
    '--strategies mount,clusterip',
    bytesOf(after) < bytesOf(before) && '--ignore-sizes',
  ];
  return [
    // Not "apply": a claim that has this name already is not ours to write into.
    piped(empty, `${kubectl} ${CREATE}`),
    `pv-migrate ${flags.filter(Boolean).join(' ')}`,
    `new=${volumeOf(owner, 'pvc "$claim-moving"')}`,
    `policy=${liveValue('kubectl', 'pv "$new"', '.spec.persistentVolumeReclaimPolicy')}`,
    `kubectl patch pv "$new" ${RETAIN}`,
    `${kubectl} delete pvc "$claim-moving" "$claim"`,
    `kubectl patch pv "$new" ${RESERVE}`,
    piped(moved, `${kubectl} ${CREATE}`),
    `${kubectl} wait ${CLAIM} '--for=jsonpath={.status.phase}=Bound' --timeout=5m`,
    `kubectl patch pv "$new" ${patchFlags({ spec: { persistentVolumeReclaimPolicy: variable('policy') } })}`,
  ];
}

function volumeOf(owner: KubeObject, claim: string): string {
  return liveValue(kubectlIn(owner), claim, '.spec.volumeName');
}

/** It goes on waiting if the pods cannot be listed. */
function untilUnused(kubectl: string): string {
  const list = `${kubectl} get pods -o 'jsonpath={range .items[*].spec.volumes[*]}{.persistentVolumeClaim.claimName}{"\\n"}{end}'`;
  return `until used=$(${list}) && ! echo "$used" | grep -Fqx "$claim"; do echo "Waiting until no pod has $claim"; sleep 2; done`;
}

function claimFrom({ metadata = {}, spec }: ClaimLike, name: string, over: ClaimSpec = {}, marks?: object): object {
  const all = { ...authoredMetadata(metadata).annotations, ...marks };
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name, labels: metadata.labels, annotations: Object.keys(all).length > 0 ? all : undefined },
    spec: { ...spec, ...over },
  };
}
