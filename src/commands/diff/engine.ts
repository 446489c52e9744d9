import type { Cluster } from '../../model/cluster/cluster';
import { formatField, placeOfField, refOf, type KubeObject } from '../../kubernetes/object';
import { hasPruneMark } from '../../kubernetes/gitops-annotations';
import { syncPolicyOf } from '../../kubernetes/sync-policy';
import { shownObjectOf } from '../../model/charts/origin';
import { toFinding } from '../../registry/engine';
import type { Unchecked } from '../../model/rules/rule';
import { Waivers } from '../../model/rules/waivers';
import { waiversIn } from '../../model/rules/waivers-in';
import { capitalized } from '../../text/phrases';
import { redact } from '../../text/secrets';
import { toDiff, type Change, type Diff } from './change';
import type { Difference, Step } from '../../model/rules/change-rule';
import { companionChanges, type Companions } from './companions';
import { isSame, isUnder, namesOf } from '../../kubernetes/field-differences';
import { introducedBy } from './introduced';
import { rulingsOn, type Ruling } from './rulings';
import { ChangeWaivers } from '../../model/rules/spent-waivers';
import { isStorageObject } from '../../model/changes/storage-objects';
import { latestVersionOf } from '../../model/changes/transition';
import { notJudged, SIZE_OR_CLASS } from '../../rules/changes/unjudged';
import { valuesOf } from './values';
import { companionChanged } from '../../rules/changes/companion-file';
import { rulesFor } from '../../registry/rules';
import { withDoubts } from './releases';

/** What the two sides hold beside their objects. */
export interface DiffContext {
  /** The waivers that came with `before`, and so accept no change now. By default, those in its annotations. */
  readonly held?: Waivers;
  readonly companions?: readonly [before: Companions, after: Companions];
}

/**
 * Says what applying `after` to a cluster that holds `before` will do. `waivers` gains those that `after` carries as
 * annotations.
 */
export function diff(before: Cluster, after: Cluster, waivers = new Waivers(), context: DiffContext = {}): Diff {
  const { held = waiversIn(before), companions = [new Map(), new Map()] } = context;
  const rules = rulesFor(after.drivers).changeRules;
  const accepted = new ChangeWaivers(waiversIn(after, waivers), held);
  const conclude = ({ changes, introduced, unchecked }: Omit<Diff, 'findings'>): Diff =>
    toDiff({
      changes: [...changes, ...companionChanges({ companions, clusters: [before, after] }, changes, accepted)],
      introduced: [...introduced, ...accepted.spent([...rules, notJudged, companionChanged], after)],
      unchecked,
    });
  if (isSame(before.objects, after.objects)) return conclude({ changes: [], introduced: [], unchecked: [] });

  const cluster = after.name ? { cluster: after.name } : {};
  const unchecked: Unchecked[] = [];
  const introduced = introducedBy(before, after, waivers);
  const isFrom = (side: Cluster, object: KubeObject): boolean => Object.keys(side.sourceOf(object)).length > 0;

  const toChange = ({ difference, report }: Ruling): Change => {
    const outline = outlineOf(difference, after);
    if (!report) return { ...outline, ...plainChange(difference as Difference, difference?.after ? after : before) };
    const { rule, consequence } = report;
    const { effect, existingVolumes, steps = [] } = consequence;
    // A rule may have been given a copy of the object, which has no place in a file.
    const isPlaced = !difference || [after, before].some((side) => isFrom(side, consequence.object));
    const object = isPlaced ? consequence.object : latestVersionOf(difference);
    const finding = toFinding(rule, { ...consequence, object }, isFrom(after, object) ? after : before);
    const waived =
      outline.action === 'removed'
        ? accepted.acceptsRemoval(rule.id, shownObjectOf(object), finding.severity)
        : accepted.acceptsEdit(rule.id, shownObjectOf(object));
    return {
      ...outline,
      effect,
      ...finding,
      message: [finding.message, ...policyBehind(object, outline.action, effect)].join(' '),
      existingVolumes: redact(existingVolumes),
      ...stepsOf(steps.length > 0 ? steps : [capitalized(consequence.fix)]),
      ...(waived && { severity: 'info', waived }),
    };
  };
  const rulings = rulingsOn(before, after, rules, (object, reason) =>
    unchecked.push({ object: refOf(shownObjectOf(object)), reason: redact(reason), ...cluster }),
  );
  const changes = withDoubts(rulings, before, after, rules).map((ruling) => ({ ...toChange(ruling), ...cluster }));
  return conclude({ changes, introduced: introduced.findings, unchecked: [...unchecked, ...introduced.unchecked] });
}

function stepsOf(given: readonly Step[]): Pick<Change, 'steps' | 'commands' | 'undo'> {
  const all = given.map((step) => (typeof step === 'string' ? { text: step, commands: [] } : step));
  const shown = ({ text, commands }: (typeof all)[number]): NonNullable<Change['undo']> => ({
    text: redact(text),
    commands: commands.map(redact),
  });
  const forward = all.filter((step) => !('undoes' in step)).map(shown);
  const undo = all.find((step) => 'undoes' in step);
  return {
    steps: forward.map(({ text }) => text),
    ...(forward.some(({ commands }) => commands.length > 0) && { commands: forward.map(({ commands }) => commands) }),
    ...(undo && { undo: shown(undo) }),
  };
}

/** Says where an outcome comes from that the object's own annotations do not explain. */
function policyBehind(object: KubeObject, action: Change['action'], effect: Change['effect']): string[] {
  const { tool, owner, prune, force, isDeleted } = syncPolicyOf(object) ?? {};
  if (owner === undefined) return [];
  if (action !== 'removed') return force && effect !== 'safe' ? [`${owner} has force on.`] : [];
  if (isDeleted)
    return [`${owner} goes too, and ${prune ? 'takes its objects with it' : 'leaves its objects behind'}.`];
  if (hasPruneMark(object)) return [];
  if (prune) return [`${owner} prunes.`];
  return [
    tool === 'argocd' ? `${owner} does not prune by itself, though a sync by hand can.` : `${owner} does not prune.`,
  ];
}

function outlineOf(difference: Difference | undefined, cluster: Cluster): Pick<Change, 'action' | 'fields' | 'values'> {
  if (!difference) return { action: 'unchanged', fields: [], values: [] };
  const { before, after, fields } = difference;
  // Pod templates and other software's settings hold secrets in more shapes than can be recognised.
  const shown = isStorageObject(latestVersionOf(difference), cluster)
    ? fields.filter((field) => !isUnder(field, 'spec', 'template'))
    : fields.filter((field) => SIZE_OR_CLASS.test(String(field.at(-1))));
  return {
    action: !before ? 'added' : after ? 'changed' : 'removed',
    fields: fields.map(formatField),
    values: valuesOf(before, after, shown),
  };
}

function plainChange(difference: Difference, side: Cluster): Omit<Change, 'action' | 'fields' | 'values'> {
  const { before, after, fields } = difference;
  const object = latestVersionOf(difference);
  const { file, line } = placeOfField(side.sourceOf(object), fields[0]);
  return {
    effect: 'safe',
    severity: 'info',
    message: !before ? 'It is new.' : after ? `It differs in ${namesOf(fields)}.` : 'It is removed.',
    object: refOf(shownObjectOf(object)),
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
    existingVolumes: 'They are not affected.',
    steps: [],
  };
}
