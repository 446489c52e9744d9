import { EverestTier, StorageApp, StoragePlatform } from 'cdk8s-storage';

/** A Huawei Cloud CCE cluster with two kinds of EVS disk. */
export function cce(): StorageApp {
  const app = new StorageApp({ cluster: 'cce' });
  const platform = new StoragePlatform(app, 'storage', {
    kubernetes: { version: '1.31' },
    everest: { version: '2.4.161', nodes: 50, pvcs: 500 },
  });

  new EverestTier(platform, 'block', {
    storage: 'evs',
    diskType: 'SSD',
    description: 'General purpose',
    default: true,
    snapshots: { existing: 'csi-disk-snapclass' },
  });
  new EverestTier(platform, 'database', {
    storage: 'evs',
    diskType: 'GPSSD2',
    iops: 12000,
    throughput: 500,
    reclaimPolicy: 'Retain',
    snapshots: true,
  });
  return app;
}
