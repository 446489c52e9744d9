/** The `type` of Trident's tiers and backends. */
export const TRIDENT = 'trident';
export const PROVISIONER = 'csi.trident.netapp.io';
/** The name from before CSI, which nothing answers to any more. */
export const LEGACY_PROVISIONER = 'netapp.io/trident';
export const GROUP = 'trident.netapp.io';
/** Starts Trident's annotations, and may start a class parameter. */
export const PREFIX = `${GROUP}/`;
export const DEFAULT_NAMESPACE = 'trident';
export const DEFAULT_STORAGE_PREFIX = 'trident_';

/** The pool label by which a tier's class finds its virtual pools. */
export const TIER_LABEL = 'cdk8sStorageTier';

/** A selector takes no dots, and a class name has no underscores, so no two classes share a value. */
export function tierLabelValue(className: string): string {
  return className.replaceAll('.', '_');
}
