import { isDnsSubdomain } from '../../../kubernetes/names';
import { groupOf, isRecord, valueAt, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import type { ClaimSource, OperatorKind, Path, PodSource } from '../../operator';

/** Groups whose objects hold what other objects should be, or chart values, and make no claim themselves. */
const NOT_OPERATED =
  /(?:^|\.)(?:k8s\.io|fluxcd\.io|fluxcd\.controlplane\.io|helm\.cattle\.io|fleet\.cattle\.io|kyverno\.io|gatekeeper\.sh|kubewarden\.io|(?:policy|apps|work)\.open-cluster-management\.io|crossplane\.io|upbound\.io|kro\.run|template\.openshift\.io|objectbucket\.io|volcano\.sh)$/;
/** A storage system's own resources name the classes that they define. */
const STORAGE_SYSTEM = /storage|csi|provisioner/;
const NOT_OPERATED_KIND = /^(?:Application(?:Set)?|HelmRelease|HelmChart\w*|(?:Cluster)?Policy)$|Patch$/;
const OPAQUE_KEY = /^(?:values(?:Object)?|helm|chart|patch(?:es)?\w*|labels|annotations|matchLabels)$/;
/** An object store has storage classes too, which are not Kubernetes's. */
const OBJECT_STORE = /s3|gcs|bucket|objectStor/i;
const CLASS_KEY = /^storageClass(?:Name)?$|[a-z]StorageClass(?:Name)?$/;
const SIZE_KEYS = ['size', 'storageSize', 'capacity', 'storage'];

/** Describes one object of an unknown kind by its shape. Undefined if nothing in it looks like a claim or a pod. */
export function inferKind(object: KubeObject): OperatorKind | undefined {
  const group = groupOf(object);
  if (!group.includes('.') || NOT_OPERATED.test(group) || NOT_OPERATED_KIND.test(object.kind)) return undefined;
  if (object.$patch !== undefined) return undefined;
  const claims: ClaimSource[] = [];
  const pods: PodSource[] = [];

  const visit = (value: unknown, field: FieldPath): void => {
    if (Array.isArray(value)) return value.forEach((item, index) => visit(item, [...field, index]));
    // A whole object inside another may be meant for any namespace, or cluster.
    if (!isRecord(value) || (value.apiVersion && value.kind && value.kind !== 'PersistentVolumeClaim')) return;
    const at = pathTo(field);
    const claim = { at, role: roleAt(field), completes: true, inheritsClass: true };
    if (isPodSpec(value.spec)) pods.push({ at, template: '.', mounts: [] });
    else if (isClaimSpec(value.spec)) claims.push({ ...claim, template: '.' });
    else if (isClaimSpec(value)) claims.push({ ...claim, spec: '.' });
    else {
      if (isPodSpec(value)) pods.push({ at, spec: '.', mounts: [] });
      for (const [key, child] of Object.entries(value)) {
        if (CLASS_KEY.test(key) && !STORAGE_SYSTEM.test(group) && typeof child === 'string' && isDnsSubdomain(child)) {
          const size = key.startsWith('storageClass') ? SIZE_KEYS.filter((each) => isSize(value[each])) : [];
          const fields = { className: `.${key}`, size: size.map((each) => `.${each}`) };
          claims.push({ ...claim, role: roleAt([...field, key.replace(/storageClass(?:Name)?$/i, '')]), fields });
        } else if (!OPAQUE_KEY.test(key) && !OBJECT_STORE.test(key) && !(key === 'volumes' && isPodSpec(value)))
          visit(child, [...field, key]);
      }
    }
  };
  visit(object.spec, ['spec']);
  return claims.length + pods.length > 0 ? { group, kind: object.kind, claims, pods } : undefined;
}

function isClaimSpec(value: unknown): boolean {
  return valueAt(value, ['resources', 'requests', 'storage']) !== undefined;
}

function isPodSpec(value: unknown): boolean {
  return isRecord(value) && Array.isArray(value.containers) && value.containers.some(isRecord);
}

function isSize(value: unknown): boolean {
  return typeof value === 'string' && /^[\d.]+[MGTP]i?$/.test(value);
}

function pathTo(field: FieldPath): Path {
  return field.map((step) => `[${step}]`).join('');
}

/** The nearest key that says more than that it holds a claim. */
function roleAt(field: FieldPath): string {
  const isTelling = (step: string | number): boolean =>
    typeof step === 'string' && /^[\w-]+$/.test(step) && !/^spec$|claim|pvc|template/i.test(step);
  return String(field.findLast(isTelling) ?? 'embedded');
}
