version: 1
volcano: { version: 1.15.1 }
gitops: argocd
backends:
  nas: { type: trident, driver: ontap-nas, managementLIF: 192.0.2.1, svm: svm, credentials: { name: login } }
tiers:
  scratch: { type: localpv, nodes: { labels: { pool: batch }, taints: [{ key: batch }] } }
  disks: { type: static-local, volumes: [{ node: worker-1, path: /mnt/a, size: 100Gi }] }
  lvm: { type: lvm, volumeGroup: vg }
  zfs: { type: zfs, poolName: tank }
  mayastor: { type: mayastor }
  shared: { type: trident, backend: nas, unixPermissions: 0770, snapshots: true }
  evs: { type: everest, storage: evs, diskType: SSD }
  rbd: { type: ceph-rbd, snapshots: true }
  cephfs: { type: cephfs }
  buckets: { type: ceph-bucket }
  nfs: { type: nfs, server: nfs.example.com, share: /exports }
  longhorn: { type: longhorn }
  gone: { type: custom, provisioner: example.com/gone }
tenants:
  team-a: { tiers: { shared: { storage: 500Gi, claims: 20 } } }
waivers:
  - { rule: trident/open-export, object: TridentBackendConfig/nas, reason: The network is closed. }
clusters:
  prod: { tiers: { gone: null } }
