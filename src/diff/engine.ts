import type { Cluster } from '../cluster/cluster';
import { formatField, refOf, type KubeObject } from '../kubernetes/object';
import { toFinding } from '../rules/engine';
import type { Unchecked } from '../rules/rule';
import { Waivers } from '../rules/waivers';
import { waiversIn } from '../rules/waivers-in';
import { redact } from '../text/secrets';
import { toDiff, type Change, type Diff } from './change';
import type { ChangeRule, Consequence, Difference } from './change-rule';
import { identityOf } from './compare';
import { isSame, namesOf } from './fields';
import { introducedBy } from './introduced';
import { changeRulesFor } from './registry';
import { isStorageObject } from './storage-objects';
import { subjectOf, transitionOf } from './transition';

/**
 * Says what applying `after` to a cluster that holds `before` will do. `waivers` gains those that `after` carries as
 * annotations, and those of each removed object.
 */
export function diff(before: Cluster, after: Cluster, waivers = new Waivers()): Diff {
  if (isSame(before.objects, after.objects)) return toDiff({ changes: [], introduced: [], unchecked: [] });
  const cluster = after.name ? { cluster: after.name } : {};
  const unchecked: Unchecked[] = [];
  const transition = transitionOf(before, after, (object, reason) =>
    unchecked.push({ object: refOf(object), reason: redact(reason), ...cluster }),
  );
  const { differences } = transition;

  waiversIn(after, waivers);
  for (const each of differences) if (!each.after) waivers.addFrom(subjectOf(each));
  const introduced = introducedBy(before, after, waivers);

  const differenceOf = indexDifferences(differences);
  const explained = new Set<Difference | undefined>();
  const changes: Change[] = [];
  const record = (rule: ChangeRule, consequence: Consequence): void => {
    const { object, effect, existingVolumes, steps = [] } = consequence;
    const difference = differenceOf(object);
    if (rule.lastResort && explained.has(difference)) return;
    explained.add(difference);
    const { action, fields } = outline(difference);
    changes.push({
      action,
      fields,
      effect,
      ...toFinding(rule, consequence, Object.keys(after.sourceOf(object)).length > 0 ? after : before),
      ...cluster,
      existingVolumes: redact(existingVolumes),
      steps: steps.length > 0 ? steps.map(redact) : [asSentence(redact(consequence.fix))],
      ...(waivers.excuse(rule.id, object) && { severity: 'info', waived: true }),
    });
  };
  for (const rule of changeRulesFor(after.drivers)) rule.check(transition, (each) => record(rule, each));

  const isStorage = (object: KubeObject | undefined, side: Cluster): boolean =>
    !!object && isStorageObject(object, side);
  for (const each of differences) {
    if (!explained.has(each) && (isStorage(each.after, after) || isStorage(each.before, before)))
      changes.push({ ...plainChange(each, each.after ? after : before), ...cluster });
  }
  return toDiff({ changes, introduced: introduced.findings, unchecked: [...unchecked, ...introduced.unchecked] });
}

// A rule nearly always blames the very object that differs, which spares spelling out every identity.
function indexDifferences(differences: readonly Difference[]): (object: KubeObject) => Difference | undefined {
  const byObject = new Map(differences.map((each) => [subjectOf(each), each]));
  let byIdentity: Map<string, Difference> | undefined;
  return (object) =>
    byObject.get(object) ??
    (byIdentity ??= new Map(differences.map((each) => [identityOf(subjectOf(each)), each]))).get(identityOf(object));
}

function outline(difference: Difference | undefined): Pick<Change, 'action' | 'fields'> {
  if (!difference) return { action: 'unchanged', fields: [] };
  const { before, after, fields } = difference;
  return { action: !before ? 'added' : after ? 'changed' : 'removed', fields: fields.map(formatField) };
}

function plainChange(difference: Difference, side: Cluster): Change {
  const { before, after, fields } = difference;
  const object = subjectOf(difference);
  const { file, lineOf } = side.sourceOf(object);
  const line = lineOf?.(fields[0] ?? []);
  const { action, fields: names } = outline(difference);
  return {
    action,
    fields: names,
    effect: 'safe',
    severity: 'info',
    message: !before ? 'It is new.' : after ? `It differs in ${namesOf(fields)}.` : 'It is removed.',
    object: refOf(object),
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
    existingVolumes: 'They are not affected.',
    steps: [],
  };
}

function asSentence(fix: string): string {
  return fix.charAt(0).toUpperCase() + fix.slice(1);
}
