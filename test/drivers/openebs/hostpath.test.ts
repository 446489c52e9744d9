import { LocalPvTier, type LocalPvTierProps } from 'cdk8s-storage';
import { load } from 'js-yaml';
import { localPvTier } from '../../../src/drivers/openebs/hostpath/tier';
import { changesIn } from '../../support/diff';
import { verdictOn } from '../../support/judge';
import { claim, storageClass } from '../../support/objects';
import { synthesize } from '../../support/synth';
import { adopted, capabilitiesOf, ownFaults, summaryOf } from './support';

const CONFIG = 'cas.openebs.io/config';
const rendered = (props?: LocalPvTierProps) =>
  synthesize((platform) => new LocalPvTier(platform, 'tier', props)).get('StorageClass', 'tier');
const hostpath = (config: string, rest: object = {}) =>
  storageClass('tier', 'openebs.io/local', {
    metadata: { name: 'tier', annotations: { [CONFIG]: config } },
    volumeBindingMode: 'WaitForFirstConsumer',
    ...rest,
  });
const quota = (data: string) => `- { name: XFSQuota, enabled: "true", data: { ${data} } }`;

describe('LocalPvTier', () => {
  const props = {
    basePath: '/data/a: b #c',
    nodeAffinityLabels: ['example.com/id'],
    ext4Quota: { softLimitGrace: 0, hardLimitGrace: 12.5 },
    filePermissions: '0770',
  };

  test('needs no props, binds late and cannot expand', () => {
    expect(rendered()).toMatchObject({
      provisioner: 'openebs.io/local',
      volumeBindingMode: 'WaitForFirstConsumer',
      allowVolumeExpansion: false,
    });
  });

  test('writes its settings into the annotation as data, and no parameters', () => {
    const object = rendered(props);
    expect(object.parameters).toBeUndefined();
    expect(load(object.metadata.annotations![CONFIG]!)).toEqual([
      { name: 'StorageType', value: 'hostpath' },
      { name: 'BasePath', value: '/data/a: b #c' },
      { name: 'NodeAffinityLabels', list: ['example.com/id'] },
      { name: 'EXT4Quota', enabled: 'true', data: { softLimitGrace: '0%', hardLimitGrace: '12.5%' } },
      { name: 'FilePermissions', data: { mode: '0770' } },
    ]);
  });

  test.each([props, { xfsQuota: true }, {}])('adopts the class that %j renders', (each) => {
    expect(adopted(localPvTier, rendered(each))).toEqual(each);
  });

  test.each(['- { name: StorageType, value: device }', '- { name: Future, value: x }', '- ['])(
    'does not adopt %j, which its props cannot say',
    (config) => expect(adopted(localPvTier, hostpath(config))).toBeUndefined(),
  );

  test.each<[LocalPvTierProps, RegExp]>([
    [{ basePath: '/' }, /basePath must be a directory below/],
    [{ xfsQuota: true, ext4Quota: true }, /one filesystem/],
    [{ xfsQuota: { softLimitGrace: 20, hardLimitGrace: 10 } }, /softLimitGrace must not be above/],
    // @ts-expect-error The provisioner needs a node.
    [{ volumeBindingMode: 'Immediate' }, /cannot pick a node/],
    // @ts-expect-error It is not a CSI driver.
    [{ snapshots: true }, /takes no snapshots/],
    // @ts-expect-error It cannot expand.
    [{ allowVolumeExpansion: true }, /cannot be expanded/],
  ])('refuses %j', (each, reason) => expect(() => rendered(each)).toThrow(reason));
});

describe('the hostpath driver', () => {
  test.each([
    ['- name: [', 'error invalid-hostpath-config'],
    ['name: BasePath', 'error invalid-hostpath-config'],
    ['- value: /data', 'error invalid-hostpath-config'],
    ['- BasePath', 'error invalid-hostpath-config'],
    ['- { name: NodeAffinityLabels, list: rack }', 'error invalid-hostpath-config'],
    ['- { name: StorageType, value: Hostpath }', 'error invalid-hostpath-config'],
    ['- { name: StorageType, value: device }\n- { name: FSType, value: xfs }', 'warning invalid-hostpath-config'],
    ['- { name: BasePath, value: / }', 'error invalid-hostpath-config'],
    ['- { name: BasePath, value: data }', 'warning invalid-hostpath-config'],
    ['- { name: FilePermissions, data: { mode: 0770 } }', 'warning invalid-hostpath-config'],
    ['- { name: basePath, value: /data }', 'warning ignored-hostpath-config'],
    ['- { name: NodeAffinityLabel, value: rack }', 'warning ignored-hostpath-config'],
    ['- { name: FSType, value: xfs }', 'warning ignored-hostpath-config'],
    ['- { name: XFSQuota, value: "true" }', 'warning ignored-hostpath-config'],
    ['- { name: BasePath, value: / }\n- { name: BasePath, value: /data }', 'warning ignored-hostpath-config'],
    ['- { name: XFSQuota, enabled: "yes" }', 'warning invalid-hostpath-quota'],
    [quota('hardLimitGrace: "10"'), 'error invalid-hostpath-quota'],
    [quota('softLimitGrace: 20%, hardLimitGrace: 10%'), 'error invalid-hostpath-quota'],
    [quota('softLimitGrace: 20%'), 'warning invalid-hostpath-quota'],
    [quota('hardLimit: 20%'), 'warning invalid-hostpath-quota'],
  ])('judges the config %j: %s', (config, fault) => {
    expect(ownFaults([hostpath(config)])).toEqual([`${fault} StorageClass/tier`]);
  });

  test.each([
    '',
    '# nothing',
    '- { Name: " BasePath ", Value: /data/ }',
    '- { name: XFSQuota, enabled: true, data: null }',
    '- { name: XFSQuota, enabled: "false", data: { softLimitGrace: x } }',
    '- { name: FilePermissions, data: { mode: "0770" } }',
    quota('softLimitGrace: 150%, hardLimitGrace: 120%'),
  ])('accepts the config %j', (config) => expect(ownFaults([hostpath(config)])).toEqual([]));

  test('says where a setting written as a parameter belongs', () => {
    expect(verdictOn([hostpath('', { parameters: { basePath: '/data' } })]).findings).toMatchObject([
      { rule: 'openebs/unknown-parameter', severity: 'warning', fix: expect.stringContaining('name: BasePath') },
    ]);
  });

  test('knows from the mode whether any user can write', () => {
    expect(capabilitiesOf(rendered()).worldWritable).toBe(true);
    expect(capabilitiesOf(rendered({ filePermissions: '0770' })).worldWritable).toBe(false);
  });

  test('says where the data lives', () => {
    expect(summaryOf(rendered({ basePath: '/data' })).where).toBe('One node, under /data');
  });
});

describe('a change to the config', () => {
  const before = hostpath('- { name: BasePath, value: /data }');

  test.each(['- { name: BasePath, value: /other }', `- { name: BasePath, value: /data }\n${quota('')}`, ''])(
    'to %j reaches new volumes only',
    (config) =>
      expect(changesIn([before], [hostpath(config)])).toEqual([
        'info new-volumes-only openebs/hostpath-config-changed StorageClass/tier',
      ]),
  );

  test('in spelling alone is safe', () => {
    const after = hostpath('# SSD\n- name: StorageType\n  value: hostpath\n- name: BasePath\n  value: "/data/"\n');
    expect(changesIn([before], [after]).filter((each) => !each.includes(' safe '))).toEqual([]);
  });
});

test('settings that are yet to be substituted are not judged', () => {
  const config = '- { name: BasePath, value: "${BASE}" }\n- { name: StorageType, value: "${TYPE}" }\n';
  expect(ownFaults([hostpath(config + quota('hardLimitGrace: "${GRACE}"'))])).toEqual([]);
});

test('permissions without a mode have no effect', () => {
  expect(ownFaults([hostpath('- { name: FilePermissions, data: { Mode: "0770" } }')])).toEqual([
    'warning ignored-hostpath-config StorageClass/tier',
  ]);
});

test('a claim cannot choose its base path', () => {
  const asking = (config: string) => [hostpath(''), claim('data', 'tier', {}, { annotations: { [CONFIG]: config } })];
  expect(ownFaults(asking('- { name: BasePath, value: /mnt }'))).toEqual([
    'warning base-path-on-claim PersistentVolumeClaim/data',
  ]);
  expect(ownFaults(asking(quota('')))).toEqual([]);
});
