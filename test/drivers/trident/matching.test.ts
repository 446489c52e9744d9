import { matchesOf, poolsFor } from '../../../src/drivers/trident/matching';
import { StorageClass } from '../../../src/kubernetes/storage-kinds';
import { classSummaryOf } from '../../../src/commands/output/catalogue';
import { clusterOf } from '../../support/judge';
import { backend, tridentClass } from './objects';

function judged(objects: object[], complete = true) {
  const cluster = clusterOf(objects, { complete });
  const storageClass = cluster.all(StorageClass)[0]!;
  return {
    answers: matchesOf(storageClass, cluster)
      .map(({ answer }) => answer)
      .join(' '),
    capabilities: cluster.capabilitiesOf(storageClass),
    summary: classSummaryOf(storageClass, cluster),
  };
}

const backends = [
  backend('gold', {
    labels: { site: 'a', speed: 'slow' },
    defaults: { encryption: 'false' },
    storage: [{ labels: { speed: 'fast' }, defaults: { encryption: 'true' } }, {}],
  }),
  backend('qtrees', { aggregate: 'aggr10' }, 'ontap-nas-economy'),
  backend('luns', { sanType: 'NVMe' }, 'ontap-san'),
];

test.each<[Record<string, string>, string]>([
  [{}, 'yes yes yes yes'],
  [{ 'trident.netapp.io/backendType': 'ontap-nas' }, 'yes yes no no'],
  [{ selector: 'site=a; speed=fast' }, 'yes no no no'],
  [{ selector: 'speed!=fast' }, 'no yes no no'],
  [{ snapshots: 'T' }, 'yes yes no yes'],
  [{ snapshots: 'false' }, 'yes yes yes yes'],
  [{ encryption: 'true' }, 'yes no yes yes'],
  [{ replication: 'true' }, 'unknown unknown no unknown'],
  [{ media: 'ssd', sanType: 'nvme' }, 'no no no unknown'],
  [{ IOPS: '100' }, 'no no no no'],
  [{ storagePools: 'gold:pool_1;qtrees:aggr1;luns:aggr1' }, 'no yes yes unknown'],
  [{ storagePools: 'luns:.*' }, 'no no no yes'],
  [{ storagePools: 'luns' }, 'yes yes yes yes'],
  [{ additionalStoragePools: 'qtrees:.*' }, 'no no yes no'],
  [{ backendType: 'ontap-san', requiredStorage: 'qtrees:.*' }, 'no no yes yes'],
  [{ additionalStoragePools: 'gold:.*', excludeStoragePools: 'gold:_0' }, 'no yes no no'],
  [{ excludeStoragePools: 'luns:aggr1' }, 'yes yes yes unknown'],
])('a class with %j selects: %s', (parameters, answers) => {
  expect(judged([tridentClass(parameters), ...backends]).answers).toBe(answers);
});

test('a selector annotation replaces the parameter, unless it does not parse', () => {
  const annotated = (selector: string) =>
    tridentClass(
      { selector: 'speed=fast' },
      { metadata: { name: 'files', annotations: { 'trident.netapp.io/selector': selector } } },
    );
  expect(judged([annotated('speed=slow'), backends[0]!]).answers).toBe('no yes');
  expect(judged([annotated('a,b'), backends[0]!]).answers).toBe('yes no');
});

test("a FlexGroup pool that is named after its SVM may match, depending on Trident's release", () => {
  expect(
    judged([tridentClass({ storagePools: 'big:svm1' }), backend('big', { svm: 'svm1' }, 'ontap-nas-flexgroup')])
      .answers,
  ).toBe('unknown');
});

test('the summary says which pools match, and why the others do not', () => {
  expect(judged([tridentClass({ selector: 'speed=fast' }), backends[0]!]).summary).toEqual({
    what: 'ONTAP FlexVol over NFS',
    where: 'Backend gold',
    details: [
      'Pool gold:gold_pool_0 matches: it offers all that the class asks. Volumes get encryption true.',
      'Pool gold:gold_pool_1 does not match: its label speed is "slow", which fails "speed=fast".',
    ],
  });
});

describe('capabilities', () => {
  test('follow the pools only when no other backend can serve the class', () => {
    const luns = backend('luns', { limitVolumeSize: '1G' }, 'ontap-san');
    const settled = { accessModes: { Filesystem: ['ReadWriteOnce', 'ReadWriteOncePod'] }, size: { max: 2 ** 30 } };
    expect(judged([tridentClass(), luns]).capabilities).toMatchObject(settled);
    expect(judged([tridentClass({ storagePools: 'luns:.*' }), luns], false).capabilities).toMatchObject(settled);
    const open = judged([tridentClass(), luns], false).capabilities;
    expect([open.accessModes, open.size]).toEqual([undefined, undefined]);
  });

  test('qtrees have no snapshots, and NAS has no block volumes', () => {
    expect(judged([tridentClass(), backends[1]!]).capabilities).toMatchObject({
      snapshots: false,
      clone: false,
      nfs: true,
      accessModes: { Block: [] },
    });
  });

  test.each([
    [undefined, true],
    ['0770', false],
    ['---rwxrwxrwx', true],
    ['rwxr-xr-x', false],
  ])('unixPermissions %s: world-writable is %s', (unixPermissions, writable) => {
    expect(judged([tridentClass(), backend('nas', { defaults: { unixPermissions } })]).capabilities.worldWritable).toBe(
      writable,
    );
  });

  test('the TridentOrchestrator sets the fsGroup policy', () => {
    const orchestrator = {
      apiVersion: 'trident.netapp.io/v1',
      kind: 'TridentOrchestrator',
      metadata: { name: 'trident' },
      spec: { fsGroupPolicy: 'File' },
    };
    expect(judged([tridentClass(), orchestrator]).capabilities.fsGroupPolicy).toBe('File');
    expect(judged([tridentClass()]).capabilities.fsGroupPolicy).toBe('ReadWriteOnceWithFSType');
  });
});

test('classes share a selection only where they ask the same', () => {
  const asked: Record<string, string>[] = [
    { selector: 'speed=fast' },
    { selector: 'speed=slow' },
    { selector: 'speed=fast', fsType: 'ext4' },
    { storagePools: 'qtrees:aggr10' },
    { storagePools: 'qtrees:aggr2' },
    { backendType: 'ontap-nas', excludeStoragePools: 'gold:gold_pool_0' },
    { backendType: 'ontap-nas' },
  ];
  const cluster = clusterOf([...backends.slice(0, 2), ...asked.map((each, at) => tridentClass(each, {}, `c${at}`))]);
  expect(cluster.all(StorageClass).map((each) => poolsFor(each, cluster).map(({ name }) => name))).toEqual([
    ['gold_pool_0'],
    ['gold_pool_1'],
    ['gold_pool_0'],
    ['aggr10'],
    [],
    ['gold_pool_1'],
    ['gold_pool_0', 'gold_pool_1'],
  ]);
});
