import { templated, type Release } from '../../model/charts/chart';
import type { Value } from '../../model/charts/value';

/** An enabled item of `persistence`, or a claim template. */
export interface Volume {
  readonly id: string;
  readonly item: Value;
  /** Called only where a pod has the volume, so that the values of any other are named as not judged. */
  readonly source?: () => object;
}

/** Types whose content comes from the API server or an image. */
const PROJECTED = ['configMap', 'secret', 'projected', 'downwardAPI', 'image'];

/** A volume that is no claim, as common's lib/pod/fields/_volumes.tpl makes it. Undefined if it bears on no data. */
export function otherVolume(id: string, item: Value): Volume | undefined {
  const type = item.at('type').text;
  const spec = item.at('volumeSpec');
  if (PROJECTED.some((each) => each === type || (type === 'custom' && spec.at(each).exists))) {
    item.dismiss();
    return undefined;
  }
  if (type === 'emptyDir' || (type === 'custom' && spec.at('emptyDir').exists)) {
    item.dismiss();
    return { id, item, source: () => ({ emptyDir: item.at('type').map(() => ({})) }) };
  }
  if (type === 'nfs')
    return { id, item, source: () => ({ nfs: { server: item.at('server'), path: item.at('path') } }) };
  if (type === 'hostPath')
    return { id, item, source: () => ({ hostPath: { path: item.at('hostPath'), type: item.at('hostPathType') } }) };
  const known = ['nfs', 'hostPath', 'persistentVolumeClaim'].find((key) => type === 'custom' && spec.at(key).isSet);
  return known === undefined ? undefined : { id, item, source: () => ({ [known]: spec.at(known) }) };
}

/** A controller's volumes, and its containers with their mounts (lib/container/fields/_volumeMounts.tpl). */
export function volumesAndMounts(
  release: Release,
  id: string,
  controller: Value,
  all: readonly Volume[],
): { containers: object[]; volumes: object[] } {
  // A claim template belongs to one controller, so its advancedMounts name none.
  const advancedOf = ({ item, source }: Volume): Value => item.at('advancedMounts', ...(source ? [id] : []));
  const own = all.filter(
    (each) => each.item.at('globalMounts').isOn || !each.item.at('advancedMounts').isOn || advancedOf(each).isSet,
  );
  const mountsOf = (volume: Volume, container: string | undefined): object[] => {
    const { id: name, item } = volume;
    let mountPath = item.at('type').text === 'hostPath' ? item.at('hostPath').text : `/${name}`;
    if (!item.at('globalMounts').isOn && !item.at('advancedMounts').isOn) return [{ name, mountPath }];
    const advanced = advancedOf(volume)
      .entries()
      .flatMap(([key, each]) => (key === (container ?? key) ? each.items() : []));
    return [...item.at('globalMounts').items(), ...advanced].map((mount) => {
      const text = (key: string): string | undefined => templated(mount.at(key), release).text || undefined;
      mountPath = text('path') ?? mountPath;
      const readOnly = mount.at('readOnly').isSet || undefined;
      return { name, mountPath, subPath: text('subPath'), subPathExpr: text('subPathExpr'), readOnly };
    });
  };
  const names = ['containers', 'initContainers']
    .flatMap((key) => controller.at(key).entries())
    .filter(([, each]) => each.enables('enabled', true))
    .map(([name]) => name);
  return {
    // Rules take a container without an image for a patch.
    containers: (names.length > 0 ? names : [undefined]).map((name) => ({
      name: name ?? 'main',
      image: 'unknown',
      volumeMounts: own.flatMap((each) => mountsOf(each, name)),
    })),
    volumes: own.flatMap(({ id: name, source }) => (source ? { name, ...source() } : [])),
  };
}
