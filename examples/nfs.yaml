# Directories on NFS exports that already exist, through the NFS CSI driver.
version: 1
cluster: nfs
tiers:
  shared:
    type: nfs
    server: nfs.example.com
    share: /exports/k8s
    mountOptions: [nfsvers=4.1, hard, nconnect=4]
    # Archives on another server outlive the loss of this one.
    snapshots: { server: 192.0.2.20, share: /exports/snapshots }
  projects:
    type: nfs
    description: Named after the claim, and archived when it is deleted
    server: nfs.example.com
    share: /exports/projects
    subDir: ${pvc.metadata.namespace}/${pvc.metadata.name}-${pv.metadata.name}
    onDelete: archive
    mountPermissions: "2770"
    mountOptions: [nfsvers=4.2, xprtsec=tls]
    provisionerSecret: { name: nfs-mount-options, namespace: kube-system }
