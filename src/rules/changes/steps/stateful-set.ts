import { isSame } from '../../../kubernetes/field-differences';
import { isDnsSubdomain } from '../../../kubernetes/names';
import { nameOf, valueAt, type StringMap } from '../../../kubernetes/object';
import type { StatefulSet } from '../../../kubernetes/workload-kinds';
import type { Edit, Step, Transition } from '../../../model/rules/change-rule';
import { shellWord, untilFailure } from '../../../text/shell';
import { bytesOf } from '../claim-edits';
import { classNameOf, type ClaimLike } from '../reclaim';
import { expansionSteps, patchClaimCommands } from './grow';
import { isAddressable, isPrintable, kubectlIn, patchFlags } from './kubectl';
import { canMove, copyStep, retainStep, wayBack, type Move } from './move';
import { whilePaused } from './sync';
import { keepClaimsCommands, stopCommands } from './workloads';

/** More claims than this are found in the cluster, and not listed. */
const MOST_NAMED = 100;

/**
 * How the claims of a StatefulSet come to match its new templates, and the StatefulSet is made again around them.
 * Undefined where commands could part a replica from its data, or the input does not give the names.
 */
export function statefulSetSteps({ before, after }: Edit<StatefulSet>, transition: Transition): Step[] | undefined {
  const moves = templateEdits(before, after);
  // Pods that the new selector does not match are never adopted, and keep their successors from being made.
  const keepsPods = isSame(valueAt(before, ['spec', 'selector']), valueAt(after, ['spec', 'selector']));
  if (!moves || !keepsPods || !isAddressable(after)) return undefined;
  const moving = moves.filter((each) => needsNewVolume(each, transition));
  if (!moving.every((each) => canMove(each, transition))) return undefined;

  const inPlace = moves.filter((each) => !moving.includes(each)).flatMap((each) => patchSteps(each, transition));
  const orphan = `${kubectlIn(after)} delete statefulset ${nameOf(after)} --cascade=orphan`;
  if (moving.length === 0) {
    const text = 'Delete the StatefulSet alone. Its pods go on running, and the new one adopts them.';
    return whilePaused(after, [...inPlace, { text, commands: untilFailure([...keepClaimsCommands(before), orphan]) }]);
  }
  const steps = [
    ...inPlace,
    retainStep(moving, transition),
    { text: 'Stop the pods.', commands: untilFailure(stopCommands(before)) },
    ...moving.map((each) => copyStep(each, transition)),
    {
      text: 'Once every claim has moved, delete the StatefulSet alone. A claim of a further ordinal stays as it is, unless you add it to the loop above.',
      commands: [orphan],
    },
  ];
  return [...whilePaused(after, steps), wayBack(moving, stopCommands(after), [orphan])];
}

interface TemplateEdit extends Move {
  /** The claims are called `<stem>-<ordinal>`. */
  readonly stem: string;
}

function templateEdits(before: StatefulSet, after: StatefulSet): TemplateEdit[] | undefined {
  const { replicas = 1, ordinals, volumeClaimTemplates = [] } = before.spec ?? {};
  // The controller gives each claim the labels of the selector.
  const selected = valueAt(before, ['spec', 'selector', 'matchLabels']) as StringMap | undefined;
  const labelled = ({ metadata, spec }: ClaimLike): ClaimLike => ({
    metadata: { ...metadata, labels: { ...metadata?.labels, ...selected } },
    spec,
  });
  const edits = volumeClaimTemplates.flatMap((template) => {
    const successor = after.spec?.volumeClaimTemplates?.find((each) => each.metadata?.name === template.metadata?.name);
    const stem = `${template.metadata?.name}-${nameOf(before)}`;
    if (!successor || !isDnsSubdomain(stem) || !isPrintable([template.spec, successor.spec])) return [];
    const length = replicas > MOST_NAMED ? 0 : replicas;
    const names = Array.from({ length }, (_, index) => `${stem}-${(ordinals?.start ?? 0) + index}`);
    return [{ owner: after, stem, names, before: labelled(template), after: labelled(successor) }];
  });
  return edits.length === volumeClaimTemplates.length ? edits : undefined;
}

function needsNewVolume({ before, after }: Move, transition: Transition): boolean {
  const className = classNameOf(before, transition.before);
  const shapeOf = ({ spec }: ClaimLike): unknown => [spec?.accessModes?.toSorted(), spec?.volumeMode ?? 'Filesystem'];
  // A template that never named a class has not asked for another, whatever becomes of the default.
  const isReclassed =
    !isSame(before.spec?.storageClassName, after.spec?.storageClassName) &&
    className !== classNameOf(after, transition.after);
  return (
    isReclassed ||
    !isSame(shapeOf(before), shapeOf(after)) ||
    bytesOf(after) < bytesOf(before) ||
    (bytesOf(after) > bytesOf(before) && !expansionSteps(className, transition))
  );
}

function patchSteps({ owner, stem, names, before, after }: TemplateEdit, transition: Transition): Step[] {
  const grows = bytesOf(after) > bytesOf(before);
  const { resources, volumeAttributesClassName } = after.spec ?? {};
  const retunes = !!volumeAttributesClassName && volumeAttributesClassName !== before.spec?.volumeAttributesClassName;
  if (!grows && !retunes) return [];
  const spec = {
    ...(grows && { resources: { requests: { storage: resources?.requests?.storage } } }),
    ...(retunes && { volumeAttributesClassName }),
  };
  const kubectl = kubectlIn(owner);
  const pattern = shellWord(`persistentvolumeclaim/${stem.replaceAll('.', '\\.')}-[0-9]+`);
  return [
    ...((grows && expansionSteps(classNameOf(before, transition.before), transition)) || []),
    {
      text: `${grows ? 'Grow each claim, which cannot be undone' : 'Retune each claim'}. The loop finds any of further ordinals, as a scale-down leaves them.`,
      commands: untilFailure([
        ...patchClaimCommands(owner, names, spec),
        `for claim in $(${kubectl} get pvc -o name | grep -Ex ${pattern}); do ${kubectl} patch "$claim" ${patchFlags({ spec })}; done`,
      ]),
    },
  ];
}
