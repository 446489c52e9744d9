import { verdictOn, brief } from '../../support/judge';
import { claim, storageClass } from '../../support/objects';

type Strings = Record<string, string | undefined>;

export const FS_TYPE = 'csi.storage.k8s.io/fstype';

/** Keys without a prefix get "everest.io/". */
export function keyed(map: Strings) {
  return Object.fromEntries(
    Object.entries(map).map(([key, value]) => [key.includes('/') ? key : `everest.io/${key}`, value]),
  );
}

function classOf(driver: string, usual: Strings) {
  return (parameters: Strings = {}, rest: object = {}) => ({
    ...storageClass('tier', 'everest-csi-provisioner'),
    parameters: {
      'csi.storage.k8s.io/csi-driver-name': `${driver}.csi.everest.io`,
      ...keyed({ ...usual, ...parameters }),
    } as Record<string, string>,
    ...rest,
  });
}

export const evs = classOf('disk', { [FS_TYPE]: 'ext4', 'disk-volume-type': 'SSD', passthrough: 'true' });
export const sfs = classOf('nas', { [FS_TYPE]: 'nfs', 'share-access-level': 'rw', 'share-access-to': 'vpc' });
export const turbo = classOf('sfsturbo', { [FS_TYPE]: 'nfs', 'share-source': 'sfs-turbo' });
export const obs = classOf('obs', { [FS_TYPE]: 's3fs', 'obs-volume-type': 'STANDARD' });

export function annotated(annotations: Strings = {}, spec: Record<string, unknown> = {}, name = 'data') {
  return claim(name, 'tier', spec, { annotations: keyed(annotations) });
}

export function volume(name: string, driver: string, spec: object = {}, metadata: object = {}) {
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name, ...metadata },
    spec: { csi: { driver: `${driver}.csi.everest.io`, volumeHandle: 'handle' }, ...spec },
  };
}

/** Everest's own findings, each as "severity fault Kind/name". */
export function everestFaults(objects: object[] | string, options?: { complete?: boolean }) {
  return own(verdictOn(objects, options).findings);
}

export function own(findings: readonly Parameters<typeof brief>[0][]) {
  return findings.filter(({ rule }) => rule.startsWith('everest/')).map((each) => brief(each).replace('everest/', ''));
}
