# Provisioners that have no typed tier.
version: 1
cluster: custom
volcano: { version: 1.15.1 }
tiers:
  # A well-known CSI driver.
  gp3:
    type: custom
    provisioner: ebs.csi.aws.com
    parameters: { type: gp3, encrypted: "true" }
    allowVolumeExpansion: true
    snapshots: true
  # A name with a slash is never a CSI driver, so Volcano is told to ignore it.
  nfs-subdir:
    type: custom
    provisioner: k8s-sigs.io/nfs-subdir-external-provisioner
    volumeBindingMode: Immediate
    parameters: { archiveOnDelete: "true" }
  # Nothing settles this name, so the tier has to say.
  array:
    type: custom
    provisioner: array.example.com
    csi: true
