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
