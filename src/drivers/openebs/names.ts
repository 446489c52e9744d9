export const LVM = 'local.csi.openebs.io';
export const ZFS = 'zfs.csi.openebs.io';
export const MAYASTOR = 'io.openebs.csi-mayastor';

/** The topology key that all three CSI drivers report. */
export const NODE_NAME = 'openebs.io/nodename';
