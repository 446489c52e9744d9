import { isRecord, listAt, nameOf, textAt, type FieldPath } from '../../kubernetes/object';
import type { Claim } from '../cluster/claims';
import type { Workload } from '../cluster/workloads';

/** One of a pod's volumes, with what lies behind it and where containers see it. */
export interface PodVolume {
  readonly workload: Workload;
  readonly field: FieldPath;
  readonly name: string;
  /** The key of its source, such as `nfs`. */
  readonly type: string;
  /** The same for two volumes that hold the same data. Absent if nothing in it outlives the pod. It may be secret. */
  readonly store?: string;
  readonly claimName?: string;
  readonly claim?: Claim;
  readonly uses: readonly VolumeUse[];
}

export interface VolumeUse {
  readonly container: string;
  readonly path: string;
  readonly subPath: string;
}

/** The fields that tell one store from another, by the type of the volume. */
const STORE_KEYS = new Map([
  ['persistentVolumeClaim', ['claimName']],
  ['nfs', ['server', 'path']],
  ['hostPath', ['path']],
  ['cephfs', ['path']],
  ['rbd', ['pool', 'image']],
  ['iscsi', ['iqn', 'lun']],
  ['glusterfs', ['endpoints', 'path']],
  ['azureFile', ['shareName']],
  ['azureDisk', ['diskURI']],
  ['awsElasticBlockStore', ['volumeID']],
  ['gcePersistentDisk', ['pdName']],
]);
/** The node's devices, sockets and own files, which are no application's data. */
const OF_THE_NODE =
  /^\/(?:$|(?:dev|proc|sys|run|etc|lib|usr|boot|tmp|opt\/cni|var\/(?:run|log|lib\/(?:kubelet|docker|containerd)))(?:\/|$))/;

export function podVolumesOf(workload: Workload): PodVolume[] {
  return listAt(workload.pod, 'volumes').flatMap((volume, index) => {
    const name = textAt(volume, 'name');
    const mount = workload.mounts.find((each) => each.volume === name);
    const type = Object.keys(isRecord(volume) ? volume : {}).find((key) => key !== 'name') ?? 'emptyDir';
    // A claim template of the same name replaces it.
    if (mount && mount.claimName === undefined && type !== 'ephemeral') return [];
    const keys = STORE_KEYS.get(type)?.map((key) => textAt(volume, type, key).replace(/(?<=.)\/$/, ''));
    const isOfNode = type === 'hostPath' && OF_THE_NODE.test(textAt(volume, type, 'path'));
    return {
      workload,
      field: [...workload.field, 'volumes', index],
      name,
      type,
      store: keys && !isOfNode ? [type, ...keys].join(' ') : undefined,
      claimName: mount?.claimName,
      claim: mount?.claim,
      uses: usesOf(workload, name),
    };
  });
}

/** A StatefulSet's claim templates, each as the claim of its first pod. */
export function templateVolumesOf(workload: Workload): PodVolume[] {
  const { object, mounts } = workload;
  const first = textAt(object, 'spec', 'ordinals', 'start') || '0';
  return mounts
    .filter(({ field }) => field[1] === 'volumeClaimTemplates' && object.kind === 'StatefulSet')
    .map(({ field, volume: name = '' }) => {
      const [type, claimName] = ['persistentVolumeClaim', `${name}-${nameOf(object)}-${first}`];
      return { workload, field, name, type, store: `${type} ${claimName}`, claimName, uses: usesOf(workload, name) };
    });
}

function usesOf(workload: Workload, volume: string): VolumeUse[] {
  return containersOf(workload).flatMap((container) =>
    listAt(container, 'volumeMounts')
      .filter((each) => textAt(each, 'name') === volume)
      .map((each) => ({
        container: textAt(container, 'name'),
        path: textAt(each, 'mountPath').replace(/\/$/, ''),
        subPath: (textAt(each, 'subPath') || textAt(each, 'subPathExpr')).replace(/\/$/, ''),
      })),
  );
}

export function containersOf({ pod }: Workload): unknown[] {
  return [...listAt(pod, 'containers'), ...listAt(pod, 'initContainers')];
}
