import type { Cluster } from '../../model/cluster/cluster';
import {
  groupOf,
  isRecord,
  labelOf,
  listAt,
  nameOf,
  textAt,
  textOf,
  valueAt,
  type FieldPath,
  type KubeObject,
} from '../../kubernetes/object';
import type { RuleInfo } from '../../model/rules/rule';
import { isPlaceholder } from '../../text/placeholder';
import type { Consequence, Difference } from '../../model/rules/change-rule';
import { isSame, isUnder, namesOf, overlaps } from '../../kubernetes/field-differences';
import { isStorageObject } from '../../model/changes/storage-objects';
import { latestVersionOf } from '../../model/changes/transition';
import { isUnfilled } from '../../model/changes/unreadable';
import { claimFieldsOf } from '../../model/changes/operator-claims';
import { chartOriginOf } from '../../model/charts/origin';
import { resourceOf } from '../../model/cluster/resources';

export const notJudged: RuleInfo = {
  id: 'change/not-judged',
  severity: 'warning',
  since: 2,
  symptom: 'A change to storage does something that the review did not foresee.',
  cause: 'No rule knows the field or the kind, or the value is a variable or malformed.',
  fix: "Read what the field does in its driver's documentation, and waive this if it is harmless. Fill in variables first.",
  source: 'cdk8s-storage',
};

const STORAGE_KEY = /(?<!ephemeral-)storage|persistence|persistentVolume|volumeClaim|existingClaim|pvc/i;
/** Settings that choose pods by their volumes, as the descheduler's do. */
export const POD_FILTER = /\w*(?:Storage|Pvc)Pods\b|\bPodsWith\w+/g;
/** Maps whose keys are names that the user chose. */
const BY_NAME = /^(?:controllers|containers|initContainers|service|serviceMonitor|route|ingress|configMaps)$/;
/** Kinds that stand for objects which are not in the input. */
const RENDERERS = ['HelmRelease', 'HelmChart', 'Application', 'ApplicationSet', 'Kustomization', 'Component'];

/** Workloads that take a new pod template, and replace their pods. */
const ROLLED_OUT = ['Deployment', 'DaemonSet', 'CronJob'];
const TEMPLATE_OR_INPUT = /^(?:resources|resourcesTemplate|steps|inputs|inputsFrom|inputStrategy|defaultValues)$/;

/** The last key of a field, in other software's settings, whose value is known not to be secret. */
export const SIZE_OR_CLASS = /^(?:size|storage|storageClass(?:Name)?|enabled)$/;

export function isStorageField(field: FieldPath): boolean {
  return field.some(
    (step, index) =>
      STORAGE_KEY.test(String(step).replace(POD_FILTER, '')) &&
      (step === 'persistence' || !BY_NAME.test(String(field[index - 1]))),
  );
}

export function rendersOthers({ kind }: KubeObject): boolean {
  return RENDERERS.includes(kind);
}

/**
 * The fields of a difference that bear on storage, or undefined if it has nothing to do with that. Of a custom resource
 * that no driver owns, such as a database's or a HelmRelease, those are the fields with a storage word in their path.
 */
export function storageFieldsOf(difference: Difference, old: Cluster, now: Cluster): readonly FieldPath[] | undefined {
  const { before, after, fields } = difference;
  if ((after && isStorageObject(after, now)) || (before && isStorageObject(before, old))) return fields;
  const ofClaims = [...(before ? claimFieldsOf(old, before) : []), ...(after ? claimFieldsOf(now, after) : [])];
  if (!(before && after) && ofClaims.length > 0) return fields;
  if (!before) return undefined;
  if (before.kind === 'CustomResourceDefinition') {
    // Deleting it deletes every object of its kind.
    const [group, kind] = [valueAt(before.spec, ['group']), valueAt(before.spec, ['names', 'kind'])];
    const instance = { apiVersion: `${String(group)}/v1`, kind: String(kind), metadata: {} };
    const hasClaims = (each: KubeObject): boolean =>
      groupOf(each) === group && each.kind === kind && claimFieldsOf(old, each).length > 0;
    return !after && (isStorageObject(instance, old) || old.objects.some(hasClaims)) ? fields : undefined;
  }
  if (before.kind === 'ConfigMap' && after && !now.memo(valuesConfigMaps).has(nameOf(after))) {
    const named = fields.filter(
      (field) => claimLinesIn(valueAt(before, field)) !== claimLinesIn(valueAt(after, field)),
    );
    return named.length > 0 ? named : undefined;
  }
  if (after && ROLLED_OUT.includes(before.kind) && fields.some(isOfEphemeralClaim))
    return fields.filter(isOfEphemeralClaim);
  if (shapesUnseenClaims(before, old) || (after && shapesUnseenClaims(after, now))) {
    const named = fields.filter((field) => field[0] === 'spec' && TEMPLATE_OR_INPUT.test(String(field[1])));
    return !after || named.length > 0 ? named : undefined;
  }
  if (!groupOf(before).includes('.') || groupOf(before).endsWith('.k8s.io')) return undefined;
  const { operator, misshapen = [] } = resourceOf(old, before) ?? {};
  // A kind that is described has no claims but those that were read.
  if (!after) return (operator ? misshapen.length > 0 : hasStorageKey(before.spec)) ? fields : undefined;
  const bearing = [...ofClaims, ...unreadFieldsOf(old, before), ...unreadFieldsOf(now, after)];
  // A block that is on for one side is judged by what it makes there.
  const switches = [before, after].flatMap((each) => chartOriginOf(each)?.switchedOn ?? []);
  const isJudged = (field: FieldPath): boolean => switches.some((each) => isUnder(field, 'spec', 'values', ...each));
  const named = fields.filter(
    (field) =>
      (field[0] === 'spec' && isStorageField(field) && !isJudged(field)) ||
      bearing.some((each) => overlaps(each, field)),
  );
  return named.length > 0 ? named : undefined;
}

function unreadFieldsOf(cluster: Cluster, object: KubeObject): FieldPath[] {
  const { misshapen = [], unfollowed = [] } = resourceOf(cluster, object) ?? {};
  return [...misshapen, ...unfollowed.map(({ field }) => field)];
}

function isOfEphemeralClaim(field: FieldPath): boolean {
  return field.some((step, index) => step === 'ephemeral' && field[index - 2] === 'volumes');
}

/** Whether it is a ResourceSet with claims that was not rendered in full, or a provider of its inputs. */
function shapesUnseenClaims(object: KubeObject, cluster: Cluster): boolean {
  if (groupOf(object) !== 'fluxcd.controlplane.io') return false;
  const sets = cluster.memo(setsWithClaims);
  if (object.kind !== 'ResourceSetInputProvider') return sets.some((each) => labelOf(each) === labelOf(object));
  return sets
    .filter(({ metadata }) => metadata.namespace === object.metadata.namespace)
    .flatMap((each) => listAt(each, 'spec', 'inputsFrom'))
    .some((source) => textAt(source, 'name') === nameOf(object) || valueAt(source, ['selector']) !== undefined);
}

function setsWithClaims(cluster: Cluster): KubeObject[] {
  return cluster.objects.filter((each) => each.kind === 'ResourceSet' && STORAGE_KEY.test(JSON.stringify(each.spec)));
}

/** Some operators, such as OpenShift's monitoring, take their claim templates from a file in a ConfigMap. */
function claimLinesIn(file: unknown): string {
  const text = textOf(file);
  return /^\s*(?:volumeClaimTemplate|storageClassName):/m.test(text)
    ? String(text.match(/^.*(?:storage|claim|ReadWrite).*/gim))
    : '';
}

/** These are judged as the values of their release. */
function valuesConfigMaps(cluster: Cluster): Set<string> {
  const sources = cluster.objects.flatMap((each) => (rendersOthers(each) ? listAt(each, 'spec', 'valuesFrom') : []));
  return new Set(sources.map((each) => textAt(each, 'name')));
}

function hasStorageKey(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasStorageKey);
  const holds = ([key, child]: [string, unknown]): boolean =>
    !isSame(child, { enabled: false }) && (STORAGE_KEY.test(key) || hasStorageKey(child));
  return isRecord(value) && Object.entries(value).some(holds);
}

/** What to say of the part of a difference that is neither `settled` by a rule nor known to be harmless. */
export function unjudgedPart(
  difference: Difference,
  settled: readonly FieldPath[],
  cluster: Cluster,
): (Consequence & { readonly fields: readonly FieldPath[] }) | undefined {
  const { before, after, fields } = difference;
  const base = {
    object: latestVersionOf(difference),
    effect: 'unknown',
    existingVolumes: 'What happens to them is not known.',
  } as const;
  if (!before) return undefined;
  if (!after) {
    if (settled.length > 0) return undefined;
    const message = 'It is removed, and no rule can tell what depends on it.';
    return { ...base, fields, message, fix: 'check that nothing needs it, and that deleting it deletes no data.' };
  }
  const unfilled = new Set(fields.filter((field) => isUnfilled(difference, field)));
  const open = fields.filter(
    (field) =>
      !isHarmless(field, after, cluster) && (unfilled.has(field) || !settled.some((each) => overlaps(field, each))),
  );
  if (open.length === 0) return undefined;
  const hasVariable = open.some((field) => unfilled.has(field));
  return {
    ...base,
    field: open[0],
    fields: open,
    message: `It differs in ${namesOf(open)}, which no rule could judge${hasVariable ? ', since a variable has yet to be filled in' : ''}.`,
    fix: hasVariable
      ? 'fill in the variables on both sides, and compare again.'
      : 'check what that does to the volumes that exist before merging.',
  };
}

/** A claim that goes with its pod; or a label or an annotation, unless its prefix is a driver's or says which class is the default. */
function isHarmless(field: FieldPath, object: KubeObject, cluster: Cluster): boolean {
  if (ROLLED_OUT.includes(object.kind) && isOfEphemeralClaim(field)) return true;
  if (isUnder(field, 'spec', 'template')) return object.kind === 'StatefulSet' && field.includes('image');
  const [root, map, key] = field;
  if (root !== 'metadata' || (map !== 'labels' && map !== 'annotations') || key === undefined) return false;
  const [prefix = '', name] = String(key).split('/');
  if (name === undefined) return true;
  if (name === 'is-default-class') return !isPlaceholder(String(valueAt(object, field)));
  const words = prefix.split('.');
  return !cluster.drivers.some(({ system }) => words.includes(system));
}
