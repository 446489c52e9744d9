import { existsSync, realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { labelOf } from '../../kubernetes/object';
import { isLive } from '../../model/cluster/provenance';
import { isOutside } from '../../sources/trees/tree';
import { groupBy } from '../../text/order';
import type { Fix } from './offers';
import { NOT_WRITTEN, type Objection } from './proof';
import type { Drafts } from './scopes';
import { SourceFile, type Splice } from './source-file';
import { splicesFor } from './splices';

/** A fix, and the text that would make it. */
export interface Placed {
  readonly fix: Fix;
  /** The file, as findings call it. */
  readonly label: string;
  readonly file: SourceFile;
  readonly splice: Splice;
}

export interface FixPlan {
  readonly made: readonly Placed[];
  readonly left: readonly { readonly fix: Fix; readonly reason: string }[];
}

export interface PlanInput {
  /** What the user named. Nothing else is written, since what else uses it has not been read. */
  readonly paths: readonly string[];
  /** Every file that was read. */
  readonly files: readonly string[];
  readonly objectionsTo: (fixes: readonly Fix[], drafts: Drafts) => Promise<readonly Objection[]>;
}

/** Each try reads the whole input again. */
const MOST_TRIES = 6;

/** Finds the fixes that hold together. Nothing is written. */
export async function planFixes(fixes: readonly Fix[], input: PlanInput): Promise<FixPlan> {
  const placesOf = placer(input);
  const made: Placed[] = [];
  const left: FixPlan['left'][number][] = [];
  const places = new Map<Fix, Placed[]>();
  const rivals = groupBy(fixes, targetOf);
  for (const fix of fixes) {
    const isContested = rivals.get(targetOf(fix))?.some(({ field }) => field.at(-1) !== fix.field.at(-1));
    const found = isContested ? 'Another key is a slip for the same name. Keep one of them.' : placesOf(fix);
    if (typeof found === 'string') left.push({ fix, reason: found });
    else places.set(fix, found);
  }

  // All at once, which is one reading. A batch is halved only when the objection names no culprit.
  const settle = async (some: readonly Fix[]): Promise<void> => {
    const batch = some.flatMap((fix) => places.get(fix)?.[0] ?? []);
    if (batch.length === 0) return;
    const [all, open] = [[...made, ...batch], batch.map(({ fix }) => fix)];
    const drafts = new Map([...splicesByFile(all)].map(([file, splices]) => [file.path, file.bytesWith(splices)]));
    const objections = await input.objectionsTo(
      all.map(({ fix }) => fix),
      drafts,
    );
    if (objections.length === 0) return void made.push(...batch);
    const blamed = open.flatMap((fix) => {
      const objection = objections.find((each) => open.length === 1 || each.fixes.includes(fix));
      return objection ? [{ fix, ...objection }] : [];
    });
    for (const { fix, reason, isMisplaced } of blamed) {
      const rest = isMisplaced ? (places.get(fix)?.slice(1) ?? []) : [];
      places.set(fix, rest);
      if (rest.length === 0) left.push({ fix, reason });
    }
    if (blamed.length > 0) return settle(open);
    const half = Math.ceil(open.length / 2);
    await settle(open.slice(0, half));
    await settle(open.slice(half));
  };
  await settle(fixes);
  return { made, left };
}

export function splicesByFile(made: readonly Placed[]): Map<SourceFile, Splice[]> {
  return new Map([...groupBy(made, ({ file }) => file)].map(([file, all]) => [file, all.map(({ splice }) => splice)]));
}

/** What two renames must not share. Any other fix has no rival. */
function targetOf(fix: Fix): Fix | string {
  const { edit, object, field } = fix;
  return edit.type === 'rename' ? [labelOf(object), ...field.with(-1, edit.to)].join('\n') : fix;
}

/** Gives the places to try for a fix, or why there is none. */
function placer({ paths, files }: PlanInput): (fix: Fix) => Placed[] | string {
  const named = paths.map((path) => realpathSync.native(path));
  const opened = new Map<string, { file: SourceFile; obstacle?: string }>();
  const open = (label: string): { file: SourceFile; obstacle?: string } => {
    const path = realpathSync.native(label);
    const known = opened.get(path);
    if (known) return known;
    const file = new SourceFile(path);
    const isNamed = named.some((each) => !isOutside(relative(each, path).replaceAll(sep, '/')));
    const entry = { file, obstacle: isNamed ? file.obstacle() : 'The file lies outside the paths that you named.' };
    opened.set(path, entry);
    return entry;
  };

  return (fix) => {
    const { place, edit, object } = fix;
    if (isLive(object)) return 'The object was read from a cluster. Mend its source.';
    if (place.file === undefined || !existsSync(place.file)) return NOT_WRITTEN;
    const placesIn = (label: string, line?: number): Placed[] => {
      const { file } = open(label);
      return splicesFor(fix, file, line).map((splice) => ({ fix, label, file, splice }));
    };
    const { obstacle } = open(place.file);
    if (obstacle) return obstacle;
    // A template or a variable may stand between the flag and its list.
    const last = edit.type === 'list' && edit.list?.split(',').at(-1);
    const others = last ? files.filter((each) => each !== place.file && open(each).file.text.includes(last)) : [];
    const found = [
      ...placesIn(place.file, place.line),
      ...others.filter((each) => !open(each).obstacle).flatMap((each) => placesIn(each)),
    ];
    return found.length > 0 ? found.slice(0, MOST_TRIES) : NOT_WRITTEN;
  };
}
