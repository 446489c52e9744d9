import { verdictOn } from '../support/judge';
import { claim, storageClass } from '../support/objects';
import { disk, withMetadata } from './fixtures';

const nfs = (parameters: object, rest: object = {}) =>
  storageClass('nfs', 'nfs.csi.k8s.io', { parameters: { server: 'a', share: '/a', ...parameters }, ...rest });
const fixes = (object: object, rule: string) =>
  verdictOn([object])
    .findings.filter((each) => each.rule === rule)
    .map(({ fix }) => fix);
const backend = (spec: object) => ({
  apiVersion: 'trident.netapp.io/v1',
  kind: 'TridentBackendConfig',
  metadata: { name: 'a', namespace: 'trident' },
  spec: { version: 1, storageDriverName: 'ontap-nas', ...spec },
});
const annotations = { 'trident.netapp.io/snapshotPolicy': 'a', 'trident.netapp.io/snapshotPolcy': 'b' };

test.each([
  ['nfs/unknown-parameter', '"server"', nfs({ sever: 'b' })],
  ['nfs/unknown-parameter', '"Server"', nfs({ server: undefined, Server: 'a', sever: 'b' })],
  ['nfs/unknown-parameter', '"share"', nfs({ path: '/b' })],
  [
    'nfs/unknown-parameter',
    'the top-level reclaimPolicy',
    nfs({ reclaimPolicy: 'Retain' }, { reclaimPolicy: 'Delete' }),
  ],
  [
    'class/reserved-parameter',
    '"csi.storage.k8s.io/fstype"',
    disk({ parameters: { 'csi.storage.k8s.io/fstype': 'xfs', 'csi.storage.k8s.io/fsType': 'xfs' } }),
  ],
  ['object/unknown-field', '"reclaimPolicy"', disk({ reclaimPolicy: 'Delete', reclaimpolicy: 'Retain' })],
  ['object/unknown-field', 'spec.storageClassName', { ...claim('data', 'a'), storageClassName: 'b' }],
  ['object/unknown-field', 'resources.requests.storage', claim('data', 'a', { storage: '1Gi' })],
  ['object/unknown-field', 'metadata.name', claim('data', 'a', { name: 'b' })],
  ['trident/unknown-backend-key', '"dataLIF"', backend({ dataLIF: '192.0.2.1', dataLIV: '192.0.2.2' })],
  [
    'trident/unknown-backend-key',
    'defaults.snapshotDir',
    backend({ snapshotDir: 'true', defaults: { snapshotDir: 'false' } }),
  ],
  [
    'trident/invalid-annotation',
    '"trident.netapp.io/snapshotPolicy"',
    withMetadata(claim('data', 'a'), { annotations }),
  ],
])('%s does not advise writing %s twice', (rule, place, object) => {
  expect(fixes(object, rule)).toEqual([`remove it. Put the value that you mean in ${place}, which is already set.`]);
});

test('a key whose right name is free is to be renamed', () => {
  expect(fixes(nfs({ server: undefined, sever: 'a' }), 'nfs/unknown-parameter')).toEqual(['rename it to "server".']);
  expect(fixes(nfs({ share: undefined, path: '/a' }), 'nfs/unknown-parameter')).toEqual(['rename it to "share".']);
});
