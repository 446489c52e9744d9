import { isDnsSubdomain } from '../../../kubernetes/names';
import { nameOf, type KubeObject } from '../../../kubernetes/object';
import { chartOriginOf } from '../../../model/charts/origin';
import { isPlaceholder } from '../../../text/placeholder';
import { holdsSecret, secretsIn } from '../../../text/secrets';
import { jsonWord, shellWord } from '../../../text/shell';

/** The start of a command in the object's namespace. Without one, the context's namespace counts, as in an apply. */
export function kubectlIn({ metadata: { namespace } }: KubeObject): string {
  return namespace ? `kubectl -n ${shellWord(namespace)}` : 'kubectl';
}

export function patchFlags(patch: object): string {
  return `--type=merge -p ${jsonWord(patch)}`;
}

/** The value of one field, as a command substitution. `target` is in shell words already. */
export function liveValue(kubectl: string, target: string, path: string): string {
  return `$(${kubectl} get ${target} -o ${shellWord(`jsonpath={${path}}`)})`;
}

export function piped(object: object, command: string): string {
  return `printf '%s' ${jsonWord(object)} | ${command} -f -`;
}

/** Whether commands can name the object: not if its name is a guess, is yet to be filled in, or reads as a flag. */
export function isAddressable(object: KubeObject): boolean {
  if (chartOriginOf(object)?.isNameGuessed) return false;
  return [nameOf(object), object.metadata.namespace ?? 'default'].every(isDnsSubdomain);
}

/** Whether a value can be copied into a command as it is. */
export function isPrintable(value: object): boolean {
  const text = JSON.stringify(value);
  return !isPlaceholder(text) && !holdsSecret(text) && secretsIn(value).length === 0 && !text.includes('\\u0000');
}
