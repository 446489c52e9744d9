import { verdictOn } from '../../support/judge';
import { claim, snapshotClass, storageClass } from '../../support/objects';

const DRIVER = 'nfs.csi.k8s.io';
const least = { server: 'nfs.example.com', share: '/exports' };
const nfsClass = (parameters: object, rest: object = {}) =>
  storageClass('files', DRIVER, { parameters: { ...least, ...parameters }, ...rest });
const findingsOn = (...objects: object[]) => verdictOn(objects).findings.filter(({ rule }) => rule.startsWith('nfs/'));
const faults = (...objects: object[]) =>
  findingsOn(...objects).map(({ severity, rule }) => `${severity} ${rule.slice(4)}`);

describe('parameters', () => {
  test.each([
    [{ SUBDIR: '${pv.metadata.name}', onDelete: 'Archive', mountPermissions: '0' }, []],
    [{ onDelete: '', 'csi.storage.k8s.io/fstype': 'nfs' }, []],
    [{ fsType: 'nfs' }, ['error unknown-parameter']],
    [{ onDelete: 'keep' }, ['error invalid-parameter']],
    [{ mountPermissions: '0o770' }, ['error invalid-parameter']],
    [{ subDir: '..\\${pv.metadata.name}' }, ['error invalid-parameter']],
    [{ share: '' }, ['error invalid-parameter']],
    [{ share: undefined }, ['error missing-parameter']],
    [{ Server: 'other.example.com' }, ['warning parameter-given-twice']],
    [{ Server: least.server }, []],
  ])('%j gives %j', (parameters, expected) => expect(faults(nfsClass(parameters))).toEqual(expected));

  test('mountOptions among the parameters is sent to its place', () => {
    expect(findingsOn(nfsClass({ mountOptions: 'hard' }))[0]!.fix).toContain("class's own mountOptions");
  });

  test('a snapshot class takes only server, share and sound mountOptions', () => {
    const judge = (parameters: object) => faults(snapshotClass('snap', DRIVER, { parameters }));
    expect(judge({ ...least, mountoptions: 'vers=4.1,hard' })).toEqual([]);
    expect(judge({ subDir: 'x' })).toEqual(['error unknown-parameter']);
    expect(judge({ mountOptions: 'vers=5' })).toEqual(['error invalid-mount-options']);
  });
});

describe('deletion', () => {
  const [NS, NAME] = ['${pvc.metadata.namespace}', '${pvc.metadata.name}'];
  const SHARED = 'deletion-erases-other-claims';

  test.each([
    ['', []],
    ['data/${pv.metadata.name}', []],
    [`${NS}/${NAME}`, []],
    [`${NAME}_${NS}`, []],
    [`${NS}-${NAME}`, [`warning ${SHARED}`]],
    [NS, [`warning ${SHARED}`]],
    [NAME, [`warning ${SHARED}`]],
    ['data', [`warning ${SHARED}`]],
    ['/', [`error ${SHARED}`]],
    ['./', [`error ${SHARED}`]],
    ['${pvc.name}', [`warning ${SHARED}`, 'warning unknown-subdir-token']],
    ['${.PVC.namespace}/${pv.metadata.name}', ['warning unknown-subdir-token']],
  ])('subDir %j gives %j', (subDir, expected) => expect(faults(nfsClass({ subDir }))).toEqual(expected));

  test('sharing is safe when nothing is deleted, and not when it is archived', () => {
    expect(faults(nfsClass({ subDir: '/', onDelete: 'retain' }))).toEqual([]);
    expect(faults(nfsClass({ subDir: 'data' }, { reclaimPolicy: 'Retain' }))).toEqual([]);
    expect(findingsOn(nfsClass({ subDir: 'data', onDelete: 'archive' }))[0]!.message).toContain('moves away');
  });

  test('two claims that get one directory make it an error', () => {
    const files = nfsClass({ subDir: NS });
    expect(findingsOn(files, claim('a', 'files'), claim('b', 'files'))).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining('PersistentVolumeClaim/apps/a and PersistentVolumeClaim/apps/b'),
      },
    ]);
    expect(faults(files, claim('a', 'files'), claim('b', 'files', {}, { namespace: 'other' }))).toEqual([
      `warning ${SHARED}`,
    ]);
    expect(faults(files, claim('a', 'files'), claim('b', 'files', { volumeName: 'static' }))).toEqual([
      `warning ${SHARED}`,
    ]);
  });

  test('"#" is an error wherever the driver is asked to delete', () => {
    expect(faults(nfsClass({ share: '/a#b', onDelete: 'retain' }))).toEqual(['error separator-in-path']);
    expect(faults(nfsClass({ share: '/a#b' }, { reclaimPolicy: 'Retain' }))).toEqual(['warning separator-in-path']);
  });

  test('onDelete cannot archive under Retain', () => {
    expect(faults(nfsClass({ onDelete: 'archive' }, { reclaimPolicy: 'Retain' }))).toEqual([
      'warning on-delete-never-runs',
    ]);
    expect(faults(nfsClass({ onDelete: 'retain' }, { reclaimPolicy: 'Retain' }))).toEqual([]);
  });

  test('options that reach the server must also be given for deletion', () => {
    const secret = {
      'csi.storage.k8s.io/provisioner-secret-name': 'a',
      'csi.storage.k8s.io/provisioner-secret-namespace': 'b',
    };
    expect(faults(nfsClass({}, { mountOptions: ['hard,port=12049'] }))).toEqual([
      'warning deletion-lacks-mount-options',
    ]);
    expect(faults(nfsClass(secret, { mountOptions: ['port=12049'] }))).toEqual([]);
    expect(faults(nfsClass({}, { mountOptions: ['port=2049', 'vers=4.1'] }))).toEqual([]);
  });
});

describe('static volumes', () => {
  const volume = (attributes: object, spec: object = {}, volumeHandle = 'nfs.example.com#exports#a##') => ({
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: 'static', annotations: { 'pv.kubernetes.io/provisioned-by': DRIVER } },
    spec: { csi: { driver: DRIVER, volumeHandle, volumeAttributes: { ...least, ...attributes } }, ...spec },
  });

  test.each([
    [{ subdir: 'a', ondelete: 'retain', 'csi.storage.k8s.io/pv/name': 'a' }, []],
    [{ server: undefined }, ['error volume-cannot-mount']],
    [{ share: '' }, ['error volume-cannot-mount']],
    [{ subDir: 'a/../b' }, ['error volume-cannot-mount']],
    [{ mountPermissions: 'rwx' }, ['error volume-cannot-mount']],
    [{ subPath: 'a' }, ['warning ignored-volume-attribute']],
  ])('the attributes %j give %j', (attributes, expected) => expect(faults(volume(attributes))).toEqual(expected));

  test("the options among the attributes are added to the volume's own", () => {
    const spec = { mountOptions: ['nfsvers=4.1'] };
    expect(faults(volume({ mountOptions: 'vers=4.1' }, spec))).toEqual(['error invalid-mount-options']);
    expect(faults(volume({ mountOptions: 'hard' }, spec))).toEqual([]);
  });

  test('deletion must remove the directory that is mounted', () => {
    const spec = { persistentVolumeReclaimPolicy: 'Delete' };
    expect(faults(volume({ subDir: 'b' }, spec))).toEqual(['warning handle-names-other-directory']);
    expect(faults(volume({ subDir: 'a/' }, spec))).toEqual([]);
    expect(faults(volume({ subDir: 'b' }))).toEqual([]);
    expect(faults(volume({ subDir: 'b' }, spec, 'nfs.example.com#exports#a#id#retain'))).toEqual([]);
  });
});

test('a server that holds the export is refused, and an IPv6 address is not', () => {
  expect(faults(nfsClass({ server: 'nfs.example.com:/exports' }))).toEqual(['error invalid-parameter']);
  expect(faults(nfsClass({ server: '2001:db8::1' }))).toEqual([]);
});

test('a substitution variable in subDir is unchecked, not a wrong token', () => {
  const { findings, unchecked } = verdictOn([nfsClass({ subDir: '${CLUSTER}/${pv.metadata.name}' })]);
  expect(findings).toEqual([]);
  expect(unchecked.map(({ reason }) => reason)).toEqual([expect.stringContaining('${CLUSTER}')]);
});
