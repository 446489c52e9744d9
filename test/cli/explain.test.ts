import { join } from 'node:path';
import { cli } from '../support/cli';
import { ROOT } from '../support/files';

const ONPREM = join(ROOT, 'dist/onprem');

test('a rule has its symptom, cause, fix and source', async () => {
  const { stdout } = await cli(['explain', 'volcano/provisioner-not-ignored']);
  expect(stdout).toMatch(
    /Symptom .*Pending.*\nCause .*attachable-volumes-csi.*\nFix .*--ignored-provisioners.*\nSource .*event_handlers.go/,
  );
  expect((await cli(['explain'])).stdout).toMatch(/^volcano\/provisioner-not-ignored +error/m);
});

test('a Trident class has its pools, the reasons against the others, and its snapshot class', async () => {
  const { stdout } = await cli(['explain', 'shared', ONPREM]);
  expect(stdout).toMatch(/Driver +NetApp Trident \(csi.trident.netapp.io, CSI\)/);
  expect(stdout).toMatch(/Snapshots +shared \(default\)/);
  expect(stdout).toContain('nas-ssd_pool_0');
  expect(stdout).toMatch(/nas-hdd_pool_0.*cdk8sStorageTier is "archive"/);
});

test('a LocalPV class has what Volcano makes of it', async () => {
  expect((await cli(['explain', 'scratch', ONPREM])).stdout).toMatch(
    /Volcano +waits for a node that offers "openebs.io\/local"/,
  );
});

test.each([
  [['volcano/provisoner-not-ignored'], 'Did you mean "volcano/provisioner-not-ignored"?'],
  [['sahred', ONPREM], 'Did you mean "shared"?'],
])('%j exits 2 with the nearest spelling', async (args, message) => {
  expect(await cli(['explain', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
