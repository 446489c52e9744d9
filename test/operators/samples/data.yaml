# Between them, the samples of a kind set every field that its description reads.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: { name: pg, namespace: apps }
spec:
  instances: 2
  schedulerName: default-scheduler
  affinity:
    nodeSelector: { pool: data }
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{ matchExpressions: [{ key: pool, operator: Exists }] }]
    tolerations: [{ key: pool, operator: Exists }]
  topologySpreadConstraints: [{ maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway }]
  storage: { size: 10Gi, storageClass: disk, resizeInUseVolumes: true, pvcTemplate: { volumeMode: Filesystem } }
  walStorage: &storage { size: 2Gi, storageClass: disk, pvcTemplate: { volumeMode: Filesystem } }
  tablespaces: [{ name: archive, storage: *storage }]
  ephemeralVolumeSource:
    volumeClaimTemplate:
      spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: { name: hippo, namespace: apps }
spec:
  postgresVersion: 17
  instances:
    - name: main
      replicas: 2
      affinity: { nodeAffinity: {} }
      tolerations: [{ key: pool, operator: Exists }]
      dataVolumeClaimSpec: &spec { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
      walVolumeClaimSpec: *spec
      tablespaceVolumes: [{ name: archive, dataVolumeClaimSpec: *spec }]
  backups: { pgbackrest: { repos: [{ name: repo1, volume: { volumeClaimSpec: *spec } }] } }
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: { name: acid, namespace: apps }
spec:
  teamId: shop
  postgresql: { version: '17' }
  numberOfInstances: 2
  schedulerName: default-scheduler
  nodeAffinity: {}
  tolerations: [{ key: pool, operator: Exists }]
  volume: { size: 10Gi, storageClass: disk, selector: { matchLabels: { service: acid } } }
  additionalVolumes:
    - { name: dumps, mountPath: /dumps, volumeSource: { persistentVolumeClaim: { claimName: dumps } } }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: { name: controllers, namespace: apps, labels: { strimzi.io/cluster: events } }
spec:
  replicas: 3
  roles: [controller]
  storage: { type: persistent-claim, size: 10Gi, class: disk, deleteClaim: true }
  template: { pod: { schedulerName: default-scheduler, affinity: { nodeAffinity: {} }, tolerations: [{ key: pool, operator: Exists }] } }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: { name: brokers, namespace: apps, labels: { strimzi.io/cluster: events } }
spec:
  replicas: 3
  roles: [broker]
  storage: { type: jbod, volumes: [{ id: 0, type: persistent-claim, size: 10Gi, class: disk, deleteClaim: true }] }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: { name: orders, namespace: apps, annotations: { strimzi.io/node-pools: disabled } }
spec:
  kafka: &nodes
    replicas: 3
    storage: { type: persistent-claim, size: 10Gi, class: disk, deleteClaim: true }
    template: { pod: { schedulerName: default-scheduler, affinity: { nodeAffinity: {} }, tolerations: [{ key: pool, operator: Exists }] } }
  zookeeper: *nodes
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: { name: clicks, namespace: apps }
spec:
  kafka: { replicas: 3, storage: { type: jbod, volumes: [{ id: 0, type: persistent-claim, size: 10Gi, class: disk, deleteClaim: true }] } }
  zookeeper: { replicas: 3, storage: { type: ephemeral } }
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: { name: logs, namespace: apps }
spec:
  version: 8.15.0
  volumeClaimDeletePolicy: DeleteOnScaledownAndClusterDeletion
  nodeSets:
    - name: hot
      count: 3
      volumeClaimTemplates: [{ metadata: { name: elasticsearch-data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } }]
    - { name: masters, count: 3 }
    - name: ingest
      count: 1
      podTemplate: { spec: { volumes: [{ name: elasticsearch-data, emptyDir: {} }] } }
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: main, namespace: apps }
spec:
  replicas: 2
  schedulerName: default-scheduler
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  volumes: [{ name: tmp, emptyDir: {} }]
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: named, namespace: apps }
spec: { storage: { volumeClaimTemplate: { metadata: { name: data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: ephemeral, namespace: apps }
spec: { storage: { ephemeral: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: forgetful, namespace: apps }
spec: { storage: { emptyDir: {} } }
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: sharded, namespace: apps }
spec: { shards: 2, storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: { name: main, namespace: apps }
spec:
  replicas: 2
  schedulerName: default-scheduler
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  volumes: [{ name: tmp, emptyDir: {} }]
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: { name: named, namespace: apps }
spec: { storage: { volumeClaimTemplate: { metadata: { name: data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: { name: ephemeral, namespace: apps }
spec: { storage: { ephemeral: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } } }
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: { name: forgetful, namespace: apps }
spec: { storage: { emptyDir: {} } }
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: { name: sharded, namespace: apps }
spec: { shards: 2, storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: { name: main, namespace: apps }
spec:
  replicas: 2
  schedulerName: default-scheduler
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  volumes: [{ name: tmp, emptyDir: {} }]
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: { name: named, namespace: apps }
spec: { storage: { volumeClaimTemplate: { metadata: { name: data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: { name: ephemeral, namespace: apps }
spec: { storage: { ephemeral: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: { name: forgetful, namespace: apps }
spec: { storage: { emptyDir: {} } }
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: { name: main, namespace: apps }
spec:
  replicas: 2
  schedulerName: default-scheduler
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  volumes: [{ name: tmp, emptyDir: {} }]
  storage: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: { name: named, namespace: apps }
spec: { storage: { volumeClaimTemplate: { metadata: { name: data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: { name: ephemeral, namespace: apps }
spec: { storage: { ephemeral: { volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } } } }
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: { name: forgetful, namespace: apps }
spec: { storage: { emptyDir: {} } }
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: { name: boards, namespace: apps }
spec:
  persistentVolumeClaim: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } }
  deployment:
    spec:
      replicas: 1
      template: { spec: { volumes: [{ name: grafana-data, persistentVolumeClaim: { claimName: boards-pvc } }] } }
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: { name: queue, namespace: apps }
spec:
  replicas: 3
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  persistence: { storage: 10Gi, storageClassName: disk }
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: { name: overridden, namespace: apps }
spec:
  override:
    statefulSet:
      spec:
        persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
        template: { spec: { containers: [], affinity: { nodeAffinity: {} }, tolerations: [{ key: pool, operator: Exists }] } }
        volumeClaimTemplates: [{ metadata: { name: persistence }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } }]
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: { name: maria, namespace: apps }
spec:
  replicas: 1
  nodeSelector: { pool: data }
  tolerations: [{ key: pool, operator: Exists }]
  storage:
    ephemeral: false
    size: 10Gi
    storageClassName: disk
    resizeInUseVolumes: true
    pvcRetentionPolicy: { whenDeleted: Retain, whenScaled: Retain }
    volumeClaimTemplate: { metadata: { labels: { team: shop } }, accessModes: [ReadWriteOnce] }
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata: { name: cache, namespace: apps }
spec:
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  kubernetesConfig: { image: redis, persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain } }
  storage: { keepAfterDelete: false, volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisReplication
metadata: { name: sessions, namespace: apps }
spec:
  clusterSize: 3
  nodeSelector: { pool: data }
  affinity: { nodeAffinity: {} }
  tolerations: [{ key: pool, operator: Exists }]
  kubernetesConfig: { image: redis, persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain } }
  storage: { keepAfterDelete: false, volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata: { name: carts, namespace: apps }
spec:
  clusterSize: 3
  persistenceEnabled: true
  redisLeader: &nodes { replicas: 3, nodeSelector: { pool: data }, affinity: { nodeAffinity: {} }, tolerations: [{ key: pool, operator: Exists }] }
  redisFollower: *nodes
  kubernetesConfig: { image: redis, persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain } }
  storage: { keepAfterDelete: false, volumeClaimTemplate: { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } } }
---
apiVersion: minio.min.io/v2
kind: Tenant
metadata: { name: objects, namespace: apps }
scheduler: { name: default-scheduler }
spec:
  pools:
    - name: first
      servers: 4
      volumesPerServer: 2
      nodeSelector: { pool: data }
      affinity: { nodeAffinity: {} }
      tolerations: [{ key: pool, operator: Exists }]
      volumeClaimTemplate: { metadata: { name: data }, spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } } }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: { name: zoned, namespace: apps, labels: { strimzi.io/cluster: events } }
spec: { replicas: 3, storage: { type: persistent-claim, size: 10Gi, class: disk, overrides: [{ broker: 0, class: disk }] } }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: { name: zoned-jbod, namespace: apps, labels: { strimzi.io/cluster: events } }
spec: { replicas: 3, storage: { type: jbod, volumes: [{ id: 0, type: persistent-claim, size: 10Gi, class: disk, overrides: [{ broker: 0, class: disk }] }] } }
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: { name: zoned, namespace: apps }
spec:
  kafka: &zoned { replicas: 3, storage: { type: persistent-claim, size: 10Gi, class: disk, overrides: [{ broker: 0, class: disk }] } }
  zookeeper: *zoned
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: { name: zoned-jbod, namespace: apps }
spec:
  kafka: { replicas: 3, storage: { type: jbod, volumes: [{ id: 0, type: persistent-claim, size: 10Gi, class: disk, overrides: [{ broker: 0, class: disk }] }] } }
  zookeeper: { replicas: 3, storage: { type: ephemeral } }
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: { name: trio, namespace: apps }
spec:
  replicas: 2
  storage: { size: 10Gi, storageClassName: disk }
  galera: { enabled: true, config: { reuseStorageVolume: false, volumeClaimTemplate: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } } }
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata: { name: keys, namespace: apps }
spec:
  clusterSize: 1
  persistenceEnabled: true
  storage:
    volumeClaimTemplate: &small { spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } }
    nodeConfVolume: true
    nodeConfVolumeClaimTemplate: *small
