import { parseQuantity } from '../../kubernetes/quantity';
import { LimitRange, ResourceQuota } from '../../kubernetes/quota-kinds';
import { listed } from '../../text/phrases';
import type { ChangeRule } from '../change-rule';
import { isStorageResource } from '../storage-objects';

type Amount = string | number | undefined;

export const quotaLowered: ChangeRule = {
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
      report({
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
    for (const { before, after } of transition.changed(LimitRange)) {
      const [was, is] = [before, after].map(
        ({ spec }) => spec?.limits?.find(({ type }) => type === 'PersistentVolumeClaim')?.max?.storage,
      );
      if (!isLower(is, was)) continue;
      report({
        ...base,
        object: after,
        field: ['spec', 'limits'],
        message: `The largest claim goes from ${was ?? 'no limit'} to ${is}. Larger ones are refused.`,
        fix: 'check that no StatefulSet template or claim in the namespace asks for more.',
      });
    }
  },
};

function isLower(amount: Amount, old: Amount): boolean {
  return (parseQuantity(amount) ?? Infinity) < (parseQuantity(old) ?? Infinity);
}
