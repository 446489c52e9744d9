---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-2"
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: rbd
  namespace: rook-ceph
spec:
  failureDomain: host
  replicated:
    requireSafeReplicaSize: true
    size: 3
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-2"
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: cephfs
  namespace: rook-ceph
spec:
  dataPools:
    - failureDomain: host
      name: replicated
      replicated:
        requireSafeReplicaSize: true
        size: 3
  metadataPool:
    failureDomain: host
    replicated:
      requireSafeReplicaSize: true
      size: 3
  metadataServer:
    activeCount: 1
    activeStandby: true
  preserveFilesystemOnDelete: true
---
apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-2"
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: buckets
  namespace: rook-ceph
spec:
  dataPool:
    failureDomain: host
    replicated:
      requireSafeReplicaSize: true
      size: 3
  gateway:
    instances: 1
    port: 80
  metadataPool:
    failureDomain: host
    replicated:
      requireSafeReplicaSize: true
      size: 3
  preservePoolsOnDelete: true
---
apiVersion: trident.netapp.io/v1
kind: TridentBackendConfig
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false,SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-2"
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nas
  namespace: trident
spec:
  backendName: nas
  credentials:
    name: login
  deletionPolicy: retain
  managementLIF: 192.0.2.1
  storage:
    - defaults:
        unixPermissions: "0770"
      labels:
        cdk8sStorageTier: shared
  storageDriverName: ontap-nas
  svm: svm
  version: 1
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: buckets
allowVolumeExpansion: false
parameters:
  objectStoreName: buckets
  objectStoreNamespace: rook-ceph
provisioner: rook-ceph.ceph.rook.io/bucket
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: cephfs
allowVolumeExpansion: true
parameters:
  clusterID: rook-ceph
  csi.storage.k8s.io/controller-expand-secret-name: rook-csi-cephfs-provisioner
  csi.storage.k8s.io/controller-expand-secret-namespace: rook-ceph
  csi.storage.k8s.io/controller-publish-secret-name: rook-csi-cephfs-provisioner
  csi.storage.k8s.io/controller-publish-secret-namespace: rook-ceph
  csi.storage.k8s.io/node-stage-secret-name: rook-csi-cephfs-node
  csi.storage.k8s.io/node-stage-secret-namespace: rook-ceph
  csi.storage.k8s.io/provisioner-secret-name: rook-csi-cephfs-provisioner
  csi.storage.k8s.io/provisioner-secret-namespace: rook-ceph
  fsName: cephfs
  pool: cephfs-replicated
provisioner: rook-ceph.cephfs.csi.ceph.com
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: disks
allowVolumeExpansion: false
provisioner: kubernetes.io/no-provisioner
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: evs
allowVolumeExpansion: true
parameters:
  csi.storage.k8s.io/csi-driver-name: disk.csi.everest.io
  csi.storage.k8s.io/fstype: ext4
  everest.io/disk-volume-type: SSD
  everest.io/passthrough: "true"
provisioner: everest-csi-provisioner
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: longhorn
allowVolumeExpansion: true
parameters:
  csi.storage.k8s.io/fstype: ext4
provisioner: driver.longhorn.io
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: lvm
allowVolumeExpansion: true
parameters:
  volgroup: vg
provisioner: local.csi.openebs.io
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: mayastor
allowVolumeExpansion: true
parameters:
  protocol: nvmf
  repl: "1"
provisioner: io.openebs.csi-mayastor
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: nfs
allowVolumeExpansion: true
parameters:
  server: nfs.example.com
  share: /exports
provisioner: nfs.csi.k8s.io
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: rbd
allowVolumeExpansion: true
parameters:
  clusterID: rook-ceph
  csi.storage.k8s.io/controller-expand-secret-name: rook-csi-rbd-provisioner
  csi.storage.k8s.io/controller-expand-secret-namespace: rook-ceph
  csi.storage.k8s.io/controller-publish-secret-name: rook-csi-rbd-provisioner
  csi.storage.k8s.io/controller-publish-secret-namespace: rook-ceph
  csi.storage.k8s.io/fstype: ext4
  csi.storage.k8s.io/node-stage-secret-name: rook-csi-rbd-node
  csi.storage.k8s.io/node-stage-secret-namespace: rook-ceph
  csi.storage.k8s.io/provisioner-secret-name: rook-csi-rbd-provisioner
  csi.storage.k8s.io/provisioner-secret-namespace: rook-ceph
  imageFeatures: layering
  imageFormat: "2"
  pool: rbd
provisioner: rook-ceph.rbd.csi.ceph.com
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    cas.openebs.io/config: |
      - name: StorageType
        value: hostpath
    cdk8s-storage/nodes: "{\"labels\":{\"pool\":\"batch\"},\"taints\":[{\"key\":\"batch\"}]}"
    openebs.io/cas-type: local
  name: scratch
allowVolumeExpansion: false
allowedTopologies:
  - matchLabelExpressions:
      - key: pool
        values:
          - batch
provisioner: openebs.io/local
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: shared
allowVolumeExpansion: true
parameters:
  backendType: ontap-nas
  selector: cdk8sStorageTier=shared
provisioner: csi.trident.netapp.io
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
  name: zfs
allowVolumeExpansion: true
parameters:
  poolname: tank
provisioner: zfs.csi.openebs.io
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-1"
  name: rbd
deletionPolicy: Retain
driver: rook-ceph.rbd.csi.ceph.com
parameters:
  clusterID: rook-ceph
  csi.storage.k8s.io/snapshotter-secret-name: rook-csi-rbd-provisioner
  csi.storage.k8s.io/snapshotter-secret-namespace: rook-ceph
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true
    argocd.argoproj.io/sync-wave: "-1"
  name: shared
deletionPolicy: Retain
driver: csi.trident.netapp.io
---
apiVersion: v1
kind: PersistentVolume
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: worker-1--mnt.a
spec:
  accessModes:
    - ReadWriteOnce
  capacity:
    storage: 100Gi
  local:
    path: /mnt/a
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions:
            - key: kubernetes.io/hostname
              operator: In
              values:
                - worker-1
  persistentVolumeReclaimPolicy: Retain
  storageClassName: disks
  volumeMode: Filesystem
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: tenant-allowance
  namespace: team-a
spec:
  hard:
    shared.storageclass.storage.k8s.io/persistentvolumeclaims: "20"
    shared.storageclass.storage.k8s.io/requests.storage: 500Gi
