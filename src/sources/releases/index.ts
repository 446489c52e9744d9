import { groupOf, labelOf, listAt, valueAt, type Manifest } from '../../kubernetes/object';
import { sourceFields, syncPolicyOfApplication } from '../argocd/application';
import { withSyncPolicy } from '../../kubernetes/sync-policy';
import { placeIn, type Deployment } from '../deployment';
import { isHelmRelease } from '../flux';
import { kubeConfigOf } from '../flux/kustomization';
import { REMOTE_CHART } from '../render/chart';
import type { Skipped } from '../skipped';
import { argoRelease, remoteChartOf } from './argocd';
import { fluxRelease } from './flux';
import { isK3sChart, k3sRelease } from './k3s';
import { Neighbours } from './neighbours';
import { readRelease } from './objects';
import { withOperatorObjects } from './operator-settings';
import { releaseBehind, standInForRelease, type FoundRelease } from './release';
import { withoutSpec } from './written-values';

export interface Applied {
  readonly deployment: Deployment;
  readonly manifests: readonly Manifest[];
}

/** One cluster's objects, with those that each release of a remote chart would make, or an operator from its settings. */
export function withReleases(
  all: readonly Applied[],
  storageWords: RegExp,
): { manifests: Manifest[]; skipped: Skipped[] } {
  const ids = new Set(all.map(({ deployment }) => deployment.id));
  const neighbours = new Neighbours(
    all.flatMap(({ manifests }) => manifests),
    (manifest) =>
      all
        .find(({ manifests }) => manifests.includes(manifest))
        ?.deployment.build.inputs()
        .values() ?? [],
  );
  const skipped: Skipped[] = [];

  const expand = (manifest: Manifest, deployment: Deployment): Manifest[] => {
    const { object } = manifest;
    const setAside = (each: Skipped): void => void skipped.push({ ...each, deployment: deployment.id });
    const read = (found: FoundRelease): Manifest[] => {
      const result = readRelease(found, storageWords);
      result.skipped.forEach(setAside);
      return result.manifests;
    };
    if (object.kind === 'ConfigMap') return withOperatorObjects(manifest, neighbours);
    const release = releaseBehind(object);
    if (release) return read({ release, holder: manifest });
    if (isK3sChart(object)) {
      const found = k3sRelease(manifest, neighbours);
      return found ? read(found) : [withoutSpec(manifest, 'valuesContent', 'values')];
    }
    if (isHelmRelease(object) && !ids.has(`flux ${labelOf(object)}`)) {
      if (!kubeConfigOf(object)) return read(fluxRelease(manifest, neighbours));
      // Its objects belong to another cluster.
      setAside({
        ...placeIn(manifest),
        reason: REMOTE_CHART,
        mayHoldStorage: storageWords.test(JSON.stringify(object.spec)),
      });
    }
    const isUnfollowed = deployment.build.isNamed && object.kind === 'Application' && groupOf(object) === 'argoproj.io';
    return isUnfollowed
      ? applicationReleases(manifest).flatMap((each) => (each === manifest ? each : expand(each, deployment)))
      : [manifest];
  };
  const manifests = all.flatMap(({ deployment, manifests: own }) => own.flatMap((each) => expand(each, deployment)));
  return { manifests, skipped };
}

/** An Application that comes without its repository. It is kept unless its releases say all that it does. */
function applicationReleases(manifest: Manifest): Manifest[] {
  const { object } = manifest;
  const sources = sourceFields(object).filter(
    (at) => valueAt(object, [...at, 'chart']) ?? valueAt(object, [...at, 'path']),
  );
  const standIns = sources.flatMap((at) => {
    const chart = remoteChartOf(valueAt(object, at));
    if (!chart) return [];
    const files = listAt(object, ...at, 'helm', 'valueFiles').map(() => undefined);
    const standIn = standInForRelease(argoRelease(manifest, at, chart, files));
    return { ...standIn, object: withSyncPolicy(standIn.object, syncPolicyOfApplication(object)) };
  });
  return standIns.length > 0 && standIns.length === sources.length ? standIns : [manifest, ...standIns];
}
