import { groupOf, type FieldPath, type KubeObject } from '../../../kubernetes/object';
import { perObject } from '../../../text/memoize';
import type { Cluster } from '../cluster';
import { inferKind } from './infer';
import { ORDINAL } from './paths';
import { moved, readResource } from './read';
import type { OperatorClaim, Resource } from './resource';

/** No operator runs this many replicas, and a typing slip must not exhaust the memory. */
const MOST_NAMES = 1000;

/** The custom resources that are of a described kind, or look as if they stood for claims or pods. */
export function resourcesOf(cluster: Cluster): readonly Resource[] {
  return cluster.memo(findResources);
}

export function resourceOf(cluster: Cluster, object: KubeObject): Resource | undefined {
  return cluster.memo(indexResources).get(object);
}

/** Whether all that is known of the object's claims and pods comes from its shape. */
export function isInferred(cluster: Cluster, object: KubeObject): boolean {
  const resource = resourceOf(cluster, object);
  return !!resource && !resource.operator;
}

/** Where a person wrote the field that a rule blames, which differs for a spec that an operator puts together. */
export function writtenField(cluster: Cluster, object: KubeObject, field: FieldPath): FieldPath {
  const { claims = [], pods = [] } = resourceOf(cluster, object) ?? {};
  return (
    moved(
      [...claims, ...pods].flatMap(({ moves }) => moves),
      field,
    ) ?? field
  );
}

/** The claims of a resource that outlive a run, and so hold data. */
export function lastingClaimsOf(cluster: Cluster, object: KubeObject): readonly OperatorClaim[] {
  return resourceOf(cluster, object)?.claims.filter(({ source }) => !source.scratch) ?? [];
}

/** What the operator first calls the claims. Empty if that is not known. */
export function claimNamesOf({ name, count = 1, source: { firstOrdinal = 0 } }: OperatorClaim): string[] {
  if (name === undefined || firstOrdinal === 'any') return [];
  const length = Math.min(count, name.includes(ORDINAL) ? MOST_NAMES : 1);
  return Array.from({ length }, (_, index) => name.replaceAll(ORDINAL, String(firstOrdinal + index)));
}

function indexResources(cluster: Cluster): Map<KubeObject, Resource> {
  return new Map(resourcesOf(cluster).map((resource) => [resource.object, resource]));
}

const kindsOf = perObject(
  (operators: Cluster['operators']) =>
    new Map(
      operators.flatMap((operator) =>
        operator.kinds.map((kind) => [`${kind.group}/${kind.kind}`, { kind, operator }] as const),
      ),
    ),
);

const groupsOf = perObject(
  (drivers: Cluster['drivers']) => new Set(drivers.flatMap(({ dataKinds = {} }) => Object.keys(dataKinds))),
);

function findResources({ objects, operators, drivers, infers }: Cluster): Resource[] {
  const [described, driverGroups] = [kindsOf(operators), groupsOf(drivers)];
  const resources: Resource[] = [];
  for (const object of objects) {
    if (object.apiVersion === 'v1') continue;
    const group = groupOf(object);
    const known = described.get(`${group}/${object.kind}`);
    const kind = known?.kind ?? (infers && !driverGroups.has(group) ? inferKind(object) : undefined);
    if (kind) resources.push(readResource(object, kind, known?.operator));
  }
  return resources;
}
