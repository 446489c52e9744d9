import { isDeepStrictEqual } from 'node:util';
import { formatProblem, problemsWith } from '../../formats/props/validate';
import type { VolumeAttributesClass } from '../../kubernetes/attributes-class';
import { nameOf } from '../../kubernetes/object';
import { authoredMetadata } from '../../kubernetes/server-fields';
import { differingFields } from '../../model/changes/compare';
import type { Cluster } from '../../model/cluster/cluster';
import type { Ledger, Props } from '../../model/import/draft';
import { tryTier, type Fit } from '../../model/import/fit-tier';
import { fieldsOf, given, trimmed } from '../../model/import/trimming';
import { attributeClassProps } from '../../model/tiers/attribute-classes';
import { attributeClassesToImport } from './candidates';

/** A VolumeAttributesClass joins the first tier of its driver that gives it exactly, and else stands alone. */
export function importAttributeClasses<T extends Fit>(
  found: readonly T[],
  cluster: Cluster,
  ledger: Ledger,
): { tiers: T[]; attributeClasses: Record<string, Props> } {
  const tiers = [...found];
  const attributeClasses: Record<string, Props> = {};
  const join = (attributes: VolumeAttributesClass): boolean =>
    tiers.some((tier, index) => {
      const settings = tier.rendered.driverName === attributes.driverName && fitSettings(tier, attributes, cluster);
      if (!settings) return false;
      const all = { ...(tier.props.attributeClasses as Props | undefined), [nameOf(attributes)]: settings };
      tiers[index] = { ...tier, props: { ...tier.props, attributeClasses: all } };
      return true;
    });

  for (const attributes of attributeClassesToImport(cluster, ledger)) {
    const { apiVersion, metadata, driverName, parameters } = attributes;
    const props = given({
      driver: driverName,
      parameters,
      apiVersion: apiVersion.endsWith('/v1') ? undefined : apiVersion,
      ...authoredMetadata(metadata),
    });
    const problems = problemsWith(attributeClassProps, props).map(formatProblem);
    if (problems.length > 0) {
      ledger.leaveOut(attributes, ['No platform can give it exactly.', ...problems].join(' '));
      continue;
    }
    if (!join(attributes)) attributeClasses[nameOf(attributes)] = props;
    ledger.take(attributes);
  }
  return { tiers, attributeClasses };
}

function fitSettings(tier: Fit, attributes: VolumeAttributesClass, cluster: Cluster): Props | undefined {
  const { parameters, driverName } = attributes;
  const isExact = (settings: Props): boolean => {
    const props = { ...tier.props, attributeClasses: { [nameOf(attributes)]: settings } };
    const rendered = tryTier(tier, props, tier.rendered.name, cluster);
    const made = rendered?.objects.find(({ kind }) => kind === attributes.kind);
    return (
      made?.apiVersion === attributes.apiVersion &&
      differingFields(attributes, made, cluster).length === 0 &&
      isDeepStrictEqual(rendered?.storageClass, tier.rendered.storageClass)
    );
  };
  const whole = { ...cluster.driverNamed(driverName)?.attributes?.adopt?.(parameters), parameters };
  return isExact(whole) ? trimmed(whole, fieldsOf(parameters, 'parameters'), isExact) : undefined;
}
