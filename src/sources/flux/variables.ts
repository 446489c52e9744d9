import { entriesAt, listAt, textAt, textOf, type Manifest, type Place } from '../../kubernetes/object';
import { holdsSecret } from '../../text/secrets';
import { placeIn, type DeployerContext } from '../deployment';
import type { Build, Variables } from '../render/build';

interface Variable {
  /** Absent for one that is secret, which stays a placeholder. */
  readonly value?: string;
  readonly place: () => Place;
}

const DISABLED = /^\s*kustomize\.toolkit\.fluxcd\.io\/substitute: ["']?disabled/m;
// `$$` is an escape. A default may hold one more variable.
const EXPRESSION = /\$\$|\$\{([A-Za-z_]\w*)(?:(:?[-=])((?:[^{}]|\$\{[^{}]*\})*)|(\^\^|,,))?\}/g;

/**
 * A Kustomization's `postBuild`, after fluxcd/pkg `kustomize/kustomize_varsub.go`. Flux makes a variable that is not set
 * empty. Here it stays as it is written, since it may come from a Secret or a ConfigMap that only the cluster has.
 */
export function postBuildOf(
  kustomization: Manifest,
  context: DeployerContext,
): (Variables & { digest: string }) | undefined {
  const { object } = kustomization;
  const sources = listAt(object, 'spec', 'postBuild', 'substituteFrom');
  const variables = new Map<string, Variable>();
  const take = (from: Manifest, ...field: string[]): void => {
    for (const [name, given] of entriesAt(from.object, ...field)) {
      const value = textOf(given).replaceAll('\n', '');
      const isSecret = from.object.kind === 'Secret' || value.startsWith('ENC[') || holdsSecret(value, name);
      variables.set(name, { value: isSecret ? undefined : value, place: () => placeIn(from, [...field, name]) });
    }
  };
  for (const source of sources) {
    const found = context.settings(textAt(source, 'kind'), textAt(source, 'name'), object.metadata.namespace);
    if (found) for (const field of ['data', 'stringData']) take(found, field);
  }
  take(kustomization, 'spec', 'postBuild', 'substitute');
  if (variables.size + sources.length === 0 && textAt(object, 'spec', 'postBuild', 'substituteStrategy') !== 'Always')
    return undefined;
  return substitutionOf(variables);
}

/** For a build that nothing gives variables: the defaults that it writes itself. */
export function defaultsIn(build: Build): (Variables & { digest: string }) | undefined {
  return build.mentions(/\$\{\w+:?[-=]/) ? substitutionOf(new Map()) : undefined;
}

function substitutionOf(variables: ReadonlyMap<string, Variable>): Variables & { digest: string } {
  const expand = (text: string): string =>
    text.replace(EXPRESSION, (written, name?: string, operator?: string, fallback?: string, casing?: string) => {
      if (name === undefined) return '$';
      const variable = variables.get(name);
      const value = variable?.value;
      if (variable && value === undefined) return `\${${name}}`;
      if (operator && !value) return expand(fallback ?? '');
      if (value === undefined) return written;
      return casing === '^^' ? value.toUpperCase() : casing ? value.toLowerCase() : value;
    });
  return {
    digest: JSON.stringify([...variables].map(([name, { value }]) => [name, value])),
    substitute: (text) => (DISABLED.test(text) ? text : expand(text)),
    placeOf: (text) =>
      [...text.matchAll(EXPRESSION)]
        .map(([, name = '']) => variables.get(name))
        .find((variable) => variable?.value !== undefined)
        ?.place(),
  };
}
