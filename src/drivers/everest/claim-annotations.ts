import { isRecord, type StringMap } from '../../kubernetes/object';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { byText } from '../../text/order';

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
  return JSON.stringify(Object.fromEntries(Object.entries(map).sort(([a], [b]) => byText(a, b))));
}

/** Undefined unless the text is a JSON object of strings. */
export function parseStringMap(json: string | undefined): StringMap | undefined {
  if (json === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) && Object.values(value).every((each) => typeof each === 'string')
      ? (value as StringMap)
      : undefined;
  } catch {
    return undefined;
  }
}
