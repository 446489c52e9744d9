import { isSame, isUnder, namesOf } from '../../kubernetes/field-differences';
import { groupOf, nameOf, placeOfField, textAt, valueAt, type FieldPath, type Manifest } from '../../kubernetes/object';
import { belongsToDriver } from '../../model/changes/storage-objects';
import { chartOriginOf } from '../../model/charts/origin';
import type { Cluster } from '../../model/cluster/cluster';
import { resourceOf } from '../../model/cluster/resources';
import { isStorageField, rendersOthers } from '../../rules/changes/unjudged';
import type { Deployment } from '../../sources/deployment';
import { documentsIn } from '../../sources/repository';
import type { Skipped } from '../../sources/skipped';

const STORAGE_KIND = /^kind: ["']?(?:StorageClass|PersistentVolume(?:Claim)?)\b/m;
/** In a file of JSON patch operations, and not in a kustomization's inline ones. */
const STORAGE_OPERATION = /^[ -] path: \/\S*\/storage(?:ClassName)?$/m;
const CLAIM_SETTING = /(?:size|capacity|^storage|^claim(?:Name)?|storage_?class(?:_?name)?)$/i;
const NOT_RENDERED =
  'storage that no render gives, such as a template that is switched off, or a patch whose target is not there.';

/** Sizes and classes in custom resources in which no claim was found. */
export function unreadSettings(cluster: Cluster): Skipped[] {
  return cluster.objects.flatMap((object) => {
    if (object.apiVersion === 'v1' || !/\..*(?<!\bk8s\.io|\bfluxcd\.controlplane\.io)$/.test(groupOf(object)))
      return [];
    const { operator, claims = [], pods = [] } = resourceOf(cluster, object) ?? {};
    if (operator || claims.length > 0 || chartOriginOf(object)) return [];
    if (rendersOthers(object) || belongsToDriver(object, cluster)) return [];
    const fields = leavesOf(object.spec, ['spec']).filter(
      (field) =>
        CLAIM_SETTING.test(String(field.at(-1))) &&
        isStorageField(field) &&
        !pods.some((pod) => isUnder(field, ...pod.field)),
    );
    const { file, line } = fields.length > 0 ? placeOfField(cluster.sourceOf(object), fields[0]) : {};
    const reason = `settings of a kind that is not described, which are not judged: ${namesOf(fields)}.`;
    return file === undefined ? [] : { file, line, reason, mayHoldStorage: true };
  });
}

function leavesOf(value: unknown, at: FieldPath): FieldPath[] {
  if (typeof value !== 'object' || value === null) return [at];
  return Object.entries(value).flatMap(([key, each]) =>
    leavesOf(each, [...at, Array.isArray(value) ? Number(key) : key]),
  );
}

/** The templates and patches whose storage is in none of these deployments' renders. */
export async function unrenderedFiles(deployments: readonly Deployment[]): Promise<Skipped[]> {
  const isSettled = new Map<string, boolean>();
  for (const deployment of deployments.filter(({ build }) => build.needsProgram)) {
    const manifests = deployment.isRendered ? (await deployment.render()).manifests : [];
    for (const { source } of manifests) isSettled.set(source.file ?? '', true);
    for (const { file, text } of deployment.build.inputs().values()) {
      if (isSettled.get(file)) continue;
      const isStorage = STORAGE_KIND.test(text) || STORAGE_OPERATION.test(text);
      isSettled.set(file, !isStorage || documentsIn(text).some(({ value }) => hasTakenEffect(value, manifests)));
    }
  }
  return [...isSettled].flatMap(([file, is]) => (is ? [] : { file, reason: NOT_RENDERED, mayHoldStorage: false }));
}

function hasTakenEffect(patch: unknown, manifests: readonly Manifest[]): boolean {
  if (Array.isArray(patch)) {
    return patch.some((operation) => {
      const field = textAt(operation, 'path').split('/').slice(1);
      return manifests.some(({ object }) => isSame(valueAt(object, field), valueAt(operation, ['value'])));
    });
  }
  const [kind, name] = [textAt(patch, 'kind'), textAt(patch, 'metadata', 'name')];
  // A prefix and a suffix leave the written name inside the rendered one.
  return name !== '' && manifests.some(({ object }) => object.kind === kind && nameOf(object).includes(name));
}
