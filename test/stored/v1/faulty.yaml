apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: waived }
provisioner: csi.trident.netapp.io
parameters: { snapshotPolicy: hourly }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: annotated
  annotations: { waive.cdk8s-storage/trident.unknown-parameter: Being replaced. }
provisioner: csi.trident.netapp.io
parameters: { snapshotPolicy: hourly }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: in-baseline }
provisioner: csi.trident.netapp.io
parameters: { snapshotPolicy: hourly }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: overridden }
provisioner: csi.trident.netapp.io
parameters: { snapshots: maybe }
