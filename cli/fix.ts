import { readFileSync, statSync } from 'node:fs';
import { readClusters } from '../src/commands/check/read-clusters';
import type { Change } from '../src/commands/diff/change';
import { compareClusters } from '../src/commands/diff/compare-clusters';
import { isOutOfReach } from '../src/commands/diff/deployments';
import { describeFix, fixesFrom, judgeForEdits, type Judgement } from '../src/commands/fix/offers';
import { patchFor } from '../src/commands/fix/patch';
import { planFixes, splicesByFile, type FixPlan } from '../src/commands/fix/plan';
import { objectionsOfCheck, objectionsOfDiff } from '../src/commands/fix/proof';
import { committed, withDrafts, type Drafts } from '../src/commands/fix/scopes';
import { replaceFile } from '../src/commands/output/transaction';
import { beyondBaseline, readBaseline } from '../src/commands/policy/baseline';
import { Policy } from '../src/commands/policy/policy';
import { printable } from '../src/commands/reports/text';
import { labelOf } from '../src/kubernetes/object';
import { STANDARD_INPUT } from '../src/sources/read';
import { placeOf } from '../src/sources/skipped';
import type { Scope } from '../src/sources/survey';
import { InputError } from '../src/text/input-error';
import { counted } from '../src/text/phrases';
import { check, type CheckOptions } from './check';
import { loadPolicy, sourceOptions } from './judging';
import { scopesAt, withSources } from './sources';
import type { Terminal } from './terminal';

export interface FixOptions extends CheckOptions {
  readonly fix?: boolean;
  readonly dryRun?: boolean;
}

/** Mends what it can, and then checks what is on disk. In a dry run, standard output holds the patch alone. */
export async function fix(paths: readonly string[], options: FixOptions, terminal: Terminal): Promise<number> {
  const { stdout, stderr } = terminal;
  const { dryRun } = options;
  const say = (line: string): unknown => stderr.write(`${printable(line)}\n`);
  if (!options.fix) throw new InputError('--dry-run shows what --fix would change. Give both.');
  if (paths.some((path) => path === STANDARD_INPUT || statSync(path, { throwIfNoEntry: false })?.isFIFO()))
    throw new InputError('--fix edits files, so it cannot take standard input or a pipe. Name the files or folders.');

  const { made, left } = await plan(paths, options, terminal);
  const byFile = splicesByFile(made);
  for (const { path, bytes } of byFile.keys())
    if (!readFileSync(path).equals(bytes)) throw new InputError(`${path}: it changed during the run. Run again.`);
  for (const [file, splices] of byFile) {
    const own = made.filter((each) => each.file === file).toSorted((a, b) => a.splice.line - b.splice.line);
    if (!dryRun) replaceFile(file.path, file.bytesWith(splices), statSync(file.path));
    for (const { fix: each, label, splice } of own)
      say(`${label}:${splice.line}  ${dryRun ? 'would fix' : 'fixed'}  ${labelOf(each.object)}: ${describeFix(each)}`);
    const shown = dryRun && patchFor(file, splices);
    if (shown && 'patch' in shown) stdout.write(shown.patch);
    else if (shown) say(`  The patch leaves out ${own[0]?.label}, since ${shown.reason}.`);
  }
  for (const { fix: each, reason } of left) {
    say(`${placeOf({ file: '', ...each.place })}  left alone  ${labelOf(each.object)}: ${describeFix(each)}`);
    say(`  ${reason}`);
  }
  const done = `${dryRun ? 'Would make' : 'Made'} ${counted(made.length, 'edit')} in ${counted(byFile.size, 'file')}`;
  stderr.write(`${done}${left.length > 0 ? `, and left ${left.length} alone` : ''}.\n\n`);
  return check(paths, options, dryRun ? { ...terminal, stdout: stderr } : terminal);
}

async function plan(paths: readonly string[], options: FixOptions, terminal: Terminal): Promise<FixPlan> {
  const { complete, fleet } = options;
  const { config, drivers, operators } = await loadPolicy(options);
  const baseline = options.baseline === undefined ? [] : readBaseline(options.baseline);
  const sources = sourceOptions({ config, drivers, operators }, options.exclude);
  const scopes = await scopesAt(paths, fleet, terminal);
  const files = new Set<string>();
  const drafted = (drafts: Drafts): Scope[] =>
    scopes.map((each) => withDrafts(each, drafts, (file) => files.add(file)));

  const read = (drafts: Drafts): Promise<Judgement> =>
    withSources(sources, terminal, async ({ clusters, loader }) => {
      const planned = clusters([drafted(drafts)], { fleet, shared: complete });
      const reading = await readClusters(planned, loader, { drivers, operators, complete });
      return judgeForEdits(reading.clusters, new Policy(config, drivers));
    });
  let head: Scope[] | undefined;
  const changesSinceHead = async (drafts: Drafts): Promise<readonly Change[]> => {
    const old = (head ??= scopes.map(committed));
    if (old.every((each) => each.folders.length + each.files.length === 0)) return [];
    return withSources(sources, terminal, async ({ clusters, loader }) => {
      const isSettled = fleet ? undefined : isOutOfReach;
      const planned = clusters([old, drafted(drafts)], { fleet, shared: complete, isSettled });
      const policy = new Policy(config, drivers);
      return (await compareClusters(planned, loader, policy, { complete, fleet, configured: config.waivers ?? [] }))
        .changes;
    });
  };

  const before = await read(new Map());
  const fresh = new Set(beyondBaseline(before.findings, baseline).fresh);
  const fixes = fixesFrom(before.offers.filter(({ finding }) => fresh.has(finding)));
  let uncommitted: Promise<readonly Change[]> | undefined;
  return planFixes(fixes, {
    paths,
    files: [...files],
    async objectionsTo(some, drafts) {
      try {
        const objections = objectionsOfCheck(some, before, await read(drafts));
        if (objections.length > 0) return objections;
        const known = await (uncommitted ??= changesSinceHead(new Map()));
        return objectionsOfDiff(some, known, await changesSinceHead(drafts));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return [{ reason: `The edit could not be judged. ${error.message}`, fixes: uncommitted ? some : [] }];
      }
    },
  });
}
