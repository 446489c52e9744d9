import { parseJson } from '../../formats/json';
import { acceptsTopologyKey, type Capabilities } from '../driver';
import type { StringMap } from '../../kubernetes/object';
import type { Requirement } from '../../kubernetes/selectors';
import type { StorageClass } from '../../kubernetes/storage-kinds';
import { byText, sortedEntries } from '../../text/order';
import { nodesProps, type TierNodes, type TierProps } from './tier-props';

export const ZONE = 'topology.kubernetes.io/zone';

/** Holds a tier's `nodes` as JSON, since a StorageClass has no field for taints and rules see only objects. */
export const NODES_ANNOTATION = 'cdk8s-storage/nodes';

/** The labels that a tier's nodes have, each with the values that it may take. */
function nodeRequirements({ labels = {}, zones }: TierNodes): { key: string; values: string[] }[] {
  const requirements = Object.entries(labels).map(([key, value]) => ({ key, values: [value] }));
  return [...requirements, ...(zones ? [{ key: ZONE, values: zones }] : [])].sort((a, b) => byText(a.key, b.key));
}

/** The same, as a node affinity spells them. */
export function nodeExpressions(nodes: TierNodes): Requirement[] {
  return nodeRequirements(nodes).map(({ key, values }) => ({ key, operator: 'In', values }));
}

/** Empty for a class that does not say where it lives; undefined for one whose annotation cannot be read. */
export function nodesOf({ metadata }: StorageClass): TierNodes | undefined {
  const text = metadata.annotations?.[NODES_ANNOTATION];
  return text === undefined ? {} : nodesProps.safeParse(parseJson(text)).data;
}

export function nodesAnnotation(nodes: TierNodes | undefined): StringMap {
  if (!nodes) return {};
  const labels = nodes.labels && Object.fromEntries(sortedEntries(nodes.labels));
  return { [NODES_ANNOTATION]: JSON.stringify({ ...nodes, labels }) };
}

/**
 * A key that the driver does not report would fail every claim (external-provisioner `pkg/controller/topology.go`), so
 * such a label steers only the workloads. Where the keys are not known, only storage on the node itself takes any label.
 */
export function topologyOf(nodes: TierNodes | undefined, capabilities: Capabilities): TierProps['allowedTopologies'] {
  const { reach, topologyKeys = reach === 'node' ? undefined : [ZONE] } = capabilities;
  const matchLabelExpressions = nodeRequirements(nodes ?? {}).filter(({ key }) =>
    acceptsTopologyKey({ topologyKeys }, key),
  );
  return matchLabelExpressions.length > 0 ? [{ matchLabelExpressions }] : undefined;
}
