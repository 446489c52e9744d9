import { fieldsThatDiffer, namesOf } from '../../kubernetes/field-differences';
import { groupOf, nameOf, placeOfField, textAt, type Manifest } from '../../kubernetes/object';
import { belongsToDriver } from '../../model/changes/storage-objects';
import { chartOriginOf } from '../../model/charts/origin';
import type { Cluster } from '../../model/cluster/cluster';
import { resourceOf } from '../../model/cluster/resources';
import { isStorageField, rendersOthers } from '../../rules/changes/unjudged';
import type { Deployment } from '../../sources/deployment';
import { documentsIn } from '../../sources/repository';
import type { Skipped } from '../../sources/skipped';

const STORAGE_KIND = /^kind: ["']?(?:StorageClass|PersistentVolume(?:Claim)?)\b/m;
const SIZE_OR_CLASS = /(?:size|capacity|^storage|storage_?class(?:_?name)?)$/i;
const NOT_RENDERED =
  'storage that no render gives, such as a template that is switched off, or a patch of a remote base.';

/** Sizes and classes in custom resources in which no claim was found. */
export function unreadSettings(cluster: Cluster): Skipped[] {
  return cluster.objects.flatMap((object) => {
    if (object.apiVersion === 'v1' || !/\..*(?<!\bk8s\.io|\bfluxcd\.controlplane\.io)$/.test(groupOf(object)))
      return [];
    const { operator, claims = [] } = resourceOf(cluster, object) ?? {};
    if (operator || claims.length > 0 || chartOriginOf(object)) return [];
    if (rendersOthers(object) || belongsToDriver(object, cluster)) return [];
    const fields = fieldsThatDiffer({}, { spec: object.spec }).filter(
      (field) => SIZE_OR_CLASS.test(String(field.at(-1))) && isStorageField(field),
    );
    const { file, line } = fields.length > 0 ? placeOfField(cluster.sourceOf(object), fields[0]) : {};
    const reason = `settings of a kind that is not described, which are not judged: ${namesOf(fields)}.`;
    return file === undefined ? [] : { file, line, reason, mayHoldStorage: true };
  });
}

/** The templates and patches that write a class, a claim or a volume which is in none of these deployments' renders. */
export async function unrenderedFiles(deployments: readonly Deployment[]): Promise<Skipped[]> {
  const isSeen = new Map<string, boolean>();
  for (const deployment of deployments) {
    const { build } = deployment;
    const mayLeaveOut = build.written.length === 0 || build.skipped.length > 0 || !!build.releases?.length;
    if (!build.needsProgram) continue;
    const manifests = deployment.isRendered ? (await deployment.render()).manifests : [];
    for (const { source } of manifests) isSeen.set(source.file ?? '', true);
    if (!mayLeaveOut) continue;
    for (const { file, text } of build.inputs().values())
      if (!isSeen.get(file) && STORAGE_KIND.test(text)) isSeen.set(file, patchesAny(text, manifests));
  }
  return [...isSeen].flatMap(([file, seen]) => (seen ? [] : { file, reason: NOT_RENDERED, mayHoldStorage: false }));
}

// A prefix and a suffix leave the written name inside the rendered one.
function patchesAny(text: string, manifests: readonly Manifest[]): boolean {
  return documentsIn(text).some(({ value }) =>
    manifests.some(
      ({ object }) =>
        object.kind === textAt(value, 'kind') && nameOf(object).includes(textAt(value, 'metadata', 'name') || '\0'),
    ),
  );
}
