import { LocalPvTier, StorageApp, StoragePlatform, TridentBackend, TridentTier } from 'cdk8s-storage';

/** A batch cluster: node-local scratch space, and two ONTAP backends on one SVM. */
export function onprem(): StorageApp {
  const app = new StorageApp({ cluster: 'onprem' });
  const platform = new StoragePlatform(app, 'storage', { volcano: { version: '1.15.1' } });

  new LocalPvTier(platform, 'scratch', { description: 'Checkpoints and caches', basePath: '/mnt/nvme/openebs' });

  const svm = {
    driver: 'ontap-nas' as const,
    managementLIF: '192.0.2.100',
    dataLIF: '192.0.2.101',
    svm: 'svm-k8s',
    credentials: { name: 'ontap-login' },
    autoExportCIDRs: ['192.0.2.0/24'],
    nfsMountOptions: 'nfsvers=4.1,hard',
  };
  const ssd = new TridentBackend(platform, 'nas-ssd', { ...svm, aggregate: 'aggr_ssd' });
  const hdd = new TridentBackend(platform, 'nas-hdd', { ...svm, aggregate: 'aggr_hdd' });

  new TridentTier(platform, 'shared', {
    backend: ssd,
    description: 'Team data',
    default: true,
    unixPermissions: '0770',
    snapshotPolicy: 'default',
    snapshotReserve: 10,
    snapshots: { default: true },
  });
  new TridentTier(platform, 'datasets', { backend: ssd, description: 'Training sets', mountOptions: ['nconnect=8'] });
  new TridentTier(platform, 'archive', {
    backend: hdd,
    description: 'Results to keep',
    reclaimPolicy: 'Retain',
    encryption: true,
  });
  return app;
}
