import {
  formatField,
  labelOf,
  placeOfField,
  type FieldPath,
  type KubeObject,
  type Place,
} from '../../kubernetes/object';
import type { Edit } from '../../model/rules/edit';
import type { Finding } from '../../model/rules/rule';
import { judge } from '../../registry/engine';
import { groupBy, sortedUnique } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import type { LoadedCluster } from '../check/loaded-cluster';
import type { Policy } from '../policy/policy';

/** An edit that a rule offers with a finding. */
export interface Offer {
  readonly finding: Finding;
  readonly edit: Edit;
  readonly object: KubeObject;
  readonly field: FieldPath;
  readonly place: Partial<Place>;
}

/** The offers that one piece of text answers, as when clusters share a base, or a list lacks several names. */
export interface Fix extends Omit<Offer, 'finding'> {
  readonly offers: readonly Offer[];
  readonly names: readonly string[];
}

export interface Judgement {
  readonly clusters: readonly LoadedCluster[];
  readonly findings: readonly Finding[];
  readonly offers: readonly Offer[];
}

/** A finding that is waived, or whose rule is off, offers nothing. */
export function judgeForEdits(clusters: readonly LoadedCluster[], policy: Policy): Judgement {
  const offers: Offer[] = [];
  const findings: Finding[] = [];
  for (const { cluster, records } of clusters)
    judge(cluster, {
      waivers: policy.waiversFor(cluster, records),
      onFinding(found, problem) {
        const { edit } = problem;
        const finding = policy.overridden(found);
        if (finding) findings.push(finding);
        if (!edit || !finding) return;
        const { object, field = [] } = edit.type === 'list' ? edit : problem;
        offers.push({ finding, edit, object, field, place: placeOfField(cluster.sourceOf(object), field) });
      },
    });
  return { clusters, offers, findings };
}

export function fixesFrom(all: readonly Offer[]): Fix[] {
  const alike = groupBy(all, ({ place, edit, field, object }) =>
    JSON.stringify([place, labelOf(object), edit.type === 'list' ? [edit.flag, edit.list] : [edit, field]]),
  );
  return [...alike.values()].flatMap((offers) => {
    const names = sortedUnique(offers.flatMap(({ edit }) => (edit.type === 'list' ? edit.name : [])));
    return offers.slice(0, 1).map((first) => ({ ...first, offers, names }));
  });
}

/** The fields that may differ afterwards. */
export function reachOf({ edit, field }: Offer): FieldPath[] {
  if (edit.type === 'list') return [edit.container];
  return edit.type === 'rename' ? [field, field.with(-1, edit.to)] : [field];
}

/** In the imperative. It never shows the old value, which may be a secret. */
export function describeFix({ edit, field, names }: Fix): string {
  if (edit.type === 'list') return `add ${listed(names.map(quoted), 'and')} to ${edit.flag}`;
  if (edit.type === 'quote') return `quote ${formatField(field)}`;
  return `${edit.type === 'rename' ? 'rename' : 'set'} ${formatField(field)} to ${quoted(edit.to)}`;
}
