import type { Claim } from '../../model/cluster/claims';
import type { Cluster } from '../../model/cluster/cluster';
import { destinationOf } from '../../model/cluster/neighbours';
import { labelOf, nameOf, type KubeObject } from '../../kubernetes/object';
import { formatQuantity, parseQuantity } from '../../kubernetes/quantity';
import { LimitRange, ResourceQuota } from '../../kubernetes/quota-kinds';
import { groupBy } from '../../text/order';
import { listed, quoted } from '../../text/phrases';
import { awaitsVolume, classNameOf, copiesOf, countableClaims, isPerRun, subjectOf } from '../claims/demand';
import { SIZE_FIELD } from '../claims/request-rules';
import { hasNamesake, isLive, isPatch } from '../../model/cluster/provenance';
import type { Rule } from '../../model/rules/rule';

const STORAGE_KEY =
  /^(?:(.+)\.storageclass\.storage\.k8s\.io\/|count\/(?=persistent))?(requests\.storage|persistentvolumeclaims)$/;

export const quotaExceeded: Rule = {
  id: 'quota/exceeded',
  severity: 'error',
  symptom: 'The API server refuses a claim with "exceeded quota". A StatefulSet then stops short of its replicas.',
  cause:
    "A namespace's claims, with one for each replica of a template, add up to more storage or more claims than a ResourceQuota allows, in all or for one class. When they all exist already, this is a warning.",
  fix: 'Raise the quota, or ask for less.',
  source: 'kubernetes/kubernetes pkg/quota/v1/evaluator/core/persistent_volume_claims.go',
  check(cluster, report) {
    for (const object of settled(cluster, cluster.all(ResourceQuota))) {
      const { hard = {}, scopes, scopeSelector } = object.spec ?? {};
      if (scopes?.length || scopeSelector) continue;
      const inNamespace = cluster.memo(claimsByNamespace).get(destinationOf(cluster, object)) ?? [];
      const byClass = groupBy(inNamespace, (claim) => classNameOf(cluster, claim));
      for (const [key, written] of Object.entries(hard)) {
        const [, className, resource] = STORAGE_KEY.exec(key) ?? [];
        const limit = parseQuantity(written);
        if (!resource || limit === undefined) continue;
        if (!object.metadata.namespace && cluster.memo(claimsByNamespace).size > Math.min(1, inNamespace.length))
          report.unchecked(object, 'It names no namespace, so only the claims without one in its folder are counted.');
        const inBytes = resource === 'requests.storage';
        const covered = className ? (byClass.get(className) ?? []) : inNamespace;
        // Jobs can take turns, but the largest of their volumes must fit once.
        const [largestRun] = covered
          .filter((claim) => isPerRun(cluster, claim) && !isLive(claim.object))
          .sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0));
        const amountOf = (claim: Claim): number =>
          (claim === largestRun ? 1 : copiesOf(cluster, claim)) * (inBytes ? Math.ceil(claim.bytes ?? 0) : 1);
        const claims = covered.filter((claim) => amountOf(claim) > 0);
        const total = claims.reduce((sum, claim) => sum + amountOf(claim), 0);
        if (total <= limit) continue;
        const admitted = claims.every(isAdmitted);
        const needed = inBytes ? formatQuantity(total) : String(total);
        const holders = new Set(
          claims.toSorted((a, b) => amountOf(b) - amountOf(a)).map((claim) => labelOf(claim.object)),
        );
        report.problem({
          object,
          field: ['spec', 'hard', key],
          severity: admitted ? 'warning' : 'error',
          message: `${key} is ${written}, but the claims add up to ${needed} (${listed(holders, 'and', 3)}). ${admitted ? 'They exist already, but none can be added or recreated.' : 'The API server will refuse those that come last.'}`,
          fix: `raise it to at least ${needed}, or ${limit === 0 && className ? 'use another class' : 'ask for less'}.`,
        });
      }
    }
  },
};

export const outsideLimitRange: Rule = {
  id: 'quota/outside-limit-range',
  severity: 'error',
  symptom: 'The API server refuses the claim with "minimum storage usage per PersistentVolumeClaim" or "maximum ...".',
  cause: "The claim's size is outside the bounds of a LimitRange in its namespace.",
  fix: 'Ask for a size within the bounds, or widen them.',
  source: 'kubernetes/kubernetes plugin/pkg/admission/limitranger/admission.go',
  check(cluster, report) {
    for (const range of settled(cluster, cluster.all(LimitRange))) {
      for (const { min, max } of range.spec?.limits?.filter(({ type }) => type === 'PersistentVolumeClaim') ?? []) {
        const [least = 0, most = Infinity] = [min, max].map((bound) => parseQuantity(bound?.storage));
        for (const claim of cluster.memo(claimsByNamespace).get(destinationOf(cluster, range)) ?? []) {
          const { bytes, object, origin } = claim;
          if (!bytes || (bytes >= least && bytes <= most)) continue;
          if (origin === 'claim' ? isAdmitted(claim) : !awaitsVolume(cluster, claim)) continue;
          const bound = bytes < least ? `at least ${min?.storage}` : `at most ${max?.storage}`;
          report.problem({
            object,
            field: [...claim.field, ...SIZE_FIELD],
            message: `${subjectOf(claim)} asks for ${claim.spec.resources?.requests?.storage}, but the LimitRange ${quoted(nameOf(range))} wants ${bound}. The API server will refuse it.`,
            fix: `ask for ${bound}, or change the LimitRange.`,
          });
        }
      }
    }
  },
};

function isAdmitted({ origin, object }: Claim): boolean {
  return origin === 'claim' && isLive(object);
}

// Another quota of the same name may override this one with a higher limit.
function settled<T extends KubeObject>(cluster: Cluster, objects: readonly T[]): T[] {
  return objects.filter((object) => !hasNamesake(cluster, object) && !isPatch(cluster, object));
}

function claimsByNamespace(cluster: Cluster): Map<string, Claim[]> {
  return groupBy(countableClaims(cluster), ({ object }) => destinationOf(cluster, object));
}
