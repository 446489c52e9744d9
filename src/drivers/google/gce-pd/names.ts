export const PD_DRIVER = 'pd.csi.storage.gke.io';
export const IN_TREE_NAME = 'kubernetes.io/gce-pd';
export const REPOSITORY = 'kubernetes-sigs/gcp-compute-persistent-disk-csi-driver';
export const SOURCE = `${REPOSITORY} pkg/parameters/parameters.go, pkg/gce-pd-csi-driver/controller.go`;

/** What the driver can read as a volume's handle. */
export const DISK_NAME = /^[^/]*\/[^/]*\/(?:zones|regions)(?:\/[^/]*){3}$/;
