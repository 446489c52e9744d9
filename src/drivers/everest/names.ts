/** Every class has this provisioner. It is not a CSI driver: the parameter `csi-driver-name` picks one. */
export const PROVISIONER = 'everest-csi-provisioner';

export const DISK_DRIVER = 'disk.csi.everest.io';
export const SFS_DRIVER = 'nas.csi.everest.io';
export const TURBO_DRIVER = 'sfsturbo.csi.everest.io';
export const OBS_DRIVER = 'obs.csi.everest.io';
export const LOCAL_DRIVER = 'local.csi.everest.io';

export function isEverestName(name: string): boolean {
  return name === PROVISIONER || name.endsWith('.csi.everest.io');
}

/** Class parameters and claim annotations. Where both give one, the claim wins. */
export const KEY = {
  diskType: 'everest.io/disk-volume-type',
  passthrough: 'everest.io/passthrough',
  iops: 'everest.io/disk-iops',
  throughput: 'everest.io/disk-throughput',
  tags: 'everest.io/disk-volume-tags',
  dedicatedStorageId: 'everest.io/csi.dedicated-storage-id',
  cryptKeyId: 'everest.io/crypt-key-id',
  cryptAlias: 'everest.io/crypt-alias',
  cryptDomainId: 'everest.io/crypt-domain-id',
  enterpriseProjectId: 'everest.io/enterprise-project-id',
  namePrefix: 'everest.io/csi.volume-name-prefix',
  vpcId: 'everest.io/share-access-to',
  accessLevel: 'everest.io/share-access-level',
  isPublic: 'everest.io/share-is-public',
  zone: 'everest.io/zone',
  sfsVersion: 'everest.io/sfs-version',
  shareSource: 'everest.io/share-source',
  expandType: 'everest.io/share-expand-type',
  shareType: 'everest.io/share-volume-type',
  reclaimPolicy: 'everest.io/reclaim-policy',
  volumeAs: 'everest.io/volume-as',
  volumeId: 'everest.io/volume-id',
  exportLocation: 'everest.io/share-export-location',
  archiveOnDelete: 'everest.io/archive-on-delete',
  shareId: 'everest.io/sfsturbo-share-id',
  path: 'everest.io/path',
  dirQuota: 'everest.io/csi.enable-sfsturbo-dir-quota',
  obsType: 'everest.io/obs-volume-type',
  secretName: 'csi.storage.k8s.io/node-publish-secret-name',
  secretNamespace: 'csi.storage.k8s.io/node-publish-secret-namespace',
  localType: 'volume-type',
} as const;

export const REGION_LABEL = 'failure-domain.beta.kubernetes.io/region';
export const ZONE_LABEL = 'failure-domain.beta.kubernetes.io/zone';

/** A page of the CCE manual's storage chapter. */
export function manual(page: string): string {
  return `opentelekomcloud-docs/cloud-container-engine umn/source/storage/${page}.rst`;
}

export const ADDON_PAGE = 'Huawei Cloud, "CCE Container Storage (Everest)"';

/** The value of `KEY.reclaimPolicy` that deletes a volume and keeps what is behind it. */
export const KEEP_STORAGE = 'retain-volume-only';
