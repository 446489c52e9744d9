import { clusterRole } from '../src/doctor/cluster-role';
import { diagnose, type Patient } from '../src/doctor/diagnose';
import { kindsToRead } from '../src/doctor/kinds';
import { readLive } from '../src/doctor/live';
import type { Driver } from '../src/drivers/driver';
import { InputError } from '../src/input-error';
import { filesAt, readManifests } from '../src/manifests/read';
import { toYamlStream } from '../src/manifests/write';
import { formatJson } from '../src/reports/json';
import { formatFindings, formatUnchecked, palette, tally } from '../src/reports/text';
import { counted } from '../src/text/phrases';
import { listIn } from '../src/volcano/rendered-list';
import { filesFrom, loadCluster, noObjects, type LoadedCluster } from './inputs';
import { exitCodeFor, loadPolicy, type JudgingOptions } from './judging';
import { EXIT, hasColour, type Terminal } from './terminal';

export interface DoctorOptions extends JudgingOptions<'text' | 'json'> {
  readonly context?: string;
  readonly from?: readonly string[];
  readonly against?: string;
  readonly timeout: number;
  readonly printRole?: boolean;
}

export async function doctor(options: DoctorOptions, terminal: Terminal): Promise<number> {
  const { stdout } = terminal;
  const policy = await loadPolicy(options);
  if (options.printRole) {
    stdout.write(toYamlStream([clusterRole(policy.drivers)]));
    return EXIT.clean;
  }

  const { against } = options;
  const git = against === undefined ? undefined : readIntended(against, policy.drivers);
  const patient = await readPatient(options, policy.drivers, terminal);
  const intended = git && { cluster: git.cluster, ignored: listIn(against ?? '', git.cluster) };
  const verdict = diagnose(patient, policy, intended, git?.records);

  if (options.format === 'json') stdout.write(formatJson(verdict));
  else {
    const paint = palette(hasColour(stdout, terminal));
    const summary = `Examined ${counted(patient.manifests.length, 'object')}: ${tally(verdict.findings)}.\n`;
    stdout.write(
      [formatFindings(verdict.findings, paint), formatUnchecked(verdict.unchecked, paint), summary]
        .filter(Boolean)
        .join('\n'),
    );
  }
  return exitCodeFor(verdict.findings, options);
}

function readIntended(folder: string, drivers: readonly Driver[]): LoadedCluster {
  const git = loadCluster({ files: filesAt([folder]) }, { drivers });
  if (git.cluster.objects.length === 0) throw noObjects([folder], git.passedOver.length);
  if (git.records.length > 1)
    throw new InputError(`${folder}: it holds ${git.records.length} clusters. Name the folder of one.`);
  return git;
}

async function readPatient(
  { from, context, timeout }: DoctorOptions,
  drivers: readonly Driver[],
  terminal: Terminal,
): Promise<Patient> {
  if (!from)
    return readLive(kindsToRead(drivers), { context, env: terminal.env, signal: AbortSignal.timeout(timeout * 1000) });
  const { manifests, passedOver } = readManifests(await filesFrom(from, terminal), drivers);
  if (manifests.length === 0) throw noObjects(from, passedOver.length);
  return { manifests };
}
