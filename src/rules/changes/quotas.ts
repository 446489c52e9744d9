import { defaultClassesOf } from '../../model/cluster/claims';
import { nameOf, valueAt } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import { LimitRange, OF_CLASS, ResourceQuota } from '../../kubernetes/quota-kinds';
import { quotasByNamespace } from '../../model/cluster/quotas';
import { listed, quoted } from '../../text/phrases';
import type { ChangeRule } from '../../model/rules/change-rule';
import { fieldsUnder } from '../../kubernetes/field-differences';
import { isStorageResource } from '../../model/changes/storage-objects';

type Amount = string | number | undefined;

const quotaLowered: ChangeRule = {
  id: 'change/quota-lowered',
  severity: 'warning',
  symptom: 'New claims and resizes are refused with "exceeded quota", or for their size.',
  cause: 'A quota or a largest claim size was lowered, perhaps below what the namespace uses already.',
  fix: 'Compare the new limit with what is in use before merging.',
  source: 'kubernetes/kubernetes pkg/quota/v1/evaluator/core/persistent_volume_claims.go',
  check(transition, report) {
    const base = {
      effect: 'new-volumes-only',
      existingVolumes: 'They are kept, even above the limit, but may be unable to grow.',
    } as const;
    for (const old of [...transition.removed(ResourceQuota), ...transition.removed(LimitRange)])
      transition.understood(old, [[]]);
    for (const { after, fields } of transition.changed(ResourceQuota)) {
      const amounts = fieldsUnder(fields, 'spec.hard');
      transition.understood(
        after,
        amounts.filter((field) => parseQuantity((valueAt(after, field) as Amount) ?? 0) !== undefined),
      );
    }
    const quotas = [
      ...transition.changed(ResourceQuota),
      ...transition.added(ResourceQuota).map((after) => ({ before: undefined, after })),
    ];
    for (const { before, after } of quotas) {
      const old = before?.spec?.hard ?? {};
      const lowered = Object.entries(after.spec?.hard ?? {}).filter(
        ([name, amount]) => isStorageResource(name) && isLower(amount, old[name]),
      );
      const [first] = lowered;
      if (!first) continue;
      const moves = lowered.map(([name, amount]) => `${name} from ${old[name] ?? 'no limit'} to ${amount}`);
      report.problem({
        ...base,
        object: after,
        field: ['spec', 'hard', first[0]],
        // Each new tier adds a limit of its own, which takes nothing away.
        severity: lowered.some(([name]) => old[name] !== undefined || (before && !name.includes('/')))
          ? 'warning'
          : 'info',
        message: `The quota lowers ${listed(moves, 'and', 4)}. Claims and resizes beyond that are refused.`,
        fix: 'compare it with what the namespace uses (kubectl describe resourcequota) before merging.',
      });
    }
    for (const { before, after, fields } of transition.changed(LimitRange)) {
      transition.understood(after, fieldsUnder(fields, 'spec.limits'));
      const [was, is] = [before, after].map(({ spec }) =>
        spec?.limits?.find(({ type }) => type === 'PersistentVolumeClaim'),
      );
      const [max, oldMax, min, oldMin] = [is?.max, was?.max, is?.min, was?.min].map((each) => each?.storage);
      const moves = [
        isLower(max, oldMax) &&
          `The largest claim goes from ${oldMax ?? 'no limit'} to ${max}. Larger ones are refused.`,
        isLower(oldMin ?? 0, min ?? 0) &&
          `The smallest claim goes from ${oldMin ?? 'no limit'} to ${min}. Smaller ones are refused.`,
      ].filter(Boolean);
      if (moves.length === 0) continue;
      report.problem({
        ...base,
        object: after,
        field: ['spec', 'limits'],
        message: moves.join(' '),
        fix: 'check that no StatefulSet template or claim in the namespace asks for a size beyond that.',
      });
    }
  },
};

function isLower(amount: Amount, old: Amount): boolean {
  return (parseQuantity(amount) ?? Infinity) < (old === undefined ? Infinity : (parseQuantity(old) ?? NaN));
}

const RESOURCES = ['requests.storage', 'persistentvolumeclaims'];

const defaultClassQuota: ChangeRule = {
  id: 'change/default-class-quota',
  severity: 'warning',
  since: 2,
  symptom: "A namespace's claims that name no class are no longer capped, or are all refused.",
  cause: 'A quota names its classes, and does not follow the default to another class.',
  fix: 'Give each tenant an allowance on the new default class.',
  source: 'kubernetes/kubernetes pkg/quota/v1/evaluator/core/persistent_volume_claims.go',
  check({ before, after }, report) {
    const oldDefaults = defaultClassesOf(before).map(nameOf);
    const now = defaultClassesOf(after)
      .map(nameOf)
      .find((name) => !oldDefaults.includes(name));
    if (now === undefined) return;
    const [old] = oldDefaults;
    const earlier = quotasByNamespace(before);
    for (const [namespace, quotas] of quotasByNamespace(after)) {
      const past = earlier.get(namespace) ?? [];
      // With no default before, any class that the namespace was held to counts.
      const capped = old === undefined ? classesIn(past).filter((name) => name !== now) : [old];
      const limitsOf = (name: string): number[] =>
        RESOURCES.map((resource) => limitIn(past, name + OF_CLASS + resource));
      const limits = RESOURCES.map((resource) => limitIn(quotas, now + OF_CLASS + resource));
      const overall = RESOURCES.map((resource) => limitIn(quotas, resource));
      const escapes =
        limits.every((limit) => limit === Infinity) &&
        capped.some((name) => limitsOf(name).some((limit, index) => limit < (overall[index] ?? Infinity)));
      const locked = limits.includes(0) && past.length > 0 && old !== undefined && !limitsOf(old).includes(0);
      const object = quotas.find((quota) => classesIn([quota]).length > 0) ?? quotas[0];
      if (!object || !(escapes || locked)) continue;
      report.problem({
        object,
        field: ['spec', 'hard'],
        effect: 'new-volumes-only',
        message: locked
          ? `The default class becomes ${quoted(now)}, on which this quota allows nothing, so claims that name no class are refused.`
          : `The default class becomes ${quoted(now)}, which this quota does not limit, so claims that name no class escape its limit on ${listed(capped.map(quoted), 'and', 3)}.`,
        existingVolumes: 'They keep their class, and count against it.',
        fix: `give the namespace an allowance on ${quoted(now)}. For a tenant, that is an entry in its tiers.`,
      });
    }
  },
};

function classesIn(quotas: readonly ResourceQuota[]): string[] {
  const keys = quotas.flatMap(({ spec }) => Object.keys(spec?.hard ?? {}));
  return [...new Set(keys.filter((key) => key.includes(OF_CLASS)).map((key) => key.slice(0, key.indexOf(OF_CLASS))))];
}

/** Every quota of a namespace applies, so the lowest counts. */
function limitIn(quotas: readonly ResourceQuota[], resource: string): number {
  const amounts = quotas.flatMap(({ spec }) => spec?.hard?.[resource] ?? []);
  return Math.min(...amounts.map((amount) => parseQuantity(amount) ?? Number.MAX_VALUE));
}

export const quotaChangeRules = [quotaLowered, defaultClassQuota];
