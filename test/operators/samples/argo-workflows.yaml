apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: { name: ci, namespace: apps }
spec:
  entrypoint: build
  schedulerName: default-scheduler
  nodeSelector: { pool: batch }
  affinity: { podAntiAffinity: {} }
  tolerations: [{ key: batch, operator: Exists }]
  securityContext: { fsGroup: 1000 }
  volumes: [{ name: tmp, emptyDir: {} }]
  volumeClaimTemplates:
    - metadata: { name: work }
      spec: { storageClassName: fast, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
  templates:
    - name: build
      container: { image: app, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: test
      script: { image: app, source: make, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: ship
      containerSet:
        volumeMounts: [{ name: work, mountPath: /work }]
        containers: [{ name: main, image: app, volumeMounts: [{ name: tmp, mountPath: /tmp }] }]
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: { name: ci, namespace: apps }
spec:
  entrypoint: build
  schedulerName: default-scheduler
  nodeSelector: { pool: batch }
  affinity: { podAntiAffinity: {} }
  tolerations: [{ key: batch, operator: Exists }]
  securityContext: { fsGroup: 1000 }
  volumes: [{ name: tmp, emptyDir: {} }]
  volumeClaimTemplates:
    - metadata: { name: work }
      spec: { storageClassName: fast, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
  templates:
    - name: build
      container: { image: app, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: test
      script: { image: app, source: make, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: ship
      containerSet:
        volumeMounts: [{ name: work, mountPath: /work }]
        containers: [{ name: main, image: app, volumeMounts: [{ name: tmp, mountPath: /tmp }] }]
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
---
apiVersion: argoproj.io/v1alpha1
kind: ClusterWorkflowTemplate
metadata: { name: ci }
spec:
  entrypoint: build
  schedulerName: default-scheduler
  nodeSelector: { pool: batch }
  affinity: { podAntiAffinity: {} }
  tolerations: [{ key: batch, operator: Exists }]
  securityContext: { fsGroup: 1000 }
  volumes: [{ name: tmp, emptyDir: {} }]
  volumeClaimTemplates:
    - metadata: { name: work }
      spec: { storageClassName: fast, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
  templates:
    - name: build
      container: { image: app, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: test
      script: { image: app, source: make, volumeMounts: [{ name: work, mountPath: /work }] }
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
    - name: ship
      containerSet:
        volumeMounts: [{ name: work, mountPath: /work }]
        containers: [{ name: main, image: app, volumeMounts: [{ name: tmp, mountPath: /tmp }] }]
      schedulerName: default-scheduler
      nodeSelector: { pool: batch }
      affinity: { podAntiAffinity: {} }
      tolerations: [{ key: batch, operator: Exists }]
      securityContext: { fsGroup: 1000 }
      volumes: [{ name: tmp, emptyDir: {} }]
      initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: { name: ci, namespace: apps }
spec:
  schedules: ['@daily']
  workflowSpec:
    entrypoint: build
    schedulerName: default-scheduler
    nodeSelector: { pool: batch }
    affinity: { podAntiAffinity: {} }
    tolerations: [{ key: batch, operator: Exists }]
    securityContext: { fsGroup: 1000 }
    volumes: [{ name: tmp, emptyDir: {} }]
    volumeClaimTemplates:
      - metadata: { name: work }
        spec: { storageClassName: fast, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
    templates:
      - name: build
        container: { image: app, volumeMounts: [{ name: work, mountPath: /work }] }
        schedulerName: default-scheduler
        nodeSelector: { pool: batch }
        affinity: { podAntiAffinity: {} }
        tolerations: [{ key: batch, operator: Exists }]
        securityContext: { fsGroup: 1000 }
        volumes: [{ name: tmp, emptyDir: {} }]
        initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
        sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      - name: test
        script: { image: app, source: make, volumeMounts: [{ name: work, mountPath: /work }] }
        schedulerName: default-scheduler
        nodeSelector: { pool: batch }
        affinity: { podAntiAffinity: {} }
        tolerations: [{ key: batch, operator: Exists }]
        securityContext: { fsGroup: 1000 }
        volumes: [{ name: tmp, emptyDir: {} }]
        initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
        sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
      - name: ship
        containerSet:
          volumeMounts: [{ name: work, mountPath: /work }]
          containers: [{ name: main, image: app, volumeMounts: [{ name: tmp, mountPath: /tmp }] }]
        schedulerName: default-scheduler
        nodeSelector: { pool: batch }
        affinity: { podAntiAffinity: {} }
        tolerations: [{ key: batch, operator: Exists }]
        securityContext: { fsGroup: 1000 }
        volumes: [{ name: tmp, emptyDir: {} }]
        initContainers: [{ name: fetch, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
        sidecars: [{ name: proxy, image: app, volumeMounts: [{ name: work, mountPath: /work }] }]
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: { name: composed, namespace: apps }
spec:
  workflowTemplateRef: { name: ci }
  podSpecPatch: '{"terminationGracePeriodSeconds": 5}'
  volumes: [{ name: cache, persistentVolumeClaim: { claimName: cache } }]
  templates:
    - { name: lint, container: { image: app }, podSpecPatch: 'schedulerName: volcano' }
    - { name: in-turn, steps: [[{ name: build, templateRef: { name: ci, template: build } }]] }
    - { name: at-once, dag: { tasks: [{ name: build, templateRef: { name: ci, template: build } }] } }
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: { name: composed, namespace: apps }
spec:
  workflowTemplateRef: { name: ci }
  podSpecPatch: '{"terminationGracePeriodSeconds": 5}'
  volumes: [{ name: cache, persistentVolumeClaim: { claimName: cache } }]
  templates:
    - { name: lint, container: { image: app }, podSpecPatch: 'schedulerName: volcano' }
    - { name: in-turn, steps: [[{ name: build, templateRef: { name: ci, template: build } }]] }
    - { name: at-once, dag: { tasks: [{ name: build, templateRef: { name: ci, template: build } }] } }
---
apiVersion: argoproj.io/v1alpha1
kind: ClusterWorkflowTemplate
metadata: { name: composed }
spec:
  workflowTemplateRef: { name: ci }
  podSpecPatch: '{"terminationGracePeriodSeconds": 5}'
  volumes: [{ name: cache, persistentVolumeClaim: { claimName: cache } }]
  templates:
    - { name: lint, container: { image: app }, podSpecPatch: 'schedulerName: volcano' }
    - { name: in-turn, steps: [[{ name: build, templateRef: { name: ci, template: build } }]] }
    - { name: at-once, dag: { tasks: [{ name: build, templateRef: { name: ci, template: build } }] } }
---
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: { name: composed, namespace: apps }
spec:
  workflowSpec:
    workflowTemplateRef: { name: ci }
    podSpecPatch: '{"terminationGracePeriodSeconds": 5}'
    volumes: [{ name: cache, persistentVolumeClaim: { claimName: cache } }]
    templates:
      - { name: lint, container: { image: app }, podSpecPatch: 'schedulerName: volcano' }
      - { name: in-turn, steps: [[{ name: build, templateRef: { name: ci, template: build } }]] }
      - { name: at-once, dag: { tasks: [{ name: build, templateRef: { name: ci, template: build } }] } }
