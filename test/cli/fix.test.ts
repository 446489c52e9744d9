import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { toJson } from '../../src/formats/json';
import { toYaml } from '../../src/formats/yaml/write';
import { cli } from '../support/cli';
import { folderWith, readTree } from '../support/files';
import { storageClass, volcanoScheduler } from '../support/objects';
import { repository } from '../support/repository';

const classText = (parameters: string, provisioner = 'ebs.csi.aws.com', name = 'disk') =>
  `# Ours\napiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: { name: ${name} }\nprovisioner: ${provisioner}\nvolumeBindingMode: WaitForFirstConsumer\nparameters:${parameters}\n`;
const BROKEN = classText('\n    type:   gp3  # fast\n    iopz: 4000 # é\n\n    encrypted: true');
const MENDED = classText('\n    type:   gp3  # fast\n    iops: "4000" # é\n\n    encrypted: "true"');

async function fixed(files: Record<string, string | Buffer>, ...flags: string[]) {
  const root = folderWith(files);
  const result = await cli(['check', root, '--fix', ...flags], { env: { PATH: process.env.PATH } });
  return { ...result, root, files: readTree(root) };
}

describe('parameters', () => {
  test('mends them, keeps the rest of the text, and says what it changed', async () => {
    const { files, code, stderr } = await fixed({ 'a.yaml': BROKEN });
    expect(files).toEqual({ 'a.yaml': MENDED });
    expect(stderr).toContain('a.yaml:9  fixed  StorageClass/disk: rename parameters.iopz to "iops"');
    expect(stderr).toContain('Made 3 edits in 1 file.');
    expect(code).toBe(0);
  });

  test.each([
    [' { "encypted": "true" }', ' { "encrypted": "true" }'],
    ['\n  encrypted:\n    true', '\n  encrypted:\n    "true"'],
    ['\n  csi.storage.k8s.io/fsType: xfs', '\n  csi.storage.k8s.io/fstype: xfs'],
  ])('mends %j', async (before, after) => {
    expect((await fixed({ 'a.yaml': classText(before) })).files['a.yaml']).toBe(classText(after));
  });

  test('mends the case of a value, and quotes a number as it was typed', async () => {
    const nfs = (mode: string) =>
      classText(`\n  server: nas\n  share: /a\n  mountPermissions: ${mode}`, 'nfs.csi.k8s.io');
    const zfs = (value: string) => classText(`\n  poolname: p\n  compression: ${value}`, 'zfs.csi.openebs.io', 'zfs');
    const { files } = await fixed({ 'a.yaml': nfs('0770'), 'b.yaml': zfs('LZ4') });
    expect(files).toEqual({ 'a.yaml': nfs('"0770"'), 'b.yaml': zfs('lz4') });
  });

  test("mends a Trident backend's JSON", async () => {
    const backend = (defaults: string) =>
      `{"version":1,"storageDriverName":"ontap-nas","managementLIF":"10.0.0.1","svm":"a","credentials":{"name":"a"},"defaults":{${defaults}}}`;
    const { files } = await fixed({ 'backend.json': backend('"snapshotPolcy":"default","snapshotReserve":10') });
    expect(files['backend.json']).toBe(backend('"snapshotPolicy":"default","snapshotReserve":"10"'));
  });

  test.each([
    ['a key that is far from any', '\n  encryption: "true"'],
    ['a slip whose right key is there', '\n  type: gp3\n  typee: gp2'],
    ['two slips for one key', '\n  typee: gp3\n  tyep: gp2'],
    ['another choice of value', '\n  type: gp4'],
    ['a rename that brings another fault', '\n  iopz: many'],
  ])('leaves %s', async (_, parameters) => {
    const { files, code } = await fixed({ 'a.yaml': classText(parameters) });
    expect([files['a.yaml'], code]).toEqual([classText(parameters), 1]);
  });

  test('leaves an anchor that other fields share', async () => {
    const text = `${classText('\n  encrypted: &on true')}allowVolumeExpansion: *on\n`;
    expect((await fixed({ 'a.yaml': text })).files['a.yaml']).toBe(text);
  });

  test('leaves what a baseline holds', async () => {
    const [root, baseline] = [folderWith({ 'a.yaml': BROKEN }), join(folderWith(), 'baseline.json')];
    await cli(['check', root, '--write-baseline', baseline]);
    await cli(['check', root, '--fix', '--baseline', baseline]);
    expect(readTree(root)['a.yaml']).toBe(BROKEN);
  });
});

describe("Volcano's list", () => {
  const classes = ['openebs.io/local', 'kubernetes.io/no-provisioner']
    .map((provisioner, index) => classText('', provisioner, `c${index}`))
    .join('---\n');
  const NAMES = 'kubernetes.io/no-provisioner,openebs.io/local';
  const F = '--ignored-provisioners';
  const scheduler = (fields: string) =>
    toYaml(volcanoScheduler([], { args: undefined, name: 'HERE' })).replace(
      /^( *)(- )?name: HERE\n/m,
      (_, lead: string, dash = '') =>
        `${lead}${dash}name: s\n${fields.replace(/^/gm, lead + ' '.repeat(dash.length))}\n`,
    );
  const release = (spec: string) =>
    `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: { name: volcano, namespace: v }\nspec:\n  chart: { spec: { chart: volcano, version: 1.15.1, sourceRef: { kind: HelmRepository, name: v } } }\n  ${spec}\n`;
  const argo = (helm: string) =>
    `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: volcano, namespace: argocd }\nspec:\n  destination: { name: in-cluster, namespace: v }\n  source:\n    repoURL: https://charts.example.com\n    chart: volcano\n    targetRevision: 1.15.1\n    helm:\n      ${helm}\n`;
  const configMap = (list: string) =>
    `${release('valuesFrom: [{ kind: ConfigMap, name: v }]')}---\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: v, namespace: v }\ndata:\n  values.yaml: |\n    custom:\n      ignored_provisioners: ${list}\n`;
  const postRenderer = (list: string) =>
    release(
      `postRenderers:\n  - kustomize:\n      patches:\n      - target: { kind: Deployment }\n        patch: |\n          - op: add\n            path: /spec/template/spec/containers/0/args/-\n            value: ${F}=${list}`,
    );

  test.each<[string, (text: string) => string, string, string]>([
    ['one argument', scheduler, `args:\n- ${F}=a.io/b # why`, `args:\n- ${F}=a.io/b,${NAMES} # why`],
    ['two arguments', scheduler, `args:\n- ${F}\n- 'a.io/b'`, `args:\n- ${F}\n- 'a.io/b,${NAMES}'`],
    ['a flow list', scheduler, `args: [${F}=a.io/b, -v=3]`, `args: ["${F}=a.io/b,${NAMES}", -v=3]`],
    ['an empty flag', scheduler, `args:\n- ${F}=`, `args:\n- ${F}=${NAMES}`],
    ['the command', scheduler, `command: [/vc, "${F}=a.io/b"]`, `command: [/vc, "${F}=a.io/b,${NAMES}"]`],
    ['no flag', scheduler, 'args:\n- -v=3 # loud', `args:\n- -v=3 # loud\n- ${F}=${NAMES}`],
    ['no flag in a flow list', scheduler, 'args: [-v=3]', `args: [-v=3, "${F}=${NAMES}"]`],
    [
      'a variable',
      (list) => scheduler(`args: ["${F}=$(L)"]\nenv:\n- name: L\n  value: ${list}`),
      'a.io/b',
      `a.io/b,${NAMES}`,
    ],
    [
      'a Helm value',
      (list) => release(`values: { custom: { ignored_provisioners: ${list} } }`),
      'a.io/b',
      `"a.io/b,${NAMES}"`,
    ],
    [
      'a blank value',
      (list) => release(`values:\n    custom:\n      ignored_provisioners: ${list}`),
      '""',
      `"${NAMES}"`,
    ],
    [
      'no value',
      (more) => release(`values:\n    custom:${more}\n      # why\n      a: 1`),
      '',
      `\n      ignored_provisioners: ${NAMES}`,
    ],
    [
      'no block',
      (more) => release(`values:${more}\n    a: 1`),
      '',
      `\n    custom:\n      ignored_provisioners: ${NAMES}`,
    ],
    ['a ConfigMap', configMap, 'a.io/b', `a.io/b,${NAMES}`],
    ['a post-renderer', postRenderer, 'a.io/b', `a.io/b,${NAMES}`],
    [
      "Argo CD's values",
      (list) => argo(`values: |\n        custom:\n          ignored_provisioners: ${list}`),
      'a.io/b',
      `a.io/b,${NAMES}`,
    ],
    [
      "Argo CD's parameters",
      (list) => argo(`parameters:\n      - name: custom.ignored_provisioners\n        value: ${list}`),
      'a.io/b',
      `a.io/b,${NAMES}`,
    ],
  ])('adds the names with %s', async (_, text, before, after) => {
    const { files, stdout } = await fixed({ 'classes.yaml': classes, 'volcano.yaml': text(before) });
    expect(files).toEqual({ 'classes.yaml': classes, 'volcano.yaml': text(after) });
    expect(stdout).not.toContain('provisioner-not-ignored');
  });

  test('adds no value that would override a secret one', async () => {
    const text = release('valuesFrom: [{ kind: Secret, name: v }]\n  values:\n    a: 1');
    expect((await fixed({ 'classes.yaml': classes, 'volcano.yaml': text })).files['volcano.yaml']).toBe(text);
  });

  (spawnSync('kustomize', ['version']).error ? test.skip : test)(
    "edits an overlay's patches, and not its base",
    async () => {
      const tree = (list: string, key: string) => ({
        'base/kustomization.yaml': 'resources: [all.yaml]\n',
        'base/all.yaml': `${classes}---\n${classText('\n  type: gp3')}---\n${scheduler('args: [-v=3]')}`,
        'prod/kustomization.yaml': `resources: [../base]\npatches:\n- target: { kind: Deployment }\n  patch: |-\n    - op: add\n      path: /spec/template/spec/containers/0/args/-\n      value: ${F}=${list}\n- target: { name: disk }\n  patch: '[{"op": "add", "path": "/parameters/${key}", "value": "true"}]'\n`,
      });
      expect((await fixed(tree('a.io/b', 'encypted'))).files).toEqual(tree(`a.io/b,${NAMES}`, 'encrypted'));
    },
  );
});

describe('files', () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

  test.each<[string, (text: string) => Buffer]>([
    ['CRLF and a byte-order mark', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', utf16],
    ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ])('keeps %s', async (_, encode) => {
    const { root } = await fixed({ 'a.yaml': encode(BROKEN) });
    expect(readFileSync(join(root, 'a.yaml'))).toEqual(encode(MENDED));
  });

  test('writes through a link, and keeps the mode', async () => {
    const root = folderWith({ 'real.yaml': BROKEN });
    chmodSync(join(root, 'real.yaml'), 0o660);
    symlinkSync('real.yaml', join(root, 'link.yaml'));
    await cli(['check', join(root, 'link.yaml'), '--fix']);
    expect(readTree(root)).toEqual({ 'link.yaml': MENDED, 'real.yaml': MENDED });
    expect(lstatSync(join(root, 'link.yaml')).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, 'real.yaml')).mode & 0o777).toBe(0o660);
  });

  test.each<[string, (file: string, root: string) => void]>([
    ['outside the paths', (file, root) => symlinkSync(file, join(root, 'a.yaml'))],
    ['hard link', (file, root) => linkSync(file, join(root, 'a.yaml'))],
  ])('leaves a file and says "%s"', async (reason, link) => {
    const [file, root] = [join(folderWith({ 'a.yaml': BROKEN }), 'a.yaml'), folderWith()];
    link(file, root);
    expect((await cli(['check', root, '--fix'])).stderr).toContain(reason);
    expect(readTree(root)['a.yaml']).toBe(BROKEN);
  });

  test.each<Record<string, string>>([
    { 'a.yaml': `# Code generated by a tool. DO NOT EDIT.\n${BROKEN}` },
    { 'app.k8s.yaml': BROKEN },
    { 'a.yaml': BROKEN, '.cdk8s-storage': '{"version":1,"files":["a.yaml"]}' },
  ])('leaves a generated file (%#)', async (before) => {
    const { files, stderr } = await fixed(before);
    expect(files).toEqual(before);
    expect(stderr).toContain('The file is generated.');
  });

  test.each<[string, (root: string) => string]>([
    ['file', (root) => join(root, 'a.yaml')],
    ['folder', (root) => root],
  ])('leaves a read-only %s', async (_, pathIn) => {
    const root = folderWith({ 'a.yaml': BROKEN });
    chmodSync(pathIn(root), 0o555);
    const { stderr, code } = await cli(['check', root, '--fix']);
    chmodSync(pathIn(root), 0o755);
    expect([readTree(root), code]).toEqual([{ 'a.yaml': BROKEN }, 1]);
    expect(stderr).toContain('The file or its folder is read-only.');
  });

  const slip = storageClass('disk', 'ebs.csi.aws.com', { parameters: { encypted: 'true' } });
  const signed = { ...slip, sops: { mac: 'ENC[AES256_GCM,data:YQ==,type:str]', version: '3.9.0' } };
  const live = { ...slip, metadata: { name: 'disk', uid: '6f1c', resourceVersion: '7' } };

  test.each([
    ['YAML that SOPS has signed', { 'a.yaml': toYaml(signed) }, 'SOPS has signed the file.'],
    ['JSON that SOPS has signed', { 'a.json': toJson(signed) }, 'SOPS has signed the file.'],
    ['a dump of an object', { 'a.yaml': toYaml(live) }, 'The object was read from a cluster.'],
    [
      'a dump of a list',
      { 'a.json': toJson({ apiVersion: 'v1', kind: 'List', items: [live] }) },
      'The object was read from a cluster.',
    ],
  ])('leaves %s, though it is named', async (_, before, reason) => {
    const root = folderWith(before);
    const { stderr } = await cli(['check', ...Object.keys(before).map((name) => join(root, name)), '--fix']);
    expect(readTree(root)).toEqual(before);
    expect(stderr).toContain(reason);
  });

  test('prints no control character of a name', async () => {
    const { stderr, stdout } = await fixed({ 'a\x1b\x9b.yaml': BROKEN, 'b\x1b.k8s.yaml': BROKEN.replace('disk', 'b') });
    expect(stderr).toContain('a\\u001b\\u009b.yaml:9  fixed');
    expect((stderr + stdout).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('refuses standard input, and --dry-run alone', async () => {
    expect(await cli(['check', '-', '--fix'], { stdin: BROKEN })).toMatchObject({ code: 2, stdout: '' });
    expect(await cli(['check', folderWith({ 'a.yaml': BROKEN }), '--dry-run'])).toMatchObject({ code: 2, stdout: '' });
  });
});

describe('in Git', () => {
  const other = (text: string) => text.replace('name: disk', 'name: other');

  test.each([['.'], ['old/a.yaml', 'new/b.yaml'], ['old', 'new']])(
    'mends a new class, and leaves a committed one that diff would refuse (%s)',
    async (...paths) => {
      const slip = classText('\n  encypted: "true"');
      const { root, edit, run } = repository({ 'old/a.yaml': slip });
      edit({ 'new/b.yaml': other(BROKEN) });
      const { stderr, code } = await run('check', ...paths.map((each) => join(root, each)), '--fix');
      expect(readTree(root)).toMatchObject({ 'old/a.yaml': slip, 'new/b.yaml': other(MENDED) });
      expect(stderr).toContain('diff would refuse it against HEAD (change/class-immutable)');
      expect(code).toBe(1);
    },
  );

  test('mends a slip that was made since the commit', async () => {
    const { root, edit, run } = repository({ 'a.yaml': MENDED });
    edit({ 'a.yaml': BROKEN });
    await run('check', root, '--fix');
    expect(readTree(root)['a.yaml']).toBe(MENDED);
  });

  test.each<[string, (text: string) => string]>([
    ['a/b.yaml', (text) => text],
    ['my clé.yaml', (text) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`],
  ])('a dry run writes nothing, and git applies its patch to %s', async (name, spell) => {
    const { root, edit, run } = repository({});
    edit({ [name]: spell(BROKEN) });
    const { stdout, code } = await run('check', root, '--fix', '--dry-run');
    expect([readTree(root)[name], code]).toEqual([spell(BROKEN), 1]);
    execFileSync('git', ['apply'], { cwd: root, input: stdout, stdio: 'pipe' });
    expect(readTree(root)[name]).toBe(spell(MENDED));
  });

  test('a patch shows no secret', async () => {
    const text = classText('\n  password: hunter2-Xy\n  size: 3', 'disk.example.com');
    const { stdout, stderr } = await fixed({ 'a.yaml': text }, '--dry-run');
    expect(stdout + stderr).not.toContain('hunter2');
    expect(stderr).toContain('The patch leaves out');
  });
});
