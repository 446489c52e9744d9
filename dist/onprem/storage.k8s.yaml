---
apiVersion: trident.netapp.io/v1
kind: TridentBackendConfig
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nas-hdd
  namespace: trident
spec:
  aggregate: aggr_hdd
  autoExportCIDRs:
    - 192.0.2.0/24
  autoExportPolicy: true
  backendName: nas-hdd
  credentials:
    name: ontap-login
  dataLIF: 192.0.2.101
  deletionPolicy: retain
  managementLIF: 192.0.2.100
  nfsMountOptions: nfsvers=4.1,hard
  storage:
    - defaults:
        encryption: "true"
      labels:
        cdk8sStorageTier: archive
  storageDriverName: ontap-nas
  svm: svm-k8s
  version: 1
---
apiVersion: trident.netapp.io/v1
kind: TridentBackendConfig
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nas-ssd
  namespace: trident
spec:
  aggregate: aggr_ssd
  autoExportCIDRs:
    - 192.0.2.0/24
  autoExportPolicy: true
  backendName: nas-ssd
  credentials:
    name: ontap-login
  dataLIF: 192.0.2.101
  deletionPolicy: retain
  managementLIF: 192.0.2.100
  nfsMountOptions: nfsvers=4.1,hard
  storage:
    - defaults:
        snapshotPolicy: default
        snapshotReserve: "10"
        unixPermissions: "0770"
      labels:
        cdk8sStorageTier: shared
    - labels:
        cdk8sStorageTier: datasets
  storageDriverName: ontap-nas
  svm: svm-k8s
  version: 1
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    kubernetes.io/description: Results to keep
  name: archive
allowVolumeExpansion: true
parameters:
  backendType: ontap-nas
  selector: cdk8sStorageTier=archive
provisioner: csi.trident.netapp.io
reclaimPolicy: Retain
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    kubernetes.io/description: Training sets
  name: datasets
allowVolumeExpansion: true
mountOptions:
  - nfsvers=4.1
  - hard
  - nconnect=8
parameters:
  backendType: ontap-nas
  selector: cdk8sStorageTier=datasets
provisioner: csi.trident.netapp.io
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    cas.openebs.io/config: |
      - name: StorageType
        value: hostpath
      - name: BasePath
        value: /mnt/nvme/openebs
    kubernetes.io/description: Checkpoints and caches
    openebs.io/cas-type: local
  name: scratch
allowVolumeExpansion: false
provisioner: openebs.io/local
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    kubernetes.io/description: Team data
    storageclass.kubernetes.io/is-default-class: "true"
  name: shared
allowVolumeExpansion: true
parameters:
  backendType: ontap-nas
  selector: cdk8sStorageTier=shared
provisioner: csi.trident.netapp.io
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  annotations:
    snapshot.storage.kubernetes.io/is-default-class: "true"
  name: shared
deletionPolicy: Retain
driver: csi.trident.netapp.io
