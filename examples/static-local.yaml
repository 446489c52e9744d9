# Disks that are already in the nodes, with no driver to install.
version: 1
cluster: static-local
volcano: { version: 1.15.1 }
tiers:
  nvme:
    type: static-local
    description: One whole NVMe disk per claim
    mountOptions: [noatime]
    volumes:
      - { node: worker-1, path: /mnt/disks/nvme0, size: 1800Gi }
      - { node: worker-1, path: /mnt/disks/nvme1, size: 1800Gi }
      - { node: worker-2, path: /mnt/disks/nvme0, size: 1800Gi }
  raw:
    type: static-local
    description: Raw devices
    volumes:
      - { node: worker-3, path: /dev/disk/by-id/wwn-0x5000c500a1b2c3d4, size: 8T, volumeMode: Block }
