# NetApp Trident on ONTAP. Each tier is a virtual pool on its backends, so add new tiers at the end.
version: 1
cluster: trident

trident:
  version: 26.06.0
  imageRegistry: registry.example.com/netapp

backends:
  nas-ssd:
    type: trident
    driver: ontap-nas
    managementLIF: 192.0.2.100
    dataLIF: 192.0.2.101
    svm: svm-k8s
    aggregate: aggr_ssd
    credentials: { name: ontap-login }
    autoExportCIDRs: [192.0.2.0/24]
    nfsMountOptions: [nfsvers=4.1, hard]
    limitVolumeSize: 2Ti
  qtrees:
    type: trident
    driver: ontap-nas-economy
    managementLIF: 192.0.2.100
    svm: svm-k8s
    credentials: { name: ontap-login }
    defaults: { exportPolicy: k8s_nodes }
    nodeNetworks: [192.0.2.0/24]
  flexgroups:
    type: trident
    driver: ontap-nas-flexgroup
    managementLIF: 192.0.2.100
    svm: svm-k8s
    flexgroupAggregateList: [aggr_hdd1, aggr_hdd2]
    credentials: { name: ontap-login }
    autoExportCIDRs: [192.0.2.0/24]
  san-a:
    type: trident
    driver: ontap-san
    managementLIF: 198.51.100.10
    svm: svm-san-a
    useCHAP: true
    credentials: { name: ontap-san-login }
    supportedTopologies: [{ topology.kubernetes.io/zone: zone-a }]
  san-b:
    type: trident
    driver: ontap-san
    managementLIF: 203.0.113.10
    svm: svm-san-b
    useCHAP: true
    credentials: { name: ontap-san-login }
    supportedTopologies: [{ topology.kubernetes.io/zone: zone-b }]

tiers:
  shared:
    type: trident
    description: Shared files, with ONTAP's scheduled snapshots
    backend: nas-ssd
    unixPermissions: "0770"
    snapshotPolicy: default
    snapshotReserve: 10
    mountOptions: [nconnect=4]
    snapshots: true
  homes:
    type: trident
    description: Many small volumes
    backend: qtrees
  datasets:
    type: trident
    backend: flexgroups
    tieringPolicy: auto
    reclaimPolicy: Retain
  database:
    type: trident
    description: Encrypted on the node, on the array in the pod's zone
    backend: [san-a, san-b]
    fsType: xfs
    qosPolicy: k8s_database
    luksEncryption: true
    nodeStageSecret: { name: luks-passphrase, namespace: "${pvc.namespace}" }
    snapshots: true
  archive:
    type: trident
    description: On a backend that the storage team manages
    backend: { existing: nas-archive, driver: ontap-nas }
