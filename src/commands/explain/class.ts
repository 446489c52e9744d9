import type { Cluster } from '../../model/cluster/cluster';
import { isCsi } from '../../model/cluster/csi-status';
import type { SizeRule } from '../../model/driver';
import { labelOf, nameOf, placeOfField } from '../../kubernetes/object';
import {
  DEFAULT_SNAPSHOT_CLASS,
  isDefaultClass,
  VolumeSnapshotClass,
  type StorageClass,
} from '../../kubernetes/storage-kinds';
import { classSummaryOf } from '../output/catalogue';
import { columns, printable } from '../reports/text';
import { listed } from '../../text/phrases';
import { redactAbout } from '../../text/secrets';
import { formatAccessModes } from '../../model/access-modes';
import { FEATURES } from '../../registry/features';

/** What a class is, what it can do, and how the rest of the cluster sees it. */
export function explainClass(storageClass: StorageClass, cluster: Cluster): string {
  const capabilities = cluster.capabilitiesOf(storageClass);
  const { what, where, details = [] } = classSummaryOf(storageClass, cluster);
  const { file, line } = placeOfField(cluster.sourceOf(storageClass));
  const driverName = cluster.driverNameOf(storageClass);
  const csi = isCsi(cluster, driverName);
  const title = cluster.driverOf(storageClass)?.title ?? 'Not one that this package knows';
  const expansion =
    capabilities.expansion === false
      ? 'no: the driver cannot'
      : storageClass.allowVolumeExpansion
        ? 'yes'
        : 'no: the class does not allow it';

  const rows = [
    ['Driver', `${title} (${driverName}${csi === undefined ? '' : csi ? ', CSI' : ', not CSI'})`],
    ['What', what],
    ['Where', where],
    ['Access modes', formatAccessModes(capabilities)],
    ['Binding', storageClass.volumeBindingMode ?? 'Immediate'],
    ['Reclaim', storageClass.reclaimPolicy ?? 'Delete'],
    ['Default', isDefaultClass(storageClass) ? 'yes' : 'no'],
    ['Expansion', expansion],
    [
      'Snapshots',
      capabilities.snapshots === false || csi === false
        ? 'no: the driver cannot'
        : snapshotClasses(storageClass, cluster),
    ],
    ['Restore', describeSizeRule(capabilities.restore)],
    ['Clone', describeSizeRule(capabilities.clone)],
    ...FEATURES.flatMap(({ describe }) => (describe ? [describe(storageClass, cluster)] : [])),
  ];
  const settings = [Object.values(storageClass.parameters ?? {}), storageClass.mountOptions];
  const safe = (text: string): string => printable(redactAbout(settings, text));
  const head = safe(`${labelOf(storageClass)} (${file}:${line})${cluster.name ? ` in ${cluster.name}` : ''}`);
  const tail = details.length > 0 ? `\n${details.map(safe).join('\n')}\n` : '';
  return `${head}\n\n${columns(rows.map((row) => row.map(safe)))}${tail}`;
}

function describeSizeRule(rule: SizeRule | false | undefined): string {
  if (!rule) return rule === false ? 'no' : 'not known';
  return rule === 'equal' ? "yes, at the source's size" : "yes, at the source's size or more";
}

function snapshotClasses(storageClass: StorageClass, cluster: Cluster): string {
  const driver = cluster.driverNameOf(storageClass);
  const names = cluster
    .all(VolumeSnapshotClass)
    .filter((each) => each.driver === driver)
    .map((each) => nameOf(each) + (each.metadata.annotations?.[DEFAULT_SNAPSHOT_CLASS] === 'true' ? ' (default)' : ''));
  const builtIn = (cluster.driverOf(storageClass)?.builtInSnapshotClasses ?? []).map((name) => `${name} (built in)`);
  return listed([...names, ...builtIn], 'or') || `the input has no snapshot class for ${driver}`;
}
