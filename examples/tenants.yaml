# Two teams on one cluster, with a tier on dedicated nodes and a scheduler profile for batch work.
version: 1
cluster: tenants
tiers:
  scratch:
    type: localpv
  database:
    type: static-local
    nodes:
      labels: { example.com/pool: database }
      taints: [{ key: example.com/pool, value: database }]
    volumes:
      - { node: db-1, path: /mnt/nvme0, size: 800Gi }
      - { node: db-2, path: /mnt/nvme0, size: 800Gi }
externalClasses: [standard]
tenants:
  team-a:
    tiers:
      scratch: { storage: 500Gi, claims: 20 }
    denyOthers: true
    claimSize: { min: 1Gi, max: 100Gi }
    requests: { cpu: 16, memory: 64Gi }
    limits: { memory: 128Gi }
    pods: 100
    containerDefaults:
      requests: { cpu: 100m, memory: 128Mi }
      limits: { memory: 512Mi }
  payments:
    tiers:
      database: { claims: 2 }
      standard: {}
    denyOthers: true
scheduler:
  priorityClasses:
    database: { value: 100000, description: Pods whose data is on their node }
    batch: { value: -10, preemptionPolicy: Never }
  profiles:
    batch:
      scoringStrategy: MostAllocated
      weights: { NodeResourcesFit: 5, ImageLocality: 0 }
      filters: { PodTopologySpread: false }
      volumeBinding: { bindTimeoutSeconds: 300 }
