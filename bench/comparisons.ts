import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cdk8sApps } from './cdk8s-apps';
import { claims, platformFile, staticVolumes, tridentClasses } from './inputs';
import { CLI, node, type Work } from './measure';
import { fluxRepository } from './repository';

export interface Comparison {
  readonly name: string;
  readonly peerName: string;
  /** Writes the inputs, and gives our work and the peer's. */
  readonly prepare: () => [Work, Work];
  readonly runs: number;
  /** Our time over the peer's. */
  readonly atMost: number;
  readonly atMostMiB?: number;
}

export function comparisons(folder: string): Comparison[] {
  const output = join(folder, 'out');
  const write = (name: string, content: string): string => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const synth = (clusters: number): Work => ({
    commands: [node(CLI, 'synth', write(`fleet-${clusters}.yaml`, platformFile(clusters)), '-o', output)],
    output,
  });
  const rendered = (): string => {
    execFileSync(process.execPath, [CLI, 'synth', write('one.yaml', platformFile(1)), '-o', join(folder, 'one')]);
    return readFileSync(join(folder, 'one', 'cluster-0', 'storage.k8s.yaml'), 'utf8');
  };
  const claimsFile = (count: number, grown = false): string =>
    write(`claims-${count}-${grown}.yaml`, claims(count, rendered(), grown));
  const check = (count: number): Work => ({ commands: [node(CLI, 'check', claimsFile(count))] });
  const diff = (count: number): Work => ({ commands: [node(CLI, 'diff', claimsFile(count), claimsFile(count, true))] });
  const checkVolumes = (count: number, selecting: boolean): Work => ({
    commands: [node(CLI, 'check', write(`volumes-${count}-${selecting}.yaml`, staticVolumes(count, selecting)))],
  });
  const trident = (command: 'check' | 'diff', count: number): Work => {
    const file = (edited: boolean): string => write(`trident-${count}-${edited}.yaml`, tridentClasses(count, edited));
    return { commands: [node(CLI, command, file(false), ...(command === 'diff' ? [file(true)] : []))] };
  };

  const helm = (clusters: number): Work => {
    write('chart/templates/storage.yaml', rendered().replace('svm: svm-0', 'svm: {{ .Values.svm }}'));
    const chart = dirname(write('chart/Chart.yaml', 'apiVersion: v2\nname: storage\nversion: 1.0.0\n'));
    const template = (index: number): [string, ...string[]] => [
      'helm',
      'template',
      chart,
      '--set',
      `svm=svm-${index}`,
      '--output-dir',
      join(output, String(index)),
    ];
    return { commands: Array.from({ length: clusters }, (_, index) => template(index)), output };
  };
  const parse = (count: number): Work => {
    const script = `require(${JSON.stringify(require.resolve('js-yaml'))}).loadAll(require('fs').readFileSync(process.argv[2], 'utf8'));`;
    return { commands: [node(write('parse.js', script), claimsFile(count))] };
  };
  // Committed, and then one application's claim grows.
  const repository = (applications: number): string => {
    const name = `repository-${applications}`;
    const git = (...args: string[]): void => void execFileSync('git', ['-C', join(folder, name), ...args]);
    const put = (grown: boolean): void =>
      Object.entries(fluxRepository(applications, 10, rendered(), grown)).forEach(([file, text]) =>
        write(join(name, file), text),
      );
    if (!existsSync(join(folder, name))) {
      put(false);
      git('init', '--quiet');
      git('add', '.');
      git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message=Start');
      put(true);
    }
    return join(folder, name);
  };
  const atRoot = (applications: number, ...args: string[]): Work => ({
    commands: [node(CLI, ...args, repository(applications))],
  });

  return [
    {
      name: 'check, a repository of 3,000 applications',
      peerName: 'check, 300',
      prepare: () => [atRoot(3000, 'check'), atRoot(300, 'check')],
      runs: 1,
      atMost: 12,
      atMostMiB: 1024,
    },
    {
      name: 'diff, a repository of 3,000 applications',
      peerName: 'diff, 300',
      prepare: () => [atRoot(3000, 'diff', 'HEAD'), atRoot(300, 'diff', 'HEAD')],
      runs: 1,
      atMost: 12,
      atMostMiB: 1024,
    },
    {
      name: 'cdk8s synth, a repository from init',
      peerName: 'a bare cdk8s app',
      prepare: () => cdk8sApps(join(folder, 'cdk8s')),
      runs: 5,
      atMost: 1.25,
    },
    {
      name: 'synth, 100 clusters',
      peerName: 'helm template per cluster',
      prepare: () => [synth(100), helm(100)],
      runs: 7,
      atMost: 1 / 6,
    },
    {
      name: 'synth, 1,000 clusters',
      peerName: 'synth, 100 clusters',
      prepare: () => [synth(1000), synth(100)],
      runs: 1,
      atMost: 11,
      atMostMiB: 512,
    },
    {
      name: 'check, 20,000 claims',
      peerName: 'parsing with js-yaml',
      prepare: () => [check(20_000), parse(20_000)],
      runs: 7,
      atMost: 1.7,
    },
    {
      name: 'check, 200,000 claims',
      peerName: 'check, 20,000',
      prepare: () => [check(200_000), check(20_000)],
      runs: 1,
      atMost: 12,
    },
    {
      name: 'diff, 200,000 claims',
      peerName: 'diff, 20,000',
      prepare: () => [diff(200_000), diff(20_000)],
      runs: 1,
      atMost: 12,
      atMostMiB: 1024,
    },
    ...[false, true].map((selecting): Comparison => ({
      name: `check, 10,000 static volumes and claims${selecting ? ' with matchExpressions' : ''}`,
      peerName: 'check, 1,000',
      prepare: () => [checkVolumes(10_000, selecting), checkVolumes(1000, selecting)],
      runs: 3,
      atMost: 12,
    })),
    ...(['check', 'diff'] as const).map((command): Comparison => ({
      name: `${command}, 1,000 Trident classes and pools`,
      peerName: `${command}, 100`,
      prepare: () => [trident(command, 1000), trident(command, 100)],
      runs: 3,
      atMost: 12,
    })),
  ];
}
