import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { folderWith } from '../support/files';
import { claim } from '../support/objects';
import { synthesizeFile } from '../support/synth';
import { ControlPlane, eventually } from './support/control-plane';
import { program } from './support/programs';
import { StandIn } from './support/stand-in';

const DRIVER = 'nfs.csi.k8s.io';
const { files, objects } = synthesizeFile(`
version: 1
cluster: tried
acceptance: true
tiers:
  kept: { type: nfs, server: nfs.example.com, share: /kept, reclaimPolicy: Retain, snapshots: true }
  plain:
    type: custom
    provisioner: ebs.csi.aws.com
    nodes: { labels: { disk: ssd }, taints: [{ key: storage }] }
  static: { type: static-local, volumes: [{ node: node-1, path: /mnt/a, size: 10Gi }] }
`);
const kit = folderWith(files);
const disks = folderWith();
const plane = new ControlPlane();
let standIn: StandIn;
let bystanders: ReturnType<typeof everything>;

/** All that the runner could leave behind or harm. */
function everything() {
  const { items } = plane.get('namespaces,pv,volumesnapshotcontents');
  const brief = ({
    kind,
    metadata,
    spec,
  }: {
    kind: string;
    metadata: Record<string, string>;
    spec: Record<string, string>;
  }) =>
    [kind, metadata.name, metadata.deletionTimestamp, spec.persistentVolumeReclaimPolicy, spec.deletionPolicy].join(
      ' ',
    );
  return { objects: items.map(brief), disks: readdirSync(disks) };
}

// Not synchronous, because the stand-in works in this process. In a group of its own, as a terminal would start it.
function start(...args: string[]) {
  const PATH = `${dirname(program('kubectl'))}${delimiter}${process.env.PATH}`;
  const env = { PATH, KUBECONFIG: plane.kubeconfig, HOME: plane.folder };
  const child = spawn('sh', [join(kit, 'acceptance', 'run.sh'), ...args], { env, detached: true });
  const seen = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (seen.stdout += text));
  child.stderr.on('data', (text) => (seen.stderr += text));
  const done = once(child, 'close').then(([code]) => ({
    code,
    lines: seen.stdout.split('\n').slice(0, -1),
    stderr: seen.stderr,
  }));
  return { child, seen, done };
}
const run = (...args: string[]) => start('--context', plane.context, ...args).done;
const passed = (tier: string, ...steps: string[]) => steps.map((step) => `ok    ${tier}: ${step}`);

beforeAll(async () => {
  await plane.start();
  plane.launch('kube-controller-manager', [
    `--kubeconfig=${plane.kubeconfig}`,
    '--leader-elect=false',
    '--secure-port=0',
    '--kube-api-qps=200',
    '--controllers=namespace,persistentvolume-binder,pvc-protection,pv-protection',
  ]);
  standIn = new StandIn(plane, DRIVER, disks);
  plane.createNamespaces(['apps']);
  plane.apply([...objects, claim('source', 'kept'), claim('released', 'kept')]);
  const phases = () => plane.kubectl(['get', 'pv', '-o', 'jsonpath={.items[*].status.phase}']).split(' ').sort().join();
  await eventually('the bystanders to bind', () => phases() === 'Available,Bound,Bound');
  plane.kubectl(['delete', '--wait=false', '--namespace=apps', 'pvc/released']);
  plane.apply([
    {
      apiVersion: 'snapshot.storage.k8s.io/v1',
      kind: 'VolumeSnapshot',
      metadata: { name: 'source', namespace: 'apps' },
      spec: { volumeSnapshotClassName: 'kept', source: { persistentVolumeClaimName: 'source' } },
    },
  ]);
  await eventually('a released volume', () => phases() === 'Available,Bound,Released');
  await eventually("the bystander's snapshot", () => plane.get('volumesnapshotcontents').items.length === 1);
  bystanders = everything();
});
afterEach(() => {
  standIn.fault = undefined;
  expect(everything()).toEqual(bystanders);
});
afterAll(async () => {
  await standIn?.stop();
  await plane.stop();
});

test('each tier passes the steps that it supports, and its retained volumes and snapshots go', async () => {
  expect(await run()).toEqual({
    code: 0,
    stderr: '',
    lines: [
      ...passed('kept', 'claim', 'mount', 'write', 'snapshot', 'restore', 'clone', 'expand', 'clean up'),
      ...passed('plain', 'claim', 'mount', 'write', 'clean up'),
      expect.stringMatching(/^skip {2}static: /),
    ],
  });
});

test('a restore that loses the data is named, and the next tier is still tried', async () => {
  standIn.fault = 'empty-restores';
  expect(await run('kept', 'static')).toMatchObject({
    code: 1,
    lines: [
      ...passed('kept', 'claim', 'mount', 'write', 'snapshot'),
      'FAIL  kept: restore',
      ...passed('kept', 'clean up'),
      expect.stringMatching(/^skip/),
    ],
  });
});

test('a pod that never starts fails the mount when the time is up', async () => {
  standIn.fault = 'no-mounts';
  expect(await run('--timeout', '12', 'plain')).toMatchObject({
    code: 1,
    lines: [...passed('plain', 'claim'), 'FAIL  plain: mount', ...passed('plain', 'clean up')],
    stderr: expect.stringContaining('Gave up after 12 seconds.'),
  });
});

test('Ctrl-C cleans up, even when it is pressed twice', async () => {
  const { child, seen, done } = start('--context', plane.context, 'kept');
  await eventually('the snapshot', () => seen.stdout.includes('kept: snapshot'));
  process.kill(-child.pid!, 'SIGINT');
  await eventually('the clean-up', () => seen.stderr.includes('Cleaning up'));
  process.kill(-child.pid!, 'SIGINT');
  const { code, lines } = await done;
  expect([code, lines.at(-1)]).toEqual([130, 'ok    kept: clean up']);
});

test('a waiting volume of the class is never taken', async () => {
  const spec = {
    storageClassName: 'plain',
    capacity: { storage: '5Gi' },
    accessModes: ['ReadWriteOnce'],
    csi: { driver: DRIVER, volumeHandle: 'a' },
  };
  plane.apply([{ apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: 'waiting' }, spec }]);
  plane.kubectl(['wait', '--for=jsonpath={.status.phase}=Available', 'pv/waiting']);
  expect(await run('plain')).toMatchObject({ code: 1, lines: ['FAIL  plain: claim', 'ok    plain: clean up'] });
  expect(plane.get('pv/waiting').status.phase).toBe('Available');
  plane.kubectl(['delete', 'pv/waiting']);
});

test.each([
  [[], 'Usage'],
  [['--context', ''], 'Usage'],
  [['--context', 'loopback', '--timeout', 'soon'], 'Usage'],
  [['--context', 'loopback', 'gold'], 'There is no tier gold'],
  [['--context', 'misspelt'], 'misspelt'],
])('with %j it makes nothing, although there is a current context', async (args, why) => {
  expect(await start(...args).done).toEqual({ code: 2, lines: [], stderr: expect.stringContaining(why) });
});

test('the pods meet the restricted Pod Security Standard, and every manifest is valid', () => {
  plane.kubectl(['label', 'namespace/default', 'pod-security.kubernetes.io/enforce=restricted']);
  const manifests = Object.entries(files).filter(([path]) => /^acceptance\/.*\/[a-z]+\.yml$/.test(path));
  const created = manifests.map(([, text]) =>
    plane.kubectl(
      ['create', '--dry-run=server', '--validate=strict', '-o', 'name', '-f', '-'],
      text.replaceAll('__NODE__', 'node-1'),
    ),
  );
  expect(created.join('').match(/^pod\//gm)).toHaveLength(5);
});
