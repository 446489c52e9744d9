import { refOf, type KubeObject } from '../../kubernetes/object';
import { isSame } from '../../kubernetes/field-differences';
import type { Cluster } from '../../model/cluster/cluster';
import type { ChangeWaivers } from '../../model/rules/spent-waivers';
import { notJudged } from '../../rules/changes/unjudged';
import type { Deployment } from '../../sources/deployment';
import type { Loaded } from '../../sources/load';
import type { Skipped } from '../../sources/skipped';
import { groupBy } from '../../text/order';
import { unknownOutcome, type Change } from './change';
import type { Sides } from './deployments';

/** Something that may hold storage and is set aside, with the object or file that stands for it. */
interface Part {
  readonly skipped: Skipped;
  readonly object: KubeObject;
}

const HAPPENS = { added: 'is new', changed: 'differs', removed: 'is gone' };
const FIX = 'render it on both sides, and compare that.';

/** An `unknown` for whatever is set aside, may hold storage, and appears, differs or goes. `said` are not repeated. */
export function setAsideChanges(
  sides: Sides,
  after: Cluster,
  waivers: ChangeWaivers,
  said: readonly Change[],
): Change[] {
  const old = sides.changed.flatMap(({ before, after: now }) => [
    ...partsOf(before),
    ...(before && !now ? failedPartOf(before, sides.before) : []),
  ]);
  const fresh = sides.changed.flatMap((each) => partsOf(each.after));
  const [was, is] = [old, fresh].map((parts) => new Set(parts.map(contentOf)));
  const differing = [
    ...fresh.filter((each) => !was?.has(contentOf(each))),
    ...old.filter((each) => !is?.has(contentOf(each))),
  ];
  const unknown = said.filter(({ effect }) => effect === 'unknown');
  const isSaid = ({ skipped: { objects, file } }: Part): boolean =>
    unknown.some((change) =>
      objects ? objects.some((each) => isSame(refOf(each), change.object)) : change.file === file,
    );

  return [...groupBy(differing, ({ object }) => JSON.stringify(refOf(object))).values()].flatMap((parts) => {
    const [first] = parts;
    if (!first || parts.some(isSaid)) return [];
    const { object, skipped } = first;
    const action = !fresh.includes(first) ? 'removed' : parts.some((each) => old.includes(each)) ? 'changed' : 'added';
    const waived =
      action === 'removed'
        ? waivers.acceptsRemoval(notJudged.id, object, notJudged.severity)
        : waivers.acceptsEdit(notJudged.id, object);
    return {
      action,
      ...unknownOutcome(notJudged, FIX, waived),
      object: refOf(object),
      message: `A part that may hold storage ${HAPPENS[action]}, and was set aside: ${skipped.reason}`,
      fields: [],
      values: [],
      file: skipped.file,
      ...(skipped.line !== undefined && { line: skipped.line }),
      ...(after.name && { cluster: after.name }),
    };
  });
}

/** The same for a part that only moves to another file. */
function contentOf({ skipped: { subject, objects }, object }: Part): string {
  return JSON.stringify([subject, objects || subject === undefined ? refOf(object) : null]);
}

function partsOf(deployment: Deployment | undefined): Part[] {
  return (deployment?.skipped ?? [])
    .filter(({ mayHoldStorage }) => mayHoldStorage)
    .map((skipped) => ({ skipped, object: skipped.objects?.[0] ?? fileOf(skipped, deployment) }));
}

// A build that fails today may have been applied before it broke.
function failedPartOf(deployment: Deployment, { failures }: Loaded): Part[] {
  const file = deployment.build.label;
  return failures
    .filter(({ isTotal, standIn }) => isTotal && standIn.source.file === file)
    .map(({ reason, standIn }) => ({ skipped: { file, reason, mayHoldStorage: true }, object: standIn.object }));
}

// A file's label differs between the sides, and its path in the folder does not.
function fileOf({ file }: Skipped, deployment: Deployment | undefined): KubeObject {
  const paths = [...(deployment?.build.inputs().keys() ?? []), ...(deployment?.build.files ?? [])];
  const name = paths.find((path) => [`/${path}`, `:${path}`].some((end) => `/${file}`.endsWith(end))) ?? file;
  return { apiVersion: '', kind: 'File', metadata: { name } };
}
