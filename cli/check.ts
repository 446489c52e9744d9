import { failsRun, refuseLostStorage } from '../src/sources/skipped';
import { beyondBaseline, readBaseline, writeBaseline } from '../src/commands/policy/baseline';
import { checkClusters } from '../src/commands/check/clusters';
import { Judged } from '../src/commands/check/judged';
import { readClusters } from '../src/commands/check/read-clusters';
import { sharedOnce } from '../src/commands/check/shared-findings';
import { coverageOf, skippedAsJson } from '../src/commands/reports/coverage';
import { fleetClasses, formatFleetTable } from '../src/commands/reports/fleet-table';
import { formatGithub } from '../src/commands/reports/github';
import { formatGitlab } from '../src/commands/reports/gitlab';
import { formatJson } from '../src/commands/reports/json';
import { formatSarif } from '../src/commands/reports/sarif';
import { formatFindings, formatSkipped, formatUnchecked, palette, tally } from '../src/commands/reports/text';
import { allRules } from '../src/registry/rules';
import { counted } from '../src/text/phrases';
import { nameSkipped, noObjects } from './inputs';
import { exitCodeFor, loadPolicy, sourceOptions, type JudgingOptions } from './judging';
import { scopesAt, withSources } from './sources';
import { EXIT, hasColour, type Terminal } from './terminal';

export interface CheckOptions extends JudgingOptions<'text' | 'json' | 'sarif' | 'github' | 'gitlab'> {
  readonly complete?: boolean;
  readonly fleet?: boolean;
  readonly exclude?: readonly string[];
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

export async function check(paths: readonly string[], options: CheckOptions, terminal: Terminal): Promise<number> {
  const { stdout, stderr } = terminal;
  const policy = await loadPolicy(options);
  const baseline = options.baseline === undefined ? [] : readBaseline(options.baseline);
  const { complete, fleet } = options;
  const { drivers, operators } = policy;
  const scopes = await scopesAt(paths, fleet, terminal);
  const reading = await withSources(sourceOptions(policy, options.exclude), terminal, (sources) =>
    readClusters(
      sources.clusters([scopes], { fleet, shared: complete }),
      sources.loader,
      {
        drivers,
        operators,
        complete,
      },
      true,
    ),
  );
  const { skipped, passedOver, isEmpty } = reading;
  if (isEmpty || options.writeBaseline !== undefined) {
    refuseLostStorage(skipped);
    nameSkipped(skipped, terminal);
  }
  if (isEmpty) throw noObjects(paths, passedOver);
  const { clusters, findings: all, unchecked } = checkClusters(reading.clusters, policy, fleet, reading.undeployed);

  if (options.writeBaseline !== undefined) {
    writeBaseline(options.writeBaseline, all);
    stderr.write(`${options.writeBaseline} now holds ${tally(all)}. With --baseline, only new findings count.\n`);
    return EXIT.clean;
  }

  const { fresh, mended } = beyondBaseline(all, baseline);
  const findings = sharedOnce(fresh);
  const counter = new Judged();
  for (const cluster of clusters) counter.add(cluster);
  for (const { cluster } of reading.undeployed) counter.add(cluster);
  const judged = counter.counts();
  const objects = counted(new Set(clusters.flatMap((cluster) => cluster.objects)).size, 'object');
  const places = clusters.filter(({ name }) => name !== undefined).length;
  const lost = skipped.filter(failsRun).length;
  const summary = [
    `Checked ${objects}${places > 0 ? ` in ${counted(places, 'cluster')}` : ''}: ${tally(findings)}.`,
    coverageOf(judged, skipped),
    lost > 0 &&
      `The check is incomplete: ${counted(lost, 'document')} that may hold storage, or would stop a sync, could not be read.`,
    all.length > fresh.length && `The baseline holds ${all.length - fresh.length} more.`,
    mended > 0 &&
      `${counted(mended, 'baseline entry', 'baseline entries')} no longer found; --write-baseline drops them.`,
    passedOver > 0 &&
      `Passed over ${counted(passedOver, 'file that is not a manifest', 'files that are not manifests')}.`,
  ].filter(Boolean);

  if (options.format === 'text') {
    const paint = palette(hasColour(stdout, terminal));
    const parts = [
      options.fleet && formatFleetTable(clusters),
      formatFindings(findings, paint),
      formatUnchecked(unchecked, paint),
      formatSkipped(skipped, paint),
    ];
    stdout.write([...parts, `${summary.join(' ')}\n`].filter(Boolean).join('\n'));
  } else {
    const formats = {
      json: () =>
        formatJson(
          { findings, unchecked },
          { judged, skipped: skippedAsJson(skipped), ...(options.fleet && { classes: fleetClasses(clusters) }) },
        ),
      sarif: () => formatSarif({ findings, unchecked }, allRules(policy.drivers), skipped),
      github: () => formatGithub(findings, skipped),
      gitlab: () => formatGitlab(findings, skipped),
    };
    stdout.write(formats[options.format]());
    nameSkipped(skipped, terminal);
    stderr.write(`${summary.join(' ')}\n`);
  }
  return lost > 0 ? EXIT.failed : exitCodeFor(findings, options);
}
