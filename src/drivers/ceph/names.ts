/** What Rook's manifests and charts call both the operator's namespace and the cluster's. */
export const ROOK_NAMESPACE = 'rook-ceph';

/** Each provisioner's name without its prefix, which plain Ceph-CSI does not have. */
const BASE_NAMES = {
  rbd: 'rbd.csi.ceph.com',
  cephfs: 'cephfs.csi.ceph.com',
  nfs: 'nfs.csi.ceph.com',
  nvmeof: 'nvmeof.csi.ceph.com',
  bucket: 'ceph.rook.io/bucket',
} as const;
export type Service = keyof typeof BASE_NAMES;

/** Empty for a name that has no prefix, and undefined for another provisioner's name. */
export function prefixOf(service: Service, provisioner: string): string | undefined {
  const base = BASE_NAMES[service];
  if (provisioner === base) return '';
  return provisioner.endsWith(`.${base}`) ? provisioner.slice(0, -base.length - 1) : undefined;
}

export function serves(service: Service, provisioner: string): boolean {
  return prefixOf(service, provisioner) !== undefined;
}

export function provisionerName(service: Service, prefix: string): string {
  return prefix === '' ? BASE_NAMES[service] : `${prefix}.${BASE_NAMES[service]}`;
}

/** The services whose Secrets Rook makes, and whose classes are judged. */
export const VOLUME_SERVICES = ['rbd', 'cephfs'] as const;
export type VolumeService = (typeof VOLUME_SERVICES)[number];

export function volumeServiceOf(provisioner: string): VolumeService | undefined {
  return VOLUME_SERVICES.find((service) => serves(service, provisioner));
}

/** The two Secrets that Rook makes for a driver in the CephCluster's namespace (pkg/operator/ceph/csi/secrets.go). */
export function rookSecrets(service: VolumeService): { provisioner: string; node: string } {
  return { provisioner: `rook-csi-${service}-provisioner`, node: `rook-csi-${service}-node` };
}

export function isRookSecret(name: string | undefined): boolean {
  return /^rook-csi-(?:rbd|cephfs)-(?:provisioner|node)$/.test(name ?? '');
}

/** Rook's limit, which keeps the names of the gateway's objects within 63 characters. */
export const LONGEST_STORE_NAME = 38;

export const POOL_GUIDE = 'rook/rook Documentation/CRDs/Block-Storage/ceph-block-pool-crd.md';
