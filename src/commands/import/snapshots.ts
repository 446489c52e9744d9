import type { Cluster } from '../../model/cluster/cluster';
import { differingFields } from '../../model/changes/compare';
import { authoredMetadata } from '../../kubernetes/server-fields';
import { nameOf } from '../../kubernetes/object';
import { DEFAULT_SNAPSHOT_CLASS, type VolumeSnapshotClass } from '../../kubernetes/storage-kinds';
import { snapshotClassProps } from '../../model/tiers/snapshot-class';
import { formatProblem, problemsWith } from '../../formats/props/validate';
import { groupBy } from '../../text/order';
import { snapshotClassesToImport } from './candidates';
import type { Ledger, Props } from '../../model/import/draft';
import { tryTier, type Fit } from '../../model/import/fit-tier';
import { fieldsOf, given, trimmed, without } from '../../model/import/trimming';

/** A snapshot class joins the tier of its name, or its driver's only tier if it is that driver's only one. */
export function importSnapshotClasses<T extends Fit>(
  tiers: readonly T[],
  cluster: Cluster,
  ledger: Ledger,
): { tiers: T[]; snapshotClasses: Record<string, Props> } {
  const all = snapshotClassesToImport(cluster, ledger);
  const classesOf = groupBy(all, ({ driver }) => driver);
  const tiersOf = groupBy(tiers, ({ rendered }) => rendered.driverName);
  const joined = new Map<T, Props | true>();
  const alone: [string, Props][] = [];

  for (const snapshotClass of all) {
    const { driver } = snapshotClass;
    const props = { driver, ...optionsOf(snapshotClass) };
    const problems = problemsWith(snapshotClassProps, props).map(formatProblem);
    if (problems.length > 0) {
      ledger.leaveOut(snapshotClass, ['No platform can give it exactly.', ...problems].join(' '));
      continue;
    }
    const peers = tiersOf.get(driver) ?? [];
    const isOnlyPair = peers.length === 1 && classesOf.get(driver)?.length === 1;
    const tier = peers.find(({ rendered }) => isOnlyPair || rendered.name === nameOf(snapshotClass));
    const snapshots = tier && fitSnapshots(tier, snapshotClass, cluster);
    if (snapshots) joined.set(tier, snapshots);
    else alone.push([nameOf(snapshotClass), props]);
    ledger.take(snapshotClass);
  }
  return {
    tiers: tiers.map((tier) =>
      joined.has(tier) ? { ...tier, props: { ...tier.props, snapshots: joined.get(tier) } } : tier,
    ),
    snapshotClasses: Object.fromEntries(alone),
  };
}

function optionsOf({ apiVersion, metadata, deletionPolicy, parameters }: VolumeSnapshotClass): Props {
  const { labels, annotations = {} } = authoredMetadata(metadata);
  const isDefault = annotations[DEFAULT_SNAPSHOT_CLASS] === 'true';
  return given({
    deletionPolicy: deletionPolicy === 'Retain' ? undefined : deletionPolicy,
    default: isDefault || undefined,
    apiVersion: apiVersion.endsWith('/v1') ? undefined : apiVersion,
    labels,
    annotations: isDefault ? without(annotations, [DEFAULT_SNAPSHOT_CLASS]) : annotations,
    parameters,
  });
}

function fitSnapshots(tier: Fit, snapshotClass: VolumeSnapshotClass, cluster: Cluster): Props | true | undefined {
  const isExact = (snapshots: Props): boolean => {
    const rendered = tryTier(tier, { ...tier.props, snapshots }, tier.rendered.name, cluster);
    const made = rendered?.objects.find(({ kind }) => kind === snapshotClass.kind);
    return (
      !!rendered &&
      !!made &&
      differingFields(snapshotClass, made, cluster).length === 0 &&
      differingFields(tier.rendered.storageClass, rendered.storageClass, cluster).length === 0
    );
  };
  const whole = { name: nameOf(snapshotClass), ...optionsOf(snapshotClass) };
  if (!isExact(whole)) return undefined;
  const options = trimmed(whole, [['name'], ...fieldsOf(snapshotClass.parameters, 'parameters')], isExact);
  return Object.keys(options).length > 0 ? options : true;
}
