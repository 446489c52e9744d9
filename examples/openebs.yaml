# The four OpenEBS engines.
version: 1
cluster: openebs
volcano: { version: 1.15.1 }
tiers:
  scratch:
    type: localpv
    description: Directories on the node, held to their size by XFS project quotas
    basePath: /var/openebs/local
    xfsQuota: { softLimitGrace: 0, hardLimitGrace: 10 }
  lvm-thin:
    type: lvm
    volumeGroup: vg_data
    fsType: xfs
    thinProvision: true
    shared: true
    snapshots: true
  zfs-postgres:
    type: zfs
    poolName: tank/k8s
    fsType: zfs
    recordSize: 16k
    compression: zstd
    reclaimPolicy: Retain
    snapshots: true
  replicated:
    type: mayastor
    replicas: 3
    thin: true
    snapshots: true
    diskPools:
      - { name: worker-1-nvme, node: worker-1, disk: /dev/disk/by-id/nvme-eui.0025388b01 }
      - { name: worker-2-nvme, node: worker-2, disk: /dev/disk/by-id/nvme-eui.0025388b02 }
      - { name: worker-3-nvme, node: worker-3, disk: /dev/disk/by-id/nvme-eui.0025388b03 }
