import { TridentBackend, TridentTier } from 'cdk8s-storage';
import { load } from 'js-yaml';
import { faultsIn } from '../../support/judge';
import { synthesize } from '../../support/synth';
import { NAS, SAN } from './objects';

const { files, get } = synthesize(
  (platform) => {
    const nas = new TridentBackend(platform, 'nas', {
      ...NAS,
      autoExportCIDRs: undefined,
      nodeNetworks: ['198.51.100.0/24'],
      nfsMountOptions: ['nfsvers=4.2'],
      labels: { note: '${HOME} $x' },
      spec: { aggregate: 'a;volume delete' },
    });
    const san = new TridentBackend(platform, 'san-a', { ...SAN, useCHAP: true, clientCertificate: 'Y2VydA==' });
    new TridentTier(platform, 'files', { backend: nas, exportPolicy: 'nodes', snapshotPolicy: 'daily' });
    new TridentTier(platform, 'luns', { backend: san, snapshotReserve: 20, spaceReserve: 'volume' });
  },
  {
    trident: {
      version: '25.06.3',
      namespace: 'netapp',
      imageRegistry: 'registry.example.com/n',
      values: { tridentDebug: true },
    },
  },
);

test('a backend JSON has placeholders for its login, and no other "$"', () => {
  const json = JSON.parse(files['trident/backend-san-a.json']!);
  expect(json).toMatchObject({
    clientPrivateKey: '${TRIDENT_SAN_A_CLIENT_PRIVATE_KEY}',
    chapUsername: '${TRIDENT_SAN_A_CHAP_USERNAME}',
  });
  expect([json.credentials, json.deletionPolicy, json.password]).toEqual([undefined, undefined, undefined]);
  expect(files['trident/backend-nas.json']!.match(/\$[^"]*/g)).toEqual([
    '${TRIDENT_NAS_USERNAME}',
    '${TRIDENT_NAS_PASSWORD}',
  ]);
  expect(JSON.parse(files['trident/backend-nas.json']!).labels.note).toBe('${HOME} $x');
});

test('the backend JSON raises no finding, alone or beside the manifests', () => {
  expect(faultsIn(files['trident/backend-nas.json']!)).toEqual([]);
  expect(faultsIn(`${files['storage.k8s.yaml']}---\n${files['trident/backend-nas.json']}`, { complete: true })).toEqual(
    [],
  );
});

test('the install gives the chart version, the namespace and the values', () => {
  expect(load(files['trident/values.yml']!)).toEqual({ imageRegistry: 'registry.example.com/n', tridentDebug: true });
  expect(files['README.md']).toMatch(/trident-operator .* --version 100\.2506\.3 \\\n {2}--namespace netapp/);
  expect(get('TridentBackendConfig', 'nas').metadata.namespace).toBe('netapp');
});

test('a value that the release would drop is refused', () => {
  expect(() => synthesize(() => 0, { trident: { version: '25.02', fsGroupPolicy: 'File' } })).toThrow(
    'needs Trident 25.06',
  );
});

test('the ONTAP commands prepare what the backend assumes, and quote no hostile value', () => {
  expect(files['trident/ontap-nas.txt']!.split('\n')).toEqual(
    expect.arrayContaining([
      'vserver add-aggregates -vserver svm1 -aggregates <aggregate>',
      'vserver nfs modify -vserver svm1 -v4.1 enabled',
      'vserver export-policy rule create -vserver svm1 -policyname nodes -clientmatch 198.51.100.0/24 -protocol nfs -rorule sys -rwrule sys -superuser sys',
      'volume snapshot policy show -policy daily',
    ]),
  );
  expect(files['trident/ontap-san-a.txt']).toMatch(/-authentication-method cert[^]*vserver iscsi create -vserver svm1/);
});

test('the README shows what a 100 GiB claim takes, and what nodes need', () => {
  expect(files['README.md']).toContain('| `files` | `nas:nas_pool_0` | 5% | 105.26 GiB, thin |');
  expect(files['README.md']).toContain('| `luns` | `san-a:san-a_pool_0` | 20% | 137.5 GiB, reserved at once |');
  expect(files['README.md']).toContain('| iSCSI | `san-a` | `open-iscsi`');
});

test('a platform without Trident gets none of its files', () => {
  expect(Object.keys(synthesize(() => 0).files).filter((name) => name.startsWith('trident/'))).toEqual([]);
});

test('Trident is installed where the backends are, unless the platform says where', () => {
  const result = synthesize((platform) => new TridentBackend(platform, 'nas', { ...NAS, namespace: 'netapp' }));
  expect(result.files['README.md']).toContain('--namespace netapp --create-namespace');
  expect(result.files['README.md']).not.toContain('--namespace trident');
});

test('limitAggregateUsage gets the cluster administrator that it needs', () => {
  const result = synthesize((platform) => new TridentBackend(platform, 'nas', { ...NAS, limitAggregateUsage: 80 }));
  expect(result.files['trident/ontap-nas.txt']).toMatch(/login create -vserver <cluster> .* -role admin$/m);
  expect(result.files['trident/ontap-nas.txt']).not.toContain('vsadmin');
});

test('a secret among the Helm values is refused', () => {
  expect(() => synthesize(() => undefined, { trident: { values: { proxy: { password: 'x' } } } })).toThrow(
    'would put a secret in Git',
  );
});
