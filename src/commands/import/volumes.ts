import { nameOf } from '../../kubernetes/object';
import { authoredMetadata } from '../../kubernetes/server-fields';
import type { PersistentVolume } from '../../kubernetes/storage-kinds';
import type { Cluster } from '../../model/cluster/cluster';
import type { Ledger, Props } from '../../model/import/draft';
import { isInInput, tryTier, type Fit } from '../../model/import/fit-tier';
import { fieldsOf, given, trimmed } from '../../model/import/trimming';
import { groupBy } from '../../text/order';
import { volumesToImport } from './candidates';

/** A static CSI volume joins the `volumes` of its class's tier, if that gives it exactly. */
export function importVolumes<T extends Fit>(tiers: readonly T[], cluster: Cluster, ledger: Ledger): T[] {
  const byName = new Map(tiers.map((tier) => [tier.rendered.name, tier]));
  const fitted = volumesToImport(cluster, ledger).flatMap((volume) => {
    const tier = byName.get(volume.spec.storageClassName ?? '');
    const entry = tier && fitVolume(tier, volume, cluster);
    if (entry) ledger.take(volume);
    else ledger.leaveOut(volume, obstacleTo(volume, !!tier));
    return entry ? [{ tier, entry }] : [];
  });
  const byTier = groupBy(fitted, ({ tier }) => tier);
  return tiers.map((tier) => {
    const volumes = byTier.get(tier)?.map(({ entry }) => entry);
    return volumes ? { ...tier, props: { ...tier.props, volumes } } : tier;
  });
}

function obstacleTo({ spec }: PersistentVolume, hasTier: boolean): string {
  if (!hasTier) return 'A static volume joins the tier of its class, and the platform has no such tier.';
  return (spec.persistentVolumeReclaimPolicy ?? 'Retain') === 'Retain'
    ? "Its tier's volumes cannot give it exactly."
    : 'A tier retains its volumes. Set its reclaim policy to Retain, and import again.';
}

function fitVolume(tier: Fit, volume: PersistentVolume, cluster: Cluster): Props | undefined {
  const { csi, capacity, claimRef, accessModes, mountOptions = [] } = volume.spec;
  if (!csi) return undefined;
  const isExact = (entry: Props): boolean => {
    const rendered = tryTier(tier, { ...tier.props, volumes: [entry] }, tier.rendered.name, cluster);
    const made = rendered?.objects.find(({ kind }) => kind === volume.kind);
    return !!made && isInInput(made, cluster);
  };
  const { labels, annotations } = authoredMetadata(volume.metadata);
  const whole = given({
    name: nameOf(volume),
    size: String(capacity?.storage),
    claim: claimRef ? { namespace: claimRef.namespace, name: claimRef.name } : 'any',
    ...cluster.driverNamed(csi.driver)?.adoptVolume?.(csi, volume),
    accessModes,
    readOnly: csi.readOnly,
    fsType: csi.fsType || undefined,
    mountOptions,
    volumeAttributes: csi.volumeAttributes,
    labels,
    annotations,
  });
  const optional = [
    ...fieldsOf(csi.volumeAttributes, 'volumeAttributes'),
    ...fieldsOf(annotations, 'annotations'),
    ...fieldsOf(whole),
  ];
  return isExact(whole) ? trimmed(whole, optional, isExact) : undefined;
}
