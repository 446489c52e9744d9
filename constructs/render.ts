import { join } from 'node:path';
import type { Cluster } from '../src/model/cluster/cluster';
import { guardSynth } from '../src/commands/diff/synth-guard';
import { InputError } from '../src/text/input-error';
import { clusterFiles, type ClusterFolder } from '../src/commands/output/cluster-folder';
import { LastOutput } from '../src/commands/output/last-output';
import { judgeFleet, worstFirst } from '../src/registry/engine';
import { FindingsError, hasErrors } from '../src/commands/reports/findings-error';
import type { Finding, Unchecked } from '../src/model/rules/rule';
import { waiversIn } from '../src/model/rules/waivers-in';
import { sharedOnce } from '../src/commands/check/shared-findings';
import type { StorageApp } from './app';
import { chartFiles } from './chart-files';
import { Synthesis } from './synthesis';
import { rulesFor } from '../src/registry/rules';

export interface RenderOptions {
  /** The folders are about to replace the last output, so refuse what may not change once it is deployed. */
  readonly replacing?: boolean;
}

export interface RenderedFleet {
  readonly folders: ClusterFolder[];
  /** What several clusters share is given once. */
  readonly findings: Finding[];
  /** The guarantees that could be neither proved nor disproved. */
  readonly unchecked: Unchecked[];
}

/** Renders to memory. Apps are taken one at a time, so a generator keeps only one construct tree alive. */
export function renderFleet(apps: Iterable<StorageApp>, { replacing }: RenderOptions = {}): RenderedFleet {
  const folders: ClusterFolder[] = [];
  const clusters: Cluster[] = [];
  const findings: Finding[] = [];
  const unchecked: Unchecked[] = [];
  const paths = new Set<string>();
  const lastOutputs = new Map<string, LastOutput>();

  for (const app of apps) {
    const path = join(app.outdir, app.cluster);
    // Letter case does not count, since it does not on macOS or Windows.
    if (paths.has(path.toLowerCase()))
      throw new InputError(`${path}: two clusters would be written here. Give each its own name.`);
    paths.add(path.toLowerCase());

    const synthesis = Synthesis.of(app);
    if (!synthesis)
      throw new InputError(`${app.cluster}: the app has no platform. Add one: new StoragePlatform(app, 'storage').`);
    runOwnValidations(app, synthesis);
    const result = synthesis.run();
    clusters.push(result.cluster);
    findings.push(...result.findings);
    unchecked.push(...result.unproved);
    if (hasErrors(result.findings)) continue;
    const manifests = chartFiles(app, result.manifests, (apiObject) => synthesis.made(apiObject));
    folders.push({ path, files: clusterFiles(app.cluster, result.cluster, manifests) });

    if (!replacing) continue;
    const last = lastOutputs.get(app.outdir) ?? new LastOutput(app.outdir);
    lastOutputs.set(app.outdir, last);
    findings.push(...guardSynth(result.cluster, () => last.files(app.cluster)));
  }
  const drivers = [...new Set(clusters.flatMap((cluster) => cluster.drivers))];
  findings.push(...judgeFleet(clusters, rulesFor(drivers).fleetRules, waiversIn).findings);
  if (hasErrors(findings)) throw new FindingsError(toldOnce(worstFirst(findings)));
  return { folders, findings: toldOnce(findings), unchecked };
}

/**
 * A warning points at the last overlay that touches its tier, so the same warning can have another line in each cluster.
 * All take the first one's line, and so count as shared.
 */
function toldOnce(findings: readonly Finding[]): Finding[] {
  const firsts = new Map<string, Finding>();
  return sharedOnce(
    findings.map((finding) => {
      const key = JSON.stringify({ ...finding, cluster: undefined, line: undefined });
      const first = firsts.get(key) ?? finding;
      firsts.set(key, first);
      const isShared = finding.severity !== 'error' && first.cluster !== finding.cluster;
      return isShared ? { ...first, cluster: finding.cluster } : finding;
    }),
  );
}

function runOwnValidations(app: StorageApp, synthesis: Synthesis): void {
  synthesis.managed = true;
  try {
    const errors = app.node.findAll().flatMap(({ node }) => node.validate().map((error) => `${node.path}: ${error}`));
    if (errors.length > 0) throw new InputError(errors.join('\n'));
  } finally {
    synthesis.managed = false;
  }
}
