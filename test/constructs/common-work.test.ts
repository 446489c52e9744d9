import fc from 'fast-check';
import { appsIn } from '../../constructs/platform-file/load';
import { renderFleet } from '../../constructs/render';
import { PlatformFile } from '../../src/registry/platform-file';

const SHARED = {
  version: 1,
  volcano: { version: '1.15.1' },
  backends: {
    nas: {
      type: 'trident',
      driver: 'ontap-nas',
      managementLIF: '192.0.2.1',
      svm: 'svm',
      credentials: { name: 'login' },
      autoExportCIDRs: ['192.0.2.0/24'],
    },
  },
  tiers: {
    scratch: { type: 'localpv' },
    twin: { type: 'localpv' },
    files: { type: 'trident', backend: 'nas', mountOptions: ['hard'], snapshots: true },
    block: { type: 'ceph-rbd' },
  },
};

// Each changes something that a tier's objects depend on, from another place.
const PROFILES = {
  path: { tiers: { scratch: { basePath: '/mnt/other' } } },
  type: { tiers: { twin: { type: 'longhorn' } } },
  svm: { backends: { nas: { svm: 'other' } } },
  options: { backends: { nas: { nfsMountOptions: ['nfsvers=4.1'] } } },
  driver: { backends: { nas: { driver: 'ontap-nas-flexgroup' } } },
  labels: { labels: { team: 'storage' } },
  gitops: { gitops: 'argocd' },
  tenants: { tenants: { team: { tiers: { scratch: { storage: '10Gi' } } } } },
  namespace: { trident: { namespace: 'storage' } },
};

function filesOf(clusters: object) {
  const file = new PlatformFile(JSON.stringify({ ...SHARED, profiles: PROFILES, clusters }), 'platform.json');
  return renderFleet(appsIn(file, { outdir: 'dist' })).folders;
}

test('a cluster gets the same files in any fleet as it gets alone', () => {
  fc.assert(
    fc.property(fc.array(fc.subarray(Object.keys(PROFILES)), { minLength: 2, maxLength: 5 }), (uses) => {
      const clusters = uses.map((use, index) => [`c${index}`, { use }] as const);
      expect(filesOf(Object.fromEntries(clusters))).toEqual(
        clusters.flatMap(([name, overlay]) => filesOf({ [name]: overlay })),
      );
    }),
    { seed: 15, numRuns: 25 },
  );
});

test.each(Object.keys(PROFILES))('the profile "%s" reaches a cluster that follows one without it', (profile) => {
  const [plain, changed] = filesOf({ a: {}, b: { use: [profile] } }).map(({ files }) => files.get('storage.k8s.yaml'));
  expect(changed).not.toBe(plain);
  expect(changed).toBe(filesOf({ b: { use: [profile] } })[0]?.files.get('storage.k8s.yaml'));
});
