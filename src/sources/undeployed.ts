import { posix } from 'node:path';
import { isRecord } from '../kubernetes/object';
import { lacksNeededField } from '../model/cluster/provenance';
import type { Delivery } from './deployment';
import type { Entry } from './entries';
import { defaultsIn } from './flux/variables';
import { valuesIn } from './render/chart';
import { fixedBuild } from './render/plain';
import type { Repository } from './repository';
import { isEncrypted, mayHoldStorage, type Skipped } from './skipped';

/** Storage that is in the repository, and that nothing in it applies. */
export interface Undeployed {
  readonly skipped: Skipped;
  /** What it would give if it were applied by itself. */
  readonly delivery: Delivery;
}

const DORMANT = 'not deployed: no kustomization, Flux Kustomization or Application that is in use includes it.';
const UNUSED_VALUES = 'Helm values that no release in the repository names.';

/** Keys that only Kubernetes and its charts have. */
const CLAIM_KEY = /^[ -]*(?:storageClass(?:Name)?|existingClaim|persistentVolume|volumeClaimTemplates?):/m;
const STORAGE_KEY = /^[ -]*(?:\w*storage\w*|persisten\w+|pvc?|volumeClaim\w+|existingClaim):/im;

/** Undefined for an entry that has nothing to do with storage. */
export function dormantStorage(repository: Repository, { file, delivery }: Entry): Undeployed | undefined {
  const holdsStorage = (each: string): boolean =>
    STORAGE_KEY.test(repository.text(each)) || mayHoldStorage(repository.text(each), repository.drivers);
  if (!delivery && repository.content(file).manifests.length === 0 && !mayHoldStorage(repository.text(file), []))
    return looseValues(repository, file);
  if (![...(delivery?.build.files ?? [file])].some(holdsStorage)) return undefined;
  if (delivery)
    return undeployed(repository, file, DORMANT, { ...delivery, variables: () => defaultsIn(delivery.build) });
  // What is not whole is a patch that has gone out of use.
  const whole = repository.content(file).manifests.filter(({ object }) => !lacksNeededField(object));
  return undeployed(repository, file, DORMANT, { id: file, build: { ...fixedBuild(whole), isNamed: true } });
}

/** Values that a script, or a person, hands to Helm. Nothing says to which chart, so they are read by their shape. */
export function looseValues(repository: Repository, file: string): Undeployed | undefined {
  const text = repository.text(file);
  const key = /values(?!\.schema)[^/]*$/.test(file) ? STORAGE_KEY : CLAIM_KEY;
  if (!/\.ya?ml$/i.test(file) || !key.test(text) || isEncrypted(text)) return undefined;
  const { manifests, skipped } = repository.content(file);
  const values = manifests.length + skipped.length === 0 ? valuesIn(repository, file) : [];
  if (!isRecord(values[0]?.value)) return undefined;
  const name = posix
    .parse(file)
    .name.toLowerCase()
    .replace(/[^a-z\d]+/g, '-');
  const release = { chart: '', version: '', name, values, place: { file: repository.tree.label(file) } };
  const build = { ...fixedBuild([]), releases: [release] };
  return undeployed(repository, file, UNUSED_VALUES, { id: file, build });
}

function undeployed(repository: Repository, file: string, reason: string, delivery: Delivery): Undeployed {
  const subject = `${repository.local(file)} ${delivery.build.digest()} ${repository.text(file)}`;
  return { skipped: { file: repository.tree.label(file), reason, mayHoldStorage: false, subject }, delivery };
}
