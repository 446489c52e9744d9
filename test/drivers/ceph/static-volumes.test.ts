import { toYamlStream } from '../../../src/formats/yaml/write';
import { cli } from '../../support/cli';
import { folderWith } from '../../support/files';

const MADE_BY_CSI = '0001-0009-rook-ceph-0000000000000001-8f1f6c2e-0d0a-4b8e-9a57-3c1d2b7a9e10';

const volume = (name: string, driver: string, volumeHandle: string) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    capacity: { storage: '1Gi' },
    accessModes: ['ReadOnlyMany'],
    persistentVolumeReclaimPolicy: 'Delete',
    csi: { driver, volumeHandle, volumeAttributes: { clusterID: 'rook-ceph', staticVolume: 'true' } },
  },
});

describe.each(['cephfs.csi.ceph.com', 'rook-ceph.rbd.csi.ceph.com'])('a static volume of %s', (driver) => {
  test.each([
    ['media', false],
    [MADE_BY_CSI, true],
  ])('with the handle %s takes shared data with it: %s', async (handle, isDeleted) => {
    const stdin = toYamlStream([volume('a', driver, handle), volume('b', driver, handle)]);
    const { stdout } = await cli(['check', '-'], { stdin });
    expect(stdout.includes('volume/deletes-shared-data')).toBe(isDeleted);
  });

  test.each([
    ['media', 0],
    [MADE_BY_CSI, 1],
  ])('with the handle %s is removed with exit code %i', async (handle, code) => {
    const kept = volume('kept', driver, 'other');
    const [before, after] = [[kept, volume('a', driver, handle)], [kept]].map((objects) =>
      folderWith({ 'volumes.yaml': toYamlStream(objects) }),
    );
    expect((await cli(['diff', before!, after!])).code).toBe(code);
  });
});
