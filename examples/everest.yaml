# A Huawei Cloud CCE cluster: the Everest add-on, and a tier of each kind of storage.
version: 1
cluster: everest
kubernetes: { version: v1.31.6-r0 }
everest:
  version: 2.4.169
  nodes: 120
  pvcs: 900
  zoneSpreading: balanced
  nodeMatchExpressions:
    - { key: cce.cloud.com/cce-nodepool, operator: In, values: [system] }
  tolerations:
    - { key: example.com/system, effect: NoSchedule }
  numberOfReservedDisks: 4
  overSubscription: 50
  localPoolSize: 500Gi
monitoring: true
tiers:
  block:
    type: everest
    storage: evs
    diskType: GPSSD
    default: true
    snapshots: { existing: csi-disk-snapclass }
  database:
    type: everest
    storage: evs
    diskType: GPSSD2
    iops: 16000
    throughput: 500
    fsType: xfs
    cryptKeyId: 00000000-0000-4000-8000-000000000001
    reclaimPolicy: Retain
    snapshots: true
  dedicated:
    type: everest
    storage: dss
    diskType: SSD
    dedicatedStorageId: 00000000-0000-4000-8000-000000000002
  files:
    type: everest
    storage: sfs
    vpcId: 00000000-0000-4000-8000-000000000003
  datasets:
    type: everest
    storage: sfs-turbo
    shareId: 00000000-0000-4000-8000-000000000004
    shareExportLocation: 192.0.2.40:/datasets/
  archive:
    type: everest
    storage: obs
    fsType: obsfs
    credentials: { name: obs-key, namespace: kube-system }
  scratch:
    type: everest
    storage: local
