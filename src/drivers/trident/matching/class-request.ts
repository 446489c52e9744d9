import { perObject } from '../../../text/memoize';
import { CSI_PREFIX } from '../../../kubernetes/csi-parameters';
import type { FieldPath, KubeObject, StringMap } from '../../../kubernetes/object';
import type { StorageClass } from '../../../kubernetes/storage-kinds';
import { parseGoBool } from '../../../model/parameters/parameters';
import { asksForFsx, fsxPoolList } from '../fsx-class';
import { PREFIX, TIER_LABEL } from '../names';
import { parsePoolList, type PoolList } from './pool-list';
import { parseSelector, type Parsed, type Selector } from './selector';

const STRING_ATTRIBUTES = ['backendType', 'media', 'provisioningType', 'region', 'zone', 'nasType', 'sanType'];
export const BOOL_ATTRIBUTES = ['snapshots', 'clones', 'encryption', 'replication'];
/** Left over from Trident's tests: they parse, and no ONTAP pool offers them. */
export const TEST_BOOL_ATTRIBUTES = ['recoveryTest', 'testingAttribute', 'nonexistentBool'];

export type PoolListKey = 'storagePools' | 'additionalStoragePools' | 'excludeStoragePools';

const POOL_LISTS: ReadonlyMap<string, PoolListKey> = new Map([
  ['storagePools', 'storagePools'],
  ['additionalStoragePools', 'additionalStoragePools'],
  ['requiredStorage', 'additionalStoragePools'],
  ['excludeStoragePools', 'excludeStoragePools'],
]);

/** A selector or a pool list, where it is written. */
export type Written<T> = Parsed<T> & { readonly key: string; readonly field: FieldPath };

/** What a class asks of a pool. */
export interface ClassRequest extends Partial<Record<PoolListKey, PoolList>> {
  /** False when a parameter makes Trident drop the class. The rest is then what it would ask without that parameter. */
  readonly registered: boolean;
  /** All but the selectors. Booleans are "true" or "false". */
  readonly attributes: ReadonlyMap<string, string>;
  /** Under `selector`, and under its alias `labels`. */
  readonly selectors: ReadonlyMap<string, Selector>;
  /** Equal for two classes that ask the same of a pool. */
  readonly key: string;
  readonly writtenSelectors: readonly Written<Selector>[];
  readonly writtenLists: readonly Written<PoolList>[];
}

export function withoutPrefix(key: string): string {
  return key.startsWith(PREFIX) && key !== `${PREFIX}fsType` ? key.slice(PREFIX.length) : key;
}

/** Trident skips a bad parameter on a class that its operator manages. */
export function isForgiven({ metadata, parameters }: KubeObject): boolean {
  return (
    metadata.annotations?.[`${PREFIX}configuratorStatus`] !== undefined ||
    asksForFsx(parameters as StringMap | undefined)
  );
}

/** Whether the class asks for the pools of particular tiers. */
export function selectsByTier({ selectors }: ClassRequest): boolean {
  return [...selectors.values()]
    .flat()
    .some(({ label, operator }) => label === TIER_LABEL && ['=', 'in'].includes(operator));
}

export const requestOf = perObject(readRequest);

// processStorageClass in frontend/csi/controller_helpers/kubernetes/plugin.go.
function readRequest(storageClass: StorageClass): ClassRequest {
  const attributes = new Map<string, string>();
  const selectors = new Map<string, Selector>();
  const lists: Partial<Record<PoolListKey, PoolList>> = {};
  const writtenSelectors: Written<Selector>[] = [];
  const writtenLists: Written<PoolList>[] = [];

  const read = (key: string, text: string, field: FieldPath): boolean => {
    const listKey = POOL_LISTS.get(key);
    if (listKey) {
      const list = parsePoolList(text);
      writtenLists.push({ key, field, ...list });
      if (list.value) lists[listKey] = list.value;
      return true;
    }
    if (key === 'selector' || key === 'labels') {
      const selector = parseSelector(text);
      writtenSelectors.push({ key, field, ...selector });
      if (selector.value) selectors.set(key, selector.value);
      return selector.value !== undefined;
    }
    const value = attributeValue(key, text);
    if (value !== undefined) attributes.set(key, value);
    return value !== undefined;
  };

  const understood = Object.entries(storageClass.parameters ?? {})
    .filter(([key]) => !key.startsWith(CSI_PREFIX) && key !== 'fsType')
    .map(([key, text]) => read(withoutPrefix(key), text, ['parameters', key]));
  for (const key of ['selector', 'additionalStoragePools']) {
    const text = storageClass.metadata.annotations?.[PREFIX + key];
    if (text !== undefined) read(key, text, ['metadata', 'annotations', PREFIX + key]);
  }
  if (asksForFsx(storageClass.parameters))
    lists.additionalStoragePools = parsePoolList(fsxPoolList(storageClass)).value;
  const registered = understood.every(Boolean) || isForgiven(storageClass);
  const key = JSON.stringify([[...attributes], [...selectors], lists]);
  return { registered, attributes, selectors, key, ...lists, writtenSelectors, writtenLists };
}

function attributeValue(key: string, text: string): string | undefined {
  if (key === 'nasType' || key === 'sanType') return text.toLowerCase();
  if (STRING_ATTRIBUTES.includes(key) || key === 'uniqueOptions') return text;
  if (BOOL_ATTRIBUTES.includes(key) || TEST_BOOL_ATTRIBUTES.includes(key)) return parseGoBool(text)?.toString();
  return key === 'IOPS' && /^[+-]?\d+$/.test(text) ? text : undefined;
}
