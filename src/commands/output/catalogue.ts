import type { Cluster } from '../../model/cluster/cluster';
import type { ClassSummary } from '../../model/driver';
import { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { labelOf, nameOf } from '../../kubernetes/object';
import { DESCRIPTION, isDefaultClass, type StorageClass } from '../../kubernetes/storage-kinds';
import { code, paragraphs, plain, table } from '../../text/markdown';
import { byText } from '../../text/order';
import { listed } from '../../text/phrases';
import { formatAccessModes } from '../../model/access-modes';
import { protectionOf } from '../../registry/features';
import { guaranteesInWords } from '../../model/tiers/guarantees';
import { promisesIn } from '../../rules/fleet/class-promises';

/** The README's table of tiers. */
export function catalogue(cluster: Cluster): string {
  const tiers = cluster.platform?.tiers ?? [];
  const withoutSnapshots = new Set(tiers.filter((tier) => !tier.snapshotClassName).map(({ name }) => name));
  const guaranteed = promisesIn(cluster).some(({ guarantees }) => guarantees);
  const rows = promisesIn(cluster)
    .toSorted((a, b) => byText(nameOf(a.storageClass), nameOf(b.storageClass)))
    .map(({ storageClass, reclaimPolicy, expansion, snapshotClasses, guarantees }) => {
      const name = nameOf(storageClass);
      const capabilities = cluster.capabilitiesOf(storageClass);
      const { what, where } = classSummaryOf(storageClass, cluster);
      const description = storageClass.metadata.annotations?.[DESCRIPTION]?.trim().replace(/\.$/, '');
      const snapshots = listed(snapshotClasses.map(code), 'or');
      return [
        code(name) + (isDefaultClass(storageClass) ? ' (default)' : ''),
        plain(description ? `${description}. ${what}` : what),
        ...(guaranteed ? [guaranteesInWords(guarantees).join(', ') || 'none'] : []),
        formatAccessModes(capabilities, guarantees?.accessModes),
        storageClass.volumeBindingMode === 'WaitForFirstConsumer' ? 'first pod' : 'at once',
        reclaimPolicy,
        expansion ? 'yes' : 'no',
        !snapshots ? 'no' : withoutSnapshots.has(name) ? `not asked for, but possible with ${snapshots}` : snapshots,
        plain(protectionOf(storageClass, cluster).join('; ') || 'nothing'),
        plain(where),
      ];
    });
  const retired = tiers.filter(({ props }) => props.retired).map(({ name }) => code(name));
  return paragraphs(
    '## Tiers',
    rows.length === 0
      ? 'There are none.'
      : table(
          [
            'Tier',
            'What it is',
            ...(guaranteed ? ['Guarantees'] : []),
            'Access modes',
            'Binding',
            'Reclaim',
            'Expansion',
            'Snapshots',
            'Protected by',
            'Where the data lives',
          ],
          rows,
        ),
    guaranteed && 'Rely only on the guarantees. The other columns hold for this cluster, and may differ in the next.',
    retired.length > 0 &&
      `Retired, so that volumes keep working but no new claim binds: ${listed(retired.sort(byText))}.`,
    attributeClasses(cluster),
  );
}

function attributeClasses(cluster: Cluster): string | false {
  const rows = cluster
    .all(VolumeAttributesClass)
    .toSorted((a, b) => byText(nameOf(a), nameOf(b)))
    .map((each) => {
      const tiers = (cluster.platform?.tiers ?? []).filter(({ objects }) =>
        objects.some((object) => labelOf(object) === labelOf(each)),
      );
      const settings = Object.entries(each.parameters ?? {}).map(([key, value]) => `${key}: ${value}`);
      const names = tiers.map(({ name }) => code(name));
      return [
        code(nameOf(each)),
        plain(settings.sort(byText).join(', ')),
        listed(names.sort(byText)) || code(each.driverName),
      ];
    });
  return (
    rows.length > 0 &&
    paragraphs(
      "To retune a volume, name one of these in its claim's `volumeAttributesClassName`:",
      table(['Attributes class', 'Settings', 'For'], rows),
    )
  );
}

export function classSummaryOf(storageClass: StorageClass, cluster: Cluster): ClassSummary {
  const driver = cluster.driverOf(storageClass);
  return (
    driver?.describe?.(storageClass, cluster) ?? {
      what: driver?.title ?? storageClass.provisioner,
      where: 'Up to the driver',
    }
  );
}
