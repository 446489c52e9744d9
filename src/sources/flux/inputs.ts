import { isRecord, listAt, nameOf, textAt, valueAt, type KubeObject } from '../../kubernetes/object';
import { labelSelector, selects } from '../../kubernetes/selectors';
import type { Repository } from '../repository';

export function isProvided(set: KubeObject): boolean {
  return listAt(set, 'spec', 'inputsFrom').length > 0;
}

/**
 * The inputs that a ResourceSet has without a provider, after controlplaneio-fluxcd/flux-operator `internal/inputs/`. Its
 * manual promises an `id` in each, but only a provider and a permutation give one.
 */
export function inlineInputsOf(set: KubeObject): object[] {
  const { apiVersion, kind, metadata } = set;
  const provider = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace };
  const inputs = listAt(set, 'spec', 'inputs')
    .filter(isRecord)
    .map((each) => ({ ...each, provider }));
  if (inputs.length === 0 && !isProvided(set)) return [{}];
  if (textAt(set, 'spec', 'inputStrategy', 'name') !== 'Permute') return inputs;
  // Each permutation has a part from every provider.
  if (isProvided(set)) return [];
  const key = nameOf(set).replace(/[-.]+/g, '_');
  return inputs.map((each, index) => ({ [key]: each, id: String(adler32(`${key}=${index}`)) }));
}

function adler32(text: string): number {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

/** The repository's ResourceSetInputProviders that a ResourceSet may read, as they are written. */
export function providersOf(set: KubeObject, repository: Repository): KubeObject[] {
  const isRead = ({ metadata }: KubeObject, source: unknown): boolean => {
    const selector = valueAt(source, ['selector']);
    const wanted = selector ? labelSelector.safeParse(selector).data : undefined;
    return wanted ? selects(wanted, metadata.labels ?? {}) : textAt(source, 'name') === metadata.name;
  };
  return repository
    .memo(writtenProviders)
    .filter((each) => listAt(set, 'spec', 'inputsFrom').some((source) => isRead(each, source)));
}

function writtenProviders(repository: Repository): KubeObject[] {
  return repository
    .written(/ResourceSetInputProvider/)
    .flatMap(({ object }) => (object.kind === 'ResourceSetInputProvider' ? object : []));
}
