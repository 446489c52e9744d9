import { parseJson } from '../../formats/json';
import { isRecord, valueAt, type StringMap } from '../../kubernetes/object';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { sortedEntries } from '../../text/order';
import { KEY } from './names';

/**
 * Everest documents some settings, such as the encryption key, on claims only. A tier records them on its class as
 * JSON, where the claim helpers and the rules find them, in any repository.
 */
export const CLAIM_ANNOTATIONS = 'cdk8s-storage/claim-annotations';

/** Stands for the claim's namespace and name in a recorded path. */
export const EACH_CLAIM = '/{namespace}/{name}';

export function recordClaimAnnotations(annotations: Readonly<Record<string, string | undefined>>): StringMap {
  const json = sortedJson(annotations);
  return json === '{}' ? {} : { [CLAIM_ANNOTATIONS]: json };
}

export function claimAnnotationsOf({ metadata }: StorageClass): StringMap {
  return parseStringMap(metadata.annotations?.[CLAIM_ANNOTATIONS]) ?? {};
}

/** The same text whatever the order of the keys. */
export function sortedJson(map: Readonly<Record<string, string | undefined>>): string {
  return JSON.stringify(Object.fromEntries(sortedEntries(map)));
}

/** Undefined unless the text is a JSON object of strings. */
export function parseStringMap(json: string | undefined): StringMap | undefined {
  if (json === undefined) return undefined;
  const value = parseJson(json);
  return isRecord(value) && Object.values(value).every((each) => typeof each === 'string')
    ? (value as StringMap)
    : undefined;
}

/** The first of these tags that CCE puts on every disk itself. */
export function systemTagIn(tags: StringMap | undefined): string | undefined {
  return ['CCE-Cluster-ID', 'CCE-Cluster-Name', 'CCE-Namespace'].find((key) => tags?.[key] !== undefined);
}

/** By prop, the annotations that encrypt an SFS file system. */
export const SFS_KEY = { cryptKeyId: KEY.cryptKeyId, cryptAlias: KEY.cryptAlias, cryptDomainId: KEY.cryptDomainId };

/** Of keys that work only together, those that are missing beside one that is there. */
export function missingBeside(keys: readonly string[], settings: object): string[] {
  const missing = keys.filter((key) => valueAt(settings, [key]) === undefined);
  return missing.length < keys.length ? missing : [];
}
