import { isDeepStrictEqual } from 'node:util';
import type { Cluster } from '../../../model/cluster/cluster';
import type { FieldPath } from '../../../kubernetes/object';
import type { Problem, Rule, RuleInfo } from '../../../model/rules/rule';
import { backendsOf, fieldIn, writtenBackendsOf, type Backend } from '../backend/read';
import { LOGIN_FIELDS, type PoolConfig } from '../backend/config-fields';

export const BACKEND_FAILS = 'Trident will refuse the backend.';

export interface BackendProblem extends Omit<Problem, 'object' | 'field'> {
  /** From the root of the spec, in upstream's spelling. */
  readonly path: FieldPath;
}

/** A rule that looks at one backend at a time. */
export function backendRule(
  info: RuleInfo,
  problemsIn: (backend: Backend, cluster: Cluster) => Iterable<BackendProblem>,
): Rule {
  return {
    ...info,
    check(cluster, report) {
      for (const backend of cluster.memo(distinctBackends))
        for (const { path, ...problem } of problemsIn(backend, cluster))
          report.problem({ ...problem, object: backend.object, field: fieldIn(backend, ...path) });
    },
  };
}

/** The backend's own pool fields and then each virtual pool's, as written and before inheritance. */
export function poolSections({ config }: Backend): { at: FieldPath; own: PoolConfig }[] {
  return [{ at: [], own: config }, ...(config.storage ?? []).map((own, index) => ({ at: ['storage', index], own }))];
}

// A synth writes each backend twice: as an object, and as JSON with placeholders. The object alone gets the findings.
export function distinctBackends(cluster: Cluster): Backend[] {
  const effective = new Map(backendsOf(cluster).map((backend) => [backend.name, backend]));
  return writtenBackendsOf(cluster).filter((backend) => {
    const twin = effective.get(backend.name);
    return !(backend.isFile && twin?.isFile === false && isCopyOf(backend, twin));
  });
}

function isCopyOf(file: Backend, original: Backend): boolean {
  const settingsOf = ({ object }: Backend): object =>
    Object.fromEntries(
      Object.entries(object.spec ?? {}).filter(
        ([key, value]) =>
          !['credentials', 'deletionPolicy', 'backendName'].includes(key) &&
          !(LOGIN_FIELDS.includes(key) && isWholeVariable(value)),
      ),
    );
  return isDeepStrictEqual(settingsOf(file), settingsOf(original));
}

/**
 * Whether the whole value is `${NAME}`, `$NAME`, `{{ name }}` or `<name>`. One that only contains such a mark, as
 * `isPlaceholder` allows, may be a real password.
 */
export function isWholeVariable(value: unknown): boolean {
  return typeof value === 'string' && /^(?:\$\{[^}]+\}|\$[A-Z_][A-Z\d_]*|\{\{.+\}\}|<[^>]+>)$/.test(value);
}
