import type { Made, Release } from '../../model/charts/chart';
import { templated, truncated } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';
import { claim, claimSpec, podMounting, workload } from './manifests';

const BLOCK = /persisten|^pvc$|^(?:data)?storage$|^volumeClaim/i;
/** Blocks that have a size too, and make no claim. */
const OTHER = /^(?:storageClass(?:es)?|emptyDir|resources|env|extraObjects|extraManifests|extraDeploy)$/;
/** A claim that is made for each pod or job, and goes with it. */
const EPHEMERAL = /^(?:generic)?ephemeral(?:Volume|Claim|Storage|$)|work(?:space)?VolumeClaim/i;
/** What a block says of a claim of its own, which an existing claim makes idle. */
const OF_OWN_CLAIM =
  /^(?:enabled|create|type|size|capacity|storage(?:Size|Class(?:Name)?)?|accessModes?|annotations|labels|selector|finalizers|existingClaim(?:Name)?|claimName)$/;
/** It reads as a variable, so that rules leave it unchecked. */
const UNKNOWN_SIZE = '<chart default>';

/** The claims that most charts make of a `persistence` block, and those whose spec is written out, at or below `root`. */
export function commonClaims(root: Value, release: Release): Made[] {
  const { name, chartName, namespace } = release;
  const nameOf = ({ path }: Value): string => {
    const steps = path.map(String).filter((step) => !/^(?:persistence|spec)$/.test(step));
    const words = [name, ...(name.includes(chartName) ? [] : [chartName]), ...steps].join('-');
    return truncated(words.toLowerCase().replace(/[^a-z\d]+/g, '-'), 253);
  };
  const existing: { block: Value; claimName: Value }[] = [];
  const claimOf = (block: Value, spec: unknown, annotations?: Value): Made => {
    const metadata = { name: nameOf(block), namespace };
    if (!block.path.some((step) => EPHEMERAL.test(String(step))))
      return claim(block, { ...metadata, annotations }, spec);
    const volume = { name: 'work', ephemeral: { volumeClaimTemplate: { spec } } };
    return workload(block, 'Deployment', metadata, { replicas: 1 }, podMounting([volume]));
  };

  const visit = (block: Value, isInside: boolean): Made[] => {
    const first = (...keys: string[]): Value => block.at(keys.find((key) => block.at(key).isSet) ?? keys[0] ?? '');
    if (block.at('enabled').exists && !block.at('enabled').isSet) {
      // The switch itself stays unread: the chart's default may be a claim, which it takes away.
      if (isInside) for (const [key, each] of block.entries()) if (key !== 'enabled') each.dismiss();
      return [];
    }
    if (block.at('resources', 'requests', 'storage').isSet) {
      const { enabled, ...spec } = block.fields();
      const accessModes = block.at('accessModes').or(['ReadWriteOnce']);
      return [claimOf(block, { ...spec, accessModes })];
    }
    const isOnClaim = /^(?:|pvc|persistentVolumeClaim|statefulset|sts|dynamic)$/i.test(
      block.at('type').isSet && isInside ? block.at('type').text : '',
    );
    const given = first(
      'existingClaim',
      'existingClaimName',
      ...(block.at('create').exists && !block.at('create').isSet ? ['claimName'] : []),
    );
    const isExisting = isInside && isOnClaim && given.isSet && given.entries().length === 0;
    if (isExisting) {
      existing.push({ block, claimName: templated(given, release) });
      for (const [key, each] of block.entries()) if (OF_OWN_CLAIM.test(key)) each.dismiss();
    }
    const [size, className] = [
      first('size', 'storageSize', 'capacity', 'storage'),
      first('storageClass', 'storageClassName'),
    ];
    const isScalar = (value: Value): boolean => value.isSet && value.entries().length + value.items().length === 0;
    const children = block.entries().filter(([key]) => !OTHER.test(key) && (isInside || key !== 'config'));
    const below = children.flatMap(([key, child]) =>
      visit(child, BLOCK.test(key) || (isInside && BLOCK.test(String(block.path.at(-1))))),
    );
    const isSwitchedOn =
      /^persistence$|^persistentVolume$/.test(String(block.path.at(-1))) && block.at('enabled').isSet;
    const isClaim =
      (isInside || (isScalar(size) && isScalar(className))) &&
      ((isScalar(size) && /^[\d$]/.test(size.text)) || isScalar(className) || (isSwitchedOn && below.length === 0));
    if (isExisting || !isOnClaim || !isClaim) return below;

    block.enables('enabled', true);
    const modes = first('accessModes', 'accessMode')
      .or('ReadWriteOnce')
      .map((each) => [each].flat());
    const annotations = block.at('annotations').or();
    const spec = claimSpec(
      modes,
      size.map((each) => (isScalar(size) ? each : UNKNOWN_SIZE)),
      className,
    );
    return [claimOf(block, spec, annotations), ...below];
  };

  const claims = visit(root, false);
  const volumes = existing.map(({ block, claimName }) => ({
    name: nameOf(block),
    persistentVolumeClaim: { claimName },
  }));
  const volumeMounts = existing.map(({ block }) => ({
    name: nameOf(block),
    mountPath: block.at('mountPath').text || `/${nameOf(block)}`,
    subPath: block.at('subPath').text || undefined,
  }));
  const spec = { replicas: 1, strategy: { type: 'Recreate' } };
  // Where its pods run is not known, so it has no image, and only `diff` looks at it.
  const pod = { containers: [{ name: 'main', volumeMounts }], volumes };
  return volumes.length === 0
    ? claims
    : [...claims, workload(root, 'Deployment', { name: nameOf(root), namespace }, spec, pod)];
}
