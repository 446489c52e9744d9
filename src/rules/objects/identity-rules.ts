import { isDeepStrictEqual } from 'node:util';
import type { Cluster } from '../../model/cluster/cluster';
import { destinationOf } from '../../model/cluster/neighbours';
import type { Kind } from '../../kubernetes/kind';
import { isDnsLabel, isDnsSubdomain, isQualifiedName } from '../../kubernetes/names';
import { groupOf, type FieldPath, type KubeObject, placeOfField } from '../../kubernetes/object';
import {
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  VolumeSnapshot,
  VolumeSnapshotClass,
} from '../../kubernetes/storage-kinds';
import { groupBy } from '../../text/order';
import { quoted } from '../../text/phrases';
import { nearest } from '../../text/spelling';
import type { Rule } from '../../model/rules/rule';
import { isPlaceholder } from '../../text/placeholder';
import { isLive, isPatch, namesakesIn } from '../../model/cluster/provenance';

const KINDS: readonly Kind[] = [
  StorageClass,
  PersistentVolume,
  PersistentVolumeClaim,
  VolumeSnapshotClass,
  VolumeSnapshot,
];

/** By API group. With a misspelt kind, nothing that such an object deploys is applied. */
const DEPLOYING_KINDS = new Map([
  ['kustomize.toolkit.fluxcd.io', ['Kustomization']],
  ['helm.toolkit.fluxcd.io', ['HelmRelease']],
  ['fluxcd.controlplane.io', ['ResourceSet', 'FluxInstance']],
  ['argoproj.io', ['Application', 'ApplicationSet']],
]);

/** The kind of Flux or Argo CD that an object's own misspells. */
export function intendedDeployingKind(object: KubeObject): string | undefined {
  const kind = nearest(object.kind, DEPLOYING_KINDS.get(groupOf(object)) ?? []);
  return kind === object.kind ? undefined : kind;
}

export const duplicateObject: Rule = {
  id: 'object/duplicate',
  severity: 'error',
  symptom:
    'Kustomize refuses to build, or two definitions overwrite each other, or the second is refused as a change to an immutable field.',
  cause:
    'One object is defined twice. That is an error in a synth, whose output is applied as a whole, and otherwise a warning, since the files may be alternatives.',
  fix: 'Keep one definition, or rename one. Check alternatives, such as overlays, one at a time.',
  source: 'kubernetes-sigs/kustomize api/resmap/reswrangler.go',
  check(cluster, report) {
    for (const namesakes of [...namesakesIn(cluster).values()].flatMap((each) => byDestination(cluster, each))) {
      const [first, ...others] = namesakes.filter((each) => !isLive(each) && !isPatch(cluster, each));
      if (!first || !(cluster.platform || KINDS.some((kind) => isOf(kind, first)))) continue;
      for (const object of others) {
        const same = isDeepStrictEqual(first, object);
        // Only a cluster's folder has a Kustomization, which refuses even equal copies.
        if (same && !cluster.platform?.cluster) continue;
        report.problem({
          object,
          field: ['metadata', 'name'],
          severity: cluster.platform && !same ? 'error' : 'warning',
          message: same
            ? `It is also defined ${placeOf(cluster, first)}. Kustomize refuses a folder that holds an object twice.`
            : `It is also defined ${placeOf(cluster, first)}, with other content. Only one of the two can exist in a cluster.`,
          fix: 'remove one definition, or rename it.',
        });
      }
    }
  },
};

export const invalidName: Rule = {
  id: 'object/invalid-name',
  severity: 'error',
  symptom: 'The API server refuses the object.',
  cause:
    'A storage object has no name, or its name, namespace or provisioner has characters that Kubernetes does not allow there.',
  fix: 'Use lower-case letters, digits and "-", with a letter or digit at each end.',
  source: 'kubernetes/apimachinery pkg/util/validation/validation.go',
  check(cluster, report) {
    const judge = (object: KubeObject, field: FieldPath, value: string, valid: boolean, allowed: string): void => {
      if (valid || isPlaceholder(value) || isPatch(cluster, object)) return;
      const what = field.at(-1);
      const fault = value === '' ? `It has no ${what}` : `${quoted(value)} is not a valid ${what}`;
      report.problem({ object, field, message: `${fault}, so the API server will refuse it.`, fix: `use ${allowed}.` });
    };
    for (const kind of KINDS) {
      for (const object of cluster.all(kind)) {
        const { name = '', generateName, namespace } = object.metadata;
        const valid = name === '' ? !!generateName : isDnsSubdomain(name);
        judge(
          object,
          ['metadata', 'name'],
          name,
          valid,
          'up to 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end',
        );
        if (namespace && kind.scope === 'Namespaced')
          judge(
            object,
            ['metadata', 'namespace'],
            namespace,
            isDnsLabel(namespace),
            'up to 63 lower-case letters, digits and "-"',
          );
      }
    }
    for (const each of cluster.all(StorageClass)) {
      const valid = isQualifiedName(each.provisioner.toLowerCase());
      judge(
        each,
        ['provisioner'],
        each.provisioner,
        valid,
        'the name that the driver registers, such as "disk.csi.example.com"',
      );
    }
  },
};

export const wrongApiVersion: Rule = {
  id: 'object/api-version',
  severity: 'error',
  symptom: 'The apply fails with "no matches for kind" or "apiVersion not set".',
  cause:
    'A storage object has no apiVersion, or one that is misspelt or no longer served, or a misspelt kind, as a Flux or Argo CD object may too. Snapshot objects at v1beta1 get a warning, since clusters with old snapshot CRDs still serve it.',
  fix: 'Use the v1 version of its API group.',
  source: 'Kubernetes, Deprecated API Migration Guide; kubernetes-csi/external-snapshotter client/config/crd',
  check(cluster, report) {
    const nearestKinds = new Map<string, Kind | undefined>();
    for (const object of cluster.objects) {
      if (!nearestKinds.has(object.kind)) nearestKinds.set(object.kind, kindLike(object.kind));
      const kind = nearestKinds.get(object.kind);
      const group = groupOf(object);
      const intended = kind?.group === group ? kind.name : intendedDeployingKind(object);
      if (intended && intended !== object.kind) {
        report.problem({
          object,
          field: ['kind'],
          message: `There is no kind ${quoted(object.kind)}, so it cannot be applied.`,
          fix: `set kind to ${intended}.`,
        });
      }
      if (kind?.name !== object.kind) continue;
      const { apiVersion } = object;
      const served = kind.group ? `${kind.group}/v1` : 'v1';
      if (apiVersion === served || isLive(object) || isPlaceholder(apiVersion) || isForeign(kind, object)) continue;
      const old = apiVersion === `${VolumeSnapshot.group}/v1beta1` && isOf(kind, object);
      // A platform writes v1beta1 only when it is told that the cluster needs it.
      if (old && cluster.platform && kind === VolumeSnapshotClass) continue;
      report.problem({
        object,
        field: ['apiVersion'],
        severity: old ? 'warning' : 'error',
        message: old
          ? `Current snapshot CRDs no longer serve ${apiVersion}. Only a cluster with old ones will accept it.`
          : `${apiVersion ? `${kind.name} is not served at ${quoted(apiVersion)}` : 'It has no apiVersion'}, so it cannot be applied.`,
        fix: `set apiVersion to ${served}.`,
      });
    }
  },
};

function byDestination(cluster: Cluster, namesakes: readonly KubeObject[]): (readonly KubeObject[])[] {
  const namespaced = KINDS.some((kind) => kind.scope === 'Namespaced' && kind.name === namesakes[0]?.kind);
  return namespaced ? [...groupBy(namesakes, (each) => destinationOf(cluster, each)).values()] : [namesakes];
}

function kindLike(written: string): Kind | undefined {
  const match = nearest(
    written,
    KINDS.map(({ name }) => name),
  );
  return KINDS.find(({ name }) => name === match);
}

function isOf(kind: Kind, object: KubeObject): boolean {
  return object.kind === kind.name && groupOf(object) === kind.group;
}

// Any custom resource may reuse the name of a kind, and its group always has a dot.
function isForeign(kind: Kind, object: KubeObject): boolean {
  const group = groupOf(object);
  return group.includes('.') && !nearest(group, [kind.group, StorageClass.group]);
}

function placeOf(cluster: Cluster, object: KubeObject): string {
  const { construct } = cluster.sourceOf(object);
  const { file, line } = placeOfField(cluster.sourceOf(object));
  if (file !== undefined) return `at ${file}${line === undefined ? '' : `:${line}`}`;
  return construct === undefined ? 'earlier' : `by ${construct}`;
}
