import { EbsTier, type EbsTierProps } from 'cdk8s-storage';
import { ebsTier } from '../../../src/drivers/aws/ebs/tier';
import { clusterOf, faultsIn, verdictOn } from '../../support/judge';
import { claim, csiVolume, snapshotClass, storageClass } from '../../support/objects';
import { synthesize } from '../../support/synth';

const EBS = 'ebs.csi.aws.com';
const IN_TREE = 'kubernetes.io/aws-ebs';
const tier = (props: EbsTierProps) => synthesize((platform) => new EbsTier(platform, 'disk', props), { ruleset: 2 });
const disk = (parameters: object, provisioner = EBS, rest = {}) =>
  storageClass('disk', provisioner, { parameters, volumeBindingMode: 'WaitForFirstConsumer', ...rest });
const rulesOn = (...objects: object[]) => faultsIn(objects).map((each) => each.replace(/ \S+$/, ''));

test('a tier is encrypted gp3 that waits for its pod and can grow', () => {
  const { objects, findings } = tier({});
  expect(objects).toEqual([
    { ...disk({ type: 'gp3', encrypted: 'true' }), reclaimPolicy: 'Delete', allowVolumeExpansion: true },
  ]);
  expect(findings).toEqual([]);
});

test('props reach their parameters, and are adopted back', () => {
  const props = { autoMode: true, volumeType: 'io2', iops: 4000, fsType: 'xfs', tags: { b: 'x=y', a: '1' } } as const;
  const rendered = tier(props).get('StorageClass', 'disk');
  const expected = disk(
    {
      type: 'io2',
      iops: '4000',
      encrypted: 'true',
      'csi.storage.k8s.io/fstype': 'xfs',
      tagSpecification_1: 'a=1',
      tagSpecification_2: 'b=x=y',
    },
    'ebs.csi.eks.amazonaws.com',
  );
  expect(rendered).toMatchObject(expected);
  expect(ebsTier.adopt!(expected, clusterOf([]))).toEqual(props);
});

test.each<[EbsTierProps, RegExp]>([
  [{ volumeType: 'io1' }, /"iopsPerGB" is required/],
  [{ iops: 4000, iopsPerGB: 10 }, /cannot go with/],
  [{ iops: 90_000 }, /3000 to 80000/],
  [{ volumeType: 'gp2', throughput: 200 }, /gp3 volumes only/],
  [{ fsType: 'xfs', bytesPerInode: 4096 }, /not an option of xfs/],
  [{ attributeClasses: { fast: { iops: 50 } } }, /iops/],
])('a tier refuses %j', (props, message) => {
  expect(() => tier(props)).toThrow(message);
});

test.each([
  [{ Type: 'gp3', ENCRYPTED: 'true', tagSpecification_team: 'a=b' }, []],
  [{ encrypted: 'True' }, ['warning ebs/not-encrypted']],
  [{ encrypted: 'yes' }, ['warning ebs/not-encrypted']],
  [{ encrypted: 'True', kmsKeyId: 'arn:key' }, []],
  [{ encrypted: 'False' }, []],
  [{ ext4BigAlloc: 'True' }, ['warning ebs/invalid-parameter']],
  [{ fsType: 'xfs' }, ['warning ebs/ignored-parameter']],
  [{ tpye: 'gp3' }, ['error ebs/unknown-parameter']],
  [{ tagspecification_1: 'a=b' }, ['error ebs/unknown-parameter']],
  [{ tagSpecification_1: 'a' }, ['error ebs/invalid-parameter']],
  [{ type: 'io2', iops: '50' }, ['error ebs/conflicting-parameters']],
  [{ type: 'io2', iops: '50', allowAutoIOPSPerGBIncrease: 'true' }, []],
  [{ iops: '9999999' }, ['warning ebs/conflicting-parameters']],
  [{ ext4ClusterSize: '16384' }, ['error ebs/conflicting-parameters']],
])('the class %j gets %j', (parameters, expected) => {
  expect(rulesOn(disk(parameters))).toEqual(expected);
});

test('Auto Mode, whose parser is not published, only warns of an unknown key', () => {
  expect(rulesOn(disk({ tpye: 'gp3' }, 'ebs.csi.eks.amazonaws.com'))).toEqual(['warning ebs/unknown-parameter']);
});

test('a snapshot class with an unknown key is refused', () => {
  expect(rulesOn(snapshotClass('s', EBS, { parameters: { lock: 'x' } }))).toEqual(['error ebs/unknown-parameter']);
});

test.each([
  [{ type: 'gp3' }, { accessModes: ['ReadWriteMany'] }, ['error claim/access-mode']],
  [{ type: 'gp3' }, { accessModes: ['ReadWriteMany'], volumeMode: 'Block' }, ['error claim/access-mode']],
  [{ type: 'io2', iops: '100' }, { accessModes: ['ReadWriteMany'], volumeMode: 'Block' }, []],
  [{ type: 'st1' }, { size: '100Gi' }, ['error claim/size-out-of-range']],
  [{ type: 'io2', iops: '100' }, { size: '3.5Gi' }, []],
  [{ type: 'io1', iopsPerGB: '10' }, { size: '9Gi' }, ['error ebs/claim-iops']],
  [{ type: 'io1', iopsPerGB: '10' }, { size: '10Gi' }, []],
  [{ iops: '6000' }, { size: '10Gi' }, ['warning ebs/claim-iops']],
])('on %j the claim %j gets %j', (parameters, spec, expected) => {
  expect(rulesOn(disk(parameters), claim('data', 'disk', spec))).toEqual(expected);
});

test('the EBS driver serves no Auto Mode node', () => {
  const node = (type: string) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: type, labels: { 'eks.amazonaws.com/compute-type': type } },
  });
  const objects = [disk({ type: 'gp3' }), claim('data', 'disk'), node('auto')];
  expect(rulesOn(...objects)).toEqual(['warning ebs/no-node-for-driver']);
  expect(rulesOn(...objects, node('ec2'))).toEqual([]);
});

test('a guarantee that EBS cannot keep points to EFS', () => {
  expect(() => tier({ guarantees: { accessModes: ['ReadWriteMany'] } })).toThrow('use an EFS class');
  expect(() => tier({ guarantees: { survives: 'zone' } })).toThrow('a Regional EFS file system');
});

test('a static volume needs a volume ID and a zone', () => {
  expect(rulesOn(csiVolume(EBS, 'aws://eu-west-1a/vol-0abc'))).toEqual(['error ebs/static-volume']);
  expect(rulesOn(csiVolume(EBS, 'vol-0abc'))).toEqual(['warning ebs/static-volume']);
});

test('a static volume is ReadWriteMany only as a block device', () => {
  const shared = (volumeMode: string) => csiVolume(EBS, 'vol-0abc', {}, { accessModes: ['ReadWriteMany'], volumeMode });
  expect(rulesOn(shared('Filesystem'))).toContain('error ebs/static-volume');
  expect(rulesOn(shared('Block'))).not.toContain('error ebs/static-volume');
});

describe('the in-tree name', () => {
  test('takes the keys that are translated, and raises too few IOPS', () => {
    const parameters = { type: 'io1', iopsPerGB: '1', fsType: 'xfs', zones: 'a,b' };
    expect(rulesOn(disk(parameters, IN_TREE), claim('data', 'disk'))).toEqual([]);
  });

  test('is judged after the translation', () => {
    expect(rulesOn(disk({ fsType: 'xfs', bytesPerInode: '1' }, IN_TREE))).toEqual(['error ebs/conflicting-parameters']);
    expect(rulesOn(disk({ encrypted: 'TRUE' }, IN_TREE))).toEqual(['warning ebs/not-encrypted']);
  });

  test('cannot have zones twice', () => {
    const allowedTopologies = [
      { matchLabelExpressions: [{ key: 'failure-domain.beta.kubernetes.io/zone', values: ['a'] }] },
    ];
    expect(rulesOn(disk({ type: 'gp2' }, IN_TREE, { allowedTopologies }))).toEqual([]);
    expect(rulesOn(disk({ zone: 'a' }, IN_TREE, { allowedTopologies }))).toEqual(['error class/zone-and-topology']);
  });
});

test("EKS's gp2 may exist only where the input uses a driver of EKS", () => {
  const complete = (...objects: object[]) => verdictOn(objects, { complete: true });
  const onEks = complete(disk({ type: 'gp3' }), claim('a', 'gp2'), claim('b', 'gp4'));
  expect(onEks.findings.map(({ rule, object }) => [rule, object.name])).toEqual([['claim/missing-class', 'b']]);
  expect(onEks.unchecked.map(({ reason }) => reason)).toEqual([expect.stringContaining('EKS may create it')]);
  expect(complete(claim('a', 'gp2')).findings).toMatchObject([{ rule: 'claim/missing-class' }]);
});
