import { faultsIn } from '../support/judge';
import { claim, pod, storageClass } from '../support/objects';

const object = (apiVersion: string, kind: string, namespace: string | undefined, spec: object) => ({
  apiVersion,
  kind,
  metadata: { name: 'a', namespace },
  spec,
});
const backend = (spec: object) =>
  object('trident.netapp.io/v1', 'TridentBackendConfig', 'trident', {
    version: 1,
    storageDriverName: 'ontap-san',
    managementLIF: '192.0.2.1',
    credentials: { name: 'a' },
    ...spec,
  });

const CASES: Record<string, (value: string) => object[]> = {
  'openebs/volume-not-shared': (shared) => [
    storageClass('lvm', 'local.csi.openebs.io', { parameters: { volgroup: 'vg', shared } }),
    claim('data', 'lvm'),
    pod('a', 'data'),
    pod('b', 'data'),
  ],
  'ceph/pool-not-in-filesystem': (name) => [
    storageClass('fs', 'rook-ceph.cephfs.csi.ceph.com', {
      parameters: { clusterID: 'rook-ceph', fsName: 'a', pool: 'a-main' },
    }),
    object('ceph.rook.io/v1', 'CephFilesystem', 'rook-ceph', { dataPools: [{ name, replicated: { size: 3 } }] }),
  ],
  'trident/backend-namespace': (namespace) => [
    backend({}),
    object('trident.netapp.io/v1', 'TridentOrchestrator', undefined, { namespace }),
  ],
  'trident/tier-pools': (storageDriverName) => [
    backend({ storageDriverName, storage: [{ labels: { cdk8sStorageTier: 'gold' } }] }),
    storageClass('gold', 'csi.trident.netapp.io', {
      parameters: { backendType: 'ontap-nas', selector: 'cdk8sStorageTier=gold' },
    }),
  ],
};

test.each(Object.entries(CASES))('%s does not err on a variable in another object', (rule, objects) => {
  const errs = (value: string) => faultsIn(objects(value)).some((each) => each.startsWith(`error ${rule} `));
  expect([errs('no'), errs('${VALUE}')]).toEqual([true, false]);
});
