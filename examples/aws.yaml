# EBS volumes and EFS directories on EKS.
version: 1
cluster: aws
ruleset: 2
tiers:
  general:
    type: ebs
    default: true
    tags: { team: "{{ .PVCNamespace }}" }
    snapshots: true
  database:
    type: ebs
    volumeType: io2
    iopsPerGB: 50
    allowAutoIOPSPerGBIncrease: true
    fsType: xfs
    reclaimPolicy: Retain
    volumes:
      - name: orders
        size: 100Gi
        claim: { namespace: shop, name: orders }
        volumeHandle: vol-0123456789abcdef0
        zones: [eu-west-1a]
        fsType: xfs
  # For the nodes of EKS Auto Mode, which have a driver of their own.
  auto:
    type: ebs
    autoMode: true
  shared:
    type: efs
    fileSystemId: fs-0123456789abcdef0
    basePath: /claims
    subPathPattern: ${.PVC.namespace}/${.PVC.name}
    volumes:
      - { name: datasets, size: 1Ti, path: /datasets, claim: { namespace: research, name: datasets } }
