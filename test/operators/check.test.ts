import { join } from 'node:path';
import { claimsOf } from '../../src/model/cluster/claims';
import { claimNamesOf } from '../../src/model/cluster/resources';
import { storageWords } from '../../src/sources/render/build';
import { cli } from '../support/cli';
import { changesIn, edited, volume } from '../support/diff';
import { folderWith } from '../support/files';
import { clusterOf, faultsIn, verdictOn } from '../support/judge';
import { claim, claimSpec, pod, podSpec, storageClass, volcanoScheduler } from '../support/objects';
import { sample } from './samples';

const disk = storageClass('disk', 'ebs.csi.aws.com', { volumeBindingMode: 'WaitForFirstConsumer' });
const COMPLETE = { complete: true };
const metadata = { name: 'pg', namespace: 'apps' };

function postgres(storage: unknown = { size: '10Gi', storageClass: 'disk' }, spec = {}) {
  return { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster', metadata, spec: { instances: 3, storage, ...spec } };
}

function broker(spec: object, apiVersion = 'queue.example.com/v1', kind = 'Broker') {
  return { apiVersion, kind, metadata, spec };
}

function quota(storage: string) {
  return { apiVersion: 'v1', kind: 'ResourceQuota', metadata, spec: { hard: { 'requests.storage': storage } } };
}

describe('a described kind', () => {
  test.each([
    ['Cluster', 'pg', ['pg-1', 'pg-2', 'pg-1-wal', 'pg-2-wal', 'pg-1-tbs-archive', 'pg-2-tbs-archive']],
    ['PostgresCluster', 'hippo', ['hippo-repo1']],
    ['postgresql', 'acid', ['pgdata-acid-0', 'pgdata-acid-1']],
    ['Prometheus', 'main', ['prometheus-main-db-prometheus-main-0', 'prometheus-main-db-prometheus-main-1']],
    ['ThanosRuler', 'named', ['data-thanos-ruler-named-0']],
    ['Alertmanager', 'forgetful', []],
    ['Grafana', 'boards', ['boards-pvc']],
    ['RabbitmqCluster', 'overridden', ['persistence-overridden-server-0']],
    ['MariaDB', 'maria', ['storage-maria-0']],
    ['MariaDB', 'trio', ['storage-trio-0', 'storage-trio-1', 'galera-trio-0', 'galera-trio-1']],
    [
      'RedisCluster',
      'keys',
      ['leader', 'follower'].flatMap((set) => [`keys-${set}-keys-${set}-0`, `node-conf-keys-${set}-0`]),
    ],
    ['Redis', 'cache', ['cache-cache-0']],
  ])('%s %s names its claims as its operator does', (kind, name, names) => {
    const claims = claimsOf(clusterOf([sample(kind, name)]));
    expect(claims.flatMap(({ operated }) => (operated ? claimNamesOf(operated) : []))).toEqual(names);
  });

  test('a finding is on the line of the field, and names the claim', () => {
    const text = [
      'apiVersion: postgresql.cnpg.io/v1',
      'kind: Cluster',
      'metadata: { name: pg }',
      'spec:',
      '  walStorage:',
      '    size: 10GB',
      '    storageClass: dsik',
    ].join('\n');
    expect(verdictOn(text, COMPLETE).findings).toMatchObject([
      { rule: 'claim/invalid-size', severity: 'error', line: 6 },
      { rule: 'claim/missing-class', severity: 'error', line: 7, message: expect.stringMatching(/^The WAL claim/) },
    ]);
  });

  test("the operator's own field wins over its template", () => {
    const storage = { size: '1Gi', storageClass: 'disk', pvcTemplate: { storageClassName: 'gone' } };
    expect(faultsIn([disk, postgres(storage)], COMPLETE)).toEqual([]);
  });

  test('an access mode is held against the class', () => {
    const storage = { size: '1Gi', storageClass: 'disk', pvcTemplate: { accessModes: ['ReadWriteMany'] } };
    expect(faultsIn([disk, postgres(storage)])).toEqual(['error claim/access-mode Cluster/pg']);
  });

  test('a quota counts each replica, and a claim that exists only once', () => {
    expect(faultsIn([disk, postgres(), quota('29Gi')])).toEqual(['error quota/exceeded ResourceQuota/pg']);
    expect(faultsIn([disk, postgres(), claim('pg-1', 'disk'), quota('30Gi')])).toEqual([]);
    expect(faultsIn([disk, edited(postgres(), 'metadata.uid', 'live'), quota('1Gi')])).toEqual([]);
  });

  test("a default that the operator fills in counts, unless the pod's own volume replaces it", () => {
    const { findings } = verdictOn([disk, sample('Elasticsearch'), quota('1Gi')]);
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('add up to 33Gi')]);
  });

  test('volumes that are reserved for its claims serve them', () => {
    const reserved = [1, 2, 3].map((n) => volume(`v${n}`, { claimRef: { name: `pg-${n}`, namespace: 'apps' } }));
    const manual = postgres({ size: '10Gi', storageClass: '' });
    expect(faultsIn([manual, ...reserved], COMPLETE)).toEqual([]);
    expect(faultsIn([manual, ...reserved.slice(1)], COMPLETE)).toEqual([
      expect.stringMatching(/^error .* Cluster\/pg/),
    ]);
  });

  test('its claims exist for whoever names them, in its namespace', () => {
    expect(faultsIn([disk, postgres(), pod('dump', 'pg-7')], COMPLETE)).toEqual([]);
    expect(faultsIn([disk, sample('Grafana')], COMPLETE)).toEqual([]);
    const missing = ['error workload/missing-claim Pod/dump'];
    expect(faultsIn([disk, postgres(), pod('dump', 'pg-1-wal')], COMPLETE)).toEqual(missing);
    const elsewhere = edited(postgres(), 'metadata.namespace', 'other');
    expect(faultsIn([disk, elsewhere, pod('dump', 'pg-1')], COMPLETE)).toEqual(missing);
  });

  test('its pods can wait for Volcano for ever', () => {
    const local = storageClass('disk', 'openebs.io/local', { volumeBindingMode: 'WaitForFirstConsumer' });
    const errors = (spec: object) =>
      faultsIn([local, volcanoScheduler(), postgres(undefined, spec)]).filter((each) => each.startsWith('error'));
    expect(errors({ schedulerName: 'volcano' })).toEqual([expect.stringContaining('volcano/provisioner-not-ignored')]);
    expect(errors({})).toEqual([]);
  });

  test.each([['10Gi'], [{ size: [] }], [{ pvcTemplate: 'x' }], [{ size: '${SIZE}', storageClass: '${CLASS}' }]])(
    'the storage %j is unchecked',
    (storage) => {
      const { findings, unchecked } = verdictOn([disk, postgres(storage)], COMPLETE);
      expect(findings).toEqual([]);
      expect(unchecked.map(({ object }) => object.name)).toContain('pg');
    },
  );

  test('a kind that has claims without any storage word is still rendered', () => {
    expect('apiVersion: rabbitmq.com/v1beta1').toMatch(storageWords([]));
    expect('apiVersion: monitoring.coreos.com/v1').not.toMatch(storageWords([]));
  });
});

describe('any other kind', () => {
  const template = { journal: { claimTemplate: { spec: claimSpec('dsik') } } };

  test.each([
    ['claim/missing-class', template],
    ['claim/missing-class', { nodes: [{ storageClass: 'dsik' }] }],
    ['claim/access-mode', { data: claimSpec('disk', { accessModes: ['ReadWriteMany'] }) }],
    ['workload/missing-claim', { worker: { spec: podSpec('gone') } }],
  ])('gets %s as a warning', (rule, spec) => {
    expect(faultsIn([disk, broker(spec)], COMPLETE)).toEqual([`warning ${rule} Broker/pg`]);
  });

  test('causes only a warning on another object, and softens no error that stands without it', () => {
    const objects = [disk, broker({ data: claimSpec('disk') }), quota('5Gi')];
    expect(faultsIn(objects)).toEqual(['warning quota/exceeded ResourceQuota/pg']);
    expect(faultsIn([...objects, claim('data', 'disk')])).toEqual(['error quota/exceeded ResourceQuota/pg']);
  });

  test.each([
    [[{ metadata: { name: 'data' }, spec: claimSpec('dsik') }], ['warning claim/missing-class StatefulSet/pg']],
    [{ metadata: { name: 'data' }, spec: claimSpec('dsik') }, ['warning claim/missing-class StatefulSet/pg']],
    ['${TEMPLATES}', []],
    [[null], []],
  ])("reads another group's StatefulSet whose templates are %j", (volumeClaimTemplates, faults) => {
    const spec = { template: { spec: { containers: [{ name: 'db' }] } }, volumeClaimTemplates };
    expect(faultsIn([disk, broker(spec, 'apps.kruise.io/v1beta1', 'StatefulSet')], COMPLETE)).toEqual(faults);
  });

  test.each([
    broker({ values: template }),
    broker({ patches: [template] }),
    broker({ storageClassName: 'local' }, 'local.storage.openshift.io/v1alpha1', 'LocalVolumeSet'),
    broker({ backup: { s3: { storageClass: 'glacier' } }, archive: { storageClass: 'STANDARD_IA' } }),
    broker({ rules: [template] }, 'kyverno.io/v1', 'ClusterPolicy'),
    broker(template, 'apiextensions.k8s.io/v1', 'CustomResourceDefinition'),
  ])('nothing is inferred from %j', (object) => {
    expect(claimsOf(clusterOf([object]))).toEqual([]);
  });
});

describe('claimSources', () => {
  async function check(source: object) {
    const folder = folderWith({
      'config.yaml': JSON.stringify({ version: 1, claimSources: [{ kind: 'Broker', ...source }] }),
      'in/disk.json': JSON.stringify(disk),
      'in/broker.json': JSON.stringify(broker({ disks: [{ tier: 'dsik', room: '5Gi' }] })),
    });
    return cli(['check', join(folder, 'in'), '--complete', '--config', join(folder, 'config.yaml')]);
  }
  const group = 'queue.example.com';
  const journal = {
    role: 'journal',
    at: 'spec.disks.*',
    fields: { size: '.room', className: '.tier' },
    defaults: { accessModes: ['ReadWriteOnce'] },
  };

  test("a team's own kind gets errors", async () => {
    const { stdout } = await check({ group, claims: [journal] });
    expect(stdout).toMatch(/error +claim\/missing-class[^]*The journal claim names the class "dsik"/);
  });

  test.each([
    [{ group: `${group}/v1` }, /claimSources\[0\]\.group must be an API group/],
    [{ group, claims: [{ ...journal, at: 'spec..disks' }] }, /claims\[0\]\.at must be a path/],
    [{ group, claims: [{ ...journal, onDelet: 'kept' }] }, /onDelet.*onDelete/],
    [{ group, claims: [{ role: 'a', at: 'spec' }] }, /needs one of template, spec and fields/],
    [{ group, claims: [journal], pods: [{ at: 'spec', mounts: ['data'] }] }, /mounts a role/],
  ])('%j is refused', async (source, message) => {
    expect((await check(source)).stderr).toMatch(message);
  });
});

test("Galera's configuration needs the default class, unless it shares the data's claim", () => {
  const galera = (config: object) => edited(sample('MariaDB', 'trio'), 'spec.galera.config', config);
  expect(faultsIn([disk, galera({})], COMPLETE)).toEqual(['error claim/no-default-class MariaDB/trio']);
  expect(faultsIn([disk, galera({ reuseStorageVolume: true })], COMPLETE)).toEqual([]);
});

describe('a field that is not followed', () => {
  const reasons = (object: object) => verdictOn([disk, object]).unchecked.map(({ reason }) => reason);

  test("Strimzi's overrides are unchecked, and may stand in for the default class", () => {
    const pool = edited(sample('KafkaNodePool', 'zoned'), 'spec.storage.class', undefined);
    expect(reasons(pool)).toEqual([expect.stringContaining('Its spec.storage.overrides gives single brokers')]);
    expect(faultsIn([disk, pool], COMPLETE)).toEqual([]);
  });

  test("Argo's references are unchecked if it has claims, and its patches if they touch volumes or placement", () => {
    const fields = (object: object) => reasons(object).flatMap((each) => /^Its (spec\S+)/.exec(each)?.[1] ?? []);
    const workflow = sample('Workflow', 'composed');
    expect(fields(workflow)).toEqual([
      'spec.templates[0].podSpecPatch',
      'spec.workflowTemplateRef',
      'spec.templates[1].steps[0][0].templateRef',
      'spec.templates[2].dag.tasks[0].templateRef',
    ]);
    expect(fields(edited(workflow, 'spec.volumes', []))).toEqual(['spec.templates[0].podSpecPatch']);
  });

  test('an edit of it is unknown', () => {
    const workflow = sample('Workflow', 'composed');
    expect(changesIn([workflow], [edited(workflow, 'spec.podSpecPatch', 'volumes: []')])).toEqual([
      'warning unknown change/not-judged Workflow/composed',
    ]);
  });
});
