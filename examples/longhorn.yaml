# Longhorn tiers, with recurring jobs, snapshots and backups.
version: 1
cluster: longhorn
tiers:
  replicated:
    type: longhorn
    numberOfReplicas: 3
    dataLocality: best-effort
    recurringJobs:
      hourly: { task: snapshot, cron: "0 * * * *", retain: 24 }
      nightly: { task: backup, cron: "30 2 * * *", retain: 14, fullBackupInterval: 7 }
      trim: { task: filesystem-trim, cron: "@weekly" }
    snapshots: true
  encrypted:
    type: longhorn
    reclaimPolicy: Retain
    encryptionSecret: { name: longhorn-crypto, namespace: longhorn-system }
    snapshots: { type: bak }
  database:
    type: longhorn
    description: One local copy, for databases that replicate themselves.
    dataLocality: strict-local
    diskSelector: [nvme]
    fsType: xfs
  virtual-machines:
    type: longhorn
    migratable: true
    replicaZoneSoftAntiAffinity: false
