import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Change } from '../../src/commands/diff/change';
import { toYamlStream } from '../../src/formats/yaml/write';
import { cli } from '../support/cli';
import { folderWith, readTree } from '../support/files';
import { claim, storageClass } from '../support/objects';

const disk = (type: string, name = 'disk') =>
  toYamlStream([storageClass(name, 'disk.example.com', { parameters: { type } })]);
const [SSD, HDD] = [disk('ssd'), disk('hdd')];
const REFUSED = 'error changed StorageClass/disk';

async function changes(...args: string[]) {
  const { stdout, stderr } = await cli(['diff', ...args, '--format', 'json']);
  expect(stderr).toBe('');
  return JSON.parse(stdout).changes.map(({ severity, action, object, cluster }: Change) =>
    [severity, action, `${object.kind}/${object.name}`, cluster].filter(Boolean).join(' '),
  );
}

function sides(files: Record<string, string>) {
  const folder = folderWith(files);
  return [join(folder, 'old'), join(folder, 'new')] as const;
}

test('text gives the effect, the existing volumes and the steps, and an error exits 1', async () => {
  const [old, now] = sides({ old: SSD, new: HDD });
  const { code, stdout } = await cli(['diff', old, now]);
  expect(code).toBe(1);
  expect(stdout.split('\n')).toEqual([
    `${now}:8  error (refused)  change/class-immutable  StorageClass/disk`,
    '  The API server refuses to update parameters.type of a class, so the sync fails.',
    '  parameters.type: "ssd" → "hdd"',
    '  Existing volumes: They keep the settings that they were made with.',
    expect.stringMatching(/^ {2}1\. .*recreate: true/),
    expect.stringMatching(/^ {2}2\. /),
    expect.stringMatching(/^ {2}3\. Delete the class/),
    '       kubectl delete storageclass disk',
    expect.stringMatching(/^ {2}4\. Apply/),
    '',
    '1 storage change (1 refused): 1 error. Judged 1 class, 0 claims and 0 volumes.',
    '',
  ]);
});

test('JSON has a serious change among the findings too', async () => {
  const [old, now] = sides({ old: SSD, new: HDD });
  const result = JSON.parse((await cli(['diff', old, now, '--format', 'json'])).stdout);
  const finding = {
    rule: 'change/class-immutable',
    severity: 'error',
    message: expect.any(String),
    fix: expect.any(String),
    object: { kind: 'StorageClass', name: 'disk' },
    file: now,
    line: 8,
  };
  expect(result).toEqual({
    findings: [finding],
    judged: { classes: 1, claims: 0, volumes: 0 },
    unchecked: [],
    skipped: [],
    changes: [
      {
        ...finding,
        action: 'changed',
        effect: 'refused',
        fields: ['parameters.type'],
        values: [{ field: 'parameters.type', old: 'ssd', new: 'hdd' }],
        existingVolumes: expect.any(String),
        steps: expect.any(Array),
        commands: [[], [], ['kubectl delete storageclass disk'], []],
      },
    ],
  });
});

test('a warning fails only with --fail-on warning, and one side may be empty', async () => {
  const paths = sides({ old: SSD, new: '' });
  expect((await cli(['diff', ...paths])).code).toBe(0);
  expect((await cli(['diff', ...paths, '--fail-on', 'warning'])).code).toBe(1);
});

test('either side may be standard input, but not both', async () => {
  const [old] = sides({ old: SSD });
  expect((await cli(['diff', old, '-'], { stdin: HDD })).code).toBe(1);
  expect((await cli(['diff', '-', old], { stdin: SSD })).stdout).toBe(
    'No storage changes. Judged 1 class, 0 claims and 0 volumes.\n',
  );
  expect((await cli(['diff', '-', '-'])).code).toBe(2);
});

test('no objects on either side is taken for a wrong path', async () => {
  expect(await cli(['diff', ...sides({ old: '', new: '' })])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no Kubernetes objects'),
  });
});

test.each([
  'waivers: [{ rule: change/class-immutable, object: StorageClass/disk, reason: deleted by hand }]',
  'severity: { change/class-immutable: "off" }',
])('a config with "%s" accepts the change, which is still listed', async (text) => {
  const config = ['--config', join(folderWith({ 'config.yaml': `version: 1\n${text}` }), 'config.yaml')];
  const paths = sides({ old: SSD, new: HDD });
  expect(await changes(...paths, ...config)).toEqual(['info changed StorageClass/disk']);
  expect((await cli(['diff', ...paths, ...config, '--fail-on', 'warning'])).code).toBe(0);
});

describe('a fleet', () => {
  const fleet = () =>
    sides({
      'old/a/c.yaml': SSD,
      'old/b/c.yaml': SSD,
      'old/gone/c.yaml': SSD,
      'new/a/c.yaml': HDD,
      'new/b/d.yaml': `\n${HDD}`,
      'new/added/c.yaml': HDD,
    });

  test('is compared cluster by cluster, with clusters added and removed', async () => {
    expect(await changes(...fleet(), '--fleet')).toEqual([
      `${REFUSED} a`,
      `${REFUSED} b`,
      'warning removed StorageClass/disk gone',
      'info added StorageClass/disk added',
    ]);
  });

  test('reports the fleet findings that the change brings in, and not those that were there', async () => {
    const growing = toYamlStream([storageClass('disk', 'ebs.csi.aws.com', { allowVolumeExpansion: true })]);
    const fixed = toYamlStream([storageClass('disk', 'ebs.csi.aws.com')]);
    const findings = async (old: string, now: string) => {
      const paths = sides({
        'old/a/c.yaml': growing,
        'old/b/c.yaml': old,
        'new/a/c.yaml': growing,
        'new/b/c.yaml': now,
      });
      return JSON.parse((await cli(['diff', ...paths, '--fleet', '--format', 'json'])).stdout).findings;
    };
    expect(await findings(growing, fixed)).toMatchObject([{ rule: 'fleet/class-differs', cluster: 'b' }]);
    expect(await findings(fixed, `${fixed}${disk('ssd', 'other')}`)).toEqual([]);
  });

  test('shows an identical change once in Markdown, worst first', async () => {
    const { stdout } = await cli(['diff', ...fleet(), '--fleet', '--format', 'markdown']);
    expect(stdout.match(/^### .*/gm)).toEqual([
      '### Error, refused: `StorageClass/disk`',
      '### Warning, new volumes only: `StorageClass/disk`',
    ]);
    expect(stdout).toContain('in 2 clusters: `a` and `b`');
  });
});

test('Markdown fits a comment, keeps the worst, and counts the rest', async () => {
  const claims = toYamlStream(Array.from({ length: 400 }, (_, index) => claim(`data-${index}`, 'disk')));
  const { stdout } = await cli(['diff', ...sides({ old: claims + SSD, new: HDD }), '--format', 'markdown']);
  expect(stdout.length).toBeLessThan(65_536);
  const shown = stdout.match(/^### .*/gm)!;
  expect(shown[0]).toContain('Error');
  expect(stdout).toContain(`${401 - shown.length} more entries do not fit`);
});

test('"No storage changes" is not said when a file that is no manifest differs', async () => {
  const paths = sides({
    'old/c.yaml': SSD,
    'old/values.yaml': 'size: 2Gi',
    'new/c.yaml': SSD,
    'new/values.yaml': 'size: 1Gi',
  });
  const { stdout } = await cli(['diff', ...paths]);
  expect(stdout).toContain('File/values.yaml: It differs');
  expect(stdout).not.toContain('No storage changes');
});

test('a name is data in Markdown', async () => {
  const { stdout } = await cli(['diff', ...sides({ old: disk('ssd', 'a`\n# b'), new: '' }), '--format', 'markdown']);
  expect(stdout).toContain('`` StorageClass/a` # b ``');
});

describe('generated folders', () => {
  async function synthesized(before: string, after: string, clusters = 'cluster: prod') {
    const head = `version: 1\n${clusters}\nvolcano: { version: 1.15.1 }\n`;
    const [old, now] = sides({ 'old.yaml': head + before, 'new.yaml': head + after });
    for (const side of [old, now]) expect((await cli(['synth', `${side}.yaml`, '-o', side])).code).toBe(0);
    return [old, now];
  }
  const BLOCK = 'block: { type: ceph-rbd }';

  test("a tier that joins Volcano's list restarts the scheduler", async () => {
    const paths = await synthesized(`tiers: { ${BLOCK} }`, `tiers: { ${BLOCK}, scratch: { type: localpv } }`);
    expect((await cli(['diff', ...paths, '--fleet'])).stdout).toContain(
      'gains "openebs.io/local", which restarts the scheduler',
    );
  });

  test('a retired tier is no error', async () => {
    const paths = await synthesized(`tiers: { ${BLOCK} }`, 'tiers: { block: { type: ceph-rbd, retired: true } }');
    expect(await changes(...paths)).toEqual(['warning removed StorageClass/block']);
  });

  test('retiring is advised only for a tier that is not retired', async () => {
    const adviceFor = async (tiers: string) =>
      (await cli(['diff', ...(await synthesized(`tiers: { ${BLOCK} }`, `tiers: { ${tiers} }`))])).stdout;
    expect(await adviceFor('next: { type: ceph-rbd }')).toContain('For a tier, set retired: true');
    const advice = await adviceFor(
      'block: { type: ceph-rbd, retired: true }, next: { type: ceph-rbd, replaces: block }',
    );
    expect(advice).toContain('new claims at "next".');
    expect(advice).not.toContain('retired: true');
  });

  test("the platform's waivers accept a change", async () => {
    const waiver = 'waivers: [{ rule: change/class-immutable, object: StorageClass/block, reason: planned }]';
    const paths = await synthesized(
      `tiers: { ${BLOCK} }`,
      `tiers: { block: { type: ceph-rbd, reclaimPolicy: Retain } }\n${waiver}`,
    );
    expect(await changes(...paths)).toEqual(['info changed StorageClass/block']);
  });

  test('a waiver in the old platform accepts no later change', async () => {
    const waiver = 'waivers: [{ rule: change/class-immutable, object: StorageClass/block, reason: planned }]';
    const paths = await synthesized(
      `tiers: { ${BLOCK} }\n${waiver}`,
      `tiers: { block: { type: ceph-rbd, reclaimPolicy: Retain } }\n${waiver}`,
    );
    expect(await changes(...paths)).toEqual(['error changed StorageClass/block']);
  });

  test('of several clusters are each compared with their own, without --fleet too', async () => {
    const edited = `tiers: { ${BLOCK} }`.replace('type:', 'reclaimPolicy: Retain, type:');
    const paths = await synthesized(`tiers: { ${BLOCK} }`, edited, 'clusters: { a: {}, b: {} }');
    expect(await cli(['diff', ...paths])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/class-immutable .* in a and b/),
    });
  });
});

describe('a git revision', () => {
  function repository(files: Record<string, string>, links: Record<string, string> = {}) {
    const root = folderWith(files);
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const git = (...args: string[]) =>
      execFileSync(
        'git',
        ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
        { cwd: root, stdio: 'pipe' },
      );
    git('init');
    git('add', '.');
    git('commit', '--message', 'Start');
    const at = (name: string) => join(root, name);
    const write = (name: string, text: string) => (
      mkdirSync(dirname(at(name)), { recursive: true }),
      writeFileSync(at(name), text)
    );
    return { root, at, write };
  }

  test('stands for NEW as it was, whether that is a file, a folder or the root, and nothing is written', async () => {
    const { root, at, write } = repository({
      'd [1]/é x.yaml': SSD,
      'd [1]/.hidden/c.yaml': disk('ssd', 'hidden'),
      'd [1]/notes.txt': '{',
    });
    write('d [1]/é x.yaml', HDD);
    const untouched = readTree(root);
    for (const path of [at('d [1]/é x.yaml'), at('d [1]'), at('d [1]/'), root])
      expect(await changes('HEAD', path)).toEqual([REFUSED]);
    expect(readTree(root)).toEqual(untouched);
  });

  test('may lack NEW, and NEW may be gone', async () => {
    const { at, write } = repository({ 'gone/c.yaml': SSD });
    write('fresh/c.yaml', SSD);
    rmSync(at('gone'), { recursive: true });
    expect(await changes('HEAD', at('fresh'))).toEqual(['info added StorageClass/disk']);
    expect(await changes('HEAD', at('gone'))).toEqual(['warning removed StorageClass/disk']);
    expect((await cli(['diff', 'HEAD', at('never')])).stderr).toContain('no such file or folder');
  });

  test("spends the waivers in that revision's config file", async () => {
    const config = (reason: string) =>
      `version: 1\nwaivers: [{ rule: change/class-immutable, object: StorageClass/disk, reason: ${reason} }]`;
    const { at, write } = repository({ 'd/c.yaml': SSD, '.cdk8s-storage.yaml': config('in March') });
    write('d/c.yaml', HDD);
    const args = ['HEAD', at('d'), '--config', at('.cdk8s-storage.yaml')];
    expect(await changes(...args)).toEqual([REFUSED]);
    write('.cdk8s-storage.yaml', config('in May'));
    expect(await changes(...args)).toEqual(['info changed StorageClass/disk']);
  });

  test('has its companion files compared', async () => {
    const record = JSON.stringify({ version: 1, files: ['c.yaml', 'everest/addon.tf'] });
    const { at, write } = repository({
      'd/a/c.yaml': SSD,
      'd/a/.cdk8s-storage': record,
      'd/a/everest/addon.tf': 'a = 1',
    });
    expect(await changes('HEAD', at('d'), '--fleet')).toEqual([]);
    write('d/a/everest/addon.tf', 'a = 2');
    expect(await changes('HEAD', at('d'), '--fleet')).toEqual(['warning changed File/everest/addon.tf a']);
    expect(await changes('HEAD', at('d/a'))).toEqual(['warning changed File/everest/addon.tf']);
  });

  test('works for a fleet', async () => {
    const { at, write } = repository({ 'dist/a/c.yaml': SSD, 'dist/b/c.yaml': SSD });
    write('dist/c/c.yaml', SSD);
    rmSync(at('dist/b'), { recursive: true });
    expect(await changes('HEAD', at('dist'), '--fleet')).toEqual([
      'warning removed StorageClass/disk b',
      'info added StorageClass/disk c',
    ]);
  });

  test('follows symbolic links as the work tree does', async () => {
    const { at, write } = repository(
      { 'base/c.yaml': SSD, 'prod/notes.txt': '' },
      { 'prod/base': '../base', 'prod/loop': '.' },
    );
    write('base/c.yaml', HDD);
    expect(await changes('HEAD', at('prod'))).toEqual([REFUSED]);
  });

  test('that does not exist is not taken for an empty one', async () => {
    const { root } = repository({ 'c.yaml': SSD });
    expect(await cli(['diff', 'origin/main', root])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('neither a file or folder, nor a git revision'),
    });
  });
});
