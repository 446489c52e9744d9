# Provisioners that have no typed tier.
version: 1
cluster: custom
volcano: { version: 1.15.1 }
tiers:
  gp3:
    type: custom
    provisioner: ebs.csi.aws.com
    parameters: { type: gp3, encrypted: "true" }
    allowVolumeExpansion: true
    csi: true
    snapshots: true
  nfs-subdir:
    type: custom
    provisioner: k8s-sigs.io/nfs-subdir-external-provisioner
    volumeBindingMode: Immediate
    parameters: { archiveOnDelete: "true" }
