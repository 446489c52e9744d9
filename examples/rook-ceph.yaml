# Block, file and object storage from one Rook cluster in the namespace rook-ceph.
version: 1
cluster: rook-ceph
tiers:
  block:
    type: ceph-rbd
    default: true
    imageFeatures: [layering, exclusive-lock, object-map, fast-diff, deep-flatten]
    snapshots: true
  block-bulk:
    type: ceph-rbd
    description: Large volumes at half the raw space.
    dataPool:
      erasureCoded: { dataChunks: 4, codingChunks: 2 }
      compressionMode: aggressive
      quotas: { maxSize: 200Ti }
  block-retained:
    type: ceph-rbd
    pool: block # A name refers to a pool that exists: here, the first tier's.
    reclaimPolicy: Retain
  shared:
    type: cephfs
    filesystem:
      dataPools:
        - name: replicated
        - name: bulk
          erasureCoded: { dataChunks: 4, codingChunks: 2 }
      metadataServer: { activeCount: 2 }
    pool: replicated
    snapshots: true
  shared-bulk:
    type: cephfs
    filesystem: shared
    pool: shared-bulk
  buckets:
    type: ceph-bucket
    objectStore:
      dataPool:
        erasureCoded: { dataChunks: 4, codingChunks: 2 }
      gateway: { securePort: 443, sslCertificateRef: s3-tls, instances: 2 }
