import { cli } from '../support/cli';
import { folderWith } from '../support/files';

const NFS = `apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: files }
provisioner: nfs.csi.k8s.io
allowVolumeExpansion: true
parameters: { server: nfs.example.com, share: /exports }
`;
const OTHERS = `---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
---
{ apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: { name: csi-disk }, provisioner: everest-csi-provisioner }
`;

test('the platform goes to standard output, and what was left out to standard error', async () => {
  const { code, stdout, stderr } = await cli(['import', '-', '--cluster', 'edge-1'], { stdin: NFS + OTHERS });
  expect(code).toBe(0);
  expect(stdout).toBe(`# yaml-language-server: $schema=./node_modules/cdk8s-storage/schema/platform.schema.json
version: 1
cluster: edge-1
ruleset: 2

tiers:
  files:
    type: nfs
    server: nfs.example.com
    share: /exports
`);
  expect(stderr).toMatch(/StorageClass\/csi-disk\n.*installer creates it[^]*ConfigMap\/settings[^]*Imported 1 object/);
});

test('--format ts prints a program', async () => {
  expect((await cli(['import', '-', '--format', 'ts'], { stdin: NFS })).stdout).toBe(
    `import { NfsTier, StorageApp, StoragePlatform } from 'cdk8s-storage';

const app = new StorageApp({ cluster: 'prod' });
const platform = new StoragePlatform(app, 'storage', { ruleset: 2 });

new NfsTier(platform, 'files', { server: 'nfs.example.com', share: '/exports' });

app.synth();
`,
  );
});

test.each([
  [['-'], OTHERS, 'Nothing to import'],
  [[folderWith()], '', 'no Kubernetes objects'],
  [['-', '--cluster', '../x'], NFS, '--cluster: must be letters'],
  [['-', '--format', 'json'], NFS, 'yaml, ts'],
])('import %j exits 2, and prints no platform', async (argv, stdin, message) => {
  expect(await cli(['import', ...argv], { stdin })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a fleet is not taken for one cluster', async () => {
  const record = JSON.stringify({ version: 1, files: [] });
  const files = { 'a/x.yaml': NFS, 'b/x.yaml': NFS.replace('name: files', 'name: other') };
  const dist = folderWith({ 'a/.cdk8s-storage': record, 'b/.cdk8s-storage': record, ...files });
  expect(await cli(['import', dist])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a and b. Choose one'),
  });
  expect(await cli(['import', dist, '--cluster', 'b'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('other:'),
  });
});
